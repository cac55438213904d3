"""What can be said of a workspace's SSH targets without connecting to them."""

import subprocess
from collections.abc import Iterator

from sigbench.errors import SigbenchError, Unavailable
from sigbench.remote.cross import cross_toolchain
from sigbench.setup.tools import TOOLS
from sigbench.targets import Remote, readable_targets
from sigbench.workspace import Workspace


def describe_targets(workspace: Workspace) -> Iterator[tuple[str, str, str]]:
    """Lines of a heading, a status and a detail."""
    targets, problems = readable_targets(workspace)
    yield from (("target", "broken", problem) for problem in problems)
    for target in targets:
        try:
            if target.remote:
                yield "target", "untried", f"{target.name}: {_describe(target.remote)}"
        except SigbenchError as error:
            yield "target", "broken", f"{target.name}: {error}"


def _describe(remote: Remote) -> str:
    config = ("-F", remote.ssh_config) if remote.ssh_config else ()
    command = [TOOLS["ssh"](), *config, "-G", "-T", "--", remote.destination]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise Unavailable(done.stderr.strip().partition("\n")[0])
    settings = dict(line.partition(" ")[::2] for line in done.stdout.splitlines())
    builds = f"builds there with {remote.compiler}"
    if remote.cross_compiler:
        builds = f"builds here with {cross_toolchain(remote.cross_compiler).compiler.version}"
    return f"ssh to {settings['user']}@{settings['hostname']}, port {settings['port']}; {builds}"

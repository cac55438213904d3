"""Snakemake profiles, which say how jobs reach a cluster."""

import importlib.util
import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from sigbench.errors import InputError, suggestion
from sigbench.files import digest, read_text
from sigbench.paths import DATA
from sigbench.workspace import Workspace

FILE_NAMES = ("profile.yaml", "config.yaml")
LOCAL = "default"
# These change how soon jobs run, and not where.
PACING = ("jobs", "latency-wait", "retries", "local-cores")
SHELL_SYNTAX = re.compile(r"""[$`'"\\{}\n]""")


@dataclass(frozen=True)
class Profile:
    folder: Path
    cluster: str  # changes with the settings, since they choose the nodes


def find_profile(workspace: Workspace, name: str) -> Profile:
    """A folder, or the name of one in the workspace's profiles/ or in sigbench's own."""
    _require_plain_paths(workspace.root.resolve(), DATA)
    roots = (workspace.root / "profiles", DATA / "profiles")
    for folder in (roots[0] / name, roots[1] / name, Path(name)):
        for path in (folder / file for file in FILE_NAMES):
            if path.is_file():
                settings = _read(path)
                placing = sorted(item for item in settings.items() if item[0] not in PACING)
                return Profile(folder.resolve(), f"profile-{digest(placing)}")
    known = {path.parent.name for root in roots for path in root.glob("*/*.yaml")} - {LOCAL}
    raise InputError(
        f"'{name}' is no profile, nor a folder with a config.yaml; {suggestion(name, known)}"
    )


def _require_plain_paths(*folders: Path) -> None:
    """A job whose path the shell has changed never starts, and Snakemake may wait for ever."""
    for folder in folders:
        if found := SHELL_SYNTAX.search(str(folder)):
            raise InputError(
                f"{folder}: Snakemake's executors give this path to a shell, which would act on "
                f"its {found[0]!r}; on a cluster, use a folder with a plainer name"
            )


def _read(path: Path) -> dict[str, object]:
    try:
        settings = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error
    if not isinstance(settings, dict) or not isinstance(settings.get("executor"), str):
        raise InputError(f"{path}: a profile needs the key 'executor', as in `executor: slurm`")
    if "jobs" not in settings:
        raise InputError(f"{path}: a profile needs the key 'jobs', the most to submit at once")
    executor = settings["executor"]
    module = f"snakemake_executor_plugin_{executor}".replace("-", "_")
    if not module.isidentifier() or importlib.util.find_spec(module) is None:
        raise InputError(
            f"{path}: the executor '{executor}' is not installed; add the package "
            f"snakemake-executor-plugin-{executor} to sigbench's environment"
        )
    return {str(key): value for key, value in settings.items()}

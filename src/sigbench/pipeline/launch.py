"""Runs the workflows."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from sigbench.errors import Failure
from sigbench.files import require_room
from sigbench.keys.offline import Stock
from sigbench.locks import locked
from sigbench.paths import DATA, cache_folder
from sigbench.pipeline.children import ending_children
from sigbench.pipeline.handover import PLANNED, hand_over
from sigbench.pipeline.portions import ElementOrder, Portions
from sigbench.pipeline.profiles import LOCAL, Profile
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.progress import progress_lines
from sigbench.workspace import Workspace

POLL_SECONDS = 0.5
CANCEL_SECONDS = 30


def reproduce(workspace: Workspace, order: Order, profile: Profile | None = None) -> Reproduction:
    """Measures what is missing or stale, and typesets the papers."""
    if profile:
        order = order.model_copy(update={"cluster": profile.cluster})
    waiting = "Waiting for another `sigbench reproduce` in this workspace."
    with locked(workspace.scratch / "reproduce.lock", waiting=waiting):
        reproduction = Reproduction(workspace, order, set_up=True)
        if reproduction.drop_stale():
            arguments = ["papers", "--snakefile", str(DATA / "Snakefile")]
            arguments += ["--config", f"{PLANNED}={hand_over(reproduction)}"]
            _snakemake(workspace, arguments, profile, reproduction.work_left)
    return reproduction


def build_elements(workspace: Workspace, order: ElementOrder, profile: Profile) -> Stock:
    """Has the cluster build the elements that are missing."""
    paths = {"key": order.key.absolute(), "out": order.out.absolute()}
    portions = Portions(workspace, order.model_copy(update=paths))
    missing = portions.missing()
    files = [portions.store.path(portions.wanted, number) for number in missing]
    if missing:
        workspace.scratch.mkdir(exist_ok=True)
        # A file, because Snakemake reads the values after --config as YAML, and paths are not.
        with tempfile.NamedTemporaryFile("w", suffix=".json", dir=workspace.scratch) as config:
            print(portions.order.model_dump_json(), file=config, flush=True)
            arguments = ["--snakefile", str(DATA / "workflow" / "elements.smk")]
            arguments += ["--configfile", str(Path(config.name).absolute())]
            _snakemake(workspace, arguments, profile, lambda: sum(not f.exists() for f in files))
    if portions.missing():
        raise Failure(f"{order.out}: the nodes' elements are not here; do all nodes share it?")
    folder = portions.store.path(portions.wanted, 0).parent
    return Stock(folder, len(missing), len(portions.wanted.numbers) - len(missing))


def _snakemake(
    workspace: Workspace,
    arguments: Sequence[str],
    profile: Profile | None,
    work_left: Callable[[], int],
) -> None:
    # On a cluster, only Snakemake's messages say where a job is, and where its log is.
    where = ["--profile", str(profile.folder), "--quiet", "host", "reason"] if profile else []
    command = [
        *(sys.executable, "-P", "-m", "snakemake", *arguments),
        *(where or ["--executor", "local", "--cores", "all", "--quiet", "all"]),
        *("--workflow-profile", str(DATA / "profiles" / LOCAL)),
    ]
    left = work_left()
    advance = progress_lines("In all", left)
    with (
        ending_children() as mark,
        subprocess.Popen(
            command, cwd=workspace.root, stdout=sys.stderr, env=os.environ | mark
        ) as workflow,
    ):
        try:
            while workflow.poll() is None:
                time.sleep(POLL_SECONDS)
                before, left = left, work_left()
                if left < before:
                    advance(before - left)
        except KeyboardInterrupt:
            if profile:
                _cancel_submitted(workflow)
            raise
    if workflow.returncode:
        require_room(workspace.root.absolute(), workspace.results, cache_folder())
        raise Failure("the workflow stopped; the same command carries on from here")


def _cancel_submitted(workflow: subprocess.Popen[bytes]) -> None:
    """Only on SIGINT does Snakemake withdraw its jobs from a cluster."""
    with suppress(subprocess.TimeoutExpired):
        # A terminal's Ctrl-C has reached it too, and a second one would cut it short.
        workflow.wait(CANCEL_SECONDS / 10)
    workflow.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        workflow.wait(CANCEL_SECONDS)

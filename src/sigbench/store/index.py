"""The little that is needed to choose among runs, kept so that their manifests need not be read.

A paper's manifest has about a megabyte of source hashes, and a workspace may have a thousand.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from sigbench.files import write_atomically
from sigbench.measure.records import Record
from sigbench.store.records import RunManifest
from sigbench.workspace import Workspace

INDEX = "runs.json"


class BatchOutline(Record):
    identity: str
    measured_at: datetime
    target: str
    cpu: str
    architecture: str


class Outline(Record):
    created: datetime
    groups: tuple[str, ...]
    batches: tuple[BatchOutline, ...]  # those that timed on a host


class _Index(Record):
    format: Literal[1] = 1
    outlines: dict[str, Outline] = {}  # by the state of the manifest's file


def outline_of(manifest: RunManifest) -> Outline:
    batches = tuple(
        BatchOutline(
            identity=job.identity,
            measured_at=job.measured_at,
            target=job.target,
            cpu=job.machine.cpu,
            architecture=job.machine.architecture,
        )
        for job in manifest.jobs
        if job.kind == "host-batch"
    )
    return Outline(created=manifest.created, groups=tuple(manifest.groups), batches=batches)


def indexed(
    workspace: Workspace, manifests: Iterable[Path], read: Callable[[Path], RunManifest | None]
) -> dict[Path, Outline]:
    """By folder. `read` gets each folder whose manifest is new or changed, and may pass it over."""
    known = _load(workspace)
    states = {path.parent: _state(path) for path in manifests}
    current = {}
    for folder, state in states.items():
        if state in known:
            current[state] = known[state]
        elif manifest := read(folder):
            current[state] = outline_of(manifest)
    if current.keys() != known.keys():
        # It only saves time, so a full or read-only disk is no reason to stop.
        with suppress(OSError):
            write_atomically(workspace.scratch / INDEX, _Index(outlines=current).model_dump_json())
    return {folder: current[state] for folder, state in states.items() if state in current}


def _load(workspace: Workspace) -> dict[str, Outline]:
    try:
        return _Index.model_validate_json((workspace.scratch / INDEX).read_bytes()).outlines
    except (OSError, ValidationError):
        return {}


def _state(path: Path) -> str:
    """Unlike the time of its content, that of a file's last change cannot be set back."""
    status = path.stat()
    return f"{path.parent.name!a} {status.st_size} {status.st_ctime_ns}"

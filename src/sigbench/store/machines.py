"""Finds the host batches that a kind of machine measured, in whichever stored run they are."""

from collections.abc import Mapping
from pathlib import Path

from sigbench.errors import InputError
from sigbench.measure.machine import Machine
from sigbench.progress import say
from sigbench.store.index import BatchOutline, Outline, outline_of
from sigbench.store.records import RunManifest
from sigbench.store.runs import Run, outlines
from sigbench.workspace import Workspace


def alternatives(pattern: str) -> list[str]:
    return [part.strip() for part in pattern.split("|")]


def matches(pattern: str, target: str, machine: Machine | BatchOutline) -> bool:
    """Whether an alternative is the target's name, or part of the CPU's model or architecture."""
    described = f"{machine.cpu} {machine.architecture}".lower()
    return any(part == target or part in described for part in alternatives(pattern.lower()))


def readable_outlines(workspace: Workspace) -> dict[Path, Outline]:
    """A damaged run is named and passed over, since it may have nothing to do with the caller."""
    return outlines(workspace, _manifest_if_whole)


def _manifest_if_whole(folder: Path) -> RunManifest | None:
    try:
        return Run(folder).manifest
    except InputError as error:
        say(f"Passing over {error}")
        return None


def batches_on(
    pattern: str, run: Run, others: Mapping[Path, Outline]
) -> list[tuple[Path, BatchOutline]]:
    """With their runs' folders, the newest first. One that several runs share is listed once."""
    found = {
        (batch.measured_at, batch.identity): (folder, batch)
        for folder, outline in (*others.items(), (run.folder, outline_of(run.manifest)))
        for batch in outline.batches
        if matches(pattern, batch.target, batch)
    }
    return [found[key] for key in sorted(found, reverse=True)]

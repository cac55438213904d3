"""Says what a result was made from."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sigbench.build.imported import recorded_flags
from sigbench.build.inputs import Tracker
from sigbench.build.program import Program
from sigbench.measure.task import Task
from sigbench.paths import DATA, cache_folder
from sigbench.plugins.parameters import split_spec
from sigbench.store.records import BuildRecord
from sigbench.workspace import Workspace


def build_record(task: Task, program: Program) -> BuildRecord:
    files = [file for unit in program.units for file in unit.files]
    files += [file for crate in program.crates for file in crate.files]
    sources = {_portable_name(path, task): value for path, value in dict(files).items()}
    versions = [(library.name, library.version) for library in program.libraries]
    versions += [version for crate in program.crates for version in crate.versions]
    authors = recorded_flags(task.variant, program.toolchain)
    own = task.variant.own_flags or (task.variant.flags if authors else ())
    return BuildRecord(
        spec=task.variant.spec,
        target=task.target.name,
        identity=program.identity,
        compiler=program.toolchain.compiler.version,
        flags=(*program.toolchain.flags, *authors, *own),
        asked_flags=task.subject.flags,
        libraries=dict(versions),
        sources=dict(sorted(sources.items())),
    )


def edited_sources(
    workspace: Workspace, builds: Iterable[BuildRecord]
) -> Iterator[tuple[str, str]]:
    """Each recorded file that is no longer the same here, with its scheme. It needs no compiler."""
    folders, tracker = workspace.scheme_folders(), Tracker()
    for build in builds:
        if (scheme := split_spec(build.spec).name) not in folders:
            continue
        for name, value in build.sources.items():
            own = name.removeprefix(f"schemes/{scheme}/")
            path = f"{DATA if own == name else folders[scheme]}/{own}"
            if not name.startswith(("generated/", "outside/")) and tracker.digests([path]) != [
                value
            ]:
                yield name, scheme


def _portable_name(path: Path, task: Task) -> str:
    """Results are shared, so they hold no path of this machine."""
    scheme = task.variant.scheme
    if path.is_relative_to(scheme.folder):
        return f"schemes/{scheme.name}/{path.relative_to(scheme.folder)}"
    if path.is_relative_to(cache_folder()):
        return f"generated/{path.parent.name[:8]}/{path.name}"
    return str(path.relative_to(DATA)) if path.is_relative_to(DATA) else f"outside/{path.name}"

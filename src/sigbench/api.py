"""The Python interface. Each function imports what it needs, so `import sigbench` is instant."""

from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from sigbench.errors import InputError
from sigbench.paths import DATA
from sigbench.workspace import open_workspace

if TYPE_CHECKING:
    from pandas import DataFrame

Location = str | PathLike[str]
MOST_SAMPLES = 10**7


def runs(*, workspace: Location = ".") -> list[str]:
    """The names of the workspace's runs, the oldest first."""
    from sigbench.store.machines import readable_outlines

    found = readable_outlines(open_workspace(Path(workspace)))
    return [folder.name for folder in sorted(found, key=lambda folder: found[folder].created)]


def results(run: Location = "latest", *, workspace: Location = ".") -> "DataFrame":
    """The summary rows of a run, which is given by its name or its folder."""
    from sigbench.pipeline.staleness import named_or_current
    from sigbench.store.frames import summary_frame

    return summary_frame(named_or_current(open_workspace(Path(workspace)), fspath(run)))


def samples(run: Location = "latest", *, workspace: Location = ".") -> "DataFrame":
    """The raw samples of a run, one a row."""
    from sigbench.pipeline.staleness import named_or_current
    from sigbench.store.frames import sample_frame

    return sample_frame(named_or_current(open_workspace(Path(workspace)), fspath(run)))


def bench(
    schemes: str | Iterable[str],
    *,
    targets: str | Iterable[str] = "host",
    operations: str | Iterable[str] = (),
    message_bytes: int = 32,
    signatures: int | Iterable[int] = (),
    keys: int = 1,
    samples: int | None = None,
    seed: str = "sigbench",
    full: bool = False,
    fresh: bool = False,
    workspace: Location = ".",
) -> "DataFrame":
    """Does what `sigbench bench` does, and gives the summary rows of its run.

    A scheme that fails raises nothing: its rows have a `status` and a `reason`, and no figures.
    """
    from pydantic import ValidationError

    from sigbench.causes import causes
    from sigbench.measure.records import Request
    from sigbench.measure.task import Settings
    from sigbench.pipeline.bench import bench as measure
    from sigbench.store.frames import summary_frame

    specs, wanted = _names(schemes), _names(operations)
    counts = tuple(signatures) if isinstance(signatures, Iterable) else (signatures,)
    try:
        settings = Settings(full=full, samples=samples, seed=seed)
        requests = [
            Request(
                scheme=spec,
                target=target,
                operations=wanted,
                message_bytes=message_bytes,
                signatures=count,
                keys=keys,
            )
            for target in _names(targets)
            for spec in specs
            for count in counts or (None,)
        ]
    except ValidationError as error:
        raise InputError("\n".join(causes(error))) from error
    if not requests:
        raise InputError("bench needs at least one scheme and one target")
    if settings.samples is not None and not 1 <= settings.samples <= MOST_SAMPLES:
        raise InputError(f"samples: {samples} is not from 1 to {MOST_SAMPLES:,}")
    return summary_frame(measure(open_workspace(Path(workspace)), requests, settings, fresh))


def reproduce(
    papers: str | Iterable[str] = (),
    *,
    full: bool = False,
    fresh: bool = False,
    workspace: Location = ".",
    **boards: str,
) -> "DataFrame":
    """Does what `sigbench reproduce` does, and gives the summary rows of its run.

    A keyword PLATFORM_target names the board that takes the place of that platform's simulator.
    """
    from sigbench.pipeline import launch
    from sigbench.pipeline.reproduction import BOARD_SUFFIX, Order
    from sigbench.store.frames import summary_frame

    names = ",".join(sorted(set(_names(papers))))
    for key in (key for key in boards if not key.endswith(BOARD_SUFFIX)):
        raise TypeError(f"reproduce() got an unexpected keyword argument '{key}'")
    order = Order.model_validate({"papers": names, "full": full, "fresh": fresh, **boards})
    return summary_frame(launch.reproduce(open_workspace(Path(workspace)), order).gather())


def snakefile() -> str:
    """The path of sigbench's Snakefile, for a Snakemake `module`."""
    return str(DATA / "Snakefile")


def _names(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)

"""`sigbench doctor`: what this machine has, and how to get what it lacks."""

from typing import Annotated

import typer

from sigbench.errors import Failure, InputError, SigbenchError, Unavailable, require_known

Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME]...", help="Tools, libraries and chips; by default all."),
]
Install = Annotated[bool, typer.Option("--install", help="First set up what is missing.")]
Prune = Annotated[
    int | None,
    typer.Option(
        metavar="DAYS", min=0, max=10**5, help="Only clear the cache of what lay unused this long."
    ),
]


def doctor(
    context: typer.Context, names: Names = None, install: Install = False, prune: Prune = None
) -> None:
    """Report each tool and library, the host's clock, the serial ports and the SSH targets."""
    from sigbench.platforms import readable_platforms
    from sigbench.remote.doctor import describe_targets
    from sigbench.setup.debian import Need
    from sigbench.setup.install import NEEDS, ensure, usual_needs, version
    from sigbench.setup.library_description import built_library

    if prune is not None:
        if names or install:
            raise InputError("--prune takes no names, and does not go with --install")
        _report_cache(prune)
        return
    platforms, problems = readable_platforms(context.obj)
    tools = {name: tool for chip in reversed(platforms) for name, tool in chip.tools.items()}
    known: dict[str, list[Need]] = {name: [name] for name in NEEDS}
    known |= {chip.name: sorted(chip.needs, key=str) for chip in platforms}
    known |= {name: [tool] for name, tool in tools.items()}
    for name in names or ():
        if not built_library(name):
            require_known("tool, library or chip", name, known)
    named = list(dict.fromkeys(one for name in names or () for one in known.get(name, [name])))
    required = named or usual_needs()
    if install:
        ensure(required)

    missing = []
    for need in named or [*NEEDS, *tools.values()]:
        try:
            _report(str(need), "ok", version(need))
        except Unavailable as error:
            _report(str(need), "missing" if need in required else "optional", str(error))
            missing += [str(need)] if need in required else []
    if not names:
        for problem in problems:
            _report("platform", "broken", problem)
        _report_clock()
        _report_ports()
        for line in describe_targets(context.obj):
            _report(*line)
        _report_cache()
    if missing:
        raise Failure(f"missing: {', '.join(missing)}")


def _report(name: str, status: str, detail: str) -> None:
    typer.echo(f"{name:<12} {status:<10}{detail}")


def _report_cache(prune_days: int | None = None) -> None:
    from sigbench.cache import cache_bytes, prune
    from sigbench.paths import cache_folder

    if prune_days is None:
        more = "`sigbench doctor --prune DAYS` removes what lay unused that long"
    else:
        more = f"{prune(prune_days) / 2**20:,.1f} MiB removed"
    _report("cache", "", f"{cache_folder()}: {cache_bytes() / 2**20:,.1f} MiB; {more}")


def _report_ports() -> None:
    from sigbench.chip.ports import candidate_ports

    ports = candidate_ports()
    for port in ports:
        _report("port", "ok" if port.permitted else "denied", f"{port.path}: {port.description}")
    if not ports:
        _report("port", "none", "no USB serial port; a virtual board needs none")


def _report_clock() -> None:
    from sigbench.link.clocks import host_clocks
    from sigbench.link.protocol import Feature
    from sigbench.measure.machine import this_machine
    from sigbench.setup.cycle_counter import explain_missing

    try:
        clocks, refusal = host_clocks()
    except SigbenchError as error:
        _report("clock", "unknown", str(error))
        return
    if Feature.CYCLE_COUNTER in clocks:
        _report("clock", "ok", "core cycles from the hardware counter, and time")
        return
    ticks = Feature.TICK_COUNTER in clocks
    have = "ticks of a fixed-rate counter, and time" if ticks else "time alone"
    why = explain_missing(refusal, this_machine().virtual)
    _report("clock", "ok", f"{have}. There is no cycle counter: {why}")

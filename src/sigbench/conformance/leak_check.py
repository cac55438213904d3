"""The check for timing leaks: what was found, against what the manifest accepts."""

from dataclasses import replace

from sigbench.build.imported import declares_nothing
from sigbench.conformance.cycles import find_chip_leaks
from sigbench.conformance.leak_records import Leak, Leakage
from sigbench.conformance.memcheck import find_host_leaks
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Trial

SHOWN = 8
CALLERS = 3
FIX = (
    "compute it without a branch or an address that depends on a secret; if the value is public, "
    "say so with sb_declassify or in [leaks.public]; or give a reason in [leaks.accepted]"
)
FOREIGN = "that code declares nothing public, so these may be harmless"


def find_leaks(trial: Trial) -> Leakage:
    leakage = find_chip_leaks(trial) if trial.setup.chip else find_host_leaks(trial)
    if declares_nothing(trial.variant):
        return replace(leakage, leaks=tuple(replace(one, foreign=True) for one in leakage.leaks))
    return leakage


def check_leaks(trial: Trial) -> str | Noted:
    leakage = find_leaks(trial)
    if not leakage.leaks:
        return f"none found {leakage.coverage}"
    trial.case = ""
    leaks = sorted(leakage.leaks, key=lambda leak: leak.foreign)
    more = f", and {len(leaks) - 1} more" if len(leaks) > 1 else ""
    cause = f"timing leak: {leaks[0]}{more}"
    if reason := trial.variant.accepted_leak:
        return Noted(f"{cause}; accepted: {reason}", _listing(leaks))
    if leaks[0].foreign:
        return Noted(f"undecided: {leaks[0]}{more}; {FOREIGN}", _listing(leaks))
    raise Fault(cause, FIX, detail=_listing(leaks))


def _listing(leaks: list[Leak]) -> str:
    lines = []
    for leak in leaks[:SHOWN]:
        lines += [str(leak), *(f"  from {caller}" for caller in leak.places[1 : CALLERS + 1])]
    return "\n".join(lines) if len(lines) > 1 else ""

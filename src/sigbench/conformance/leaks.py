"""The check for timing leaks: what was found, against what the manifest accepts."""

from sigbench.conformance.cycles import find_chip_leaks
from sigbench.conformance.leakage import Leak, Leakage, declared_leaks
from sigbench.conformance.memcheck import find_host_leaks
from sigbench.conformance.records import Fault, Noted
from sigbench.conformance.trial import Trial

SHOWN = 12
FIX = (
    "compute it without a branch or an address that depends on a secret; if the value is public, "
    "say so with sb_declassify or in [leaks.public]; or give a reason in [leaks.accepted]"
)
FOREIGN = "the code is not the plugin's own and declares nothing public, so these may be harmless"


def find_leaks(trial: Trial) -> Leakage:
    return find_chip_leaks(trial) if trial.rig.chip else find_host_leaks(trial)


def excuse(trial: Trial, leakage: Leakage) -> str:
    """Why these leaks do not fail the check, if they do not."""
    accepted = declared_leaks(trial.variant).accepted.get("avr" if trial.rig.chip else "host")
    return accepted or (FOREIGN if all(leak.foreign for leak in leakage.leaks) else "")


def check_leaks(trial: Trial) -> str | Noted:
    leakage = find_leaks(trial)
    if not leakage.leaks:
        return f"none found {leakage.coverage}"
    trial.case = ""
    leaks = sorted(leakage.leaks, key=lambda leak: leak.foreign)
    more = f", and {len(leaks) - 1} more" if len(leaks) > 1 else ""
    cause = f"timing leak: {leaks[0].text}{more}"
    if reason := excuse(trial, leakage):
        return Noted(f"{cause}; accepted: {reason}", _listing(leaks))
    raise Fault(cause, FIX, detail=_listing(leaks))


def _listing(leaks: list[Leak]) -> str:
    lines = []
    for leak in leaks[:SHOWN]:
        lines += [leak.text, *(f"  from {caller}" for caller in leak.callers)]
    return "\n".join(lines) if len(lines) > 1 else ""

"""Turns the errors of a running plugin into faults that say what to fix."""

import re

from sigbench.build.program import BuildFailure
from sigbench.chip.simulator import StackOverflow
from sigbench.conformance.records import Fault
from sigbench.errors import Failure, TimedOut
from sigbench.link.signer import PluginError
from sigbench.remote.session import Disconnected

IN_BOUNDS = (
    "stay within the sizes in scheme.toml and the lengths that are passed in; "
    "a verifier must test signature_bytes before it reads"
)
CONSTANT_INPUTS = "work on a copy: inputs are constant, and a call that fails changes no state"
OWN_UPDATE = "with updates_key, advance the index by one in sb_update_key, and not in sb_sign"
AGGREGATE_ROOM = "keep to aggregation.bytes or raise it, and set *aggregate_bytes"
# By the words of the harness: the check that such a fault belongs to, and the remedy.
KNOWN = {
    "wrote past the end": ("guards", IN_BOUNDS),
    "longer than the manifest": ("sizes", "raise sizes.signature, or mend *signature_bytes"),
    "did not advance": (
        "state",
        "store the next index in signer->state with every signature, and return it from sb_index",
    ),
    "before it had advanced": ("state", "update signer->state before the first sb_sink_write"),
    "changed the message": ("inputs-unchanged", CONSTANT_INPUTS),
    "scheme.toml: ": ("sizes", "write what the library needs into scheme.toml"),
    "it crashed": ("sanitizers", "the check `sanitizers` names the line of most crashes"),
}
REPORT_LINES = 30


def fault_of(error: Failure, more_ram: str = "", updates_key: bool = False) -> Fault:
    text = str(error)
    if isinstance(error, BuildFailure):
        summary = text.partition("\n")[0].rstrip(":")
        return Fault(summary, "mend what the compiler reports", "build", error.output)
    if isinstance(error, Disconnected):
        return Fault(error.cause, "run the check again once that machine answers")
    if isinstance(error, StackOverflow):
        return Fault(text, more_ram, "fits")
    if isinstance(error, TimedOut):
        return Fault(text, "end the loop, or raise time_limit in scheme.toml", "round-trip")
    if updates_key and "did not advance" in text:
        return Fault(text, OWN_UPDATE, "key-update")
    if text.startswith("aggregate: ") and "signature" in text:
        return Fault(text.replace("signature", "aggregate"), AGGREGATE_ROOM, "aggregates")
    for words, (owner, fix) in KNOWN.items():
        if words in text:
            return Fault(text, fix, owner)
    if isinstance(error, PluginError):
        fix = "return SB_OK for good input, and SB_ERROR_INVALID for a signature that is not valid"
        return Fault(text, fix, "round-trip")
    return Fault(text, "look for a stray pointer, or a call that ends the program", "sanitizers")


def fault_in_log(log: str) -> Fault | None:
    """What a shim or a sanitizer wrote before it ended the worker."""
    if found := re.search(r"^FINDING: (.*)", log, re.M):
        if " changes " in found[1]:
            return Fault(found[1], CONSTANT_INPUTS, "inputs-unchanged")
        return Fault(found[1], IN_BOUNDS, "guards")
    if found := re.search(r"^(.*): runtime error: (.*)", log, re.M):
        fix = "remove the undefined behaviour on that line; read unaligned words with memcpy"
        cause = f"UBSan: {_without_addresses(found[2])}, at {found[1]}"
        return Fault(cause, fix, "sanitizers", _report(log, found.start()))
    if found := re.search(r"^.*ERROR: AddressSanitizer: (\S+).*(?:\n(READ|WRITE))?", log, re.M):
        frames = re.findall(r"^ +#\d+ \S+ in (\S+) (/.*:\d+)", log[found.end() :], re.M)
        own = [f", at {place} in {name}" for name, place in frames if "interceptor" not in name]
        access = f" by a {found[2].lower()}" if found[2] else ""
        cause = f"ASan: {found[1]}{access}{own[0] if own else ''}"
        return Fault(cause, IN_BOUNDS, "sanitizers", _report(log, found.start()))
    return None


def _without_addresses(text: str) -> str:
    return re.sub(r" 0x[0-9a-f]+", "", text)


def _report(log: str, start: int) -> str:
    lines = log[start:].partition("Shadow bytes around")[0].strip().splitlines()
    return "\n".join(lines[:REPORT_LINES])

"""Finds memory that a plugin takes from the heap and never gives back."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from sigbench.conformance.forgeries import accepting_function
from sigbench.conformance.group_calls import GroupCall, repeatable_calls
from sigbench.conformance.groups import GroupVerifier, verifying_operations
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.records import Fault, Skipped
from sigbench.conformance.trial import Pair, Trial
from sigbench.link.protocol import Command
from sigbench.link.worker import Worker
from sigbench.measure.check import EXACT_HEAP, flipped
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

EXACT = Instrument(environment=EXACT_HEAP)
CALLS = 32
# A cache or a library's queue of errors fills up. A leak goes on through these further runs.
FURTHER_CALLS = (32, 64)
# The allocator's rounding alone can move the total by this much.
SLACK_BYTES = 48
SLOW_KEYGEN_SECONDS = 1
FREE_IT = "free what the call allocates, on every path by which it returns"
GROUP_WORKS = {
    "aggregate": "aggregating",
    "verify-aggregate": "verifying aggregates",
    "verify-batch": "verifying batches",
}


@dataclass(frozen=True)
class Work:
    name: str
    worker: Worker
    run: Callable[[], object]
    fix: str = FREE_IT


def check_heap(trial: Trial) -> str:
    names = []
    with trial.pair(trial.key(), EXACT) as pair:
        if not pair.verifier.heap_in_use():
            raise Skipped("it needs glibc 2.33 or later, with its own malloc")
        for work in chain(_works(pair), _group_works(trial)):
            _require_steady(trial, work)
            names.append(work.name)
    return f"the heap does not grow by {', '.join(names)}"


def _works(pair: Pair) -> Iterator[Work]:
    trial, signer, verifier = pair.trial, pair.signer, pair.verifier
    assert isinstance(signer, Worker)
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    signature = pair.valid_signature(message)

    def sign() -> None:
        pair.sign(trial.random.randbytes(len(message)), seed=trial.random.randbytes(8))

    def reject() -> None:
        changed = flipped(signature, trial.random.randrange(len(signature))) if signature else b"?"
        for forged in (changed, signature[:-1], b"\xff" * len(signature)):
            accepting_function(pair, forged, message)
        accepting_function(pair, signature, flipped(message, len(message) - 1))

    yield Work("signing", signer, sign)
    yield Work("verifying", verifier, partial(pair.verify, signature, message))
    if trial.variant.sizes.recovered:
        yield Work("recovering", verifier, partial(pair.verify, signature, message, recover=True))
    yield Work("rejecting", verifier, reject)
    for side, worker, load in (
        ("signer", signer, Command.LOAD_SIGNER),
        ("verifier", verifier, Command.LOAD_VERIFIER),
    ):
        fix = f"release in sb_unload_{side} all that sb_load_{side} keeps"
        yield Work(f"reloading the {side}", worker, partial(worker.reload, load), fix)
    if trial.key().seconds > SLOW_KEYGEN_SECONDS and not trial.setup.full:
        trial.omit("key generation")
    else:
        yield Work("making keys", signer, partial(signer.keygen, trial.setup.new_file()))


def _group_works(trial: Trial) -> Iterator[Work]:
    """Each takes groups of several sizes, good and bad."""

    def run(verifier: GroupVerifier, calls: list[GroupCall]) -> None:
        for call in calls:
            call.run(verifier)

    for operation in verifying_operations(trial.variant):
        with repeatable_calls(trial, operation, EXACT) as (verifier, calls):
            for kind, name in GROUP_WORKS.items():
                if own := [call for call in calls if call.operation == kind]:
                    yield Work(name, verifier.worker, partial(run, verifier, own))


def _require_steady(trial: Trial, work: Work) -> None:
    """The first call may start a library, and keep what it likes."""
    started = time.monotonic()
    work.run()
    seconds = time.monotonic() - started
    before = work.worker.heap_in_use()
    for _ in trial.ration(range(CALLS), f"rounds of {work.name}", least=2):
        work.run()
    if (growth := work.worker.heap_in_use() - before) <= 0:
        return
    if not trial.affords(f"whether {work.name} leaks", seconds * sum(FURTHER_CALLS)):
        return
    for calls in FURTHER_CALLS:
        before = work.worker.heap_in_use()
        for _ in range(calls):
            work.run()
        if (growth := work.worker.heap_in_use() - before) <= SLACK_BYTES:
            return
    trial.case = ""
    each = growth / FURTHER_CALLS[-1]
    raise Fault(f"{work.name} leaks about {each:,.0f} bytes of heap each time", work.fix)

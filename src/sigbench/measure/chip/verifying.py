"""Has a chip verify the host's signatures. They count only if it also rejects changed ones."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from sigbench.chip.chip import Cost
from sigbench.chip.driver import flash_room
from sigbench.chip.image import footprint
from sigbench.chip.verifier import Case, PlacedVerifier, flashed_verifiers
from sigbench.link.worker import Station, Worker
from sigbench.measure.check import flipped, forgeries
from sigbench.measure.chip.agreement import Disagreement, HostFailure, host_accepts
from sigbench.measure.chip.sampling import (
    SLOW_CYCLES,
    Budget,
    Budgets,
    Input,
    Sampled,
    Sampling,
    Setup,
    along_life,
    loading,
    total,
)
from sigbench.platforms import ChipBasis
from sigbench.progress import progress

BUDGETS = Budgets(steady=Budget(2, 16, 25_000_000))
# A longer message is changed in fewer ways, since each takes a flashing and a long hash.
SHORT_MESSAGE_BYTES = 4096
SIZES = ("public_key", "signature", "overhead", "index")


@dataclass(frozen=True)
class Good:
    case: Case
    index: int
    state_after: bytes


@dataclass
class _Tally:
    """What the chip has done so far, over all its flashings."""

    basis: ChipBasis = "simulated"
    goods: list[Good] = field(default_factory=list)
    steps: list[list[Cost]] = field(default_factory=list)  # for each good case
    load: Cost | None = None
    first_call: Cost | None = None
    rejected: list[Cost] = field(default_factory=list)


def sample_verifying(setup: Setup) -> Sampling:
    task, key, settings = setup.task, setup.key, setup.settings
    key.open(setup.host)
    stream = along_life(key.life, task.message_bytes, settings.seed, partial(_sign, setup.host))
    tally = _Tally()
    first = next(stream)
    with progress(f"{task.variant.spec} on {task.target.name}", 1) as advance:
        _run(setup, tally, [first], dict(_changed(setup.host, first.case)))
        done = 0.0
        while len(tally.goods) < (wanted := BUDGETS.wanted([s[-1] for s in tally.steps], settings)):
            advance(max(0, len(tally.goods) / wanted - done))
            done = max(done, len(tally.goods) / wanted)
            # One count cannot show that they vary, so two more come before the rest.
            count = wanted - len(tally.goods)
            count = min(count, 2) if len(tally.goods) == 1 else count
            _run(setup, tally, list(islice(stream, count)), {})
    return _sampling(setup, tally)


def _sign(host: Worker, given: Input) -> tuple[Good, Station]:
    station = given.station
    host.go_to(station)
    host.seed(given.seed)
    signed = host.sign(given.message)
    accepted = host.verify(signed.signature, given.message)
    if accepted is None:
        raise HostFailure("on the host, which has to sign for it: it rejects its own signature")
    case = Case(signed.signature, given.message, station.verifier_state)
    after = Station(station.index + 1, signed.state, accepted.verifier_state)
    return Good(case, station.index, accepted.verifier_state), after


def _changed(host: Worker, good: Case) -> Iterator[tuple[Case, str]]:
    """Those that share the message come first, since they can share its flashing."""
    signature, message = good.signature, good.message
    needed = list(forgeries(signature, message))
    ends = [0, len(signature) - 1] if signature and len(message) <= SHORT_MESSAGE_BYTES else []
    more = [("a changed signature", flipped(signature, end), message) for end in ends]
    more += [("a shortened message", signature, message[:-1])] if message else []
    if 1 < len(message) <= SHORT_MESSAGE_BYTES:
        more.append(("a changed message", signature, flipped(message, len(message) - 1)))
    for change in sorted([*more, *needed], key=lambda change: not message.startswith(change[2])):
        what, forged, text = change
        case = replace(good, signature=forged, message=text)
        if not host_accepts(host, case):
            yield case, what
        elif change in needed:
            raise HostFailure(f"on the host, which has to check it: verify: it accepts {what}")


def placed_verifiers(setup: Setup, cases: list[Case]) -> Generator[PlacedVerifier, None, None]:
    target = setup.task.target
    assert target.chip
    memory = target.chip.memory
    start = footprint(setup.firmware.build(), memory).free_flash
    free = range(start, memory.flash_start + flash_room(target))
    return flashed_verifiers(setup.power_on, free, setup.key.public_key.read_bytes(), cases)


def _run(setup: Setup, tally: _Tally, goods: list[Good], changed: dict[Case, str]) -> None:
    cases = [*(good.case for good in goods), *changed]
    with closing(placed_verifiers(setup, cases)) as verifiers:
        for verifier in verifiers:
            tally.basis, tally.load = verifier.chip.basis, verifier.load
            own = [good for good in goods if good.case in verifier.cases]
            steps = [_accepted(verifier, good) for good in own]
            for case in (case for case in verifier.cases if case in changed):
                judgement = verifier.judge(case)
                if judgement.state is not None:
                    raise Disagreement(f"verify: on the chip, it accepts {changed[case]}")
                tally.rejected += judgement.costs
            # The first call after a reset may do work that later ones do not. It counts as loading.
            is_suspect = tally.first_call or not tally.goods
            if own and is_suspect and steps[0][-1].cycles <= SLOW_CYCLES:
                again = _accepted(verifier, own[0])
                extra = total(steps[0]) - total(again)
                if extra.cycles > 0:
                    tally.first_call, steps[0] = tally.first_call or extra, again
            tally.goods += own
            tally.steps += steps


def _accepted(verifier: PlacedVerifier, good: Good) -> list[Cost]:
    judgement = verifier.judge(good.case)
    where = f" at index {good.index}" if verifier.chip.variant.stateful else ""
    if judgement.state is None:
        raise Disagreement(f"verify: the chip rejects the host's signature{where}")
    if judgement.state != good.state_after:
        raise Disagreement(f"verify: the verifier's new state differs from the host's{where}")
    return judgement.costs


def _sampling(setup: Setup, tally: _Tally) -> Sampling:
    task = setup.task
    indices = [good.index for good in tally.goods] if task.variant.stateful else []
    sizes = task.size_series([len(good.case.signature) for good in tally.goods], tally.basis)
    notes = setup.notes("load-verifier", tally.first_call)
    operations = loading("load-verifier", tally.load, tally.first_call)
    for number, name in enumerate((*task.variant.manifest.operations, "verify")):
        series = [one for one in sizes if name == "verify" and one.metric in SIZES]
        costs = [steps[number] for steps in tally.steps]
        operations[name] = Sampled(costs, indices, series=series, notes=notes)
    costs = [*tally.rejected, *(cost for one in operations.values() for cost in one.costs)]
    whole_stack, stack = max(c.whole_stack for c in costs), max(c.stack for c in costs)
    return Sampling(tally.basis, operations, whole_stack, stack)

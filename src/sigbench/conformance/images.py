"""Checks of a chip's other two images: its key generator and its verifier."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from sigbench.chip.verifier import Case
from sigbench.conformance.forgeries import altered_signatures, changed_messages, resized_signatures
from sigbench.conformance.records import Fault, Skipped
from sigbench.conformance.trial import Trial
from sigbench.errors import Failure
from sigbench.link.signer import PluginError
from sigbench.link.worker import Worker
from sigbench.measure.chip.agreement import Disagreement, HostFailure, host_accepts
from sigbench.measure.chip.bench import (
    DoesNotFit,
    FalseClock,
    Simulation,
    build_image,
    plan_simulation,
    simulate,
)
from sigbench.measure.chip.sampling import Setup
from sigbench.measure.chip.verifying import placed_verifiers
from sigbench.measure.keys import BenchKey, bench_key
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES, NEEDS_FULL
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.operations import Side

# What the forgeries may cost together, without and with --full.
CYCLE_BUDGETS = {False: 200_000_000, True: 10_000_000_000}
FEWEST_FORGERIES = 12
MOST_FORGERIES = 400
# Besides the usual length. A longer message may not fit, and `bench` checks the one that it takes.
MESSAGE_LENGTHS = (0, 200)
LONGEST_EXTENSION = 64


class _Image:
    """Has passed what `bench` requires of it."""

    def __init__(self, trial: Trial, side: Side) -> None:
        setup = trial.setup
        assert setup.chip
        variant = replace(setup.variant, image=side)
        if variant.needs_full(side) and not (setup.full or variant.obstacle(side)):
            raise Skipped(f"{NEEDS_FULL}: one call takes minutes")
        task = Task(variant, setup.chip.target, DEFAULT_MESSAGE_BYTES, (side,))
        self.settings = Settings(seed=setup.seed, samples=2)
        self.simulation: Simulation = plan_simulation(task, setup.chip.config, setup.chip.scanner)
        self.reference = HostBuild(setup.reference, setup.host.plan(setup.reference))
        try:
            self.key = bench_key(self.reference, self.settings)
        except Failure as error:
            raise Skipped(f"the host makes no working key: {error}") from error
        try:
            image = build_image(self.simulation)
            (outcome,) = simulate(self.simulation, image, self.reference, self.key, self.settings)
        except FalseClock:
            self.cycles: float = CYCLE_BUDGETS[False]
            return
        except DoesNotFit as excess:
            raise Skipped(f"it {excess}") from excess
        except HostFailure as error:
            raise Skipped(str(error)) from error
        except Disagreement as error:
            raise Fault(str(error), setup.chip_hint) from error
        self.cycles = max(next(one for one in outcome.series if one.metric == "cycles").values)


def check_chip_keygen(trial: Trial) -> str:
    return f"{_Image(trial, 'keygen').settings.samples} keys equal the host's"


def check_chip_verifier(trial: Trial) -> str:
    """The host's verifier is the judge: the chip must accept and reject just what it does."""
    image = _Image(trial, "verify")
    affordable = int(CYCLE_BUDGETS[trial.setup.full] / max(image.cycles, 1))
    most = max(FEWEST_FORGERIES, min(affordable, MOST_FORGERIES))
    with image.reference.start(image.settings) as host:
        image.key.open(host)
        cases = dict(_cases(trial, host, image.key, most))
        simulation = image.simulation
        setup = Setup(simulation.task, simulation.firmware, host, image.key, image.settings)
        with closing(placed_verifiers(setup, list(cases))) as verifiers:
            for verifier in verifiers:
                for case in verifier.cases:
                    trial.case = cases[case]
                    accepts = verifier.judge(case).state is not None
                    if accepts != host_accepts(host, case):
                        verbs = ("accepts", "rejects")[:: 1 if accepts else -1]
                        cause = f"the chip {verbs[0]} what the host {verbs[1]}"
                        raise Fault(cause, trial.setup.chip_hint)
    return f"it agrees with the host on {len(cases):,} good and changed signatures"


def _cases(trial: Trial, host: Worker, key: BenchKey, most: int) -> Iterator[tuple[Case, str]]:
    station = key.life.stations[0]
    for length in (*MESSAGE_LENGTHS, DEFAULT_MESSAGE_BYTES):
        message = trial.random.randbytes(length)
        host.go_to(station)
        try:
            good = Case(host.sign(message).signature, message, station.verifier_state)
        except PluginError:
            continue  # the scheme takes no message of this length
        yield good, f"a message of {length:,} bytes"
    longest = len(good.signature) + LONGEST_EXTENSION
    resized = resized_signatures(good.signature, trial.random, most)
    signatures = [one for one in resized if len(one.data) <= longest][: most // 3]
    signatures += altered_signatures(good.signature, trial.random, most)[: most // 2]
    for change in signatures:
        yield replace(good, signature=change.data), change.what
    for change in list(changed_messages(good.message, trial.random))[: most // 4]:
        yield replace(good, message=change.data), change.what

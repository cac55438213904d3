"""Signs on the chip across a key's life, and has the host check every signature."""

from dataclasses import dataclass, replace
from functools import partial

from sigbench.chip.chip import Chip, Cost
from sigbench.link.protocol import Feature
from sigbench.link.signer import Signed
from sigbench.link.worker import Station, Worker
from sigbench.measure.chip import strata
from sigbench.measure.chip.agreement import Disagreement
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
from sigbench.measure.records import UPDATED_APART, Series

# A slow first signature is made again only if it exceeds all the others by this factor.
OUTSTANDING = 1.1
# A cheap, steady signer still goes through a whole run at each of a panel's stations, to meet any
# periodic work.
BUDGETS = Budgets(
    Budget(2, 64, 50_000_000), Budget(8, 256, 500_000_000), Budget(16, 1024, 10_000_000_000)
)
ONLY_FIRST = "the count of one signature, the first of its key"


@dataclass(frozen=True)
class ChipSignature:
    given: Input
    costs: dict[str, Cost]  # of `sign`, and of `update-key` where that is a step of its own
    signature_bytes: int
    state_changed: int  # bytes

    @property
    def cost(self) -> Cost:
        return total(self.costs.values())


def sample_signing(setup: Setup) -> Sampling:
    """Signs the draws if there are any, and else as many random ones as the budget allows."""
    task, key, settings, draws = setup.task, setup.key, setup.settings, setup.draws
    key.open(setup.host)
    with setup.power_on() as chip:
        chip.set_secret_key(key.secrets.secret_key)
        chip.load_signer()
        load = chip.cost() if Feature.LOAD_SIGNER in chip.features else None
        sign = partial(_sign, chip, setup.host)
        drawn = (sign(Input(key.life.stations[0], one.message, one.seed))[0] for one in draws)
        made = setup.take(
            drawn if draws else along_life(key.life, task.message_bytes, settings.seed, sign),
            lambda made: len(draws) or BUDGETS.wanted([one.cost for one in made], settings),
        )
        first_call = _first_call(chip, setup.host, made)
    costs = [one.costs["sign"] for one in made]
    indices = [one.given.station.index for one in made] if task.variant.stateful else []
    series = task.size_series([one.signature_bytes for one in made], chip.basis)
    if task.variant.stateful:
        changed: list[int | float] = [one.state_changed for one in made]
        series += [
            Series(metric="state_changed", basis=chip.basis, values=changed, indices=indices)
        ]
    notes = setup.notes("load-signer", first_call)
    notes += [ONLY_FIRST] if len(made) == 1 and made[0].cost.cycles > SLOW_CYCLES else []
    notes += [strata.note(len(made), settings)] if draws else []
    error = strata.mean_error(draws, [cost.cycles for cost in costs]) if draws else None
    apart = [UPDATED_APART] if task.variant.manifest.updates_key else []
    operations = {"sign": Sampled(costs, indices, error, series, [*notes, *apart])}
    if apart:
        updates = [one.costs["update-key"] for one in made]
        operations["update-key"] = Sampled(updates, indices, notes=notes)
    operations |= loading("load-signer", load, first_call)
    return Sampling(chip.basis, operations, max(one.cost.whole_stack for one in made))


def _first_call(chip: Chip, host: Worker, made: list[ChipSignature]) -> Cost | None:
    """The work that only the first signature does, which is taken out of its sample.

    Its inputs are signed again after another message, which displaces them from any cache.
    """
    first, *others = (one.cost for one in made)
    given = made[0].given
    usual = max((cost.cycles for cost in others), default=first.cycles)
    if first.cycles > SLOW_CYCLES and first.cycles < OUTSTANDING * usual:
        return None
    if not others:
        _sign(chip, host, replace(given, message=bytes(byte ^ 1 for byte in given.message)))
    once, again = made[0].costs, _sign(chip, host, given)[0]
    cheaper = {name: cost for name, cost in again.costs.items() if cost.cycles < once[name].cycles}
    if not cheaper:
        return None
    made[0] = replace(again, costs=once | cheaper)
    return total(once[name] - cost for name, cost in cheaper.items())


def _sign(chip: Chip, host: Worker, given: Input) -> tuple[ChipSignature, Station]:
    chip.set_state(given.station.state)
    return sign_checked(chip, host, given)


def sign_checked(chip: Chip, host: Worker, given: Input) -> tuple[ChipSignature, Station]:
    """One verified signature of a chip that is at the station, and the station that follows it."""
    station = given.station
    chip.seed(given.seed)
    signed = chip.sign(given.message)
    changed = sum(old != new for old, new in zip(station.state, signed.state, strict=False))
    made = ChipSignature(given, chip.signing_costs(), len(signed.signature), changed)

    host.go_to(station)
    accepted = host.verify(signed.signature, given.message)
    where = f" at index {station.index}" if chip.variant.stateful else ""
    if accepted is None:
        raise Disagreement(f"sign: the host rejects the chip's signature{where}")
    if chip.variant.manifest.deterministic:
        host.seed(given.seed)
        _compare(signed, host.sign(given.message), where)
    return made, Station(station.index + 1, signed.state, accepted.verifier_state)


def _compare(chip: Signed, host: Signed, where: str) -> None:
    if chip.signature != host.signature:
        raise Disagreement(f"sign: the signature's bytes differ from the host's{where}")
    if chip.state != host.state:
        raise Disagreement(f"sign: the new state differs from the host's{where}")

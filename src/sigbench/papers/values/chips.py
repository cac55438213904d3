"""The clock and the current that a chip's figures are priced at, and notes on boards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sigbench.derive.energy import EEPROM_WRITE_MILLISECONDS, EnergyModel
from sigbench.papers.description.paper import Paper, is_time
from sigbench.papers.description.schema import Location, Quantity, Row
from sigbench.papers.note import Note, NoteKind
from sigbench.papers.values.finder import Found
from sigbench.papers.values.value import Value
from sigbench.platforms import Platform
from sigbench.store.records import BoardRecord, RunManifest, serving_target
from sigbench.targets import Power


@dataclass(frozen=True)
class Metering:
    """The energy model on one target: the paper's, with what a meter read if it is a board."""

    title: str
    chip: Platform
    power: Power | None
    model: EnergyModel

    @property
    def statement(self) -> str:
        assert self.power
        active = f"{self.power.active_milliamps:g} mA at {self.model.chip.volts:g} V"
        asleep = self.power.sleep_microamps
        readings = active if asleep is None else f"{active}, and {asleep:g} µA asleep"
        text = (
            f"Energy uses the measured current of {self.title} ({readings}), "
            "in place of the datasheet's."
        )
        return Note(text, NoteKind.ENERGY, f"At the measured current, {active}.")


def priced_targets(
    paper: Paper, leaves: Iterable[tuple[Row, Quantity]], row: str | None = None
) -> dict[str, Platform]:
    """The chips that these figures were timed on, or else come from, or else the row's own."""
    on_chips = [one for _, one in leaves if paper.chip(one.target)]
    own = paper.rows[row].target if row else ""
    names = [one.target for one in [*filter(is_time, on_chips)] or on_chips]
    names = names or [own if own and paper.chip(own) else paper.usual_chip.simulator_name]
    return {name: chip for name in names if (chip := paper.chip(name))}


def meterings(
    paper: Paper,
    manifest: RunManifest,
    leaves: Iterable[tuple[Row, Quantity]],
    row: str | None = None,
) -> list[Metering]:
    """A board that stands in for the simulator also lends its current to what it cannot time."""
    targets = priced_targets(paper, leaves, row).items()
    served = {serving_target(name, "sign", manifest.stand_ins): chip for name, chip in targets}
    return [_metering(paper, manifest, name, chip) for name, chip in served.items()]


def metering_of(paper: Paper, found: Found) -> Metering:
    manifest, target = found.results.manifest, found.summary.target
    return _metering(paper, manifest, target, paper.chips[manifest.platform(target)])


def _metering(paper: Paper, manifest: RunManifest, target: str, chip: Platform) -> Metering:
    """A measured current holds at the board's own clock, and at no other."""
    title, model = paper.title_of(Location(target)), paper.energy.on(chip)
    board = manifest.boards.get(target)
    if not (board and board.power):
        return Metering(title, chip, None, model)
    readings = board.power.model_dump(exclude_none=True)
    metered = replace(model.chip, **readings, megahertz=manifest.chips[target].clock_hertz / 1e6)
    return Metering(title, chip, board.power, replace(model, chip=metered))


def board_notes(paper: Paper, rows: Iterable[Found]) -> list[Note]:
    """Names each board that these rows came from."""
    notes = (
        _board_note(
            paper.title_of(Location(found.summary.target)), board, found.summary.basis == "measured"
        )
        for found in rows
        if found.summary.status == "ok"
        and (board := found.results.manifest.boards.get(found.summary.target))
    )
    return list(dict.fromkeys(notes))


def _board_note(name: str, board: BoardRecord, measured: bool) -> Note:
    title = f"{name} ({board.description})" if board.description else name
    if measured:
        text = f"Measured on the board {title}, by the chip's own timers."
        return Note(text, NoteKind.BOARD, f"Measured on the board {title}.")
    verb = "is not" if board.virtual else "is not known to be"
    text = f"Timed by the chip's timers on {title}, which {verb} a physical board."
    return Note(text, NoteKind.BOARD, f"“{name}” {verb} a physical board.")


def at_chip_clock(paper: Paper, found: Found, quantity: Quantity, value: Value) -> Value:
    """A figure that the clock changes is derived, and says so."""
    if not _follows_clock(found, quantity):
        return value
    metering, factor = metering_of(paper, found), clock_factor(paper, found, quantity)
    megahertz = metering.model.chip.megahertz
    if factor != 1:
        clock = f"At {megahertz:g} MHz"
        text = f"{clock}, from cycles that were counted at {_counted_megahertz(found):g} MHz."
        value = replace(
            value,
            number=value.number * factor,
            low=value.low * factor,
            high=value.high * factor,
            bases=value.bases | {"derived"},
            notes=(*value.notes, Note(text, NoteKind.ENERGY, f"{clock}.")),
        )
    printed = paper.description.energy.on(metering.chip).chip.megahertz
    return replace(value, other_energy_model=megahertz != printed)


def clock_factor(paper: Paper, found: Found, quantity: Quantity) -> float:
    """Computing takes the same cycles at any clock, and a write to EEPROM the same time."""
    if not _follows_clock(found, quantity):
        return 1
    slowing = _counted_megahertz(found) / metering_of(paper, found).model.chip.megahertz
    if slowing == 1:
        return 1
    waiting = _waiting_share(found, quantity.statistic or "mean")
    time_factor = waiting + (1 - waiting) * slowing
    return time_factor if quantity.metric == "time" else time_factor / slowing


def _follows_clock(found: Found, quantity: Quantity) -> bool:
    if not found.chip:
        return False
    return quantity.metric == "time" or (quantity.metric == "cycles" and found.writes_memory)


def _counted_megahertz(found: Found) -> float:
    assert found.chip
    return found.chip.clock_hertz / 1e6


def _waiting_share(found: Found, statistic: str) -> float:
    """The part of the operation's time that it spends waiting for the EEPROM."""
    time, writes = found.beside("time"), found.beside("writes")
    if not (time and writes):
        return 0
    milliseconds: float = getattr(time, statistic) * 1e-6
    count = (writes.mean or 0) if statistic == "mean" else milliseconds // EEPROM_WRITE_MILLISECONDS
    return count * EEPROM_WRITE_MILLISECONDS / milliseconds if count else 0


def with_model_error(found: Found, quantity: Quantity, value: Value) -> Value:
    """One program errs alike wherever it is used, so its error cancels against itself."""
    summary = found.summary
    if not (found.chip and is_time(quantity)):
        return value
    code = (found.chip.platform, summary.label, summary.workload, summary.operation)
    error = found.model_error * value.number
    return replace(
        value,
        timed_on=frozenset({found.chip.platform}),
        model_errors={code: (-error, error)} if error else {},
    )

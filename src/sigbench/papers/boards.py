"""What a paper must say of figures from a board, and the current that was measured on it."""

from collections.abc import Iterable

from sigbench.derive.energy import EnergyModel
from sigbench.papers.finding import Found
from sigbench.papers.paper import Paper
from sigbench.store.records import BoardRecord, RunManifest, serving_target
from sigbench.targets import Power

# The cycles that the built-in energy columns are computed from.
ENERGY_CYCLES = "avr_cycles"


class Metering:
    """The energy model of one run: the paper's, with what a meter read on the run's board."""

    def __init__(self, paper: Paper, manifest: RunManifest) -> None:
        cycles = paper.quantities[ENERGY_CYCLES]
        self._name = serving_target(cycles.target, cycles.operation, manifest.avr_target)
        board = manifest.boards.get(self._name)
        self.power = board.power if board else None
        self.model = _with_power(paper.energy, self.power) if self.power else paper.energy

    @property
    def statement(self) -> str:
        if self.power is None:
            return "No power was measured."
        readings = f"{self.power.active_milliamps:g} mA at {self.model.chip.volts:g} V"
        if self.power.sleep_microamps is not None:
            readings += f", and {self.power.sleep_microamps:g} µA asleep"
        return (
            f"Energy uses the measured current in the description of {self._name} ({readings}), "
            "in place of the datasheet's."
        )

    def notes(self, constant: str) -> tuple[str, ...]:
        """For each figure that uses this constant of the model."""
        return (self.statement,) if self.power and constant in self.model.chip_constants() else ()


def _with_power(model: EnergyModel, power: Power) -> EnergyModel:
    chip = model.chip.model_copy(update=power.model_dump(exclude_none=True))
    return model.model_copy(update={"chip": chip})


def board_notes(rows: Iterable[Found]) -> list[str]:
    """Names each board that these rows came from."""
    notes = (
        _board_note(found.summary.target, board, found.summary.basis == "measured")
        for found in rows
        if found.summary.status == "ok"
        and (board := found.results.manifest.boards.get(found.summary.target))
    )
    return list(dict.fromkeys(notes))


def _board_note(name: str, board: BoardRecord, measured: bool) -> str:
    title = f"{name} ({board.description})" if board.description else name
    if measured:
        return f"Measured on the board {title}, by the chip's own timers."
    verb = "is not" if board.virtual else "is not known to be"
    return f"Timed by the chip's timers on {title}, which {verb} a physical board."

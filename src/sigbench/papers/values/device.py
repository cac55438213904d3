"""The cells of the quantities that model a whole device, which docs/reference/energy.md defines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from sigbench.derive.device import COUNTER_RING_CELLS, Device, Limit, Prices, SignerCosts
from sigbench.derive.energy import EnergySettings
from sigbench.errors import require_known
from sigbench.papers.description.device_formulas import DeviceCall, device_call
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.schema import Quantity
from sigbench.papers.description.syntax import Reference, parse
from sigbench.papers.description.workloads import UPDATE_KEY
from sigbench.papers.note import Note, NoteKind
from sigbench.papers.values.chips import metering_of
from sigbench.papers.values.finder import Finder, Found
from sigbench.papers.values.formulas import Bindings, Source
from sigbench.papers.values.propagation import model_errors
from sigbench.papers.values.value import NOT_MEASURED, NOT_PUBLISHED, Missing, Value

IMPOSSIBLE = "impossible"
ENDINGS = {
    Limit.BATTERY: Note("Ends when the battery is empty.", NoteKind.ENERGY, "Battery runs out."),
    Limit.KEY: Note(
        "Ends when the key has made its last signature.", NoteKind.ENERGY, "Key runs out."
    ),
    Limit.MEMORY: Note(
        "Ends when the memory that stores the state wears out.",
        NoteKind.ENERGY,
        "Memory wears out.",
    ),
}
WHOLE_STATE = Note(
    "Charged for storing its whole state, as the part that changes was not measured.",
    NoteKind.ENERGY,
    "Whole state stored.",
)
OVERRUNS = Note(
    "Its slowest signatures overrun the period, so readings must queue.",
    NoteKind.ENERGY,
    "Some signatures overrun the period.",
)
UNKNOWN_SIGNER = "What its signer stores and sends is not known."


def as_published(paper: Paper) -> Paper:
    """The paper with plain arithmetic for each device quantity, to check published cells by."""
    quantities = {
        name: quantity.model_copy(update={"formula": call.plain})
        for name, quantity in paper.quantities.items()
        if (call := _call(quantity.formula))
    }
    return replace(paper, quantities=paper.quantities | quantities)


def is_device_formula(formula: str) -> bool:
    return _call(formula) is not None


@cache
def _call(formula: str) -> DeviceCall | None:
    return device_call(parse(formula)) if formula else None


def device_cell(
    source: Source, finder: Finder, formula: str, row: str | None, let: Bindings
) -> "DeviceCell | Missing | None":
    """None for an ordinary formula."""
    call = _call(formula)
    if call is None:
        return None
    # Their sum has all that the inputs pass on, such as their basis, notes and absence.
    carried = source.formula(" + ".join(call.arguments.values()), row, let)
    if isinstance(carried, Missing):
        return carried
    given = source.inputs(formula, row, let)
    inputs = {
        parameter: value
        for parameter, name in call.arguments.items()
        if isinstance(value := given[Reference(None, name)], Value)
    }
    return DeviceCell(source.paper, finder, call, row, inputs, carried)


@dataclass(frozen=True)
class DeviceCell:
    paper: Paper
    finder: Finder
    call: DeviceCall
    row: str | None
    inputs: Mapping[str, Value]  # by parameter
    carried: Value

    def value(self) -> Value | Missing:
        changed = self.carried.other_energy_model or self._has_other_model()
        carried = replace(self.carried, timings=(), other_energy_model=changed)
        if self.call.function == "device_radio":
            return _with_ends(carried, *map(self._added_radio, self._ends))
        found = self._signing("cycles")
        if found is None:
            is_cited = self.row is not None and self.paper.rows[self.row].cited
            return Missing(NOT_PUBLISHED if is_cited else NOT_MEASURED, UNKNOWN_SIGNER)
        device, *ends = (self._device(found, numbers) for numbers in self._ends)
        if reason := self._obstacle(device):
            return Missing(IMPOSSIBLE, reason)
        value = _with_ends(carried, *map(self._number, (device, *ends)))
        if self._counts_signatures:
            # It falls as the cycles rise.
            errors = {samples: -share for samples, share in value.errors.items()}
            value = replace(value, errors=errors)

        def change(moved: Mapping[str, float]) -> float:
            return self._number(self._device(found, moved)) - value.number

        notes = (*self._notes(found, device), *value.notes)
        return replace(value, notes=notes, model_errors=model_errors(self.inputs, change))

    @property
    def _ends(self) -> list[dict[str, float]]:
        """The inputs as they are, at their least and at their greatest."""
        ends = ("number", "low", "high")
        return [{name: getattr(one, end) for name, one in self.inputs.items()} for end in ends]

    def workings(self) -> Iterator[str]:
        """The steps between the formula's inputs and its result."""
        found = self._signing("cycles") if "cycles" in self.inputs else None
        if found is None:
            return
        device = self._device(found, {})
        signer = device.signer
        yield f"signing: {device.sign_seconds:.6g} s, {signer.joules:.6g} J"
        yield (
            f"storing {device.writes:.6g} of the state's {signer.state_bytes:g} bytes: "
            f"{device.store_seconds:.6g} s, {device.store_joules:.6g} J"
        )
        yield (
            f"sending {signer.message_bytes} + {signer.overhead_bytes:g} bytes as "
            f"{device.sent_bits:.6g} bits: {device.send_seconds:.6g} s, {device.send_joules:.6g} J"
        )
        if self._counts_signatures:
            for limit, count in self._limits(device).items():
                yield f"{limit.value} allows {count:.0f} signatures"

    @property
    def _counts_signatures(self) -> bool:
        return self.call.function in ("device_signatures", "device_life")

    def _has_other_model(self) -> bool:
        """Than the published figures. Under one of these headings they follow plain arithmetic."""
        paper = self.paper
        if _parts(paper.energy) != _parts(paper.description.energy):
            return True
        return any(
            (call := _call(paper.quantities[cell.name].formula)) and call.plain
            for cell in paper.published
            if not paper.rows[cell.row or ""].cited
        )

    def _signing(self, parameter: str) -> Found | None:
        """The job that signed for this row, on the chip that the argument comes from."""
        if self.row is None:
            return None
        row = self.paper.rows[self.row]
        name = self.call.arguments[parameter]
        leaves = [one for _, one in self.paper.leaves(Reference(self.row, name))]
        usual = self.paper.moved(self.paper.quantities.get(name, Quantity()), row.place)
        quantity = next((one for one in (*leaves, usual) if self.paper.chip(one.target)), None)
        if quantity is None:
            return None
        quantity = quantity.model_copy(update={"operation": "sign", "metric": "overhead"})
        found = self.finder.find(row, quantity)
        return found if found and found.summary.status == "ok" else None

    def _added_radio(self, numbers: Mapping[str, float]) -> float:
        found = self._signing("overhead")
        message = found.summary.message_bytes if found else self._row_message_bytes
        on_air = self.paper.energy.radio.bits_on_air
        bits = on_air(message + numbers["overhead"]) - on_air(message)
        return bits * numbers["bit_joules"]

    @property
    def _row_message_bytes(self) -> int:
        return self.paper.rows[self.row].message_bytes if self.row else 0

    def _input(self, parameter: str) -> float:
        return self.inputs[parameter].number if parameter in self.inputs else 0

    def _device(self, found: Found, numbers: Mapping[str, float]) -> Device:
        """`numbers` take the place of some inputs."""
        summary = found.summary
        state, changed = found.beside("state"), found.beside("state_changed")
        state_bytes = (state and state.mean) or 0
        signer = SignerCosts(
            cycles=numbers.get("cycles", self._input("cycles")),
            joules=numbers.get("sign_energy", self._input("sign_energy")),
            message_bytes=summary.message_bytes,
            overhead_bytes=summary.mean or 0,
            state_bytes=state_bytes,
            changed_bytes=(changed.mean or 0) if changed else state_bytes,
            capacity=self._capacity(found),
        )
        prices = Prices(*map(self._input, ("cycle_joules", "bit_joules", "battery_joules")))
        model = metering_of(self.paper, found).model
        return Device(signer, model, prices)

    def _capacity(self, found: Found) -> float:
        scheme = self.paper.rows[self.row or ""].scheme
        return float(found.results.facts(scheme, found.summary.target).get("capacity", 0))

    def _spare_seconds(self, device: Device) -> float:
        """What is left of the period after reading, signing, storing and sending."""
        require_known("sensor", self.call.sensor, self.paper.energy.sensors)
        reading = self.paper.energy.sensors[self.call.sensor].read_milliseconds * 1e-3
        return self._input("period_seconds") - reading - device.busy_seconds

    def _obstacle(self, device: Device) -> Note | None:
        room = device.model.memory.bytes
        if self.call.function != "device_send" and device.memory_bytes > room:
            text = f"Its state needs {device.memory_bytes:.0f} bytes of memory; there are {room}."
            return Note(text, NoteKind.ENERGY, "State exceeds the memory.")
        if self.call.sensor and (spare := self._spare_seconds(device)) < 0:
            period = self._input("period_seconds")
            text = f"A signed reading takes {period - spare:.4g} s, and the period is {period:g} s."
            return Note(text, NoteKind.ENERGY, "Signing and sending outlast the period.")
        if self._counts_signatures and min(self._limits(device).values()) < 1:
            return Note.short("The battery does not last for one signature.", NoteKind.ENERGY)
        return None

    def _limits(self, device: Device) -> dict[Limit, float]:
        return device.signatures(self._input("period_joules"))

    def _number(self, device: Device) -> float:
        match self.call.function:
            case "device_send":
                return device.send_joules
            case "device_store":
                return device.store_joules
            case "device_share":
                return device.share(self._input("period_joules"))
            case "device_life":
                return min(self._limits(device).values()) * self._input("period_seconds")
        return min(self._limits(device).values())

    def _notes(self, found: Found, device: Device) -> Iterator[str]:
        if self._counts_signatures:
            limits = self._limits(device)
            yield ENDINGS[min(limits, key=limits.__getitem__)]
        is_stored = self.call.function != "device_send"
        if is_stored and device.evolves and not found.beside("state_changed"):
            yield WHOLE_STATE
        if self.call.sensor and (cycles := found.beside("cycles")):
            update = found.results.beside(cycles, "cycles", UPDATE_KEY)
            most = sum(one.max or 0 for one in (cycles, update) if one)
            slowest = replace(device, signer=replace(device.signer, cycles=most))
            if self._spare_seconds(slowest) < 0:
                yield OVERRUNS


def _parts(model: EnergySettings) -> tuple[object, ...]:
    """Those that reach a device quantity otherwise than as constants."""
    return model.radio, model.memory


def _with_ends(value: Value, number: float, *ends: float) -> Value:
    low, high = min(number, *ends), max(number, *ends)
    return replace(
        value, number=number, low=low, high=high, errors=value.errors if low < high else {}
    )


def describe_device(model: EnergySettings) -> str:
    """For the method section of a paper that has such a quantity."""
    radio, memory = model.radio, model.memory
    block = memory.counter_block
    return (
        f"The radio sends each message with its signature, in packets of up to "
        f"{radio.packet_bytes} bytes that each add {radio.packet_overhead_bits:g} bits. A stateful "
        f"signer stores its state first, in {memory.bytes} bytes of memory where a byte takes "
        f"{memory.write_milliseconds:g} ms to write, with the chip active, and lasts "
        f"{memory.endurance:.0f} writes. A counter costs one byte "
        f"{f'every {block} signatures' if block > 1 else 'a signature'}, in a ring of "
        f"{COUNTER_RING_CELLS}; any other state has its changed bytes rewritten in place. A "
        "device's life ends with its battery, its key's capacity or its memory's endurance, "
        "whichever comes first."
    )

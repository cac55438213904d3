"""The report's last section: how and where its figures were made."""

import math
import re
from collections.abc import Collection, Iterable, Iterator

from sigbench.derive.energy import Sensor
from sigbench.operations import OPERATIONS
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.quantities import label_of
from sigbench.papers.description.schema import Location, Quantity, Row
from sigbench.papers.description.spec_words import IMPLEMENTATIONS, spec_words
from sigbench.papers.description.syntax import Reference, references
from sigbench.papers.description.workloads import length_words, workload
from sigbench.papers.grid import Cell, Column, Grid, Section, text_cell
from sigbench.papers.rendering.document import Block, Listing, Paragraph, SectionHeading
from sigbench.papers.rendering.many import METHOD as MANY
from sigbench.papers.values.chips import Metering, meterings
from sigbench.papers.values.device import describe_device, is_device_formula
from sigbench.papers.values.finder import Found
from sigbench.papers.values.origins import describe_machine
from sigbench.papers.values.sources import Ours
from sigbench.plugins.parameters import join_spec
from sigbench.store.records import BuildRecord, Job, SummaryRow

HOST = (
    "Each scheme is timed in several fresh processes, pinned to one core and interleaved with the "
    "others in random order. Every call has another message, every timed signature is verified, "
    "and a stateful key is sampled across its life. A time is the median unless its column says "
    "otherwise, net of an empty call. Intervals come from a bootstrap over the rounds of processes."
)
LONG = (
    "Work that takes minutes is timed apart, with the machine to itself and free to use all "
    "cores. It has no noise floor, and is never set in a ratio with an interleaved time."
)
UPDATES = (
    "A forward-secure signer's update of its key is timed apart, and added to its signing. So "
    "every ratio, energy and life that rests on signing includes it, unless a note says otherwise."
)
OPERATORS = {"**": "^", "*": "×", " - ": " \N{MINUS SIGN} ", "<=": "≤", ">=": "≥"}
CONSTANTS = {
    "cycle_joules": "energy per cycle",
    "bit_joules": "energy per bit",
    "battery_joules": "the battery's energy",
}
DIGITS = (
    "An exact figure has all its whole digits. A sampled one ends at the first digit of its "
    "standard error, so zeros at its end may only fill places. A host time has three digits, "
    "or fewer."
)
CHIPS = (
    "Cycles run from the call to its return. Cycles and energy use the mean, and each chip's "
    "cycles are priced at its own clock and current."
)
SIDES = {
    "keygen": "A key that a chip generates must equal the host's from the same random stream.",
    "sign": (
        "The host verifies each signature that a chip makes. Signing includes the update of the "
        "state in RAM, but neither storing it nor sending the signature."
    ),
    "verify": (
        "A verifier on a chip must accept the host's good signatures and reject changed ones. "
        "Its flash and RAM are those of a program that only verifies."
    ),
}


def describe_method(ours: Ours) -> Iterator[Block]:
    paper = ours.paper
    leaves = [(row, quantity) for row, quantity in paper.all_leaves() if not row.cited]
    measured = [quantity for _, quantity in leaves if quantity.metric]
    lengths = sorted({workload(row, one).message_bytes for row, one in leaves if one.metric})
    yield SectionHeading("Method and machine")
    if lengths:
        yield Paragraph(f"Messages have {_or(lengths)} bytes.")
    yield Paragraph(DIGITS, "Digits.")
    if not all(paper.chip(quantity.target) for quantity in measured):
        yield Paragraph(f"{HOST} {_noise(ours)}", "Host.")
    if any(found.job.kind == "long" for _, _, found in _found(ours)):
        yield Paragraph(LONG, "Slow operations.")
    if any(ours.finder.is_on_many(*leaf) for leaf in leaves):
        yield Paragraph(MANY, "Many signatures at once.")
    if any(ours.finder.update(*leaf) for leaf in leaves):
        yield Paragraph(UPDATES, "Key updates.")
    yield from _chips(paper, measured)
    used = set(_constants_used(paper))
    if not used.isdisjoint(paper.energy.on(paper.usual_chip).constants()):
        chips = meterings(paper, ours.results.manifest, paper.all_leaves())
        yield Paragraph(_energy(paper, chips, used), "Energy.")
    if any(map(is_device_formula, _formulas_used(paper))):
        yield Paragraph(describe_device(paper.energy), "The device.")
    yield Listing(_pairs("Set-up", list(_run(ours))))
    if subjects := list(_subjects(ours)):
        yield Listing(_pairs("Parameters and implementations", subjects))
    if rows := list(dict.fromkeys([*_formulas(paper), *_own_formulas(paper)])):
        shown = " ".join(text for _, text in rows)
        constants = {_words(name): one for name, one in paper.description.constants.items()}
        named = (name for name in constants if re.search(rf"\b{name}\b(?! =)", shown))
        if own := [f"{name} = {constants[name]}" for name in named]:
            rows.append(("Constants", "; ".join(own)))
        yield Listing(_pairs("Derived columns", rows))


def _chips(paper: Paper, measured: list[Quantity]) -> Iterator[Paragraph]:
    on_chips = [(chip, one) for one in measured if (chip := paper.chip(one.target))]
    sides = {OPERATIONS[one.operation].side for _, one in on_chips if one.operation in OPERATIONS}
    if on_chips:
        yield Paragraph(" ".join([*(SIDES[one] for one in SIDES if one in sides), CHIPS]), "Chips.")
    for chip in dict.fromkeys(chip for chip, _ in on_chips):
        megahertz, memory = paper.energy.on(chip).chip.megahertz, chip.memory
        parts = [
            f"The {chip.title} runs at {megahertz:g} MHz, and has {length_words(memory.ram_bytes)} "
            f"of RAM and {length_words(memory.flash_bytes)} of flash.",
            chip.method,
        ]
        if error := chip.simulator.error:
            parts.append(
                f"The model's stated error is ±{100 * error:g}%. Its cycles are "
                "printed as the model counts them; bold, fronts and verdicts allow for that error."
            )
        yield Paragraph(" ".join(filter(None, parts)), f"{label_of(chip)}.")


def _or(numbers: list[int]) -> str:
    *others, last = map(str, numbers)
    return f"{', '.join(others)} or {last}" if others else last


def _noise(ours: Ours) -> str:
    floor = ours.results.noise_floor
    if math.isinf(floor):
        return "No noise floor was measured, so no time from the host is judged."
    return f"One scheme timed under two names gives a noise floor of {floor:.1%}."


def _formulas(paper: Paper) -> Iterator[tuple[str, str]]:
    """Those of the device have a paragraph, and a formula that is one name only renames."""
    for name in (column for exhibit in paper.exhibits for column in exhibit.columns):
        quantity = paper.quantities[name]
        is_alias = quantity.formula in paper.quantities and not (quantity.over or quantity.let)
        if quantity.formula and not (is_alias or is_device_formula(quantity.formula)):
            lets = " and ".join(f"{_words(one)} = {number}" for one, number in quantity.let.items())
            over = quantity.over and f", divided by that of {paper.rows[quantity.over].full_title}"
            text = _readable(paper, quantity.formula) + over + (lets and f", with {lets}")
            yield quantity.full_title, text


def _own_formulas(paper: Paper) -> Iterator[tuple[str, str]]:
    """The cells that a row computes in a way of its own."""
    rows: dict[tuple[str, str], dict[str, None]] = {}
    for cell in (cell for exhibit in paper.exhibits for cell in exhibit.cells):
        row, quantity = paper.rows[cell.row or ""], paper.quantities[cell.name]
        if cell.name in row.terms and quantity.is_figure:
            formula = _readable(paper, row.terms[cell.name])
            rows.setdefault((quantity.full_title, formula), {})[row.full_title] = None
    for (title, formula), own in rows.items():
        yield title, f"For {'; '.join(own)}: {formula}"


def _readable(paper: Paper, formula: str) -> str:
    """With titles in place of names."""

    def title(match: re.Match[str]) -> str:
        row, _, name = match[0].rpartition(".")
        own = f"“{paper.quantities[name].full_title}”" if name in paper.quantities else _words(name)
        return f"{own} ({paper.rows[row].full_title})" if row else own

    for typed, printed in OPERATORS.items():
        formula = formula.replace(typed, printed)
    return re.sub(r"(?<![\w.])[A-Za-z]\w*(\.[A-Za-z]\w*)?", title, formula)


def _words(name: str) -> str:
    return CONSTANTS.get(name, name.replace("_", " ").replace(" joules", " energy"))


def _constants_used(paper: Paper) -> Iterator[str]:
    return (cell.name for cell, quantity in _names_used(paper) if quantity is None)


def _formulas_used(paper: Paper) -> Iterator[str]:
    return (quantity.formula for _, quantity in _names_used(paper) if quantity)


def _names_used(paper: Paper) -> Iterator[tuple[Reference, Quantity | None]]:
    """By the exhibits and the claims, however deep in their formulas."""
    pending = [cell for exhibit in paper.exhibits for cell in exhibit.cells]
    claimed = (formula for claim in paper.description.claims for formula in claim.formulas)
    pending += [one for formula in claimed for one in references(formula)]
    while pending:
        cell = pending.pop()
        quantity = paper.definition(cell)
        yield cell, quantity
        if quantity and quantity.formula and not paper.omits(cell):
            inputs = references(quantity.formula)
            pending += [Reference(one.row or cell.row, one.name) for one in inputs]


def _energy(paper: Paper, chips: list[Metering], used: set[str]) -> str:
    model = chips[0].model
    radio, battery = model.radio, model.battery
    parts = [one.statement for one in chips if one.power] or ["No power was measured."]
    for one in chips:
        chip, is_datasheets = one.model.chip, not (one.power or paper.energy.changes_to(one.chip))
        source = one.chip.power.source if is_datasheets else ""
        parts.append(
            f"The chip{f' ({one.title})' * (len(chips) > 1)} draws {chip.active_milliamps:g} mA at "
            f"{chip.volts:g} V and {chip.megahertz:g} MHz, which is "
            f"{chip.joules_per_cycle * 1e9:.5g} nJ a cycle, and {chip.sleep_microamps:g} µA asleep"
            f"{source and f' ({source})'}."
        )
    if "bit_joules" in used:
        parts.append(
            f"The radio draws {radio.milliamps:g} mA at {radio.volts:g} V and "
            f"{radio.megabits_per_second:g} Mbit/s, which is {radio.joules_per_bit * 1e9:.5g} nJ "
            "a bit."
        )
    if "battery_joules" in used:
        parts.append(
            f"The battery has {battery.milliamp_hours:g} mAh at {battery.volts:g} V, which is "
            f"{battery.joules:.0f} J."
        )
    parts += [
        f"The {name.replace('_', ' ')} sensor draws {sensor.milliamps:g} mA at "
        f"{sensor.volts:g} V and is read for {sensor.read_milliseconds:g} ms every "
        f"{sensor.period_seconds:g} s, so that a period takes "
        f"{_period_energy(sensor, chips)} mJ without the signature."
        for name, sensor in model.sensors.items()
    ]
    return " ".join(parts)


def _period_energy(sensor: Sensor, chips: list[Metering]) -> str:
    """From the least to the most that it takes with any of the chips."""
    joules = [sensor.joules_per_period(one.model.chip) for one in chips]
    return " to ".join(dict.fromkeys(f"{end * 1e3:.4g}" for end in (min(joules), max(joules))))


def _found(ours: Ours) -> Iterator[tuple[Row, Quantity, Found]]:
    for row, quantity in ours.paper.all_leaves():
        found = ours.finder.find(row, quantity)
        if found and found.summary.status == "ok":
            yield row, quantity, found


def _subjects(ours: Ours) -> Iterator[tuple[str, str]]:
    """The parameters and the implementation that each row's name stood for in this run."""
    ran: dict[str, dict[str, dict[str, None]]] = {}
    for row, quantity, found in _found(ours):
        specs = ran.setdefault(row.full_title, {})
        specs.setdefault(_variant(found.summary), {})[ours.finder.place_title(quantity)] = None
    for title, specs in ran.items():
        yield title, "; ".join(f"{_places(on, ran)}: {words}" for words, on in specs.items())


def _places(own: Collection[str], ran: dict[str, dict[str, dict[str, None]]]) -> str:
    everywhere = {place for specs in ran.values() for on in specs.values() for place in on}
    if len(own) < 3:
        return " and ".join(own)
    return "every target" if len(own) == len(everywhere) else ", ".join(own)


def _variant(summary: SummaryRow) -> str:
    parameters = spec_words(join_spec(summary.scheme, summary.parameters, ""))
    name = summary.implementation
    code = IMPLEMENTATIONS.get(name, f"implementation “{name}”") or IMPLEMENTATIONS["own"]
    return ", ".join(filter(None, [parameters, code]))


def _run(ours: Ours) -> Iterator[tuple[str, str]]:
    manifest = ours.results.manifest
    by_place: dict[str, dict[str, Job]] = {}
    for _, quantity, found in _found(ours):
        if found.job.kind not in ("counts", "leaks"):
            place = ours.finder.place_title(quantity)
            by_place.setdefault(place, {})[found.job.identity] = found.job
    yield "Software", f"sigbench {manifest.version}"
    yield "Data set", manifest.name + ", with extended sampling" * manifest.settings.full
    hosts = [job.machine for job in by_place.get(Location().name, {}).values()]
    yield "Machine", _each(map(describe_machine, hosts or [manifest.machine]))
    for place, own in by_place.items():
        builds = [build for job in own.values() for build in job.builds]
        batches = [job for job in own.values() if job.kind == "host-batch"]
        if batches and place != Location().name:
            yield f"Machine, {place}", _each(describe_machine(job.machine) for job in batches)
        yield f"Clock, {place}", _each(job.clock for job in own.values() if job.clock)
        yield f"Compiler, {place}", _each(build.compiler for build in builds)
        yield f"Flags, {place}", _flags(builds)
    jobs = [job for own in by_place.values() for job in own.values()]
    builds = [build for job in jobs for build in job.builds]
    if libraries := [
        f"{name} {version}" for one in builds for name, version in one.libraries.items()
    ]:
        yield "Libraries", _each(libraries)


def _each(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(texts))


def _flags(builds: list[BuildRecord]) -> str:
    """Those that all builds share, then what some add."""
    flags = dict.fromkeys(flag for build in builds for flag in build.flags)
    shared = [flag for flag in flags if all(flag in build.flags for build in builds)]
    others = [flag for flag in flags if flag not in shared]
    return " ".join(shared) + (f"; in some builds also {' '.join(others)}" if others else "")


def _pairs(title: str, pairs: list[tuple[str, str]]) -> Grid:
    columns = [Column(title, share=0.26), Column("", share=0.74)]
    lines: list[list[Cell]] = [[text_cell(name), text_cell(text)] for name, text in pairs]
    return Grid(title, "", columns, [Section("", lines)])

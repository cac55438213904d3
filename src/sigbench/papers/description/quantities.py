"""The quantities of a paper: the built-in ones, those of each chip and sensor, and its own."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from sigbench.errors import InputError, suggestion
from sigbench.files import read_toml
from sigbench.measure import records
from sigbench.papers.description.device_formulas import sensor_formula
from sigbench.papers.description.schema import QuantitiesFile, Quantity
from sigbench.papers.description.syntax import references, renamed
from sigbench.papers.description.units import CLOCK, STORED_UNITS, UNITS
from sigbench.papers.description.workloads import ON_MANY, VERIFY_MANY, WAYS
from sigbench.platforms import Platform
from sigbench.targets import HOST

# The work that a timed operation leaves out, because it is done once when a key is loaded.
LOADING = {"sign": "load-signer"} | dict.fromkeys(
    ("verify", "recover", *WAYS, VERIFY_MANY), "load-verifier"
)
BUILT_IN = Path(__file__).with_name("quantities.toml")
KINDS = ("metric", "formula", "fact", "typeset")
ANY_CHIP = "chip"
LABEL = "CHIP "
# Without a platform's name, these are of the usual chip, or of the one that they are moved to.
BARE = ("sign_energy", "radio_energy", "signatures_per_battery")


def all_quantities(
    own: Mapping[str, Quantity],
    chips: Sequence[Platform],
    sensors: Iterable[str],
    constants: Container[str] = (),
) -> dict[str, Quantity]:
    """The usual chip is the first. A paper's constant hides all but the commonest quantities."""
    built_in = read_toml(BUILT_IN, QuantitiesFile)
    rarer = _chip_quantities(built_in.chip, chips, sensors) | built_in.replaceable
    quantities = {
        name: one
        for name, one in (rarer | built_in.quantities).items()
        if not (name in constants and (one.fact or name in rarer))
    }
    for name, quantity in own.items():
        changes = {key: getattr(quantity, key) for key in quantity.model_fields_set}
        base = quantities.get(name)
        if not changes.keys().isdisjoint(KINDS):
            changes = dict.fromkeys(KINDS, "") | {"any_chip": False} | changes
            if name.startswith(f"{ANY_CHIP}_") or name in built_in.replaceable:
                base = None
        if "target" in changes:
            changes = {"any_chip": False} | changes
        elif quantity.any_chip:
            changes["target"] = chips[0].simulator_name
        quantities[name] = (base or _untitled(name, quantity)).model_copy(update=changes)
    return quantities


def _chip_quantities(
    templates: Mapping[str, Quantity], chips: Sequence[Platform], sensors: Iterable[str]
) -> dict[str, Quantity]:
    """Each under every platform's name and under `chip`. Energies also have a bare name."""
    of_sensors = {name: one for sensor in sensors for name, one in _of_sensor(sensor).items()}
    templates = {**templates, **of_sensors}
    usual = chips[0]

    def named(names: Mapping[str, str], chip: Platform, label: str) -> dict[str, Quantity]:
        inputs = {f"{ANY_CHIP}_{name}": new for name, new in names.items()}
        return {
            names[name]: one.model_copy(
                update={
                    "title": _titled(one.title, label),
                    "formula": one.formula and renamed(one.formula, inputs),
                    "target": chip.simulator_name,
                    "any_chip": not label,
                }
            )
            for name, one in templates.items()
        }

    def after(prefix: str) -> dict[str, str]:
        return {name: f"{prefix}_{name}" for name in templates}

    bare = {name: name for name in (*BARE, *of_sensors)}
    energies = named(after(usual.symbol) | bare, usual, "")
    quantities = named(after(ANY_CHIP), usual, "") | {name: energies[name] for name in bare}
    for chip in chips:
        quantities = named(after(chip.symbol), chip, label_of(chip)) | quantities
    return quantities


def label_of(chip: Platform) -> str:
    return chip.label or chip.title


def _titled(title: str, label: str) -> str:
    if not title.startswith(LABEL):
        return title
    rest = title.removeprefix(LABEL)
    return f"{label} {rest}" if label else rest.capitalize()


@cache
def on_any_chip(formula: str, usual: Platform) -> str:
    """With `chip` in place of the usual chip's name."""
    prefix = f"{usual.symbol}_"
    names = (one.name for one in references(formula) if one.name.startswith(prefix))
    return renamed(formula, {name: f"{ANY_CHIP}_{name.removeprefix(prefix)}" for name in names})


def _untitled(name: str, quantity: Quantity) -> Quantity:
    """The defaults of a new quantity: its name, and the unit that its metric is stored in."""
    return Quantity(title=name, unit=_stored_unit(quantity.metric) or "")


def _stored_unit(metric: str) -> str | None:
    return CLOCK if metric == CLOCK else STORED_UNITS.get(records.UNITS.get(metric, ""))


def _of_sensor(sensor: str) -> dict[str, Quantity]:
    words = sensor.replace("_", " ")
    return {
        f"{sensor}_share": Quantity(
            title=f"Share, {words} sensor",
            formula=sensor_formula("device_share", sensor),
            unit="%",
            decimals=2,
        ),
        f"{sensor}_life": Quantity(
            title=f"Life, {words} sensor",
            formula=sensor_formula("device_life", sensor),
            unit="days",
            better="higher",
        ),
    }


def check_quantity(quantity: Quantity) -> None:
    quantity.check_kind()
    references(quantity.formula or "0")
    if quantity.over and not quantity.formula:
        raise InputError("over needs a formula")
    if quantity.machine and not (quantity.metric and quantity.target == HOST.name):
        raise InputError("a machine goes with a metric, and takes the place of a target")
    if not quantity.metric:
        return
    is_timed = quantity.metric in (CLOCK, *records.TIMINGS) and quantity.operation in LOADING
    if quantity.with_loading and not is_timed:
        raise InputError(f"with_loading needs a time or cycles of {', '.join(LOADING)}")
    for key in ("signatures", "keys", "per_signature"):
        if getattr(quantity, key) and quantity.operation not in ON_MANY:
            raise InputError(f"{key} needs one of the operations {', '.join(ON_MANY)}")
    if not quantity.with_update and quantity.operation != "sign":
        raise InputError("with_update needs the operation sign")
    stored = _stored_unit(quantity.metric)
    known = [CLOCK, *records.UNITS]
    if (
        quantity.operation in ("keygen", "sign", "verify", VERIFY_MANY)
        and quantity.metric not in known
    ):
        hint = suggestion(quantity.metric, known)
        raise InputError(f"unknown metric '{quantity.metric}'; {hint}")
    if (stored == CLOCK) != (quantity.unit == CLOCK) or (
        stored and UNITS[stored].dimension != UNITS[quantity.unit].dimension
    ):
        raise InputError(f"the metric '{quantity.metric}' cannot have the unit '{quantity.unit}'")

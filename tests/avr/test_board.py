"""The virtual board against the simulator, and boards in tables."""

import random
from functools import partial
from types import SimpleNamespace

import pytest

from platforms.avr.board import virtual_port
from platforms.avr.laps import LONGEST_LAP_CYCLES, lap_cycles
from sigbench.chip import ports
from sigbench.chip.chip import Flashing
from sigbench.chip.driver import power_on
from sigbench.chip.simulator import StackOverflow
from sigbench.cli.doctor import _report_ports
from sigbench.derive.results import Results
from sigbench.errors import Failure, InputError
from sigbench.paths import DATA
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.targets import find_target
from sigbench.workspace import Workspace
from tests.avr.outcomes import measure, refusal, values
from tests.support.chips import AVR_SIM, chip_program
from tests.support.plugins import CATALOG
from tests.support.workspaces import only

VIRTUAL = find_target(Workspace(DATA), "virtual-mega")
PAPER = """format = 1
[quantities]
stored = { target = "avr-sim", operation = "store-counter", metric = "writes" }
[[tables]]
name = "costs"
caption = "Costs"
rows = ["toy:K=4"]
columns = ["avr_cycles", "sign_energy", "stored"]
"""


def start(spec, target):
    return power_on(Flashing(chip_program(spec)), CATALOG.resolve(spec, "avr"), target)


def readings(cycles, phase=0, skews=(0, 0)):
    """What the timers show, if the prescaler was at `phase` and the slow ones ran a bit longer."""
    timer4, timer3 = ((cycles + skew + phase) // 1024 for skew in skews)
    return cycles % 2**16, timer4 % 2**16, timer3 % (2**16 - 8)


def test_three_timers_give_any_count_whatever_the_prescaler_was_at():
    chooser = random.Random(1)
    edges = [0, 2**16, 2**26 - 8 * 1024, 2**26, 2**32, 2**32 - 64 * 8 * 1024, 2**38]
    counts = [max(0, edge + step) for edge in edges for step in range(-1100, 1100, 7)]
    counts += [chooser.randrange(LONGEST_LAP_CYCLES // 2) for _ in range(3000)]
    for cycles in counts:
        skews = chooser.randrange(40), chooser.randrange(40)
        assert lap_cycles(*readings(cycles, chooser.randrange(1024), skews)) == cycles


@pytest.mark.parametrize("wrong", [(20_000, 0, 0), (0, 4, 0), (0, 0, 4)])
def test_timers_that_disagree_give_no_count(wrong):
    with pytest.raises(Failure, match="timers disagree"):
        lap_cycles(*(one + error for one, error in zip(readings(10**7), wrong, strict=True)))


@pytest.mark.parametrize(
    "spec", ["avr-known:varies=1", "avr-faults", "avr-stream:pieces=30", "avr-tables:table=70001"]
)
def test_every_figure_equals_the_simulators(spec):
    """With a load, with pauses, and with tables that the bootloader puts beyond 128 KiB."""
    board, simulator = (measure(spec, target, samples=4) for target in (VIRTUAL, AVR_SIM))
    assert list(board) == list(simulator)
    for operation, outcome in board.items():
        assert outcome.subject.target == "virtual-mega"
        assert values(outcome) == values(simulator[operation])


def test_a_call_of_more_than_2_to_the_32_cycles():
    """The chip sleeps through it. A simulator may wake it a cycle late, when its timers meet."""
    counts = []
    for target in (VIRTUAL, AVR_SIM):
        with start("avr-long", target) as chip:
            for wraps in (1, 65):
                chip.sign(bytes([wraps]))
                counts.append(chip.cost().cycles)
    assert counts[1] > 2**32
    assert counts[:2] == pytest.approx(counts[2:], abs=2)


def test_the_paint_shows_a_stack_that_has_reached_static_data():
    needs = refusal(measure("avr-faults:frame=9000", VIRTUAL), "does-not-fit").needs_bytes
    with start(f"avr-faults:frame={9000 - (needs - 8192)}", VIRTUAL) as chip:
        chip.set_state(bytes(4))
        with pytest.raises(StackOverflow, match="on the board"):
            chip.sign(bytes(32))


def test_a_fault_is_found_in_the_simulator_before_the_board_is_flashed():
    assert "called abort" in refusal(measure("avr-faults:fault=abort", VIRTUAL), "failed").reason


def test_the_bootloader_takes_its_flash():
    outcome = refusal(measure("avr-tables:table=104000", VIRTUAL), "does-not-fit")
    assert "has 245,760" in outcome.reason
    assert outcome.needs_bytes < 262_144


def test_results_of_a_board_and_of_the_simulator_stay_apart(user):
    user.add_scheme()
    run = user.bench("toy:K=4", targets=["virtual-mega", "avr-sim"], operations=("sign",))
    assert {job.target: job.kind for job in run.manifest.jobs} == {
        "virtual-mega": "board",
        "avr-sim": "simulation",
    }
    assert {row.basis for row in run.rows} == {"simulated"}
    counter = user.bench("toy:K=4", targets=["virtual-mega"], operations=("store-counter",))
    assert "only avr-sim" in only(counter.rows, status="unavailable").reason

    alone = user.bench("toy:K=4", targets=["virtual-mega"], operations=("sign",))
    results = Results(alone, resolver=partial(resolution_of, Catalog(user.workspace)))
    assert results.rows("toy:K=4", "virtual-mega", "sign")
    assert not results.rows("toy:K=4", "avr-sim", "sign")


def table(user):
    return (user.root / "paper-tables/toys/out/costs.md").read_text()


def test_reproduce_takes_its_avr_columns_from_a_board(user):
    user.add_scheme()
    user.write("paper-tables/toys/paper.toml", PAPER)
    user.run("reproduce", "toys", "--avr-target", "virtual-mega")
    served = {(row["target"], row["operation"], row["basis"]) for row in user.json("export")}
    assert served == {
        ("virtual-mega", "sign", "simulated"),
        ("avr-sim", "store-counter", "simulated"),
    }
    assert "“virtual board” is not a physical board" in table(user)
    assert "not measured" not in table(user).replace(", not measured.", "")
    assert "measured current" not in table(user)
    report = (user.root / "paper-tables/toys/out/toys.md").read_text()
    assert "Clock, virtual board" in report


def test_only_a_board_stands_in_and_never_under_the_simulators_name(user):
    paper = PAPER.replace(', "stored"]', ']\ntargets = ["avr-sim", "virtual-mega"]')
    user.write("paper-tables/toys/paper.toml", paper)
    for target, cause in (("host", "is not a board"), ("virtual-mega", "cannot stand in")):
        with pytest.raises(InputError, match=cause):
            Reproduction(user.workspace, Order(papers="toys", avr_target=target))


def test_a_physical_boards_rows_are_measured_and_its_current_gives_the_energy(user, monkeypatch):
    user.add_scheme()
    user.write("paper-tables/toys/paper.toml", PAPER)
    port_type = ports.Port
    monkeypatch.setattr(ports, "Port", lambda path, physical: port_type(path, True))

    def planned(port, power=""):
        text = f'format = 1\nkind = "board"\ndescription = "50% new"\nport = "{port}"\n{power}'
        user.write("hardware-runs/desk.toml", text)
        return Reproduction(user.workspace, Order(papers="toys", avr_target="desk"))

    with virtual_port(VIRTUAL.chip) as port:
        first = planned(port)
        for identity in first.plan.jobs:
            first.step(identity).measure()
    # The board has gone, and a new current needs no new measurement.
    metered = planned(port, "[power]\nactive_milliamps = 64\nvolts = 4.8")
    run = metered.gather()
    assert run.folder != first.gather().folder
    assert {row.basis for row in run.rows if row.target == "desk"} == {"measured"}
    assert port not in (run.folder / "manifest.json").read_text()

    (user.root / "hardware-runs/desk.toml").unlink()
    user.run("tables", "toys", "--run", run.folder.name)
    cycles = only(run.rows, target="desk", metric="cycles").mean
    assert f"{cycles / 16e6 * 64 * 4.8:.3g}" in table(user)
    assert "Measured on the board desk (50% new)" in table(user)
    assert "At the measured current, 64 mA at 4.8 V" in table(user)


def test_doctor_lists_usb_ports(monkeypatch, capsys, tmp_path):
    class Listed(SimpleNamespace):
        def __lt__(self, other):
            return self.device < other.device

    device = tmp_path / "ttyACM0"
    device.touch()
    (tmp_path / "by-id").mkdir()
    (tmp_path / "by-id" / "usb-Arduino").symlink_to(device)
    listed = [
        Listed(device=str(device), description="Mega 2560", vid=0x2341, pid=0x42),
        Listed(device=str(tmp_path / "ttyS0"), description="n/a", vid=None, pid=None),
    ]
    monkeypatch.setattr(ports, "comports", lambda: listed)
    monkeypatch.setattr(ports, "STABLE_NAMES", tmp_path / "by-id")
    _report_ports()
    expected = f"port ok {tmp_path}/by-id/usb-Arduino: Mega 2560 (USB 2341:0042)"
    assert capsys.readouterr().out.split() == expected.split()

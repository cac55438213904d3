"""A platform is a folder: the core names no chip, and a workspace can add one."""

import re
from collections import Counter

import pytest

from sigbench.build.dependencies import Host
from sigbench.chip.firmware import plan_firmware
from sigbench.config import read_config
from sigbench.errors import InputError
from sigbench.paths import DATA, PACKAGE
from sigbench.pipeline.code import driver_identity
from sigbench.platforms import built_in_platforms, find_platform
from sigbench.plugins.catalog import Catalog
from sigbench.targets import find_target, readable_targets
from tests.support.chips import chip_target, chip_variant
from tests.support.workspaces import only

SLOW = """format = 1
extends = "avr"
title = "A slower chip"
[clock]
hertz = 1_000_000
"""


def text_files(*folders):
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path for path in paths if path.suffix != ".pyc"]


def test_the_core_names_no_chip():
    chips = built_in_platforms()
    words = {chip.name for chip in chips}
    words |= {"atmega", "arduino", "simavr", "avrdude", "nucleo", "stm32", "unicorn", "cortex.?m"}
    pattern = re.compile(rf"(?<![a-z])({'|'.join(words)})", re.IGNORECASE)
    core = [*text_files(PACKAGE, DATA / "harness", DATA / "workflow"), DATA / "Snakefile"]
    named = {path: found[0] for path in core if (found := pattern.search(path.read_text()))}
    assert {"avr", "cortex-m4", "ibex"} <= words
    assert named == {}


def test_a_class_name_has_one_meaning():
    sources = [path for path in text_files(PACKAGE, DATA / "platforms") if path.suffix == ".py"]
    names = Counter(
        name for path in sources for name in re.findall(r"^class (\w+)", path.read_text(), re.M)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_a_workspace_adds_a_platform(user):
    user.add_scheme()
    user.write("platforms/slow/platform.toml", SLOW)
    run = user.bench("toy", targets=["slow", "avr-sim"], operations=("sign",))
    slow, usual = (
        {name: only(run.rows, target=target, metric=name).max for name in ("cycles", "time")}
        for target in ("slow", "avr-sim")
    )
    assert (slow["cycles"], slow["time"]) == (usual["cycles"], 16 * usual["time"])
    assert [run.manifest.platform(name) for name in ("slow", "avr-sim")] == ["slow", "avr"]
    assert "--slow-target" in user.run("reproduce", "--help").stdout


def test_a_platforms_compiler_is_chosen_by_its_name(user, monkeypatch):
    user.write("platforms/very-slow/platform.toml", SLOW)
    user.write("sigbench.toml", '[very-slow]\nflags = ["-Os"]\n')
    monkeypatch.setenv("VERY_SLOW_CC", "other-gcc")
    config = read_config(user.workspace)
    assert config.chosen("very-slow") == (["other-gcc"], ["-Os"])
    assert config.chosen("avr") == ([], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SLOW.replace("avr", "avx"), "did you mean 'avr'"),
        (SLOW.replace('"avr"', '"slow"'), "extends this platform in turn"),
        (SLOW.replace("hertz", "herz"), "did you mean 'hertz'"),
        (SLOW.replace("format = 1", "format = 2"), "format"),
        (SLOW.replace("[clock]", 'layers = ["nowhere"]\n[clock]'), "'nowhere' matches nothing"),
        (SLOW + "[memory]\nram_bytes = 100_000\n", "more than memory.largest_ram_bytes"),
        (SLOW + '[simulator]\nbasis = "modelled"\n', "an error go together"),
        (SLOW + '[compiler]\ntool = "gcc"\n', r"no \[tools.gcc\]"),
        (SLOW.replace("[clock]", 'include = ["32bit"]\n[clock]'), "did you mean '32-bit'"),
        (SLOW.replace("[clock]", 'include = "32-bit"\n[clock]'), "include: must be a list"),
        ("format = 1\n", "title"),
    ],
)
def test_a_broken_platform_names_its_file_and_costs_no_other(user, text, cause):
    user.write("platforms/slow/platform.toml", text)
    with pytest.raises(InputError, match=rf"(?s)slow/platform\.toml: .*{cause}"):
        find_target(user.workspace, "slow")
    targets, problems = readable_targets(user.workspace)
    assert ("avr-sim" in [target.name for target in targets], len(problems)) == (True, 1)


def test_a_chips_memory_can_be_changed(user):
    user.add_scheme()
    described = 'format = 1\nkind = "simulator"\nplatform = "avr"\n'
    user.write("hardware-runs/tiny.toml", f"{described}ram_bytes = 256\n")
    user.write("hardware-runs/short.toml", f"{described}flash_bytes = 1024\n")
    run = user.bench("toy", targets=["tiny", "short"], operations=("sign",))
    assert "bytes of RAM and has 256" in only(run.rows, target="tiny").reason
    assert "bytes of flash and has 1,024" in only(run.rows, target="short").reason
    user.write("hardware-runs/huge.toml", f"{described}ram_bytes = 100_000\n")
    with pytest.raises(InputError, match="can have at most 65,024"):
        find_target(user.workspace, "huge")


def test_a_manifest_for_one_chip_is_tried_on_the_others(user):
    manifest = user.add_scheme() / "scheme.toml"
    tables = '[implementations.home]\ntargets = ["host"]\n[implementations.old]\ntargets = ["%s"]\n'
    text = manifest.read_text()
    manifest.write_text(text + tables % "AVR")
    variant = Catalog(user.workspace).resolve("toy", "cortex-m4")
    assert (variant.implementation_name, variant.is_borrowed) == ("old", True)
    manifest.write_text(text + tables % "avx")
    with pytest.raises(InputError, match=r"implementations\.old\.targets: .*did you mean 'avr'"):
        Catalog(user.workspace).resolve("toy")


def test_a_drivers_code_is_part_of_its_jobs_identity(user):
    user.write("platforms/slow/platform.toml", SLOW)
    user.write("platforms/slow/driver.py", "from . import part\n")
    part = user.write("platforms/slow/part.py", "A = 1\n")
    before = driver_identity(find_platform(user.workspace, "slow").driver)
    part.write_text("A = 2\n")
    assert driver_identity(find_platform(user.workspace, "slow").driver) != before


@pytest.mark.parametrize("chip", built_in_platforms(), ids=lambda chip: chip.name)
def test_an_unchanged_image_is_planned_without_the_preprocessor(chip, monkeypatch):
    target = chip_target(chip.simulator_name)
    variant = chip_variant("falcon-512", target, "verify")
    first = plan_firmware(variant, target)
    monkeypatch.setattr(Host, "_ask", lambda _, command: pytest.fail(f"asked of {command.source}"))
    assert plan_firmware(variant, target).identity == first.identity

"""Measures a test plugin on the AVR, without the checks of the pipeline."""

from sigbench.build.plugin import plan_plugin
from sigbench.build.sources import Scanner
from sigbench.build.toolchain import find_toolchain
from sigbench.config import Config
from sigbench.errors import Failure
from sigbench.measure.chip.bench import (
    DoesNotFit,
    build_image,
    plan_simulation,
    refused_for_size,
    simulate,
)
from sigbench.measure.keys import bench_key
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.plugins.catalog import host_reference
from sigbench.targets import HOST
from tests.support.chips import AVR_SIM
from tests.support.plugins import CATALOG


def measure(spec, target=AVR_SIM, message_bytes=32, **settings):
    """The outcomes by operation, as the pipeline would keep them."""
    variant = CATALOG.resolve(spec, "avr")
    task = Task(variant, target, message_bytes, ("sign", "load-signer"))
    settings = Settings(**settings)
    host = host_reference(variant)
    reference = HostBuild(host, plan_plugin(host, find_toolchain(HOST)))
    key = bench_key(reference, settings)
    try:
        simulation = plan_simulation(task, Config(), Scanner())
        outcomes = simulate(simulation, build_image(simulation), reference, key, settings)
    except DoesNotFit as excess:
        outcomes = refused_for_size(task, excess)
    except Failure as error:
        outcomes = task.stopped_by(error)
    return {outcome.operation: outcome for outcome in outcomes}


def values(outcome):
    assert (outcome.status, outcome.reason) == ("ok", "")
    assert {series.basis for series in outcome.series} == {"simulated"}
    return {series.metric: series.values for series in outcome.series}


def refusal(outcomes, status):
    assert list(outcomes) == ["sign"]
    assert (outcomes["sign"].status, outcomes["sign"].series) == (status, [])
    return outcomes["sign"]

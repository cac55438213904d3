"""Counts the hashes and group operations of signing and verifying; see primitives/count."""

import random
from collections import defaultdict

from sigbench.build.plugin import plan_plugin
from sigbench.build.sources import Scanner
from sigbench.build.toolchain import find_toolchain
from sigbench.config import Config
from sigbench.errors import Failure
from sigbench.link.worker import Worker
from sigbench.measure.keys import BenchKey
from sigbench.measure.records import COUNTS, Outcome, Series
from sigbench.measure.task import HostBuild, Settings, Task
from sigbench.plugins.variant import Variant
from sigbench.targets import HOST

COUNTED = ("sign", "update-key", "verify")
# Stations of a stateful key, each with its whole run of indices.
STATIONS = 16
# Messages for a stateless key, by whether its signer restarts: that work varies widely.
STATELESS_MESSAGES = {False: 2, True: 1024}


def plan_counting(variant: Variant, config: Config, scanner: Scanner) -> HostBuild:
    """The host's portable build, with the counters switched on."""
    toolchain = find_toolchain(HOST, config).without_kernels().with_flags("-DSB_COUNTING")
    return HostBuild(variant, plan_plugin(variant, toolchain, (), scanner))


def count_operations(
    task: Task, worker: Worker, key: BenchKey, settings: Settings
) -> list[Outcome]:
    """The worker is a counting build. A plugin that uses no counted primitive has no outcome."""
    chooser = random.Random(settings.seed)
    worker.seed(f"count {settings.seed}".encode())
    key.open(worker)
    stations = key.life.stations[:: max(1, len(key.life.stations) // STATIONS)]
    counts: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    messages = STATELESS_MESSAGES[task.variant.manifest.restarts]
    for station in stations:
        worker.go_to(station)
        for _ in range(key.life.run if task.variant.stateful else messages):
            message = chooser.randbytes(task.message_bytes)
            worker.take_counts()
            signature = worker.sign_alone(message).signature
            counts["sign"].append(worker.take_counts())
            if task.variant.manifest.updates_key:
                worker.update_key()
                counts["update-key"].append(worker.take_counts())
            if not worker.verify(signature, message):
                raise Failure("verify: the counting build rejected its own signature")
            counts["verify"].append(worker.take_counts())
    return [
        Outcome(subject=task.subject, operation=operation, series=_series(counts[operation]))
        for operation in task.operations
        if any(map(any, counts[operation]))
    ]


def _series(counts: list[tuple[int, ...]]) -> list[Series]:
    return [
        Series(metric=metric, basis="measured", values=list(values))
        for metric, values in zip(COUNTS, zip(*counts, strict=True), strict=True)
    ]

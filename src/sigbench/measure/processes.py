"""The processes that time one subject for a while, and the samples that they give."""

import statistics
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property

from sigbench.link.worker import EMPTY, Sample, SigningPlan, Station, Worker
from sigbench.measure.keys import BenchKey
from sigbench.measure.records import TIMINGS
from sigbench.measure.task import HostBuild, Settings


class Processes(ExitStack):
    """One signs, one verifies and one makes keys, so that none gains from what another has left
    in the plugin's static data. Each starts when it is first needed."""

    def __init__(
        self,
        build: HostBuild,
        key: BenchKey,
        settings: Settings,
        seed: str,
        cpu: int | None = None,
        stations: Sequence[Station] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self._build = build
        self._key = key
        self._settings = settings
        self._seed = seed
        self._cpu = cpu
        self._stations = stations or key.life.stations
        self._environment = environment
        self.others: dict[str, Worker] = {}

    @cached_property
    def signer(self) -> Worker:
        worker = self._start("signer", self._stations)
        worker.open_signer(self._key.secrets)
        return worker

    @cached_property
    def verifier(self) -> Worker:
        worker = self._start("verifier", self._stations)
        worker.open_verifier(self._key.public_key, self._key.secrets)
        return worker

    @cached_property
    def key_maker(self) -> Worker:
        worker = self._start("keys", ())
        self._key.open(worker)
        return worker

    def other(self, name: str) -> Worker:
        """One more process, with no key yet."""
        if name not in self.others:
            self.others[name] = self._start(name, ())
        return self.others[name]

    def sign_and_verify(self, plan: SigningPlan, verify_batch: int = 1) -> list[Sample]:
        """With `plan.recover`, other signatures are recovered: no verification has seen them."""
        signed, signatures = self.signer.time_signing(replace(plan, recover=False))
        checking = replace(plan, batch=verify_batch, recover=False)
        parts = [signed, self.verifier.time_verifying(checking, signatures)]
        if plan.recover:
            other = replace(checking, recover=True, messages=plan.messages[::-1])
            parts.append(self.verifier.time_verifying(other, self.signer.time_signing(other)[1]))
        return [sample for part in parts for sample in self.net(part)]

    def time_keys(self, message_bytes: int, keys: int, generate: bool) -> list[Sample]:
        return self.net(self.key_maker.time_keys(message_bytes, keys, generate))

    def net(self, samples: list[Sample]) -> list[Sample]:
        return _net_of_empty_calls(samples, self._build.variant.manifest.roles)

    def _start(self, name: str, stations: Sequence[Station]) -> Worker:
        worker = self.enter_context(self._build.start(self._settings, self._cpu, self._environment))
        worker.seed(f"{name} {self._seed} {self._settings.seed}".encode())
        for station in stations:
            worker.add_station(station)
        return worker


def _net_of_empty_calls(samples: list[Sample], roles: Container[str]) -> list[Sample]:
    """Takes off the median cost of reading the clocks around as many calls that do nothing."""
    empty = defaultdict(list)
    for sample in samples:
        if sample.operation == EMPTY:
            empty[sample.calls].append(sample)
    overheads = {
        calls: [statistics.median_low(getattr(one, clock) for one in group) for clock in TIMINGS]
        for calls, group in empty.items()
    }
    net = []
    for sample in samples:
        if sample.operation in roles:
            # The worker has taken the clocks' cost off already, once for each ask.
            net.append(sample)
        elif sample.operation != EMPTY:
            net.append(sample.less(*overheads[sample.calls]))
    return net

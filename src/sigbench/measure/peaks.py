"""The most stack and heap that a call takes on the host; see harness/host/meter.h."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from sigbench.errors import Failure
from sigbench.link.worker import SigningPlan, Worker
from sigbench.measure.check import Checked, most_calls
from sigbench.measure.keys import BenchKey
from sigbench.measure.many import ManyRoutine
from sigbench.measure.processes import Processes
from sigbench.measure.records import Series, sized
from sigbench.measure.task import HostBuild, Settings, Task, side_of
from sigbench.operations import KEY_OPERATIONS

CALLS = 16
KEYS = 4
# Anything slower is called once.
QUICK_SECONDS = 0.02
# Looking a function up at its first call would take more stack than many signers do.
BOUND_AT_START = {"LD_BIND_NOW": "1"}


class Peaks:
    """They are measured after the timings, in processes of their own."""

    def __init__(self, task: Task, many: ManyRoutine | None) -> None:
        self._task = task
        self._many = many
        self._calls: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._obstacle = ""

    def measure(
        self, build: HostBuild, key: BenchKey, checked: Checked, settings: Settings
    ) -> None:
        task, operations = self._task, set(self._task.operations)
        most = most_calls(task.variant, task.message_bytes)
        try:
            with Processes(build, key, settings, "peaks", environment=BOUND_AT_START) as processes:
                if signing := operations - {*KEY_OPERATIONS, *task.on_many.operations}:
                    calls = min(most, CALLS if checked.trial_seconds < QUICK_SECONDS else 1)
                    recover = "recover" in operations
                    plan = SigningPlan(task.message_bytes, calls, 1, 0, key.life.run, recover)
                    with (
                        self._metering(processes.signer, signing),
                        self._metering(processes.verifier, signing),
                    ):
                        processes.sign_and_verify(plan)
                if of_keys := operations & set(KEY_OPERATIONS):
                    is_quick = checked.trial_seconds + checked.keygen_seconds < QUICK_SECONDS
                    keys = min(most, KEYS if is_quick else 1)
                    with self._metering(processes.key_maker, of_keys):
                        processes.time_keys(task.message_bytes, keys, "keygen" in operations)
                if self._many:
                    for name, worker in self._many.workers(processes).items():
                        processes.enter_context(self._metering(worker, {name}))
                    self._many.visit(processes)
        except Failure as error:
            self._calls.clear()
            self._obstacle = str(error)

    def series(self, operation: str) -> list[Series]:
        """None for a verifier that asks roles, as their holders share its stack and heap here."""
        variant = self._task.variant
        asks = any(role.request for role in variant.roles)
        if not self._calls[operation] or (asks and side_of(variant, operation) == "verify"):
            return []
        stack, heap = map(max, zip(*self._calls[operation], strict=True))
        return [sized("stack", stack), *([sized("heap", heap)] if heap >= 0 else [])]

    @property
    def note(self) -> str:
        return self._obstacle and f"its stack and heap are not measured ({self._obstacle})"

    @contextmanager
    def _metering(self, worker: Worker, operations: set[str]) -> Iterator[None]:
        def keep(operation: str, stack: int, heap: int) -> None:
            if operation in operations:
                self._calls[operation].append((stack, heap))

        with worker.metering(keep):
            yield

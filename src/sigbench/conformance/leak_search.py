"""Searches one subject for timing leaks, with an outcome that can be stored and tabulated."""

from dataclasses import dataclass

from sigbench.build.program import Program
from sigbench.build.sources import Scanner
from sigbench.build.toolchain import find_toolchain
from sigbench.chip.runner import runner_of
from sigbench.config import Config
from sigbench.conformance.building import check_fit
from sigbench.conformance.cycles import REPLAYING
from sigbench.conformance.leak_check import find_leaks
from sigbench.conformance.leak_records import Leakage, declared_leaks
from sigbench.conformance.memcheck import memcheck_instrument
from sigbench.conformance.records import Fault, Skipped
from sigbench.conformance.targets import ChipTarget, HostTarget
from sigbench.conformance.trial import CheckSetup, Trial, scratch_folder
from sigbench.errors import Failure, Unavailable
from sigbench.files import digest
from sigbench.measure.machine import this_machine
from sigbench.measure.records import LEAKS, TIMING_LEAKS, Outcome, Series
from sigbench.measure.task import Settings, Task
from sigbench.plugins.catalog import host_reference
from sigbench.setup.tools import tool_version
from sigbench.targets import HOST

UNDECIDED = (
    "undecided: Valgrind reports branches or addresses in code that declares nothing public, "
    "and they may be harmless"
)


@dataclass(frozen=True)
class LeakSearch:
    task: Task
    host: HostTarget
    chip: ChipTarget | None
    program: Program
    tools: str  # the identity of all else that the result rests on
    settings: Settings

    @property
    def identity(self) -> str:
        return digest(
            self.task.subject.model_dump(),
            (self.program.identity, self.tools),
            declared_leaks(self.task.variant.signer),
            (self.settings.seed, self.settings.full),
        )

    def run(self) -> list[Outcome]:
        variant, settings = self.task.variant.signer, self.settings
        with scratch_folder() as folder:
            setup = CheckSetup(variant, self.host, self.chip, folder, settings.seed, settings.full)
            try:
                return self._search(Trial(setup, TIMING_LEAKS))
            except Skipped as reason:
                return self.task.refused("unavailable", str(reason))
            except Fault as fault:
                return self.task.refused("failed", fault.cause)
            except (Failure, Unavailable) as error:
                return self.task.stopped_by(error)

    def _search(self, trial: Trial) -> list[Outcome]:
        try:
            if self.chip:
                check_fit(trial)
        except Fault as fault:
            return self.task.refused("unavailable", fault.cause)
        leakage = find_leaks(trial)
        reason = trial.variant.accepted_leak
        if leakage.leaks and not reason and all(leak.foreign for leak in leakage.leaks):
            return self.task.refused("unavailable", UNDECIDED)
        found = Series(
            metric=LEAKS,
            basis="simulated" if self.chip else "measured",
            values=[int(bool(leakage.leaks))],
        )
        note = _note(leakage, reason)
        if trial.omitted and not leakage.leaks:
            note += f"; left out {'; '.join(trial.omitted)}"
        return [
            Outcome(subject=self.task.subject, operation=TIMING_LEAKS, note=note, series=[found])
        ]


def _note(leakage: Leakage, reason: str) -> str:
    if not leakage.leaks:
        return f"no timing leak was found {leakage.coverage}"
    own = min(leakage.leaks, key=lambda leak: leak.foreign)
    return reason or own.portable


def plan_leak_search(
    task: Task, config: Config, scanner: Scanner, settings: Settings
) -> LeakSearch:
    """A chip's signer is searched in the simulator, with all the RAM that it can have."""
    variant = task.variant.signer
    host = HostTarget(find_toolchain(HOST, config), scanner=scanner)
    if platform := task.target.chip:
        if task.target.board:
            name = platform.simulator_name
            raise Unavailable(f"the search needs the simulator; use --target {name}")
        chip = ChipTarget(task.target.roomy, config, scanner)
        tools = digest(host.plan(host_reference(variant)).identity, runner_of(platform).identity)
        return LeakSearch(task, host, chip, chip.plan(variant, REPLAYING), tools, settings)
    if task.target != HOST:
        raise Unavailable("Valgrind searches only this host's builds")
    tools = digest(tool_version("valgrind"), this_machine().identity)
    return LeakSearch(
        task, host, None, host.plan(variant, memcheck_instrument(variant)), tools, settings
    )

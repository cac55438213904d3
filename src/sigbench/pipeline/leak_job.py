"""The job that searches for timing leaks. It alone rests on the code of `check`."""

from dataclasses import dataclass

from sigbench.conformance.leak_search import LeakSearch
from sigbench.files import digest
from sigbench.locks import machine_shared
from sigbench.measure.records import Subject
from sigbench.pipeline.jobs import PlannedJob
from sigbench.pipeline.provenance import build_record
from sigbench.store.records import JobResult, Samples


@dataclass(frozen=True)
class LeakJob(PlannedJob):
    search: LeakSearch

    @property
    def identity(self) -> str:
        return digest(self.search.identity, self.code)

    @property
    def subjects(self) -> list[Subject]:
        return [self.search.task.subject]

    def run(self) -> JobResult:
        with machine_shared():
            outcomes = self.search.run()
        builds = [build_record(self.search.task, self.search.program)]
        return self._result("leaks", "", builds, Samples(outcomes=outcomes))

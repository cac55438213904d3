"""What a process of the workflow needs to run one job.

Hundreds of them start in a reproduction, so each loads only its own job, and only that job's code.
"""

import pickle
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sigbench.errors import Failure
from sigbench.pipeline.exact_jobs import SimulationJob
from sigbench.pipeline.jobs import PlannedJob
from sigbench.progress import say
from sigbench.store.jobs import save_job
from sigbench.workspace import Workspace

if TYPE_CHECKING:
    from sigbench.pipeline.cluster import Software


@dataclass(frozen=True)
class JobStep:
    workspace: Workspace
    identity: str  # as it was planned
    job: PlannedJob
    software: "Software | None"  # that the nodes of a cluster must have

    def name(self, entry: int | str | None = None) -> str:
        """Of the job, or of one entry of a batch, for people."""
        job, subjects = self.job, self.job.subjects
        if entry is None and len(subjects) > 1:
            return f"{len(subjects)} subjects on {subjects[0].target}"
        subject = subjects[int(entry or 0)]
        side = job.simulation.task.variant.image if isinstance(job, SimulationJob) else None
        return f"{subject.spec} on {subject.target}" + (f" ({side})" if side else "")

    def prepare(self, entry: int) -> None:
        from sigbench.pipeline.timed_jobs import HostJob, LongJob

        assert isinstance(self.job, HostJob | LongJob)
        self._require_runnable()
        say(f"Preparing {self.name(entry)}")
        self.job.prepare(entry)

    def measure(self) -> None:
        self._require_runnable()
        say(f"Measuring {self.name()}")
        save_job(self.workspace, self.job.run())

    def _require_runnable(self) -> None:
        """Refuses a job whose result on this machine would not be what its identity says."""
        if self.software:
            self.software.require_on_this_node(self.workspace)
        if self.job.identity != self.identity:
            raise Failure(
                "this job was planned on another machine, or sigbench has changed since; "
                "on a cluster, add cluster=NAME to Snakemake's --config"
            )


def planned_part(planned: Path, name: str) -> Any:
    """From the archive that `hand_over` wrote. A JobStep has its identity as its name."""
    if not planned.exists():
        raise Failure(f"{planned.absolute()} is missing; every node must share the workspace")
    with zipfile.ZipFile(planned) as archive:
        return pickle.loads(archive.read(name))

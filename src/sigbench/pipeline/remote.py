"""Plans the batches of SSH targets. Their identities need a connection."""

from collections.abc import Iterator, Sequence

from sigbench.build.sources import Scanner
from sigbench.errors import Failure, Unavailable
from sigbench.measure.task import Settings, Task
from sigbench.operations import SERVER_OPERATIONS
from sigbench.pipeline.jobs import PlannedJob, RefusedJob
from sigbench.pipeline.timed_jobs import RemoteJob
from sigbench.remote.batch import RemoteBuild
from sigbench.remote.program import plan_remote
from sigbench.remote.site import Site, survey

NO_SERVERS = "servers are timed only from this host; run sigbench on that machine"


def remote_jobs(
    tasks: Sequence[Task], settings: Settings, scanner: Scanner
) -> Iterator[PlannedJob]:
    for target in dict.fromkeys(task.target for task in tasks):
        own = [task for task in tasks if task.target == target]
        try:
            site = survey(target)
        except (Failure, Unavailable) as error:
            yield from (RefusedJob(tuple(task.stopped_by(error))) for task in own)
        else:
            yield from _jobs_at(site, own, settings, scanner)


def _jobs_at(
    site: Site, tasks: Sequence[Task], settings: Settings, scanner: Scanner
) -> Iterator[PlannedJob]:
    entries = []
    for whole in tasks:
        if (served := whole.only(SERVER_OPERATIONS)).operations:
            yield RefusedJob(tuple(served.refused("unavailable", NO_SERVERS)))
        task = whole.without(SERVER_OPERATIONS)
        variant = task.variant.signer
        try:
            if task.operations:
                entries.append((task, RemoteBuild(variant, plan_remote(site, variant, scanner))))
        except (Failure, Unavailable) as error:
            yield RefusedJob(tuple(task.stopped_by(error)))
    if entries:
        yield RemoteJob(tuple(entries), settings, site)

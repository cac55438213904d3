import sys

from sigbench.pipeline.handover import for_snakemake, planned_path
from sigbench.pipeline.scheduler import keep_idle

# Snakemake does not yet say which executor it will use, but a local one always has cores.
SUBMITS = workflow.resource_settings.cores is None and bool(workflow.resource_settings.nodes)
# A job's identity is a hash of all that decides its result, and is the name of its output.
REPRODUCTION = for_snakemake(config, workflow.is_main_process, SUBMITS)
PLANNED = str(planned_path(REPRODUCTION))
keep_idle()


def step(wildcards, output):
    """The start of each rule's command.

    It takes `output` so that Snakemake does not track it, and redo every job when the plan changes.
    """
    return [sys.executable, "-P", "-m", "sigbench", "step", PLANNED]


def job_name(wildcards, output):
    return REPRODUCTION.step(wildcards.job).name(wildcards.get("entry"))

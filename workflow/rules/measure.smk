rule time_on_host:
    """Times all the host subjects of one paper, interleaved, with nothing else running."""
    input:
        prepared=lambda wildcards: expand(
            rules.prepare.output.marker,
            job=wildcards.job,
            entry=range(len(REPRODUCTION.plan.jobs[wildcards.job].subjects)),
        ),
        started=REPRODUCTION.started,
    output:
        result="results/.jobs/{job}.json",
    log:
        ".sigbench/logs/{job}.log",
    wildcard_constraints:
        job="|".join(REPRODUCTION.host_batches()) or "none",
    # On a cluster, `cores` is no node's number: the job takes a whole node, whatever its size.
    threads: 1 if REPRODUCTION.software else workflow.resource_settings.cores or 1
    resources:
        exclusive=1,
        slurm_extra="--exclusive",
        cpus_per_task=-1,
    params:
        step=step,
        name=job_name,
    message:
        "Measuring {params.name}"
    shell:
        "{params.step:q} measure {wildcards.job} 2>&1 | tee {log:q} >&2"


rule measure_from_here:
    """Drives a board or an SSH target. The jobs take turns at it under a lock."""
    input:
        started=REPRODUCTION.started,
    output:
        result="results/.jobs/{job}.json",
    log:
        ".sigbench/logs/{job}.log",
    wildcard_constraints:
        job="|".join(REPRODUCTION.local_jobs()) or "none",
    localrule: True
    params:
        step=step,
        name=job_name,
    message:
        "Measuring {params.name}"
    shell:
        "{params.step:q} measure {wildcards.job} 2>&1 | tee {log:q} >&2"


rule measure_exactly:
    """A job whose result no load can change: a simulation, or a count of operations."""
    input:
        started=REPRODUCTION.started,
    output:
        result="results/.jobs/{job}.json",
    log:
        ".sigbench/logs/{job}.log",
    resources:
        exclusive=0,
    params:
        step=step,
        name=job_name,
    message:
        "Measuring {params.name}"
    shell:
        "{params.step:q} measure {wildcards.job} 2>&1 | tee {log:q} >&2"


ruleorder: time_on_host > measure_from_here > measure_exactly

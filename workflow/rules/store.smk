rule gather:
    """Summarises the jobs into one run folder."""
    input:
        results=expand(rules.measure_exactly.output.result, job=REPRODUCTION.plan.jobs),
    output:
        pointer=REPRODUCTION.pointer,
    localrule: True
    params:
        step=step,
    shell:
        "{params.step:q} gather"

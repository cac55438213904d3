rule prepare:
    """Compiles one subject of a host batch and makes its key, in parallel with other work."""
    output:
        marker=temp(touch(".sigbench/prepared/{job}-{entry}")),
    resources:
        exclusive=0,
    params:
        step=step,
    shell:
        "{params.step:q} prepare {wildcards.job} --entry {wildcards.entry}"

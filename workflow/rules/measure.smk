rule time_on_host:
    """Times all the host subjects of one paper, interleaved, with nothing else running."""
    input:
        prepared=lambda wildcards: expand(
            rules.prepare.output.marker,
            job=wildcards.job,
            entry=range(len(REPRODUCTION.subjects(wildcards.job))),
        ),
    output:
        result="results/.jobs/{job}.json",
    wildcard_constraints:
        job="|".join(REPRODUCTION.host_batches()) or "none",
    threads: workflow.cores
    shell:
        "{STEP:q} measure {wildcards.job}"


rule measure_on_board:
    """Runs where the board is plugged in. The jobs take turns at it under a lock."""
    output:
        result="results/.jobs/{job}.json",
    wildcard_constraints:
        job="|".join(REPRODUCTION.board_jobs()) or "none",
    localrule: True
    shell:
        "{STEP:q} measure {wildcards.job}"


rule measure_exactly:
    """A job whose result no load can change: a simulation, or a count of operations."""
    output:
        result="results/.jobs/{job}.json",
    shell:
        "{STEP:q} measure {wildcards.job}"


ruleorder: time_on_host > measure_on_board > measure_exactly

rule typeset:
    """Writes one paper's tables, verdicts and PDF. The stamp says what they were made from."""
    input:
        run=ancient(rules.gather.output.pointer),
    output:
        stamp="paper-tables/{paper}/out/.stamp",
    localrule: True
    params:
        step=step,
    shell:
        "{params.step:q} typeset {wildcards.paper:q}"


rule papers:
    input:
        stamps=expand(rules.typeset.output.stamp, paper=REPRODUCTION.papers),

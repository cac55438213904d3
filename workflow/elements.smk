# Builds a slow verifier's elements in portions:
#   snakemake -s workflow/elements.smk --config scheme=NAME key=FILE out=DIR index=J
from sigbench.pipeline.portions import Portions

PORTIONS = Portions.for_snakemake(config)
OFFLINE = PORTIONS.command
MISSING = PORTIONS.start() if workflow.is_main_process else []


rule build_elements:
    """The elements are not its output, which Snakemake would delete after a kill."""
    output:
        marker=temp(touch(PORTIONS.markers / "{numbers}")),
    resources:
        exclusive=0,
    shell:
        "{OFFLINE:q} --numbers {wildcards.numbers:q}"


rule elements:
    default_target: True
    input:
        markers=expand(rules.build_elements.output.marker, numbers=MISSING),
    localrule: True

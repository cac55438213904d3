"""Refuses the misspellings in a paper that only the schemes' manifests can show."""

import difflib
from collections import defaultdict

from sigbench.errors import InputError, located, suggestion
from sigbench.measure.task import extra_operations_of, operations_of
from sigbench.papers.paper import Paper
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.plugins.parameters import split_spec


def check_spelling(catalog: Catalog, paper: Paper) -> None:
    """A column may suit only some rows, or none, so only a near miss of all of them is refused."""
    offered: dict[tuple[str, str], set[str]] = defaultdict(set)
    leaves = [(row.scheme, one) for row, one in paper.all_leaves() if not row.cited]
    for spec, target, operation, fact in dict.fromkeys(
        (spec, one.target, one.operation, one.fact) for spec, one in leaves
    ):
        with located(f"the row of '{spec}'"):
            catalog.scheme(split_spec(spec).name)
            resolution = resolution_of(catalog, spec, target)
        if resolution.missing:
            continue
        if fact:
            offered["fact", fact] |= resolution.facts.keys()
        else:
            place = paper.target(target)
            variant = catalog.resolve(spec, place.platform)
            usual = operations_of(variant, place)
            offered["operation", operation] |= {*usual, *extra_operations_of(variant, place)}
    for (kind, name), known in sorted(offered.items()):
        if name not in known and difflib.get_close_matches(name, known, cutoff=0.8):
            raise InputError(f"none of its rows has the {kind} '{name}'; {suggestion(name, known)}")

"""Refuses the mistakes in a paper that only the schemes' manifests can show."""

from functools import cache

from sigbench.errors import InputError, located, suggestion
from sigbench.measure.task import extra_operations_of, operations_of
from sigbench.papers.description.fillable import refuse_empty_columns
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.schema import Quantity, Row
from sigbench.papers.description.workloads import operations
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.plugins.parameters import split_spec
from sigbench.targets import usual_chip


def check_spelling(catalog: Catalog, paper: Paper) -> None:
    """Before measuring, every row must name a scheme of this workspace."""
    for spec, target in dict.fromkeys(
        (row.scheme, quantity.target) for row, quantity in paper.all_leaves() if not row.cited
    ):
        with located(f"the row of '{spec}'"):
            catalog.scheme(split_spec(spec).name)
            resolution_of(catalog, spec, target)
    check_columns(catalog, paper)


def check_columns(catalog: Catalog, paper: Paper) -> None:
    """A scheme that this workspace cannot resolve may still be in a stored run."""

    @cache
    def lack(spec: str, target: str, operation: str, fact: str) -> str:
        if fact:
            facts = {
                name
                for place in (target, usual_chip().name)
                for name in resolution_of(catalog, spec, place).facts
            }
            return "" if fact in facts else _lacking("fact", fact, facts)
        if missing := resolution_of(catalog, spec, target).missing:
            return missing
        place = paper.target(target)
        variant = catalog.resolve(spec, place.platform)
        known = {*operations_of(variant, place), *extra_operations_of(variant, place)}
        known |= variant.many_operations.keys()
        return "" if operation in known else _lacking("operation", operation, known)

    def obstacle(row: Row, quantity: Quantity) -> str:
        if split_spec(row.scheme).name not in catalog.folders or _is_meant(paper, row, quantity):
            return ""
        try:
            lacks = [
                lack(row.scheme, quantity.target, operation, quantity.fact)
                for operation in operations(row, quantity)
            ]
        except InputError:
            return ""
        return lacks[-1] if all(lacks) else ""

    refuse_empty_columns(paper, obstacle)


def _is_meant(paper: Paper, row: Row, quantity: Quantity) -> bool:
    """Having no NIST category is an answer, and so is a reason for having no implementation."""
    if quantity.fact:
        return quantity.fact == "nist_category"
    return not row.unimplemented.keys().isdisjoint(paper.target(quantity.target).names)


def _lacking(kind: str, name: str, known: set[str]) -> str:
    return f"none of its rows has the {kind} '{name}'; {suggestion(name, known)}"

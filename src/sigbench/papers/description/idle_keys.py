"""Refuses the keys of a paper that would have no effect."""

from collections.abc import Iterator

from sigbench.errors import InputError, located, require_known, suggestion
from sigbench.measure.records import MOST_KEYS
from sigbench.papers.description.fields import EACH
from sigbench.papers.description.paper import Paper
from sigbench.papers.description.schema import ALL_NOTES, Exhibit, Figure, Quantity, Row
from sigbench.papers.description.syntax import references
from sigbench.papers.description.units import UNITS
from sigbench.papers.description.workloads import PARTS, VERIFY_MANY, is_on_many, setting, workload
from sigbench.papers.note import NoteKind
from sigbench.plugins.parameters import split_spec

# The keys of a quantity that only some kinds of it use.
USERS = {
    **dict.fromkeys(("operation", "statistic", "any_chip", *PARTS), ("metric",)),
    **dict.fromkeys(("with_loading", "with_update", "per_signature"), ("metric",)),
    "target": ("metric", "fact"),
    "let": ("formula",),
    **dict.fromkeys(("unit", "decimals", "better"), ("metric", "formula", "fact")),
}
NOTE_KINDS = [ALL_NOTES, *(str(kind) for kind in NoteKind if kind != NoteKind.TABLE)]


def refuse_idle_keys(paper: Paper) -> None:
    """Takes the paper as it is written, before its ratios, targets and sweeps are spelt out."""
    description = paper.description
    used = set(_names_used(paper))
    for name, written in description.quantities.items():
        with located(f"quantities.{name}"):
            _check_quantity(paper, written, paper.quantities[name])
    for name, row in description.rows.items():
        with located(f"rows.{name}"):
            _check_row(paper, row, used)
    for symbol in description.symbols.keys() - used:
        raise InputError(f"symbols: no formula has '{symbol}'; {suggestion(symbol, used)}")
    for exhibit in paper.exhibits:
        with located(exhibit.name):
            _check_exhibit(paper, exhibit)


def _names_used(paper: Paper) -> Iterator[str]:
    formulas = [quantity.formula for quantity in paper.quantities.values()]
    formulas += [term for row in paper.rows.values() for term in row.terms.values()]
    formulas += [formula for claim in paper.description.claims for formula in claim.formulas]
    formulas += [step.formula for erratum in paper.errata for step in erratum.steps]
    for formula in filter(None, formulas):
        yield from (reference.name for reference in references(formula))
    yield from (one.typeset for one in paper.quantities.values() if one.typeset)


def _check_quantity(paper: Paper, written: Quantity, whole: Quantity) -> None:
    for key, kinds in USERS.items():
        if key in written.model_fields_set and not any(getattr(whole, kind) for kind in kinds):
            raise InputError(f"'{key}' has no effect without a {' or a '.join(kinds)}")
    if written.any_chip and not written.model_fields_set.isdisjoint(("target", "machine")):
        raise InputError("give any_chip, a target or a machine, not two of them")
    if whole.fact and UNITS[whole.unit].scale != 1:
        raise InputError(
            f"a fact prints as it is stated, and '{whole.unit}' would scale it; "
            "put the unit in the title, or use the fact in a formula"
        )
    reached = _reached(paper, whole.formula) if written.let else set()
    for name in written.let.keys() - reached:
        raise InputError(f"let: its formula does not use '{name}'; {suggestion(name, reached)}")


def _reached(paper: Paper, formula: str) -> set[str]:
    """The names in a formula, and in those that it uses in any row."""
    names: set[str] = set()
    pending = [formula]
    while pending:
        for name in {one.name for one in references(pending.pop() or "0")} - names:
            names.add(name)
            pending += [row.terms[name] for row in paper.rows.values() if name in row.terms]
            pending += [paper.quantities[name].formula] if name in paper.quantities else []
    return names


def _check_row(paper: Paper, row: Row, used: set[str]) -> None:
    known = used | paper.quantities.keys()
    for term in row.terms:
        if term not in known:
            raise InputError(f"terms: nothing uses '{term}'; {suggestion(term, known)}")
        if term in row.omit:
            raise InputError(f"'{term}' is both a term and omitted")
    facts = {quantity.fact for quantity in paper.quantities.values()} - {""}
    for fact in row.facts.keys() - facts:
        raise InputError(f"facts: no quantity reads '{fact}'; {suggestion(fact, facts)}")
    for name in row.units.keys() & paper.quantities.keys():
        if not paper.quantities[name].is_figure:
            raise InputError(f"units.{name}: it prints as it is stated")
    for key in (*PARTS, "verify_by", "unimplemented", "needs_full"):
        if row.cited and key in row.model_fields_set:
            raise InputError(f"'{key}' has no effect on a cited row, which is not measured")


def _check_exhibit(paper: Paper, exhibit: Exhibit) -> None:
    for name in set(exhibit.show_notes) & set(exhibit.hide_notes):
        raise InputError(f"'{name}' is in both show_notes and hide_notes")
    if part := exhibit.sweep and exhibit.sweep.part:
        columns = (paper.quantities[one] for one in exhibit.columns if one in paper.quantities)
        if getattr(exhibit, part) or any(getattr(one, part) is not None for one in columns):
            raise InputError(f"a column has {part} of its own, which the sweep would not vary")
    if isinstance(exhibit, Figure):
        _check_figure(exhibit)


def check_workloads(paper: Paper) -> None:
    """Takes the paper with all the rows and columns that it prints."""
    leaves = [(row, one) for row, one in paper.all_leaves() if row.scheme and is_on_many(one)]
    for name, row in paper.description.rows.items():
        for key in sorted(row.model_fields_set & {"signatures", "keys", "verify_by"}):
            # A sweep prints copies of the row, with any parameters.
            scheme = split_spec(row.scheme).name
            used = {one.operation for user, one in leaves if split_spec(user.scheme).name == scheme}
            if not used or (key == "verify_by" and VERIFY_MANY not in used):
                cause = f"'{key}' has no effect without a column such as verify_many_time"
                raise InputError(f"rows.{name}: {cause}")
    for exhibit in paper.exhibits:
        with located(exhibit.name):
            _check_many(paper, exhibit)


def _check_many(paper: Paper, exhibit: Exhibit) -> None:
    leaves = [leaf for cell in exhibit.cells for leaf in paper.leaves(cell) if is_on_many(leaf[1])]
    part = exhibit.sweep.part if exhibit.sweep else ""
    if part in ("signatures", "keys") and all(getattr(one, part) for _, one in leaves):
        raise InputError(
            f"no column would vary with the sweep's {part}; give one such as verify_many_time"
        )
    for row, quantity in leaves:
        asked, (_, signatures, keys) = setting(row, quantity, "keys"), workload(row, quantity)
        if keys > MOST_KEYS:
            raise InputError(f'keys = "{EACH}" takes at most {MOST_KEYS} signatures')
        # A series of counts may start below the number of keys.
        if asked not in (EACH, keys) and part != "signatures" and len(exhibit.signatures) < 2:
            raise InputError(f"{asked} keys are more than its signatures, which are {signatures}")


def check_note_names(exhibit: Exhibit) -> None:
    """Takes the exhibit with all the rows and columns that it prints."""
    for name in (*exhibit.show_notes, *exhibit.hide_notes):
        kind, colon, owner = name.partition(":")
        require_known("kind of note", kind, NOTE_KINDS[bool(colon) :])
        if colon:
            require_known("row or column", owner, [*exhibit.row_names, *exhibit.columns])


def _check_figure(figure: Figure) -> None:
    sweep = figure.drawn_sweep
    if not figure.has_bars and any(group.heading for group in figure.groups):
        raise InputError("only a figure of bars has room for the headings of groups")
    if figure.has_bars and figure.y_scale:
        raise InputError("bars lie along the x axis, so give x_scale and not y_scale")
    if figure.x_scale and (figure.kind == "life" or (sweep and not sweep.numbers)):
        raise InputError("x_scale has no effect on this figure's x axis")
    for key in ("x_title", "y_title"):
        panels = 1 if figure.kind == "scatter" else figure.panels
        if len(getattr(figure, key)) not in (0, 1, panels):
            raise InputError(f"{key}: give one title, or one for each of {panels} panels")

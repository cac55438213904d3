"""Says how an exhibit's signatures were verified, how many at once and under how many keys."""

from collections.abc import Iterable, Iterator, Sequence

from sigbench.papers.description.fields import EACH
from sigbench.papers.description.paper import is_timing
from sigbench.papers.description.schema import Exhibit, Quantity, Row
from sigbench.papers.description.syntax import Reference
from sigbench.papers.description.workloads import (
    VERIFY_MANY,
    WAYS,
    key_words,
    setting,
    signature_words,
    workload,
)
from sigbench.papers.note import NeededNote, Note, NoteKind
from sigbench.papers.values.sources import Ours

METHOD = (
    "One call works on all the signatures, each of a message of its own. The keys take turns to "
    "sign, and a stateful one starts at its first index. They are loaded beforehand, and that is "
    "timed apart. Making an aggregate is timed apart from verifying it. A size is that of all the "
    "signatures or of their aggregate, without messages or keys."
)
FEWER_KEYS = NeededNote.short("No more keys than signatures.", NoteKind.MANY)


def _leaves(ours: Ours, cells: Iterable[Reference]) -> Iterator[tuple[Row, Quantity]]:
    """Without a ratio's baseline, which has its own label."""
    for cell in cells:
        for row, quantity in ours.paper.leaves(cell):
            if row is ours.paper.rows[cell.row or ""] and ours.finder.is_on_many(row, quantity):
                yield row, quantity


def _shared_count(ours: Ours, exhibit: Exhibit) -> int | None:
    """The number of signatures, if one note can give it for all cells."""
    counts = (workload(*leaf).signatures for leaf in _leaves(ours, exhibit.cells))
    first = next(counts, None)
    return first if all(count == first for count in counts) else None


def with_manner(ours: Ours, exhibit: Exhibit, title: str, rows: Sequence[str]) -> str:
    """The label of these rows, with what neither a heading nor the sweep says of them."""
    cells = [Reference(row, column) for row in rows for column in exhibit.columns]
    leaves = list(_leaves(ours, cells))
    if not leaves:
        return title
    chosen = {ours.finder.operation(*leaf) for leaf in leaves if leaf[1].operation == VERIFY_MANY}
    words = [" or ".join(WAYS[way] for way in WAYS if way in chosen)]
    for key, worded in (("signatures", signature_words), ("keys", key_words)):
        own = {getattr(row, key) for row, quantity in leaves if getattr(quantity, key) is None}
        is_noted = key == "signatures" and _shared_count(ours, exhibit)
        if len(own) == 1 and not is_noted and (text := worded(*own)) not in title.split(", "):
            words.append(text)
    return ", ".join(filter(None, [title, *words]))


def cell_words(ours: Ours, cell: Reference) -> list[str]:
    """For a figure that stands by itself."""
    words: dict[str, None] = {}
    for row, quantity in _leaves(ours, [cell]):
        _, signatures, keys = workload(row, quantity)
        words |= dict.fromkeys([signature_words(signatures), key_words(keys)])
        words[WAYS.get(ours.finder.operation(row, quantity), "")] = None
    return list(filter(None, words))


def many_notes(ours: Ours, exhibit: Exhibit) -> Iterator[Note]:
    leaves = list(_leaves(ours, exhibit.cells))
    sentences = []
    if count := _shared_count(ours, exhibit):
        sentences.append(f"{signature_words(count)} at once.")
    timed = [(row, one) for row, one in leaves if is_timing(one) and one.operation != "aggregate"]
    apart = {
        "loading keys": any(not one.with_loading for _, one in timed),
        "aggregating": any(ours.finder.operation(*leaf) == "verify-aggregate" for leaf in timed),
    }
    if steps := " and ".join(step for step, is_apart in apart.items() if is_apart):
        sentences.append(f"Done beforehand, and timed apart: {steps}.")
    if sentences:
        yield NeededNote.short(" ".join(sentences), NoteKind.MANY)
    if any(setting(*leaf, "keys") not in (EACH, workload(*leaf).keys) for leaf in leaves):
        yield FEWER_KEYS

"""What one call of a paper's measurement works on, and the words for it."""

from collections.abc import Callable
from dataclasses import dataclass

from sigbench.measure.records import Workload
from sigbench.operations import MANY_OPERATIONS
from sigbench.papers.description.fields import EACH
from sigbench.papers.description.schema import Quantity, Row

UPDATE_KEY = "update-key"
# No scheme has this operation. It stands for the first of WAYS that a scheme has.
VERIFY_MANY = "verify-many"
WAYS = {"verify-aggregate": "aggregate", "verify-batch": "batch", "verify-each": "one by one"}
ON_MANY = (*MANY_OPERATIONS, VERIFY_MANY)
# For the operations that only some schemes have: the fact that says so.
OFFERED_IF = {
    "aggregate": "aggregates",
    "verify-aggregate": "aggregates",
    "verify-batch": "verifies_batches",
    UPDATE_KEY: "updates_key",
}
Setting = int | str


def is_on_many(quantity: Quantity) -> bool:
    return bool(quantity.metric) and quantity.operation in ON_MANY


def setting(row: Row, quantity: Quantity, key: str) -> Setting:
    """Of a part of the workload: the quantity's own, or else the row's."""
    own: Setting | None = getattr(quantity, key)
    usual: Setting = getattr(row, key)
    return usual if own is None else own


def workload(row: Row, quantity: Quantity) -> Workload:
    length, signatures, keys = (setting(row, quantity, key) for key in Workload._fields)
    if not is_on_many(quantity):
        return Workload(int(length))
    count = int(signatures)
    return Workload(int(length), count, count if keys == EACH else min(int(keys), count))


def operations(row: Row, quantity: Quantity) -> tuple[str, ...]:
    """Those that may give the figure, the preferred one first."""
    if quantity.operation != VERIFY_MANY:
        return (quantity.operation,)
    return (f"verify-{row.verify_by}",) if row.verify_by else tuple(WAYS)


def length_words(length: int) -> str:
    return f"{length // 1024} KiB" if length and length % 1024 == 0 else f"{length} B"


def signature_words(count: Setting) -> str:
    return "1 signature" if count == 1 else f"{count} signatures"


def key_words(count: Setting) -> str:
    return "a key each" if count == EACH else "one key" if count == 1 else f"{count} keys"


@dataclass(frozen=True)
class Part:
    """A part of the workload, which a table may repeat its columns or its rows over."""

    infix: str  # in the name of a repeated column
    heading: Callable[[Setting], str]  # over such a column
    detail: Callable[[Setting], str]  # of a repeated row
    axis: str


PARTS = {
    "message_bytes": Part(
        "at", lambda one: f"{length_words(int(one))} messages", "{} B".format, "Message (B)"
    ),
    "signatures": Part("of", signature_words, signature_words, "Signatures at once"),
    "keys": Part("under", lambda one: key_words(one).capitalize(), key_words, "Keys"),
}

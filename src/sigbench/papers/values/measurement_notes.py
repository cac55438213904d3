"""What a reader must know of a stored figure, or why there is none, in a reader's words."""

import re

from sigbench.derive.summary import AT_LEAST
from sigbench.measure.records import NEEDS_FULL, UPDATED_APART
from sigbench.measure.span_series import CORRECTED
from sigbench.papers.grid import sentence
from sigbench.papers.note import NeededNote, Note, NoteKind
from sigbench.papers.values.finder import Found
from sigbench.papers.values.value import NOT_MEASURED, Missing, Nature
from sigbench.store.records import FEW_PROCESSES, SummaryRow

# A median this far below the mean hides periodic or rare work.
SKEW_LIMIT = 1.5
BRIEF_LENGTH = 70
EDITED = Note.short("Measured on another version of the scheme's code.", NoteKind.EDITED)
PAINTED = Note("A lower bound: a board sees only the stack that was written to.", NoteKind.ERROR)
TOO_SLOW = Missing(NOT_MEASURED, "Measuring it takes minutes.")
STATUSES = {"does-not-fit": "does not fit", "timed-out": "timed out", "unavailable": NOT_MEASURED}
# Options, commands, paths, file names, identifiers, variants' names and the parts of sigbench.
FOR_THE_USER = re.compile(
    r"(^|\s)(--?|\.?/)[a-z]|`|\w[_@]\w|\w:\w+=|\w\.(c|h|cpp|rs|py|toml|json|so)\b"
    r"|\b(sigbench|plugin|worker|harness|manifest|job|batch|\w+-sim|install|apt|apt-get)\b"
)


def notes_on(found: Found, statistic: str, nature: Nature) -> tuple[Note, ...]:
    notes = (
        _remark(found),
        PAINTED if found.summary.at_least else None,
        _spread_note(found.summary, statistic),
        _apart_note(found) if nature == Nature.HOST else None,
        _flags_note(found),
        EDITED if found.edited_since else None,
    )
    return tuple(filter(None, notes))


def footnote(remark: str) -> str:
    """The store's remarks are clauses. One that starts with a plain word gets a capital."""
    return sentence(re.sub(r"^[a-z](?=[a-z]* )", lambda letter: letter[0].upper(), remark))


def not_ok(summary: SummaryRow) -> Missing:
    """Advice and compilers' messages are for the user, who has them from `explain`."""
    reason = summary.reason.removeprefix(NEEDS_FULL).lstrip(": ").partition("\n")[0]
    reason = "; ".join(filter(None, map(_for_a_reader, reason.split("; "))))
    if summary.needs_bytes and str(summary.needs_bytes) not in reason.replace(",", ""):
        reason = f"{reason} (needs {summary.needs_bytes} bytes)".strip()
    status, reason = STATUSES.get(summary.status, summary.status), footnote(reason.rstrip(":"))
    if reason and summary.status in ("unavailable", "does-not-fit"):
        return Missing(status, NeededNote(reason, NoteKind.REASON, sentence(reason.split(" (")[0])))
    return Missing(status, reason)


def _for_a_reader(clause: str) -> str:
    """The clause, or what comes before its details, if either is free of the tool's words."""
    parts = (clause, clause.partition(": ")[0])
    return next((one for one in parts if not FOR_THE_USER.search(one)), "")


def _spread_note(summary: SummaryRow, statistic: str) -> Note | None:
    if statistic == "median" and summary.median and summary.mean:
        skew = summary.mean / summary.median
        if skew >= SKEW_LIMIT:
            text = f"Some slow calls raise the mean to {skew:.1f} times the median."
            return Note(text, NoteKind.SKEW, f"A median; the mean is {skew:.1f}× as much.")
    if statistic == "mean" and summary.unit == "bytes" and summary.min != summary.max:
        what = (summary.metric or "").replace("_", " ")
        text = f"The {what} has {summary.min:.0f} to {summary.max:.0f} bytes; the mean is used."
        return Note(text, NoteKind.LENGTH, "Mean length.")
    return None


def _remark(found: Found) -> Note | None:
    """The limit that was stored with the figure. A derived one starts with its formula."""
    summary = found.summary
    noted_elsewhere = ("", FEW_PROCESSES, AT_LEAST, UPDATED_APART)
    clauses = [one for one in summary.note.split("; ") if one not in noted_elsewhere]
    if not clauses:
        return None
    if summary.basis != "derived" or CORRECTED in clauses:
        # How samples were drawn needs no warning, since their error shows in the digits.
        is_method = " strata " in clauses[0] or found.writes_memory
        brief = "" if is_method else footnote(_gist(clauses))
        return Note(footnote("; ".join(clauses)), NoteKind.REMARK, brief)
    formula, *limits = clauses
    text = footnote(
        "; ".join([f"computed as “{formula.replace('_', ' ').replace('*', '×')}”", *limits])
    )
    return Note(text, NoteKind.REMARK, "" if any(summary.bounds) else footnote(_gist(limits)))


def _gist(clauses: list[str]) -> str:
    """Every limit stays, but long ones end at their first comma or bracket."""
    whole = "; ".join(clauses)
    starts = (re.split(r", | \(", clause)[0] for clause in clauses)
    return whole if len(whole) <= BRIEF_LENGTH else "; ".join(starts)


def _apart_note(found: Found) -> Note | None:
    if found.job.kind != "long":
        return None
    cores = found.job.machine.cores
    text = f"Timed by itself, not interleaved with the others, and free to use all {cores} cores."
    return Note(text, NoteKind.MACHINE, f"On {cores} cores.")


def _flags_note(found: Found) -> Note | None:
    libraries = [name for build in found.builds for name in build.libraries]
    if not (found.summary.flags and libraries):
        return None
    names = " or ".join(libraries)
    text = f"The compiler's flags do not reach {names}, which is compiled separately."
    return Note(text, NoteKind.FLAGS, f"The flags do not reach {names}.")

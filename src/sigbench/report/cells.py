"""What the page's tables are made of."""

from dataclasses import dataclass, field, replace
from typing import Literal

from sigbench.report.numbers import readable, readable_interval
from sigbench.report.views import Statistic, StoredFigure

Tone = Literal["", "good", "bad", "quiet"]
SIGNS = {"": "", "lower": "≥ ", "upper": "≤ "}
NO_FIGURE = {"does-not-fit": "does not fit", "timed-out": "timed out"}


@dataclass(frozen=True)
class PageCell:
    text: str = ""
    number: float | None = None  # to sort and filter by, in the store's unit
    origin: tuple[int, ...] = ()  # paragraphs of the page's Provenance
    remark: str = ""  # in small print, under the text
    flag: str = ""  # a warning that cannot be missed
    tone: Tone = ""
    at_least: bool = False  # so it passes no upper limit
    properties: dict[str, bool] = field(default_factory=dict)  # those that are stated


@dataclass(frozen=True)
class PageColumn:
    title: str
    group: str = ""
    # It can be filtered by a limit in this unit of the store's, or by one of its texts.
    unit: str = ""
    limit: Literal["", "at most", "at least"] = ""
    label: str = ""  # of that filter, if not the title
    choice: bool = False
    properties: tuple[str, ...] = ()  # that its cells may have, each with a filter
    wraps: bool = False  # it holds sentences


RUN = PageColumn("Run", choice=True)


@dataclass(frozen=True)
class PageTable:
    """The first column names the row, and stays in view."""

    columns: list[PageColumn]
    rows: list[list[PageCell]]
    title: str = ""  # where a section offers several
    notes: list[str] = field(default_factory=list)


def figure_cell(
    figure: StoredFigure,
    statistic: Statistic | None = None,
    symbol: bool = True,
    added: StoredFigure | None = None,
) -> PageCell:
    """Without `symbol`, cycles and other counts go bare, under a heading that names them."""
    row = figure.row
    if row.status != "ok":
        tone: Tone = "quiet" if row.status == "unavailable" else "bad"
        return PageCell(NO_FIGURE.get(row.status, row.status), origin=figure.origin, tone=tone)
    statistic = statistic or figure.statistic
    parts = [figure, added] if added else [figure]
    number = sum(one.value(statistic) for one in parts)
    error = sum(one.error(statistic) for one in parts)
    unit = figure.unit if symbol or figure.unit in ("ns", "bytes") else ""
    text = readable(number, unit, error)
    # Zeros that only fill places would pass for exact.
    rounded = "≈ " if error >= 10 and figure.unit != "ns" else ""
    return PageCell(
        (SIGNS[figure.bound] or rounded) + text,
        number,
        figure.origin,
        remark=row.basis if row.basis in ("derived", "modelled") else "",
        at_least=figure.bound == "lower",
    )


def whole_cell(figure: StoredFigure, symbol: bool = True) -> PageCell:
    """As `figure_cell`, but a timing of signing covers the key's update."""
    if not figure.update:
        cell = figure_cell(figure, symbol=symbol)
        return (
            replace(cell, remark="without key update", at_least=True)
            if figure.lacks_update
            else cell
        )
    update = figure.update
    cell = figure_cell(figure, symbol=symbol, added=update)
    remark = ", ".join(filter(None, [cell.remark, "with key update"]))
    return replace(cell, remark=remark, origin=(figure.origin[0], *update.origin))


def interval_cell(figure: StoredFigure, statistic: Statistic) -> PageCell:
    """Empty for an exact figure, and where the samples give no interval."""
    ends = figure.interval(statistic)
    if not ends or ends[0] == ends[1]:
        return PageCell()
    return PageCell(readable_interval(*ends, figure.unit), ends[0], figure.origin)


def needs_cell(figure: StoredFigure) -> PageCell:
    """The memory that a row which does not fit would need."""
    needs = figure.row.needs_bytes
    if not needs:
        return PageCell()
    at_least = "at least" in figure.row.reason
    text = SIGNS["lower" if at_least else ""] + readable(needs, "bytes")
    return PageCell(text, needs, figure.origin, "needed", tone="bad", at_least=True)


def count_cell(count: int | None) -> PageCell:
    return PageCell() if count is None else PageCell(f"{count:,}", count)

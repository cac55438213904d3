"""What a click on a figure shows."""

from dataclasses import replace

from sigbench.papers.values.origins import job_lines, source_lines, toolchain_lines
from sigbench.report.cells import figure_cell, interval_cell
from sigbench.report.views import Statistic, StoredFigure
from sigbench.store.records import BuildRecord


class Provenance:
    """Paragraphs that many figures share are kept once, and named by their place."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    @property
    def paragraphs(self) -> list[str]:
        return list(self._places)

    def of(self, *paragraphs: str) -> tuple[int, ...]:
        return tuple(self._places.setdefault(text, len(self._places)) for text in paragraphs)

    def traced(self, figure: StoredFigure) -> StoredFigure:
        builds = figure.job.builds_of(figure.row)
        update = figure.update and self.traced(figure.update)
        origin = self.of(_samples(figure), _job(figure), *map(_build, builds))
        return replace(figure, origin=origin, update=update)


def _samples(figure: StoredFigure) -> str:
    row = figure.row
    lines = [f"{row.operation} of {figure.label} on {row.target}, {row.workload}"]
    if row.status != "ok":
        return "\n".join([*lines, f"{row.status}: {row.reason}"])
    statistics: tuple[Statistic, ...] = ("median", "mean", "max")
    lines.append(f"{row.metric}, {row.basis}; samples: {row.n:,}")
    if figure.model_error:
        lines.append(f"not measured: the model's stated error is ±{100 * figure.model_error:g}%")
    if row.n == 1:
        lines.append(figure_cell(figure).text)
    else:
        lines += [_statistic(figure, statistic) for statistic in statistics]
    return "\n".join([*lines, f"note: {row.note}"] if row.note else lines)


def _statistic(figure: StoredFigure, statistic: Statistic) -> str:
    text = f"{statistic} {figure_cell(figure, statistic).text}"
    interval = interval_cell(figure, statistic).text
    return f"{text} (95% interval: {interval})" if interval else text


def _job(figure: StoredFigure) -> str:
    manifest = figure.run.manifest
    run = f"run: {manifest.name}, sigbench {manifest.version}, seed '{manifest.settings.seed}'"
    return "\n".join([run, *job_lines(figure.job, manifest)])


def _build(build: BuildRecord) -> str:
    sources = "\n  ".join(["sources, by the start of their SHA-256:", *source_lines(build)])
    return "\n".join([*toolchain_lines(build), sources])

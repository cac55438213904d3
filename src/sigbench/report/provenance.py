"""What a click on a figure shows."""

from sigbench.papers.origins import job_lines, source_lines, toolchain_lines
from sigbench.report.views import Figure
from sigbench.store.records import BuildRecord


class Provenance:
    """Paragraphs that many figures share are kept once, and named by their place."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    @property
    def paragraphs(self) -> list[str]:
        return list(self._places)

    def of(self, *paragraphs: str) -> list[int]:
        return [self._places.setdefault(text, len(self._places)) for text in paragraphs]

    def of_figure(self, figure: Figure) -> list[int]:
        builds = figure.job.builds_of(figure.row)
        return self.of(_samples(figure), _job(figure), *map(_build, builds))


def _samples(figure: Figure) -> str:
    row = figure.row
    lines = [
        f"{row.operation} of {figure.label} on {row.target}, {row.message_bytes:,}-byte messages"
    ]
    if row.status != "ok":
        return "\n".join([*lines, f"{row.status}: {row.reason}"])
    lines += [
        f"{row.metric} in {row.unit}, {row.basis}; samples: {row.n:,}",
        f"median {row.median:,} (95%: {row.ci_low:,} to {row.ci_high:,})",
        f"mean {row.mean:,}, min {row.min:,}, max {row.max:,}",
    ]
    return "\n".join([*lines, f"note: {row.note}"] if row.note else lines)


def _job(figure: Figure) -> str:
    manifest = figure.run.manifest
    run = f"run: {manifest.name}, sigbench {manifest.version}, seed '{manifest.settings.seed}'"
    return "\n".join([run, *job_lines(figure.job, manifest)])


def _build(build: BuildRecord) -> str:
    sources = "\n  ".join(["sources, by the start of their SHA-256:", *source_lines(build)])
    return "\n".join([*toolchain_lines(build), sources])

"""Turns spans of long work into series."""

from collections.abc import Sequence

from sigbench.link.spans import Span
from sigbench.measure.records import Series, sized


def cores_used(span: Span) -> str:
    return f"keeping {span.cpu_time / max(span.time, 1):.1f} cores busy"


def in_total(spans: Sequence[Span]) -> Span:
    """Of consecutive spans of one process."""
    time = sum(span.time for span in spans)
    cpu_time = sum(span.cpu_time for span in spans)
    return Span(spans[-1].part, time, cpu_time, spans[-1].peak_ram, 0)


def measured(spans: Sequence[Span]) -> list[Series]:
    """All are from one process, and so count as one round."""
    rounds = [0] * len(spans)
    return [
        Series(metric="time", basis="measured", values=[s.time for s in spans], rounds=rounds),
        Series(
            metric="cpu_time", basis="measured", values=[s.cpu_time for s in spans], rounds=rounds
        ),
        sized("ram", max(span.peak_ram for span in spans)),
    ]

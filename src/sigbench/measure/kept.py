"""The samples that a batch keeps of one operation, by column, since there may be millions."""

from array import array
from collections.abc import Iterable

from sigbench.link.worker import Sample
from sigbench.measure.records import TIMINGS


class Kept:
    def __init__(self) -> None:
        self.rounds = array("B")
        self.indices = array("Q")
        self.signature_bytes = array("Q")
        self.per_call = {metric: array("d") for metric in TIMINGS}

    def add(self, round_number: int, samples: Iterable[Sample]) -> None:
        for sample in samples:
            self.rounds.append(round_number)
            self.indices.append(sample.index)
            self.signature_bytes.append(sample.signature_bytes)
            for metric, column in self.per_call.items():
                column.append(round(getattr(sample, metric) / sample.calls, 2))

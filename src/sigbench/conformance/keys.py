"""The throwaway keys of a check."""

import random
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sigbench.link.protocol import Feature
from sigbench.link.signer import Secrets
from sigbench.link.worker import Station, Worker

# The public key starts at this odd place in its file, so that its slices are not aligned.
OFFSET = 1


@dataclass(frozen=True)
class Key:
    """A sliced public key has the slices of the stations, and those that were asked for."""

    path: Path
    public_key: bytes  # less its slices
    secrets: Secrets
    stations: tuple[Station, ...]  # at index 0; with sb_seek, also midway and at the last index
    seconds: float  # that making it took, with its stations

    @property
    def first(self) -> Station:
        return self.stations[0]

    @property
    def content(self) -> tuple[bytes, Secrets]:
        return self.public_key, self.secrets

    def open_verifier(self, worker: Worker) -> None:
        worker.open_verifier(self.path, self.secrets, OFFSET)


def make_key(worker: Worker, path: Path, indices: Iterable[int] = (), slices: int = 1) -> Key:
    """Uses the worker's random stream as it stands. Stations past 0 need sb_seek."""
    started = time.monotonic()
    secrets = worker.keygen(path, OFFSET)
    later = sorted(set(indices) - {0}) if Feature.SEEK in worker.features else []
    if worker.variant.sizes.public_slice:
        for first, count in [(0, slices), *((index, 1) for index in later)]:
            worker.make_slices(first, count)
    if later:
        worker.load_signer()
    stations = (Station(0, secrets.state, secrets.verifier_state), *map(worker.seek, later))
    with path.open("rb") as file:
        file.seek(OFFSET)
        public_key = file.read(worker.variant.sizes.public_key)
    return Key(path, public_key, secrets, stations, time.monotonic() - started)


def station_indices(capacity: int, seed: str) -> list[int]:
    return [random.Random(seed).randrange(capacity), capacity - 1] if capacity else []

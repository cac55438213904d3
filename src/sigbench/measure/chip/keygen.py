"""Has a chip make keys. Each counts only if it equals the host's, and signs on the host."""

import itertools
import tempfile
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from sigbench.chip.chip import Chip, ChipKey, Cost
from sigbench.errors import Failure
from sigbench.link.worker import Worker
from sigbench.measure.chip.agreement import Disagreement
from sigbench.measure.chip.sampling import Budget, Budgets, Sampled, Sampling, Setup
from sigbench.measure.keys import key_seed

BUDGETS = Budgets(steady=Budget(2, 8, 10_000_000))
SIZES = ("public_key", "secret_key")


def sample_keygen(setup: Setup) -> Sampling:
    with setup.power_on() as chip, tempfile.TemporaryDirectory(prefix="sigbench-") as folder:
        stream = _costs(chip, setup, Path(folder))
        costs = setup.take(stream, lambda costs: BUDGETS.wanted(costs, setup.settings))
    series = [one for one in setup.task.size_series([0], chip.basis) if one.metric in SIZES]
    return Sampling(chip.basis, {"keygen": Sampled(costs, series=series)}, costs[-1].whole_stack)


def _costs(chip: Chip, setup: Setup, folder: Path) -> Iterator[Cost]:
    for number in itertools.count():
        seed = key_seed(setup.settings) + f" {number}".encode() * bool(number)
        path = folder / str(number)
        cost = checked_keygen(chip, setup.host, seed, path)
        _require_working(setup.host, setup.task.message_bytes)
        path.unlink()
        yield cost


def checked_keygen(chip: Chip, host: Worker, seed: bytes, path: Path) -> Cost:
    """Leaves the host with the key open, and its public part in a new file."""
    host.seed(seed)
    secrets = host.keygen(path)
    if host.variant.sizes.public_slice:
        host.make_slices(0, host.variant.capacity)
    chip.seed(seed)
    made, cost = chip.keygen()
    if made != ChipKey(path.read_bytes(), secrets):
        names = [field.name for field in fields(secrets)]
        wrong = [one for one in names if getattr(made.secrets, one) != getattr(secrets, one)]
        part = wrong[0].replace("_", " ") if wrong else "public key"
        raise Disagreement(f"keygen: the chip's {part} differs from the host's")
    host.open_signer(secrets)
    host.open_verifier(path, secrets)
    return cost


def _require_working(host: Worker, message_bytes: int) -> None:
    message = bytes(message_bytes)
    if not host.verify(host.sign(message).signature, message):
        raise Failure("keygen: the first signature of a new key was rejected")

"""A slow verifier's elements in portions, for workflow/elements.smk to fan out."""

import itertools
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import Field, ValidationError

from sigbench.errors import SigbenchError
from sigbench.files import describe_invalid, digest
from sigbench.keys.elements import ElementStore, require_elements
from sigbench.keys.matching import NamedScheme
from sigbench.keys.offline import select_elements
from sigbench.keys.public import read_public_key
from sigbench.keys.running import built
from sigbench.link.elements import Selection
from sigbench.strict import Typed
from sigbench.workspace import Workspace


class ElementOrder(Typed):
    """The options of `sigbench offline`, as Snakemake's configuration."""

    scheme: str
    key: Path
    out: Path
    index: int
    signer: int = 0
    numbers: str | None = None
    portion: int = Field(32, ge=1)


@dataclass(frozen=True)
class Portions:
    workspace: Workspace
    order: ElementOrder

    @classmethod
    def for_snakemake(cls, config: Mapping[str, object]) -> "Portions":
        given = {name: str(value) for name, value in config.items() if value is not None}
        try:
            return cls(Workspace(Path()), ElementOrder.model_validate(given))
        except ValidationError as error:
            sys.exit(describe_invalid(Path("--config"), error))

    @property
    def markers(self) -> Path:
        return self.workspace.scratch / "portions" / digest(self.order.model_dump())

    @property
    def command(self) -> list[str]:
        """Lacks only --numbers."""
        options = self.order.model_dump(include={"key", "out", "index", "signer"})
        words = [f"--{name}={value}" for name, value in options.items()]
        return [sys.executable, "-P", "-m", "sigbench", "offline", self.order.scheme, *words]

    @cached_property
    def store(self) -> ElementStore:
        key = read_public_key(self.order.key, NamedScheme.parse(self.workspace, self.order.scheme))
        require_elements(key, "there is nothing to build")
        return ElementStore(self.order.out, key)

    @property
    def wanted(self) -> Selection:
        order = self.order
        variant = self.store.public_key.variant
        return select_elements(variant, order.signer, order.index, order.numbers)

    def missing(self) -> Sequence[int]:
        return self.store.missing(self.wanted).numbers

    def start(self) -> list[str]:
        """The portions to build. Their program is compiled here, once for all nodes."""
        shutil.rmtree(self.markers, ignore_errors=True)
        try:
            if missing := self.missing():
                built(self.workspace, self.store.public_key.variant)
        except SigbenchError as error:
            sys.exit(f"sigbench: {error}")
        return list(ranges(missing, self.order.portion))


def ranges(numbers: Sequence[int], most: int) -> Iterator[str]:
    """Ascending numbers as ranges like "0-31", each of at most `most`."""
    for _, pairs in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        for start in range(0, len(run), most):
            yield f"{run[start]}-{run[start : start + most][-1]}"

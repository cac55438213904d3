"""Stored elements: the offline phase of a verifier, which can stop, go on and move elsewhere."""

from dataclasses import dataclass, replace
from pathlib import Path

from sigbench.errors import InputError
from sigbench.files import write_atomically
from sigbench.keys.disk import naming
from sigbench.keys.format import encode, new_header, read_key_file
from sigbench.keys.matching import require_kind, require_length
from sigbench.keys.public import PublicKey
from sigbench.link import elements
from sigbench.link.elements import Selection
from sigbench.link.worker import Worker


@dataclass(frozen=True)
class ElementStore:
    """One file an element, each written by rename, so that many writers can share the folder."""

    folder: Path
    public_key: PublicKey

    def path(self, selection: Selection, number: int) -> Path:
        place = f"signer-{selection.signer}-index-{selection.index}"
        return self.folder / place / f"{number}.element"

    def missing(self, selection: Selection) -> Selection:
        """Refuses a stored element that is damaged or belongs elsewhere."""
        numbers = [one for one in selection.numbers if self.read(selection, one) is None]
        return replace(selection, numbers=numbers)

    def read(self, selection: Selection, number: int) -> bytes | None:
        path = self.path(selection, number)
        if not path.exists():
            return None
        variant = self.public_key.variant
        wanted = f"an element of {variant.scheme.name}; delete it, and it is built again"
        key = read_key_file(path, wanted)
        require_kind(key, "element", variant.scheme.name)
        if key.header.pair != self.public_key.pair:
            raise InputError(f"{path}: this element belongs to another public key")
        signer, index, own = key.header.element or (None, None, None)
        if (signer, index, own) != (selection.signer, selection.index, number):
            raise InputError(
                f"{path}: this is element {own} of signer {signer} at index {index}, "
                "under the name of another"
            )
        require_length(key, variant, variant.sizes.element)
        return key.body

    def write(self, selection: Selection, number: int, element: bytes) -> None:
        header = new_header("element", self.public_key.variant, self.public_key.pair, len(element))
        named = header.model_copy(update={"element": (selection.signer, selection.index, number)})
        path = self.path(selection, number)
        with naming(path, "cannot store the element"):
            write_atomically(path, encode(named, element))

    def build(self, worker: Worker, selection: Selection) -> None:
        if selection.numbers:
            place = self.path(selection, 0).parent
            with naming(place, "cannot store elements"):
                place.mkdir(parents=True, exist_ok=True)
            elements.build(worker, selection, lambda *made: self.write(selection, *made))

    def provide(self, worker: Worker, selection: Selection) -> None:
        """Gives the worker the stored elements, and builds and stores the others."""
        stored = {number: self.read(selection, number) for number in selection.numbers}
        for number, element in stored.items():
            if element is not None:
                elements.give(worker, selection, number, element)
        self.build(worker, replace(selection, numbers=[n for n in stored if stored[n] is None]))


def require_elements(public_key: PublicKey, option: str) -> None:
    if not public_key.variant.sizes.element:
        name = public_key.variant.scheme.name
        raise InputError(f"{name} has no offline phase with stored elements, so {option}")

"""The commands of a verifier with an offline phase; see "elements" in sigbench.h."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sigbench.link.protocol import Command, Reply, Status
from sigbench.link.signer import PluginError, require_sense
from sigbench.link.worker import Worker, signed_payload

ORIGIN = struct.Struct("<QQ")
NUMBER = struct.Struct("<I")


@dataclass(frozen=True)
class Selection:
    """Some elements of the one-time public key of one signer at one index."""

    signer: int
    index: int
    numbers: Sequence[int]  # distinct


def select(worker: Worker, signature: bytes, message: bytes) -> Selection | None:
    """What verifying needs, or None if the signature is malformed."""
    try:
        answer = worker.call("offline", Command.SELECT, signed_payload(signature, message))
    except PluginError as error:
        if error.status == Status.INVALID:
            return None
        raise
    signer, index = answer.fields(Reply.ORIGIN, ORIGIN.format)
    numbers = {number for (number,) in NUMBER.iter_unpack(answer.joined(Reply.NUMBER))}
    return Selection(signer, index, sorted(numbers))


def build(worker: Worker, selection: Selection, deliver: Callable[[int, bytes], object]) -> None:
    """Delivers each element that the worker lacks as soon as it is ready. The worker keeps it."""
    payload = ORIGIN.pack(selection.signer, selection.index)
    payload += b"".join(NUMBER.pack(number) for number in selection.numbers)
    numbers: list[int] = []

    def take(element: bytes) -> None:
        require_sense(len(numbers) == 1)
        deliver(numbers.pop(), element)

    listeners: dict[int, Callable[[bytes], object]] = {
        Reply.NUMBER: lambda content: numbers.extend(n for (n,) in NUMBER.iter_unpack(content)),
        Reply.ELEMENT: take,
    }
    with worker.listening(listeners):
        worker.call("offline", Command.BUILD, payload)


def give(worker: Worker, selection: Selection, number: int, element: bytes) -> None:
    payload = ORIGIN.pack(selection.signer, selection.index) + NUMBER.pack(number) + element
    worker.call("sending an element", Command.ELEMENT, payload)

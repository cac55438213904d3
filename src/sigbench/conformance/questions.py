"""The numbers of harness/check/questions.h, which describes them."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from sigbench.link.signer import Signer

BYTES = 0x60
DRAW = 0xE0
DECLASSIFIED = 0xE1
KERNELS = 0xE2
UNDEFINED = 0xE3


def answering(
    signer: Signer, question: int, reply_to: Callable[[bytes], bytes]
) -> AbstractContextManager[None]:
    return signer.listening({question: lambda asked: signer.channel.send(BYTES, reply_to(asked))})

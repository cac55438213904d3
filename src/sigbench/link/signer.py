"""The commands that every platform has: load a key and sign."""

import hashlib
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from types import TracebackType
from typing import Self

from sigbench.errors import Failure
from sigbench.link.frames import Link
from sigbench.link.protocol import FAULT_TEXTS, STATUS_TEXTS, VERSION, Command, Feature, Reply
from sigbench.plugins.variant import Variant
from sigbench.progress import progress


class PluginError(Failure):
    """A plugin's function returned an error. The far side is still in order."""

    def __init__(self, message: str, status: int, answer: "Answer") -> None:
        super().__init__(message)
        self.status = status
        self.answer = answer


def require_sense(holds: bool) -> None:
    """Of frames whose checksums were right: a plugin can overwrite the harness's memory."""
    if not holds:
        raise Failure("the harness sent an answer that makes no sense")


@dataclass(frozen=True)
class Secrets:
    """Every part of a key but the public one."""

    secret_key: bytes = b""
    secret_table: bytes = b""
    state: bytes = b""
    verifier_state: bytes = b""
    role_keys: tuple[bytes, ...] = ()  # for each role, its holders' keys one after another


@dataclass(frozen=True)
class Signed:
    signature: bytes
    state: bytes


@dataclass(frozen=True)
class Answer:
    frames: list[tuple[int, bytes]]

    def all(self, kind: Reply) -> list[bytes]:
        return [payload for one, payload in self.frames if one == kind]

    def joined(self, kind: Reply) -> bytes:
        return b"".join(self.all(kind))

    def exactly(self, kind: Reply, count: int) -> list[bytes]:
        payloads = self.all(kind)
        require_sense(len(payloads) == count)
        return payloads

    def fields(self, kind: Reply, layout: str) -> tuple[int, ...]:
        require_sense(len(self.joined(kind)) == struct.calcsize(layout))
        return struct.unpack(layout, self.joined(kind))


class Signer:
    def __init__(self, channel: Link, variant: Variant) -> None:
        self.channel = channel
        self.variant = variant
        self._listeners: dict[int, Callable[[bytes], object]] = {}
        try:
            kind, payload = channel.receive()
            if kind != Reply.READY or payload[0] != VERSION:
                raise Failure("the harness speaks another version of the protocol")
        except BaseException:
            channel.close()
            raise
        self.features = Feature(payload[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.channel.close()

    @contextmanager
    def listening(self, listeners: Mapping[int, Callable[[bytes], object]]) -> Iterator[None]:
        """Within the block, frames of these kinds go to their listeners as they arrive."""
        before = self._listeners
        self._listeners = {**before, **listeners}
        try:
            yield
        finally:
            self._listeners = before

    @contextmanager
    def showing_progress(self, label: str) -> Iterator[None]:
        """Shows what the plugin reports through sb_progress."""
        with progress(label, 1) as advance:
            shown = 0.0

            def report(content: bytes) -> None:
                nonlocal shown
                done, total = struct.unpack("<QQ", content)
                share = min(1.0, done / max(total, 1))
                advance(share - shown)
                shown = share

            with self.listening({Reply.PROGRESS: report}):
                yield

    def seed(self, seed: bytes, tape: bytes = b"") -> None:
        """Restarts the plugin's random stream: first the tape, then what the seed gives."""
        self.call("seeding", Command.SEED, hashlib.sha256(seed).digest() + tape)

    def set_secret_key(self, secret_key: bytes) -> None:
        self.call("sending the key", Command.SECRET_KEY, secret_key)

    def set_state(self, state: bytes) -> None:
        self.call("sending the state", Command.STATE, state)

    def set_verifier_state(self, state: bytes) -> None:
        self.call("sending the verifier's state", Command.VERIFIER_STATE, state)

    def load_signer(self) -> None:
        self.call("load-signer", Command.LOAD_SIGNER)

    def index(self) -> int:
        return self.call("sb_index", Command.INDEX).fields(Reply.INDEX, "<Q")[0]

    def sign(self, message: bytes) -> Signed:
        """With the update of the key, where that is a step of its own."""
        signed = self.sign_alone(message)
        updates = self.variant.manifest.updates_key
        return Signed(signed.signature, self.update_key()) if updates else signed

    def sign_alone(self, message: bytes) -> Signed:
        answer = self.call("sign", Command.SIGN, message)
        return Signed(answer.joined(Reply.SIGNATURE), answer.joined(Reply.STATE))

    def update_key(self) -> bytes:
        """Gives the new state."""
        return self.call("update-key", Command.UPDATE_KEY).joined(Reply.STATE)

    def call(self, doing: str, command: Command, payload: bytes = b"", calls: int = 1) -> Answer:
        """Runs a command that makes `calls` slow calls. Every error starts with `doing`."""
        try:
            answer = self._exchange(command, payload, calls)
        except Failure as error:
            error.args = (f"{doing}: {error}",)
            raise
        status, fault = answer.fields(Reply.DONE, "<iB")
        require_sense(fault < len(FAULT_TEXTS))
        if fault:
            raise Failure(self._describe(doing, FAULT_TEXTS[fault], answer))
        if status:
            cause = STATUS_TEXTS.get(status, f"the plugin returned {status}, which is no SB_ERROR")
            raise PluginError(self._describe(doing, cause, answer), status, answer)
        return answer

    def _describe(self, doing: str, cause: str, answer: Answer) -> str:
        return f"{doing}: {cause}"

    def _handle(self, kind: int, content: bytes, calls: int) -> bool:
        """Deals with a frame that cannot wait for the end of its command, and says if it did."""
        return False

    def _exchange(self, command: Command, payload: bytes, calls: int) -> Answer:
        self.channel.restart_clock(calls)
        self.channel.send(command, payload)
        frames: list[tuple[int, bytes]] = []
        while not frames or frames[-1][0] != Reply.DONE:
            kind, content = self.channel.receive()
            if kind == Reply.READY:
                raise Failure("it was reset")
            if kind == Reply.PROGRESS:
                self.channel.restart_clock(calls)
            if kind in self._listeners:
                self._listeners[kind](content)
            elif kind != Reply.PROGRESS and not self._handle(kind, content, calls):
                frames.append((kind, content))
        return Answer(frames)

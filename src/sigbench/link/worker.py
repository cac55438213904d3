"""A plugin in a child process on the host: keys, verification and timing."""

import os
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from sigbench.errors import Failure
from sigbench.link.channel import Channel
from sigbench.link.protocol import Command, Reply, Status
from sigbench.link.signer import Answer, PluginError, Secrets, Signer, require_sense
from sigbench.operations import NUMBERED_OPERATIONS
from sigbench.plugins.variant import Role, Variant

SAMPLE = struct.Struct("<IIQQQQQII")
LOADED = struct.Struct("<QQQq")
PLAN = struct.Struct("<6I32sI")
EMPTY = "empty call"
EMPTY_NUMBER = 0xFFFF
# A timing command may make a key, sign and verify, and each has the time limit.
TRIAL_CALLS = 3


@dataclass(frozen=True)
class Station:
    """A signer and its verifier at some index of a key's life."""

    index: int
    state: bytes
    verifier_state: bytes


@dataclass(frozen=True)
class Accepted:
    verifier_state: bytes
    head: bytes  # the part of the message that was recovered


class Sample(NamedTuple):
    """The clocks' readings for `calls` calls together; see harness/host/stopwatch.h."""

    operation: str
    calls: int
    key_index: int
    signature_bytes: int
    cycles: int
    ticks: int
    time: int
    probe: int = 0  # see harness/host/probe.h
    waited: int = 0

    def less(self, cycles: int, ticks: int, time: int) -> "Sample":
        clocks = max(0, self.cycles - cycles), max(0, self.ticks - ticks), max(0, self.time - time)
        return Sample(*self[:4], *clocks, self.probe, self.waited)


@dataclass(frozen=True)
class Loaded:
    cycles: int
    ticks: int
    time: int
    heap: int  # the bytes that it kept


@dataclass(frozen=True)
class SigningPlan:
    """See harness/host/timing.h."""

    message_bytes: int
    calls: int
    batch: int = 1
    first_station: int = 0
    run: int = 1
    recover: bool = False
    messages: bytes = bytes(32)
    abreast: int = 1


class RoleRelay(Protocol):
    """Reaches holders that run outside the worker."""

    def ask(self, role: Role, requests: Sequence[bytes]) -> list[bytes]:
        """One reply for each holder. Raises Failure, after which the worker is of no use."""

    def describe(self, role: Role, number: int) -> str:
        """How errors name a holder, which is counted from 1."""


def signed_payload(signature: bytes, message: bytes) -> bytes:
    return struct.pack("<I", len(signature)) + signature + message


class Worker(Signer):
    channel: Channel

    def __init__(
        self,
        program: Path,
        variant: Variant,
        time_limit: float | None = None,
        cpu: int | None = None,
        environment: Mapping[str, str] | None = None,
        launcher: Sequence[str] = (),
    ) -> None:
        """With a `cpu`, the worker stays on it and opens its clocks. A `launcher` runs it."""
        command = [*launcher, str(program), *([] if cpu is None else [str(cpu)])]
        self.program = program
        limit = time_limit or variant.manifest.time_limit
        super().__init__(self._open_channel(command, limit, environment), variant)
        roles = [role.name for role in variant.roles]
        names = [*NUMBERED_OPERATIONS, *variant.manifest.operations, *roles]
        self._operations = dict(enumerate(names))
        self._operations[EMPTY_NUMBER] = EMPTY
        self._relays: dict[Role, RoleRelay] = {}
        self._requests: list[bytes] = []
        self.context = b""

    def keygen(self, public_key: Path, offset: int = 0) -> Secrets:
        """Makes a key and starts to use it. Its slices, if any, are left as a hole in the file."""
        with public_key.open("ab") as file:
            file.truncate(offset + self.variant.whole_public_key_bytes)
        self._reserve(public_key, offset, self.variant.sizes.public_key)
        self._public_key = (public_key, offset)
        self._map(public_key, offset, writable=True)
        parts = self.call("keygen", Command.KEYGEN).exactly(Reply.PART, 4 + len(self.variant.roles))
        return Secrets(parts[0], parts[1], parts[2], parts[3], tuple(parts[4:]))

    def make_slices(self, first: int, count: int) -> None:
        """Fills in slices of the key that `keygen` made."""
        path, offset = self._public_key
        sizes = self.variant.sizes
        start = offset + sizes.public_key + first * sizes.public_slice
        self._reserve(path, start, count * sizes.public_slice)
        self.call("keygen", Command.SLICES, struct.pack("<QQ", first, count))

    def enrol(self, role_key: bytes, signer: int) -> Secrets:
        payload = struct.pack("<Q", signer) + role_key
        answer = self.call("sb_enrol", Command.ENROL, payload)
        secret_key, table, state = answer.exactly(Reply.PART, 3)
        return Secrets(secret_key, table, state)

    def signer_of(self, signature: bytes) -> int | None:
        """Who claims to have made it, or None if it is malformed."""
        try:
            answer = self.call("sb_signer_of", Command.SIGNER_OF, signed_payload(signature, b""))
        except PluginError:
            return None
        return int.from_bytes(answer.joined(Reply.ORIGIN), "little")

    def open_signer(self, secrets: Secrets) -> None:
        self.set_secret_key(secrets.secret_key)
        self.call("sending the key", Command.SECRET_TABLE, secrets.secret_table)
        self.set_state(secrets.state)
        self.load_signer()

    def open_verifier(self, public_key: Path, secrets: Secrets, offset: int = 0) -> None:
        """Of the secrets it takes the verifier's state and the roles' keys alone."""
        self._map(public_key, offset, writable=False)
        self.set_verifier_state(secrets.verifier_state)
        for number, keys in enumerate(secrets.role_keys):
            self.call("sending a role's key", Command.ROLE_KEY, bytes([number]) + keys)
        self.call("load-verifier", Command.LOAD_VERIFIER)

    def set_context(self, context: bytes) -> None:
        """For signing and verifying, until it is set again."""
        if context != self.context:
            self.call("sending the context string", Command.CONTEXT, context)
            self.context = context

    def relay(self, role: Role, relay: RoleRelay) -> None:
        """Comes before `open_verifier`, which then needs no keys of this role."""
        self.call("relaying a role", Command.RELAY_ROLE, bytes([self.variant.roles.index(role)]))
        self._relays[role] = relay

    def open_holder(self, role: Role, number: int, key: bytes) -> None:
        """Makes this the worker of one holder, which is counted from 1."""
        payload = struct.pack("<BI", self.variant.roles.index(role), number - 1) + key
        self.call(f"loading {role.name} {number}", Command.LOAD_HOLDER, payload)

    def serve(self, request: bytes) -> bytes | None:
        """The open holder's reply, or None if it refuses the request."""
        try:
            return self.call("sb_serve", Command.SERVE, request).joined(Reply.SERVED)
        except PluginError:
            return None

    @contextmanager
    def loads(self) -> Iterator[list[Loaded]]:
        """Collects the cost of each load of a signer or a verifier within the block."""
        loads: list[Loaded] = []
        with self.listening(
            {Reply.LOADED: lambda cost: loads.append(Loaded(*LOADED.unpack(cost)))}
        ):
            yield loads

    @contextmanager
    def metering(self, keep: Callable[[str, int, int], None]) -> Iterator[None]:
        """Gives `keep` each timed call's operation, stack and heap. Its timings are then void."""

        def listen(content: bytes) -> None:
            number, stack, heap = struct.unpack("<QQq", content)
            keep(self._operation(number), stack, heap)

        try:
            self.call("starting the meter", Command.METER)
        except PluginError:
            raise Failure("that needs glibc 2.33 or later, with its own malloc") from None
        with self.listening({Reply.PEAKS: listen}):
            yield

    def heap_in_use(self) -> int:
        """0 where the C library does not say."""
        return self.call("reading the heap", Command.HEAP).fields(Reply.HEAP, "<q")[0]

    def reload(self, load: Command) -> Loaded:
        """Loads an open key again, now that its library has started up."""
        return Loaded(*self.call("loading a key", load).fields(Reply.LOADED, LOADED.format))

    def go_to(self, station: Station) -> None:
        self.set_state(station.state)
        self.set_verifier_state(station.verifier_state)

    def seek(self, index: int) -> Station:
        answer = self.call("sb_seek", Command.SEEK, struct.pack("<Q", index))
        return Station(index, answer.joined(Reply.STATE), answer.joined(Reply.VERIFIER_STATE))

    def verify(self, signature: bytes, message: bytes) -> Accepted | None:
        return self._accept("verify", Command.VERIFY, signature, message)

    def recover(self, signature: bytes, rest: bytes) -> Accepted | None:
        return self._accept("recover", Command.RECOVER, signature, rest)

    def add_station(self, station: Station) -> None:
        payload = struct.pack("<Q", station.index) + station.state + station.verifier_state
        self.call("sending the state", Command.STATION, payload)

    def time_signing(self, plan: SigningPlan) -> tuple[list[Sample], bytes]:
        """The samples count only if `time_verifying` accepts the signatures that come with them."""
        answer = self.call("sign", Command.TIME_SIGNING, PLAN.pack(*astuple(plan)), TRIAL_CALLS)
        return self.samples(answer), answer.joined(Reply.SIGNATURE)

    def time_verifying(self, plan: SigningPlan, signatures: bytes) -> list[Sample]:
        payload = PLAN.pack(*astuple(plan)) + signatures
        doing = "recover" if plan.recover else "verify"
        return self.samples(self.call(doing, Command.TIME_VERIFYING, payload, TRIAL_CALLS))

    def time_keys(self, message_bytes: int, keys: int, generate: bool) -> list[Sample]:
        payload = struct.pack("<3I", message_bytes, keys, generate)
        doing = "making and trying keys" if generate else "loading keys"
        return self.samples(self.call(doing, Command.TIME_KEYS, payload, TRIAL_CALLS))

    def samples(self, answer: Answer) -> list[Sample]:
        return [
            Sample(self._operation(number), *fields)
            for number, *fields in SAMPLE.iter_unpack(answer.joined(Reply.SAMPLES))
        ]

    def take_counts(self) -> tuple[int, ...]:
        """The fields of sb_counts, since the last time."""
        return self.call("counting", Command.COUNTS).fields(Reply.COUNTS, "<7Q")

    def _open_channel(
        self, command: Sequence[str], time_limit: float, environment: Mapping[str, str] | None
    ) -> Channel:
        return Channel(command, time_limit, environment)

    def _handle(self, kind: int, content: bytes, calls: int) -> bool:
        if kind == Reply.REQUEST:
            self._requests.append(content)
        elif kind == Reply.ASK:
            role = self._role(content[0])
            require_sense(role in self._relays and len(self._requests) == role.holders)
            requests, self._requests = self._requests, []
            replies = self._relays[role].ask(role, requests)
            self.channel.restart_clock(calls)
            for reply in replies:
                self.channel.send(Command.ANSWER, reply)
        else:
            return False
        return True

    def _role(self, number: int) -> Role:
        require_sense(number < len(self.variant.roles))
        return self.variant.roles[number]

    def _operation(self, number: int) -> str:
        require_sense(number in self._operations)
        return self._operations[number]

    def _accept(self, doing: str, command: Command, first: bytes, second: bytes) -> Accepted | None:
        try:
            answer = self.call(doing, command, signed_payload(first, second))
        except PluginError as error:
            if error.status == Status.INVALID:
                return None
            raise
        return Accepted(answer.joined(Reply.VERIFIER_STATE), answer.joined(Reply.HEAD))

    def _map(self, path: Path, offset: int, writable: bool) -> None:
        payload = struct.pack("<QB", offset, writable) + os.fsencode(path.absolute())
        self.call("opening the public key", Command.PUBLIC_KEY, payload)

    @staticmethod
    def _reserve(path: Path, start: int, length: int) -> None:
        """Makes a full disk an error here, instead of a crash when the worker writes."""
        if length:
            with path.open("r+b") as file:
                os.posix_fallocate(file.fileno(), start, length)

    def _describe(self, doing: str, cause: str, answer: Answer) -> str:
        for payload in answer.all(Reply.BLAME)[:1]:
            place, number = struct.unpack("<II", payload)
            role = self._role(place)
            relay = self._relays.get(role)
            holder = relay.describe(role, number + 1) if relay else f"{role.name} {number + 1}"
            cause = f"{holder} gave no usable answer"
        for payload in answer.all(Reply.WHERE):
            operation, index, call, calls = struct.unpack("<IQII", payload)
            doing = self._operation(operation)
            at = f", at index {index}" if self.variant.stateful else ""
            cause += f" (call {call + 1} of {calls}{at})"
        return f"{doing}: {cause}"

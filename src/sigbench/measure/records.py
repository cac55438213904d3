"""What measuring takes and what it gives: the records that the result store keeps."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sigbench.plugins.parameters import join_spec

Status = Literal["ok", "failed", "timed-out", "does-not-fit", "unavailable"]
Basis = Literal["measured", "simulated", "modelled", "derived", "cited"]

# In the order of sb_counts.
COUNTS = tuple(
    f"count:{name}"
    for name in (
        *("hash", "cipher"),
        *("scalar-mul", "double-scalar-mul", "point-add"),
        *("mod-mul", "mod-add"),
    )
)
# The operation that searches for timing leaks, and its metric: 1 if it found any, else 0.
TIMING_LEAKS = "timing-leaks"
LEAKS = "leaks"
# A platform may measure the keeping of a signer's index, with the indices that one write reserves.
STORES = {"store-counter": 1, "store-counter-block": 64}
UNITS = {
    LEAKS: "flag",
    **dict.fromkeys(COUNTS, "count"),
    "cycles": "cycles",  # true core cycles
    "ticks": "ticks",  # a fixed-rate counter
    "time": "ns",
    "cpu_time": "ns",  # of all threads together
    "rate": "requests/s",  # that one server answers
    "stack": "bytes",
    "heap": "bytes",  # the most that one call on the host has at a time
    "ram": "bytes",  # static data and the stack's peak
    "flash": "bytes",
    "public_key": "bytes",  # with all its slices
    "secret_key": "bytes",  # with its table and state
    "state": "bytes",  # the part of secret_key that signing updates
    "state_changed": "bytes",  # of the state, by one signature
    "signature": "bytes",  # as produced
    "overhead": "bytes",  # signature, less the part of the message that it carries
    "index": "bytes",  # the part of signature that only names the index
    "role_key": "bytes",  # what one holder of a role stores
    "stored": "bytes",  # what an offline phase, or a part, made
    "request": "bytes",  # to one holder of a role
    "reply": "bytes",
    "writes": "writes/signature",  # of a byte of EEPROM
    "wear": "writes/signature",  # to the busiest cell
    "lost": "indices",  # the most that one power cut leaves unused
}
# The metrics of memory, whose figure is the largest sample.
PEAKS = ("stack", "heap", "ram")
TIMINGS = ("cycles", "ticks", "time")
DEFAULT_MESSAGE_BYTES = 32
DEFAULT_SIGNATURES = 64
MOST_SIGNATURES = 2**16
MOST_KEYS = 4096
NEEDS_FULL = "needs --full"
FIRST_CALL = "loading includes the work that the plugin leaves to a key's first call"
FIRST_CALL_LEFT_OUT = "without the work of a key's first call, which counts as loading"
UPDATED_APART = "signing leaves out the key's update, which is timed as update-key"

# Far beyond any measurement, yet no product or ratio of a few figures overflows.
LARGEST_FIGURE = 1e30
MOST_ROUNDS = 1024
Count = Annotated[int, Field(ge=0, le=2**64)]
Bounded = (
    Annotated[int, Field(ge=-int(LARGEST_FIGURE), le=int(LARGEST_FIGURE))]
    | Annotated[float, Field(ge=-LARGEST_FIGURE, le=LARGEST_FIGURE, allow_inf_nan=False)]
)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Request(Record):
    """Something that a paper or a user wants measured."""

    scheme: str  # NAME[:PARAMETERS][@IMPLEMENTATION]
    target: str = "host"
    operations: tuple[str, ...] = ()  # none: all that the scheme has on the target
    message_bytes: int = DEFAULT_MESSAGE_BYTES
    # For the operations on many signatures, which it adds to those measured by default.
    signatures: int | None = None
    keys: int = 1  # that take turns to sign them; no more are used than there are signatures
    counts: bool = False  # on the host, also count the hashes and group operations
    flags: tuple[str, ...] = ()  # for the compiler, after all others


class Workload(NamedTuple):
    """What one call works on. Figures compare only at the same workload."""

    message_bytes: int = DEFAULT_MESSAGE_BYTES
    signatures: int = 1
    keys: int = 1

    def __str__(self) -> str:
        messages = f"{self.message_bytes:,}-byte messages"
        keys = f"{self.keys:,} keys" if self.keys > 1 else "one key"
        many = f", {self.signatures:,} at once under {keys}"
        return messages + (many if self.signatures > 1 else "")


class Subject(Record):
    """What ran. `parameters` lists every parameter, in the manifest's order."""

    scheme: str
    parameters: str
    implementation: str
    target: str
    message_bytes: Count
    flags: str = ""  # those of the request, with spaces between
    signatures: Count = 1
    keys: Count = 1

    @property
    def workload(self) -> Workload:
        return Workload(self.message_bytes, self.signatures, self.keys)

    @property
    def spec(self) -> str:
        return join_spec(self.scheme, self.parameters, self.implementation)

    @property
    def label(self) -> str:
        return f"{self.spec} {self.flags}".rstrip()


class Series(Record):
    """The samples of one metric. A size that cannot vary has one value."""

    metric: str
    basis: Basis
    values: list[Bounded] = Field(min_length=1)
    # For each value, the round of fresh processes that gave it. Empty where there are no rounds.
    rounds: list[Annotated[int, Field(ge=0, lt=MOST_ROUNDS)]] = []
    # For each value, the signer's index at its first call. Empty for a stateless scheme.
    indices: list[Count] = []
    # Of a host timing: the share by which other work on its core may have slowed it.
    disturbance: float = Field(0, ge=0, le=LARGEST_FIGURE)
    # The standard error of the mean, where the samples were chosen and not drawn at random.
    mean_error: float | None = Field(None, ge=0, le=LARGEST_FIGURE)
    at_least: bool = False  # the values are lower bounds

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.metric not in UNITS:
            raise ValueError(f"unknown metric {self.metric!r}")
        if {len(self.rounds), len(self.indices)} - {0, len(self.values)}:
            raise ValueError("its rounds and indices must be one for each value, or none")
        if min(filter(None, map(abs, self.values)), default=1) < 1 / LARGEST_FIGURE:
            raise ValueError("a value is too close to 0 to have been measured")
        return self


def sized(metric: str, size: int) -> Series:
    return Series(metric=metric, basis="measured", values=[size])


def lengths(metric: str, sizes: Sequence[int], basis: Basis) -> Series:
    values: list[int | float] = list(sizes if len(set(sizes)) > 1 else sizes[:1])
    return Series(metric=metric, basis=basis, values=values)


class ProfileLine(Record):
    function: str
    # Spent in the function itself: the mean over the samples.
    cycles: float = Field(ge=-LARGEST_FIGURE, le=LARGEST_FIGURE)


class Outcome(Record):
    """How one operation of one subject went. Only an "ok" outcome has series."""

    subject: Subject
    operation: str
    status: Status = "ok"
    reason: str = ""
    note: str = ""  # a limit of an "ok" figure that its reader should know
    needs_bytes: Count | None = None
    stack_overflow: bool = False  # why it "does-not-fit": the stack ran into static data
    series: list[Series] = []
    profile: tuple[ProfileLine, ...] = ()  # of the "cycles" series, the costliest first

    @property
    def failed(self) -> bool:
        return self.status in ("failed", "timed-out")

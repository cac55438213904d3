"""The numbers of harness/protocol.h, which describes them, and what they mean to users."""

from enum import IntEnum, IntFlag, auto

VERSION = 1
FRAME_START = 0xA5


class Command(IntEnum):
    SEED = 1
    SECRET_KEY = auto()
    STATE = auto()
    LOAD_SIGNER = auto()
    SIGN = auto()
    INDEX = auto()
    UPDATE_KEY = auto()
    OPEN_COUNTER = 16
    RESERVE = auto()
    START_CLOCK = 24
    PLACE_KEY = auto()
    VERIFY_PLACED = auto()
    SECRET_TABLE = 32
    VERIFIER_STATE = auto()
    ROLE_KEY = auto()
    PUBLIC_KEY = auto()
    KEYGEN = auto()
    SLICES = auto()
    SEEK = auto()
    LOAD_VERIFIER = auto()
    VERIFY = auto()
    RECOVER = auto()
    STATION = auto()
    TIME_SIGNING = auto()
    TIME_KEYS = auto()
    COUNTS = auto()
    RELAY_ROLE = auto()
    ANSWER = auto()
    LOAD_HOLDER = auto()
    SERVE = auto()
    ENROL = auto()
    SIGNER_OF = auto()
    SELECT = auto()
    BUILD = auto()
    ELEMENT = auto()
    TIME_COMMANDS = auto()
    RUN_PARTS = auto()
    TIME_VERIFYING = auto()
    CONTEXT = auto()
    METER = auto()
    HEAP = auto()
    KEEP_VERIFIER = auto()
    TIME_MANY = auto()


class Reply(IntEnum):
    READY = 128
    DONE = auto()
    STATE = auto()
    SIGNATURE = auto()
    INDEX = auto()
    VERIFIER_STATE = auto()
    PART = auto()
    HEAD = auto()
    SAMPLES = auto()
    PROGRESS = auto()
    BLAME = auto()
    WHERE = auto()
    LOADED = auto()
    COUNTS = auto()
    REQUEST = auto()
    ASK = auto()
    SERVED = auto()
    ORIGIN = auto()
    NUMBER = auto()
    ELEMENT = auto()
    SPAN = auto()
    PEAKS = auto()
    HEAP = auto()
    TIMING = 192
    LAP = auto()
    PUBLIC_KEY = 200
    SECRET_TABLE = auto()


class Feature(IntFlag):
    LOAD_SIGNER = auto()
    LOAD_VERIFIER = auto()
    SEEK = auto()
    CYCLE_COUNTER = auto()
    TICK_COUNTER = auto()
    COARSE_CPU_CLOCK = auto()


class Status(IntEnum):
    """What a plugin's function returns; see sigbench.h."""

    OK = 0
    INVALID = -1
    EXHAUSTED = -2
    KEY = -3
    MESSAGE = -4
    ROLE = -5
    INTERNAL = -6


STATUS_TEXTS: dict[int, str] = {
    Status.INVALID: "the signature was rejected",
    Status.EXHAUSTED: "the key is exhausted",
    Status.KEY: "the key is malformed",
    Status.MESSAGE: "the scheme cannot take a message of this length",
    Status.ROLE: "a role gave no usable answer",
    Status.INTERNAL: "the plugin reported an internal error",
}

FAULT_TEXTS = (
    "",
    "the harness got a damaged or unexpected command",
    "it wrote past the end of the signature buffer",
    "the signature is longer than the manifest declares",
    "the signer's index did not advance as it should",
    "it wrote part of the signature before it had advanced its index",
    "the recovered bytes are not those of the message",
    "it wrote past the end of a key, state, cache or output buffer",
    "it changed the message that it was given",
    "the counter in EEPROM is damaged, spent, or has another block size",
    "it leaves a process running, whose time cannot be counted; use a thread, or wait for it",
)

# The replies whose length is fixed, and those that are arrays, by the length of an item.
REPLY_BYTES: dict[int, int] = {
    Reply.READY: 2,
    Reply.DONE: 5,
    Reply.INDEX: 8,
    Reply.PROGRESS: 16,
    Reply.BLAME: 8,
    Reply.WHERE: 20,
    Reply.LOADED: 32,
    Reply.COUNTS: 56,
    Reply.ASK: 1,
    Reply.SPAN: 48,
    Reply.PEAKS: 24,
    Reply.HEAP: 8,
}
ITEM_BYTES: dict[int, int] = {Reply.SAMPLES: 56, Reply.NUMBER: 4, Reply.TIMING: 2, Reply.LAP: 4}


def has_its_length(kind: int, length: int) -> bool:
    return length == REPLY_BYTES.get(kind, length) and length % ITEM_BYTES.get(kind, 1) == 0

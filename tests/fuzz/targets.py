"""Builds the C entries, under gcc for a replay or under clang for a campaign, and seeds them."""

import os
import struct
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from sigbench.build.macros import macro_header
from sigbench.build.plugin import HARNESS, plan_plugin
from sigbench.build.program import plan_program
from sigbench.build.sources import Component, Scanner
from sigbench.build.toolchain import find_toolchain, inspect_compiler, toolchain_with
from sigbench.link.many import MANY_PLAN, Group, Member
from sigbench.link.protocol import Command
from sigbench.link.worker import PLAN
from sigbench.operations import MANY_OPERATIONS, NUMBERED_OPERATIONS
from sigbench.targets import HOST
from tests.avr.test_counter import stored
from tests.support.plugins import CATALOG

ENTRIES = Path(__file__).parent / "entries"
SCANNER = Scanner()

# Other tests build these very variants with sanitizers, so that only the entry is compiled anew.
# Each has the number of mutations that a part gets in a replay: to verify, and to sign with.
SCHEMES = {
    "bliss-i": (300, 30),
    "bls12-381": (60, 20),
    "bpv-ecdsa": (100, 20),
    "ecdsa-p256@aws-lc": (100, 50),
    "ecdsa-p256@openssl": (100, 50),
    "ecdsa-p256@own": (60, 20),
    "ed25519@aws-lc": (100, 50),
    "ed25519@libsodium": (100, 50),
    "ed25519@openssl": (100, 50),
    "ed25519@own": (60, 20),
    "esem": (60, 20),
    "esem-aes": (30, 10),
    "esem2": (60, 20),
    "eta:K=6": (150, 50),
    "hors:K=4": (200, 100),
    "hors:K=4,aes,randomised": (200, 100),
    "horse:K=128": (200, 100),
    "inf-hors@signer": (200, 100),
    "kummer": (60, 20),
    "lms:h=5,w=2,n=24,levels=3,lower_w=1": (100, 30),
    "ml-dsa-44@aws-lc": (150, 10),
    "ml-dsa-44@own": (150, 10),
    "rsa-pss:bits=2048@aws-lc": (100, 10),
    "ml-dsa-65@fast": (40, 3),
    "ml-dsa-87@low-memory": (30, 2),
    "schnorrq@own": (150, 50),
    "semecs:K=4": (100, 100),
    "semecs:K=4,search": (100, 100),
    "slh-dsa:n=16,h=6,d=3,a=9,k=30,w=256@wide": (20, 2),
    "sphincs-256": (20, 1),
    "toy-many": (100, 50),
    "xmss:K=2^7,sha256": (60, 20),
    "zaverucha-stinson:K=4": (30, 20),
}
# Between them, these have every optional function that a command calls.
WORKERS = (
    "semecs:K=4",
    "hors:K=4",
    "toy-elements@slow",
    "toy-elements@pieces",
    "toy-roles",
    "toy-many",
)


@dataclass(frozen=True)
class Target:
    entry: str  # the stem of a file in entries/
    spec: str = ""

    def __str__(self):
        return f"{self.entry}/{self.spec}" if self.spec else self.entry

    def build(self, guided=False, portable=False, variant=None):
        toolchain = find_toolchain(HOST).sanitized()
        if guided:
            toolchain = toolchain_with(inspect_compiler(("clang",)), ["-w"]).sanitized()
            toolchain = toolchain.with_flags("-fsanitize=fuzzer", "-gline-tables-only")
        toolchain = toolchain.without_kernels() if portable else toolchain
        drivers = [] if guided else [Component(ENTRIES, ("replay.c",))]
        own = Component(ENTRIES, (f"{self.entry}.c",), include_folders=(HARNESS, HARNESS / "host"))
        if not self.spec:
            return plan_program(toolchain, [own, *drivers], scanner=SCANNER).build()
        variant = variant or CATALOG.resolve(self.spec)
        members = 1 if variant.capacity == 1 else 2
        room = variant.aggregate_bytes(members) if variant.manifest.aggregation else 0
        flags = (f"-DSB_FUZZ_AGGREGATE_BYTES={room}",)
        own = replace(own, flags=flags, forced_header=macro_header(variant))
        program = plan_plugin(variant, toolchain, self._link_flags, SCANNER)
        units = [unit for unit in program.units if self._needs(unit)]
        units += SCANNER.units([own, *drivers], program.toolchain)
        return replace(program, units=tuple(dict.fromkeys(units))).build()

    def seeds(self, program, folder):
        """Fills the folder with valid inputs, and gives them by name."""
        if self.entry == "scheme":
            environment = os.environ | {"SB_FUZZ_SEEDS": str(folder)}
            done = subprocess.run([program, "-runs=0"], env=environment, **_quietly(b""))
            assert done.returncode == 0, done.stderr.decode()
        else:
            made = worker_seeds(CATALOG.resolve(self.spec)) if self.spec else counter_seeds()
            for name, content in made.items():
                (folder / name).write_bytes(content)
        return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}

    @property
    def _link_flags(self):
        wrapped = ("read", "write", "flush") if self.entry == "worker" else ()
        return [f"-Wl,--wrap=sb_platform_{name}" for name in wrapped]

    def _needs(self, unit):
        if unit.component.folder != HARNESS:
            return True
        if self.entry == "scheme":
            return unit.source.stem in ("random", "flash")
        return unit.source.stem not in ("main", "many", "parties", "time_signing")


TARGETS = [
    *(Target("scheme", spec) for spec in SCHEMES),
    *(Target("worker", spec) for spec in WORKERS),
    Target("counter"),
]


def replay(program, inputs):
    """What went wrong, or nothing."""
    stream = b"".join(struct.pack("<I", len(one)) + one for one in inputs)
    done = subprocess.run([program], **_quietly(stream))
    if done.returncode == 0 and int(done.stdout) == len(inputs):
        return ""
    return f"status {done.returncode}: {done.stderr.decode(errors='replace')}"


def _quietly(content):
    return {"input": content, "capture_output": True, "check": False}


def counter_seeds():
    counts = (0, 1, 31, 32, 4095, 4096, 4097, 8192, 16385, 1020 * 4096 - 2)
    return {
        f"{count}-{block}": b"\x28" + stored(count, block)
        for count in counts
        for block in (1, 16, 1024)
    }


def many_payload(operation, members, calls=1, batch=1, room=24):
    plan = MANY_PLAN.pack(NUMBERED_OPERATIONS.index(operation), calls, batch, len(members), room)
    return plan + Group(members, bytes(room) if operation == "verify-aggregate" else None).packed


def worker_commands(variant):
    """One well-formed use of each command, in an order in which most succeed."""
    sizes = variant.sizes
    signature = bytes(min(sizes.signature, 200))
    signed = struct.pack("<I", len(signature)) + signature + b"message"
    members = [Member(key, signature[:64], b"message") for key in (0, 1)]
    role_key = bytes(variant.roles[0].key if variant.roles else 0)
    return [
        (Command.SEED, bytes(40)),
        (Command.SECRET_KEY, bytes(sizes.secret_key)),
        (Command.SECRET_TABLE, bytes(sizes.secret_table)),
        (Command.STATE, bytes(sizes.state)),
        (Command.VERIFIER_STATE, bytes(sizes.verifier_state)),
        (Command.ROLE_KEY, b"\0" + role_key),
        (Command.RELAY_ROLE, b"\0"),
        (Command.PUBLIC_KEY, struct.pack("<QB", 0, True)),
        (Command.KEYGEN, b""),
        (Command.SLICES, struct.pack("<QQ", 0, 1)),
        (Command.LOAD_SIGNER, b""),
        (Command.LOAD_VERIFIER, b""),
        (Command.SIGN, b"message"),
        (Command.UPDATE_KEY, b""),
        (Command.INDEX, b""),
        (Command.SEEK, bytes(8)),
        *((command, signed) for command in (Command.VERIFY, Command.RECOVER, Command.SIGNER_OF)),
        *((command, signed) for command in (Command.SELECT, Command.RUN_PARTS)),
        (Command.STATION, bytes(8 + sizes.state + sizes.verifier_state)),
        (Command.TIME_SIGNING, PLAN.pack(3, 1, 1, 0, 1, False, b"", 1)),
        (
            Command.TIME_VERIFYING,
            PLAN.pack(3, 1, 1, 0, 1, bool(sizes.recovered), b"", 1) + bytes(4),
        ),
        (Command.TIME_KEYS, struct.pack("<3I", 3, 1, False)),
        *((Command.KEEP_VERIFIER, struct.pack("<I", number)) for number in (0, 1)),
        *((Command.TIME_MANY, many_payload(name, members)) for name in MANY_OPERATIONS),
        (Command.COUNTS, b""),
        (Command.LOAD_HOLDER, bytes(5) + role_key),
        (Command.SERVE, bytes(8)),
        (Command.ENROL, bytes(8) + role_key),
        (Command.BUILD, bytes(20)),
        (Command.ELEMENT, bytes(20 + sizes.element)),
    ]


def encode_commands(commands):
    return b"".join(bytes([kind, len(payload)]) + payload for kind, payload in commands)


def worker_seeds(variant):
    commands = worker_commands(variant)
    alone = {f"{at}-{one[0].name}": encode_commands([one]) for at, one in enumerate(commands)}
    return alone | {"all": encode_commands(commands)}

"""The CPU paths of a verifier, ours and its libraries', and how to ask it about cases."""

import platform

from sigbench.build.toolchain import find_toolchain
from sigbench.conformance.instruments import PLAIN, Instrument
from sigbench.conformance.targets import HostTarget
from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError, Secrets
from sigbench.targets import HOST

# Bits of CPUID, which OpenSSL and AWS-LC clear as OPENSSL_ia32cap says: of leaf 1, and of leaf 7.
SSSE3, AVX = 1 << 41, 1 << 60
BMI, AVX2, ADX, SHA = 1 << 3 | 1 << 8, 1 << 5, 1 << 19, 1 << 29
AVX512 = 1 << 16 | 1 << 17 | 1 << 21 | 1 << 30 | 1 << 31


def _masked(ours, leaf_1, leaf_7):
    theirs = f"~{leaf_1:#x}:~{leaf_7:#x}"
    return Instrument(environment={"SIGBENCH_CPU_MASK": str(ours), "OPENSSL_ia32cap": theirs})


PATHS = {"host": PLAIN}
if platform.machine() == "x86_64":
    PATHS |= {
        "no-avx512": _masked(31, 0, AVX512),
        "avx2-only": _masked(1, 0, AVX512 | ADX | SHA),
        "baseline-cpu": _masked(0, SSSE3 | AVX, AVX512 | ADX | SHA | AVX2 | BMI),
        # This CPU traps AVX, so a library takes its other path even if it has no switch.
        "emulated-nehalem": Instrument(launcher=("qemu-x86_64", "-cpu", "Nehalem")),
    }
# Another build, unlike the paths above.
PORTABLE = Instrument(portable=True, sanitized=True)

BAD_KEY = "bad key"


def start(variant, instrument):
    return HostTarget(find_toolchain(HOST)).start(variant, instrument)


def misjudged(variant, instrument, cases, folder):
    """The names of the cases that the verifier gets wrong."""
    names = {variant.implementation_name, *variant.implementation.libraries}
    wrong = []
    with start(variant, instrument) as worker:
        for number, case in enumerate(cases):
            path = folder / f"public-{number}"
            path.write_bytes(case.public_key)
            verdict = _verdict(worker, path, case)
            expected = case.valid and names.isdisjoint(case.refused_by)
            if (verdict is True) != expected or (case.bad_key and verdict != BAD_KEY):
                wrong.append(case.name)
    return wrong


def _verdict(worker, path, case):
    try:
        worker.open_verifier(path, Secrets())
    except PluginError as error:
        if error.status != Status.KEY:
            raise
        return BAD_KEY
    return worker.verify(case.signature, case.message) is not None

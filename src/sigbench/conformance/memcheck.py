"""Timing leaks on a host: signs under Valgrind's Memcheck, with every secret marked undefined."""

import contextlib
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from sigbench.conformance import questions
from sigbench.conformance.instruments import SIGNERS, TRUE_LINES, Instrument
from sigbench.conformance.leak_records import BRANCH, Leak, Leakage, public_ranges
from sigbench.conformance.memory import require_speed
from sigbench.conformance.places import Place
from sigbench.conformance.records import Skipped
from sigbench.conformance.trial import Pair, Trial
from sigbench.errors import Failure
from sigbench.link.channel import Channel
from sigbench.link.signer import Signer
from sigbench.link.worker import Station
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES
from sigbench.plugins.variant import Variant
from sigbench.setup.tools import TOOLS

OPTIONS = ("--tool=memcheck", "--xml=yes", "--error-limit=no", "--leak-check=no", "--vgdb=no")
# Valgrind makes the worker's stack itself, and would take a large frame for another stack.
LARGE_STACK = (f"--main-stacksize={512 << 20}", f"--max-stackframe={256 << 20}")
# Valgrind 3.19 cannot read all of DWARF 5.
LEAK_FLAGS = ("-DSB_LEAK_CHECK", "-gdwarf-4")
KINDS = {
    "UninitCondition": BRANCH,
    "UninitValue": "an address depends on a secret",
    "SyscallParam": "a system call depends on a secret",
}
# The bits of primitives/cpu/cpu.h, and each one's name among the kernel's flags.
FEATURES = {
    **{"AVX2": "avx2", "ADX": "adx", "AES-NI": "aes", "VAES": "vaes", "SHA-NI": "sha_ni"},
    **{"AVX-512": "avx512f", "IFMA": "avx512ifma"},
}
# Signatures in a row from each station of a stateful key, to meet periodic work.
RUN = 8
EXIT_SECONDS = 60


def memcheck_instrument(variant: Variant) -> Instrument:
    ranges = tuple(
        f"-DSB_PUBLIC_{part.upper()}=" + "".join(f"{{{one.start}, {one.stop}}}," for one in found)
        for part, found in public_ranges(variant).items()
    )
    wraps = ("sb_load_signer", *SIGNERS, "sb_sink_write", "sb_random_bytes")
    return Instrument(
        "memcheck", wraps, ranges, LEAK_FLAGS, link_flags=TRUE_LINES, names_lines=True, slowdown=100
    )


def find_host_leaks(trial: Trial) -> Leakage:
    if trial.setup.host.launcher:
        raise Skipped(f"Valgrind does not run under {trial.setup.host.launcher[0]}")
    instrument = replace(
        memcheck_instrument(trial.variant), launcher=(TOOLS["valgrind"](), *OPTIONS, *LARGE_STACK)
    )
    require_speed(trial, instrument)
    program = trial.setup.host.plan(trial.variant, instrument)
    sources = {_tail(path) for unit in program.units for path, _ in unit.files}
    present = _features_of_this_cpu()

    best = {"SIGBENCH_FORCE_ADX": "1"} if "ADX" in present else {}
    leaks, kernels = _search(trial, replace(instrument, environment=best), sources)
    coverage = "under Valgrind"
    if kernels and any(path.name == "cpu.c" for path in sources):
        baseline = replace(instrument, environment={"SIGBENCH_CPU_MASK": "0"})
        leaks += _search(trial, baseline, sources)[0]
        coverage += f", with the kernels for {', '.join(kernels)} and for a baseline CPU"
        if hidden := [name for name in present if name not in kernels]:
            coverage += f", but none for {', '.join(hidden)}, which it cannot run"
    if libraries := trial.variant.implementation.libraries:
        coverage += f", on the path that {', '.join(libraries)} takes on Valgrind's CPU"
    return Leakage(tuple({str(leak): leak for leak in leaks}.values()), coverage)


def _features_of_this_cpu() -> list[str]:
    flags = Path("/proc/cpuinfo").read_text().split()
    return [name for name, flag in FEATURES.items() if flag in flags]


def _search(
    trial: Trial, instrument: Instrument, sources: set[Path]
) -> tuple[list[Leak], list[str]]:
    """The leaks, and the features for which kernels were chosen."""
    report = trial.setup.new_file()
    option = f"--xml-file={str(report).replace('%', '%%')}"
    instrument = replace(instrument, launcher=(*instrument.launcher, option))
    key = trial.key() if not trial.variant.sizes.public_slice else trial.new_key(slices=_run(trial))
    masks: list[bytes] = []
    try:
        with trial.unloaded_signer(key.secrets, instrument) as signer, trial.worker() as verifier:
            with signer.listening({questions.KERNELS: masks.append}):
                signer.load_signer()
            key.open_verifier(verifier)
            _sign_some(Pair(trial, key, signer, verifier))
            _finish(signer)
    except Failure as error:
        if "SIGILL" in str(error):
            raise Skipped("Valgrind does not know an instruction of this build") from error
        raise
    mask = int.from_bytes(b"".join(masks[:1]), "little")
    kernels = [name for bit, name in enumerate(FEATURES) if mask >> bit & 1]
    try:
        errors = ElementTree.parse(report).getroot().iter("error")
    except ElementTree.ParseError as error:
        raise Skipped("Valgrind did not finish its report") from error
    return [leak for error in errors for leak in _leak(trial, error, sources)], kernels


def _run(trial: Trial) -> int:
    return min(RUN, trial.variant.capacity)


def _sign_some(pair: Pair) -> None:
    """Each signature is verified, so that the search has covered real signing."""
    trial = pair.trial
    here = pair.key.first
    lengths = [DEFAULT_MESSAGE_BYTES, 300, 0, *[DEFAULT_MESSAGE_BYTES] * RUN][: _run(trial) or RUN]
    cases: list[tuple[int, Station | None]] = [(length, None) for length in lengths]
    cases += [(DEFAULT_MESSAGE_BYTES, station) for station in pair.key.stations[1:]]
    # Each index may take another branch. A stateless signer only repeats itself after 3 lengths.
    least = len(cases) if trial.variant.stateful else 3
    for length, station in trial.ration(cases, "signatures", least):
        message, start = trial.random.randbytes(length), station or here
        if not (signed := pair.sign_if_taken(message, start)):
            continue
        accepted = pair.expect_valid(signed.signature, message, start)
        if station is None and trial.variant.stateful:
            here = Station(here.index + 1, signed.state, accepted.verifier_state)


def _finish(signer: Signer) -> None:
    """Lets the worker end by itself, so that Valgrind completes its report."""
    assert isinstance(signer.channel, Channel)
    process = signer.channel.process
    assert process.stdin
    process.stdin.close()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(EXIT_SECONDS)


def _leak(trial: Trial, error: ElementTree.Element, sources: set[Path]) -> Iterator[Leak]:
    what = KINDS.get(error.findtext("kind", ""))
    if what is None:
        return
    frames = []
    for frame in error.findall("stack[1]/frame"):
        if frame.findtext("fn", "").startswith("__wrap_"):
            break
        frames.append(frame)
    own = [_tail(_file(frame)) in sources for frame in frames]
    # Without a library, what is not the plugin's is the C library, such as a call of memcmp.
    in_library = bool(trial.variant.implementation.libraries) and not _is_own_call(frames, own)
    first = 0 if in_library or True not in own else own.index(True)
    foreign = in_library or trial.variant.implementation.adapter is not None
    yield Leak(what, tuple(map(_place, frames[first:])), foreign)


def _is_own_call(frames: list[ElementTree.Element], own: list[bool]) -> bool:
    """Whether the innermost frame, past Valgrind's own string functions, is the plugin's."""
    for frame, is_own in zip(frames, own, strict=True):
        if "vgpreload" not in frame.findtext("obj", ""):
            return is_own
    return False


def _tail(path: Path) -> Path:
    """A primitive's object may have been built by another copy of sigbench."""
    return Path(*path.parts[-2:])


def _file(frame: ElementTree.Element) -> Path:
    return Path(frame.findtext("dir", "/"), frame.findtext("file", ""))


def _place(frame: ElementTree.Element) -> Place:
    function = frame.findtext("fn") or "an unnamed function"
    if line := frame.findtext("line"):
        return Place(function, _file(frame), int(line))
    return Place(f"{function} of {Path(frame.findtext('obj', '')).name}")

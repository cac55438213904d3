"""Checks that implementations, code paths and targets agree with each other."""

from collections.abc import Iterator

from sigbench.conformance import instruments
from sigbench.conformance.group_calls import expect_aggregates_accepted, expect_same_with_groups
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.keys import Key
from sigbench.conformance.records import Fault, Skipped
from sigbench.conformance.signing import TELLING_LENGTHS, message_lengths
from sigbench.conformance.trial import Pair, Trial
from sigbench.errors import Unavailable
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES
from sigbench.plugins.catalog import candidates
from sigbench.plugins.variant import Variant, make_variant

LENGTHS = 24
# Values of SIGBENCH_CPU_MASK; see primitives/cpu/cpu.h.
CPU_MASKS = {"a baseline CPU": 0, "AVX2 alone": 1, "AES-NI alone": 4, "no AVX-512": 31}
ONE_FORMAT = "all implementations must share the bytes of public keys and signatures"


def check_implementations(trial: Trial) -> str:
    agreeing = []
    for name, instrument in _code_paths(trial):
        _compare_path(trial, name, instrument)
        agreeing.append(name)
    for other in _other_implementations(trial):
        _compare_implementation(trial, other)
        agreeing.append(f"@{other.implementation_name}")
    if not agreeing:
        raise Skipped("there is no other implementation or code path to compare with")
    return f"agrees with: {', '.join(agreeing)}"


def check_targets(trial: Trial) -> str:
    setup = trial.setup
    if setup.chip and not trial.variant.manifest.deterministic:
        raise Skipped("the manifest says deterministic = false, so the bytes may differ")
    fix = setup.chip_hint or "assume nothing of the CPU, such as the sign of char"
    fault = Fault("the signature or the new state differs from the host's", fix)
    key = trial.key()
    with (
        trial.pair(key) as pair,
        trial.host_pair(key, setup.reference, setup.home or setup.host) as host,
    ):
        count = _expect_same_bytes(pair, host, fault)
    return f"{count} signatures equal those of @{setup.reference.implementation_name} on the host"


def _code_paths(trial: Trial) -> Iterator[tuple[str, Instrument]]:
    program = trial.setup.host.plan(trial.variant)
    folders = {path.parent.name for unit in program.units for path, _ in unit.files}
    if folders.isdisjoint(program.toolchain.kernel_folders):
        return
    yield "the portable build", instruments.PORTABLE
    if "x86_64" in program.toolchain.kernel_folders and "cpu" in folders:
        yield from ((name, instruments.masked(mask)) for name, mask in CPU_MASKS.items())


def _other_implementations(trial: Trial) -> Iterator[Variant]:
    own = trial.variant
    for name in candidates(own.scheme, own.parameters):
        other = make_variant(own.scheme, own.parameters, name)
        if name == own.implementation_name:
            continue
        if other.implementation.stand_in:
            trial.omit(f"@{name}", "its verifier takes minutes")
        elif other.implementation.trusted or own.implementation.trusted:
            trial.omit(f"@{name}", "a trusted verifier has a key of its own kind")
        else:
            try:
                trial.setup.host.plan(other)
            except Unavailable as error:
                trial.omit(f"@{name}", str(error))
            else:
                yield other


def _compare_path(trial: Trial, name: str, instrument: Instrument) -> None:
    fault = Fault(
        f"the result with {name} differs from the usual one",
        "make each tuned kernel compute what its portable twin does",
        "replay",
    )
    key = trial.key()
    affordable = trial.affords("key generation on other paths", key.seconds * instrument.slowdown)
    if affordable and trial.new_key(instrument=instrument).content != key.content:
        raise fault
    with trial.pair(key) as pair, trial.pair(key, instrument) as other:
        _expect_same_bytes(pair, other, fault)
    expect_same_with_groups(trial, instrument, fault)


def _compare_implementation(trial: Trial, other: Variant) -> None:
    own = trial.variant
    key = trial.key()
    _expect_accepted(trial, key, own, other)
    _expect_accepted(trial, trial.new_key(variant=other), other, own)
    if (
        own.manifest.deterministic
        and own.implementation.key_format == other.implementation.key_format
    ):
        fault = Fault(
            f"@{other.implementation_name} makes another signature from the same key and seed",
            "make them agree, or say deterministic = false in scheme.toml",
            "replay",
        )
        with trial.pair(key) as pair, trial.host_pair(key, other, trial.setup.host) as twin:
            _expect_same_bytes(pair, twin, fault)


def _expect_accepted(trial: Trial, key: Key, signer: Variant, verifier: Variant) -> None:
    with (
        trial.host_pair(key, signer, trial.setup.host) as own,
        trial.worker(variant=verifier) as worker,
    ):
        key.open_verifier(worker)
        crossed = Pair(trial, key, own.signer, worker)
        for length in (DEFAULT_MESSAGE_BYTES, 0, 1000):
            message = trial.random.randbytes(length)
            signed = crossed.sign_if_taken(message)
            if signed and not crossed.verify(signed.signature, message):
                names = f"@{verifier.implementation_name} rejects @{signer.implementation_name}"
                raise Fault(f"{names}'s signature", ONE_FORMAT, "round-trip")
    expect_aggregates_accepted(trial, signer, verifier)


def _expect_same_bytes(pair: Pair, other: Pair, fault: Fault) -> int:
    trial, stations = pair.trial, pair.key.stations
    count = 0
    lengths = message_lengths(pair)[:LENGTHS]
    for turn, length in enumerate(trial.ration(lengths, "lengths", TELLING_LENGTHS)):
        message, station = trial.random.randbytes(length), stations[-turn % len(stations)]
        signed = pair.sign_if_taken(message, station)
        if signed != other.sign_if_taken(message, station):
            raise fault
        if signed:
            other.expect_valid(signed.signature, message, station)
            count += 1
    return count

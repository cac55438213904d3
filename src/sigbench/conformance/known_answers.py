"""Holds a plugin to files of known answers."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from sigbench.conformance import questions
from sigbench.conformance.drbg import Drbg
from sigbench.conformance.forgeries import accepts_after_loading
from sigbench.conformance.instruments import DRAWS
from sigbench.conformance.keys import OFFSET, Key, make_key
from sigbench.conformance.records import Fault, Noted, Skipped
from sigbench.conformance.trial import Pair, Trial
from sigbench.conformance.vector_files import vector_files
from sigbench.conformance.vectors import AcvpVector, NistVector, Vector
from sigbench.link.signer import Secrets, Signer
from sigbench.link.worker import Station, Worker

Draw = Callable[[int], bytes]

FIX = "follow the specification, also in the order and lengths of calls to sb_random_bytes"
OTHER_VARIANT = "the known signature is valid too, so the file may come from a randomised variant"


@dataclass(frozen=True)
class Gap:
    """A part of a vector that was not tried."""

    part: str
    why: str
    is_notable: bool = False  # the file promised more, so the check has not simply passed


WRAPPED = Gap(
    "signatures", "sm has its own encoding around the message, so they were only verified", True
)
RANDOMISED = Gap(
    "signatures", "the signer is randomised, so the file's and its own were only verified", True
)
UNSTATED = Gap(
    "signatures", "the file does not state its randomness, so its and the signer's were verified"
)
OTHER_FORM = Gap("secret keys", "the plugin keeps them in another form")
NO_SECRET = Gap("signing", "the file has no secret key that the plugin takes")
CHIP_CONTEXT = Gap("signing", "a chip takes no context string")
MISSHAPEN = Gap("call of sb_verify", "the length of the key or the context already rejects them")


def check_known_answers(trial: Trial) -> str | Noted:
    files = vector_files(trial.variant, trial.setup.vector_files)
    if not files:
        raise Skipped("no file for these parameters; give --kat FILE, or keep one with the scheme")
    vectors = [(file.path, *numbered) for file in files for numbered in enumerate(file.vectors)]
    gaps: Counter[Gap | None] = Counter()
    with trial.worker() as verifier:
        for path, number, vector in vectors:
            try:
                if isinstance(vector, NistVector):
                    gaps.update(_try_nist(trial, verifier, vector))
                else:
                    gaps[_try_json(trial, verifier, vector)] += 1
            finally:
                trial.case = f"{path}, {vector.name or f'vectors.{number}'}"
    for file in files:
        for what, why in file.left_out:
            trial.omit(f"{what} of {file.path.name}", why)
    for gap in filter(None, gaps):
        if not gap.is_notable:
            trial.omit(f"the {gap.part} in {gaps[gap]:,} vectors", gap.why)
    summary = f"{len(vectors):,} vectors of {', '.join(file.path.name for file in files)}"
    notes = [f"in {gaps[gap]:,}, {gap.why}" for gap in gaps if gap and gap.is_notable]
    return Noted("; ".join([summary, *notes])) if notes else summary


def _try_nist(trial: Trial, verifier: Worker, vector: NistVector) -> list[Gap]:
    draw = Drbg(vector.seed).draw
    key = _generated(trial, draw)
    _expect("public key", key.public_key, vector.public_key)
    gaps = [] if len(key.secrets.secret_key) == len(vector.secret_key) else [OTHER_FORM]
    if not gaps:
        _expect("secret key", key.secrets.secret_key, vector.secret_key)
    pair, message = Pair(trial, key, verifier, verifier), vector.message
    verifier.set_context(b"")
    made, has_drawn = _signature(trial, key.secrets, message, b"", draw)
    _expect_verdict(pair, made, message, valid=True)
    if known := _signatures_in(vector, made):
        gaps += filter(None, [_compare(pair, made, known, message, b"", has_drawn)])
    else:
        gaps.append(WRAPPED)
    key.path.unlink()
    return gaps


def _signatures_in(vector: NistVector, made: bytes) -> list[bytes]:
    """What sm may hold beside the message. Nothing, if it wraps the message in another way."""
    message, signed = vector.message, vector.signed_message
    head, found, tail = signed.partition(message) if message else (signed, b"", b"")
    if found and head + tail == made:
        return [made]
    ends = [signed.removesuffix(message)] if signed.endswith(message) else []
    if signed.startswith(message) or message not in signed:
        ends.append(signed.removeprefix(message))
    return ends


def _compare(
    pair: Pair, made: bytes, known: list[bytes], message: bytes, context: bytes, has_drawn: bool
) -> Gap | None:
    """For a file that may come from the other of a scheme's hedged and deterministic variants."""
    if made in known:
        return None
    trial = pair.trial
    if (
        has_drawn
        and _signature(trial, pair.key.secrets, message, context, _zeros(trial))[0] in known
    ):
        return None
    is_valid = pair.key.public_key and any(accepts_after_loading(pair, k, message) for k in known)
    if not (is_valid and has_drawn):
        _expect("signature", made, known[0], OTHER_VARIANT if is_valid else "")
    return RANDOMISED


def _try_json(trial: Trial, verifier: Worker, vector: Vector) -> Gap | None:
    variant = trial.setup.reference
    is_misshapen = len(vector.context) > variant.longest_context
    if is_misshapen and (vector.valid or not variant.longest_context):
        cause = f"the vector's context has {len(vector.context):,} bytes"
        fix = "take context strings, and state longest_context in scheme.toml"
        raise Fault(f"{cause}, and the plugin takes {variant.longest_context:,}", fix)
    if not vector.valid and vector.public_key is not None and vector.keygen_random is None:
        is_misshapen |= len(vector.public_key) != variant.whole_public_key_bytes
    if is_misshapen:
        return MISSHAPEN
    gap = None
    if isinstance(vector, AcvpVector):
        vector, gap = _in_own_form(trial, vector)
    if vector.keygen_random is None:
        key = _given_key(trial, vector)
    else:
        key = _generated(trial, _tape("keygen_random", vector.keygen_random), vector.index)
        _expect("public key", key.public_key, vector.public_key)
        for part in ("secret_key", "secret_table", "state"):
            _expect(part.replace("_", " "), getattr(key.secrets, part), getattr(vector, part))
    pair = Pair(trial, key, verifier, verifier)
    if vector.message is not None and vector.signature is not None:
        verifier.set_context(vector.context)
        if vector.signs:
            gap = _sign(pair, vector, vector.message, vector.signature) or gap
        if key.public_key:
            _expect_verdict(pair, vector.signature, vector.message, vector.valid)
    key.path.unlink()
    return gap


def _in_own_form(trial: Trial, vector: AcvpVector) -> tuple[Vector, Gap | None]:
    """The vectors that nothing would be left of are not read in the first place."""
    sizes, secret = trial.setup.reference.sizes, vector.secret_key
    if secret is not None and len(secret) == sizes.secret_key + sizes.secret_table:
        parts = {
            "secret_key": secret[: sizes.secret_key],
            "secret_table": secret[sizes.secret_key :],
        }
        return vector.model_copy(update=parts), None
    vector = vector.model_copy(update={"secret_key": None})
    if vector.of_signing and not vector.signs:
        return vector, NO_SECRET
    return vector, None if secret is None else OTHER_FORM


def _sign(pair: Pair, vector: Vector, message: bytes, known: bytes) -> Gap | None:
    trial, context = pair.trial, vector.context
    if context and trial.setup.chip:
        return CHIP_CONTEXT
    is_fixed = not isinstance(vector, AcvpVector) or vector.reproducible
    if is_fixed and vector.sign_random is not None:
        draw = _tape("sign_random", vector.sign_random)
        _expect("signature", _signature(trial, pair.key.secrets, message, context, draw)[0], known)
        return None
    made, has_drawn = _signature(trial, pair.key.secrets, message, context, trial.random.randbytes)
    gap = _compare(pair, made, [known], message, context, has_drawn) if is_fixed else UNSTATED
    if pair.key.public_key:
        _expect_verdict(pair, made, message, valid=True)
    return gap


def _generated(trial: Trial, draw: Draw, index: int = 0) -> Key:
    """The key, with its state moved to the index."""
    if index >= max(1, trial.variant.capacity):
        raise Fault(f"the key has no index {index:,}", "check it with the vectors' parameters")
    with trial.worker(DRAWS) as worker, _feeding(worker, draw):
        key = make_key(worker, trial.setup.new_file(), [index])
    station = key.stations[-1]
    if station.index != index:
        raise Fault(f"the vector is for index {index:,}", "define sb_seek, or give the state")
    secrets = replace(key.secrets, state=station.state, verifier_state=station.verifier_state)
    return replace(key, secrets=secrets, stations=(station,))


def _given_key(trial: Trial, vector: Vector) -> Key:
    variant = trial.setup.reference
    lengths = (
        {"public_key": variant.whole_public_key_bytes} if vector.public_key is not None else {}
    )
    for part in ("secret_key", "secret_table", "state") if vector.signs else ():
        lengths[part] = getattr(variant.sizes, part)
    for part, length in lengths.items():
        if (given := len(getattr(vector, part) or b"")) != length:
            cause = f"the vector's {part} has {given:,} bytes, and the plugin's has {length:,}"
            raise Fault(cause, "mend [sizes], or check it with the vectors' parameters")
    path = trial.setup.new_file()
    path.write_bytes(bytes(OFFSET) + (vector.public_key or b""))
    fresh = bytes(variant.sizes.verifier_state)
    secrets = Secrets(
        vector.secret_key or b"", vector.secret_table or b"", vector.state or b"", fresh
    )
    return Key(path, vector.public_key or b"", secrets, (Station(0, secrets.state, fresh),), 0)


def _signature(
    trial: Trial, secrets: Secrets, message: bytes, context: bytes, draw: Draw
) -> tuple[bytes, bool]:
    """With whether signing drew any randomness."""
    counts = []

    def counted(count: int) -> bytes:
        counts.append(count)
        return draw(count)

    on_board = trial.setup.chip and trial.setup.chip.target.board
    instrument = replace(DRAWS, roomy=not on_board)
    with trial.unloaded_signer(secrets, instrument) as signer, _feeding(signer, counted):
        if isinstance(signer, Worker):
            signer.set_context(context)
        signer.set_state(secrets.state)
        signer.load_signer()
        return signer.sign(message).signature, any(counts)


def _expect_verdict(pair: Pair, signature: bytes, message: bytes, valid: bool) -> None:
    accepted = accepts_after_loading(pair, signature, message)
    if accepted != valid:
        deed = "rejects a valid" if valid else "accepts an invalid"
        raise Fault(f"sb_verify {deed} signature", "follow the specification of verification")


def _feeding(signer: Signer, draw: Draw) -> AbstractContextManager[None]:
    return questions.answering(
        signer, questions.DRAW, lambda count: draw(int.from_bytes(count, "little"))
    )


def _tape(name: str, tape: bytes) -> Draw:
    left = bytearray(tape)

    def draw(count: int) -> bytes:
        if count > len(left):
            raise Fault(f"it draws more random bytes than the {len(tape)} of {name}", FIX)
        drawn = bytes(left[:count])
        del left[:count]
        return drawn

    return draw


def _zeros(trial: Trial) -> Draw:
    """At the first draw, as deterministic variants have it. Zeros for ever could end no loop."""
    draws: Iterator[Draw] = iter([bytes])
    return lambda count: next(draws, trial.random.randbytes)(count)


def _expect(what: str, made: bytes, known: bytes | None, remark: str = "") -> None:
    if known is None or made == known:
        return
    shared = min(len(made), len(known))
    at = next((i for i in range(shared) if made[i] != known[i]), shared)
    detail = "\n".join(
        f"{name} {data[at : at + 16].hex()} (of {len(data):,} bytes)"
        for name, data in (("known:", known), ("made: ", made))
    )
    detail = f"{detail}\n{remark}".rstrip()
    raise Fault(f"the {what} differs from the known one at byte {at:,}", FIX, detail=detail)

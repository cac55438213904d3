"""A context string must bind a signature."""

from sigbench.conformance.groups import FUNCTIONS, LARGE, group_signer, verifying_operations
from sigbench.conformance.records import Fault
from sigbench.conformance.trial import Trial
from sigbench.link.worker import Worker
from sigbench.measure.check import flipped
from sigbench.measure.records import DEFAULT_MESSAGE_BYTES

FIX = "hash the context and its length with the message, or remove longest_context"


def check_contexts(trial: Trial) -> str:
    longest = trial.variant.longest_context
    message = trial.random.randbytes(DEFAULT_MESSAGE_BYTES)
    with trial.pair(trial.key()) as pair:
        assert isinstance(pair.signer, Worker)
        for context in map(trial.random.randbytes, sorted({1, longest})):
            pair.signer.set_context(context)
            pair.verifier.set_context(context)
            signature = pair.valid_signature(message)
            others = {
                "no context": (b"", message),
                "a changed context": (flipped(context, len(context) - 1), message),
                "the context's end moved to the message": (context[:-1], context[-1:] + message),
            }
            for what, (other, text) in others.items():
                pair.verifier.set_context(other)
                if pair.verify(signature, text):
                    trial.case = f"a context of {len(context):,} bytes"
                    raise Fault(f"sb_verify accepts the signature with {what}", FIX)
    for operation in verifying_operations(trial.variant):
        _check_groups(trial, operation, trial.random.randbytes(longest))
    return f"a signature holds only under its own context string, of up to {longest:,} bytes"


def _check_groups(trial: Trial, operation: str, context: bytes) -> None:
    with group_signer(trial, operation) as signer:
        signer.worker.set_context(context)
        with signer.verifier() as verifier:
            groups = [verifier.genuine(operation, signer.sign(signer.shape(n))) for n in (2, LARGE)]
            trial.case = f"a context of {len(context):,} bytes"
            for group in groups:
                verifier.expect_valid(operation, group)
        signer.worker.set_context(flipped(context, len(context) - 1))
        with signer.verifier() as verifier:
            if any(verifier.decide(operation, group).accepted for group in groups):
                raise Fault(f"{FUNCTIONS[operation]} accepts a group with a changed context", FIX)

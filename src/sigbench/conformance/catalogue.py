"""The checks, in the order in which they run."""

from collections.abc import Callable
from dataclasses import dataclass

from sigbench.conformance import (
    aggregates,
    agreement,
    batches,
    building,
    contexts,
    extras,
    forgeries,
    forward_security,
    heap,
    images,
    key_update,
    known_answers,
    leak_check,
    memory,
    signing,
    state,
)
from sigbench.conformance.records import Noted
from sigbench.conformance.trial import CheckSetup, Trial


@dataclass(frozen=True)
class Scope:
    """Where a check has anything to test."""

    name: str
    covers: Callable[[CheckSetup], object]


CHIP = Scope("a chip", lambda setup: setup.chip)
HOST = Scope("a host", lambda setup: not setup.chip)
ELSEWHERE = Scope("a target other than this host", lambda setup: setup.chip or setup.home)
STATEFUL = Scope("a stateful scheme", lambda setup: setup.variant.stateful)
RECOVERING = Scope("a scheme with message recovery", lambda setup: setup.variant.sizes.recovered)
BINDING = Scope("a scheme with context strings", lambda setup: setup.variant.longest_context)
SERVED = Scope(
    "a scheme that asks roles", lambda setup: any(r.request for r in setup.variant.roles)
)
ENROLLING = Scope("a scheme with many signers", lambda setup: setup.variant.signers > 1)
UPDATING = Scope("a scheme with updates_key", lambda setup: setup.variant.manifest.updates_key)
ERASING = Scope("a forward-secure scheme", lambda setup: setup.variant.manifest.forward_secure)
AGGREGATING = Scope(
    "a scheme that aggregates", lambda setup: "aggregate" in setup.variant.many_operations
)
BATCHING = Scope(
    "an implementation with batch_keys",
    lambda setup: "verify-batch" in setup.variant.many_operations,
)


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[Trial], str | Noted]
    scopes: tuple[Scope, ...] = ()
    vital: bool = False  # no later check can run unless it passes
    signs: bool = True  # so a chip needs a signer that fits it


CHECKS = (
    Check("build", building.check_build, vital=True, signs=False),
    Check("fits", building.check_fit, (CHIP,), vital=True),
    Check("round-trip", signing.check_round_trips),
    Check("sizes", signing.check_sizes),
    Check("replay", signing.check_replay),
    Check("state", state.check_state, (STATEFUL,)),
    Check("key-update", key_update.check_key_update, (UPDATING,)),
    Check("forward-security", forward_security.check_forward_security, (HOST, ERASING)),
    Check("changed-message", forgeries.check_changed_messages, (HOST,)),
    Check("changed-signature", forgeries.check_changed_signatures, (HOST,)),
    Check("changed-key", forgeries.check_changed_keys, (HOST,)),
    Check("truncated", forgeries.check_truncation, (HOST,)),
    Check("aggregates", aggregates.check_aggregates, (HOST, AGGREGATING)),
    Check("batches", batches.check_batches, (HOST, BATCHING)),
    Check("contexts", contexts.check_contexts, (HOST, BINDING)),
    Check("recovery", extras.check_recovery, (RECOVERING,)),
    Check("roles", extras.check_roles, (HOST, SERVED)),
    Check("enrolment", extras.check_enrolment, (ENROLLING,)),
    Check("guards", memory.check_guards),
    Check("unaligned", memory.check_unaligned, (HOST,)),
    Check("inputs-unchanged", memory.check_inputs),
    Check("sanitizers", memory.check_sanitizers),
    Check("heap-leaks", heap.check_heap, (HOST,)),
    Check("implementations", agreement.check_implementations, (HOST,)),
    Check("targets", agreement.check_targets, (ELSEWHERE,)),
    Check("known-answers", known_answers.check_known_answers),
    Check("timing-leaks", leak_check.check_leaks),
    Check("chip-keygen", images.check_chip_keygen, (CHIP,), signs=False),
    Check("chip-verifier", images.check_chip_verifier, (CHIP,), signs=False),
)

"""Turns requests, which name schemes loosely, into tasks."""

from collections.abc import Iterable
from dataclasses import replace

from sigbench.errors import InputError, suggestion
from sigbench.measure.records import (
    DEFAULT_SIGNATURES,
    MOST_KEYS,
    MOST_SIGNATURES,
    Request,
    Subject,
)
from sigbench.measure.task import Task, extra_operations_of, operations_of, side_of
from sigbench.operations import LOADS, SIDES
from sigbench.plugins.catalog import Catalog, NoImplementation, stored_parameters
from sigbench.plugins.parameters import earlier_texts, format_parameters, join_spec, split_spec
from sigbench.plugins.security import security_of
from sigbench.store.records import Resolution
from sigbench.targets import measurable

LONGEST_MESSAGE = 1 << 28


def resolution_of(
    catalog: Catalog, spec: str, target: str, stored: Resolution | None = None
) -> Resolution:
    """A scheme that the workspace lacks is no error here: its cells read "not measured".

    `stored` is what a run meant by the name, which it goes on meaning when the defaults change.
    """
    if stored:
        return _with_later_facts(catalog, stored)
    name = split_spec(spec).name
    if name not in catalog.folders:
        return Resolution(spec=spec, target=target, missing=f"there is no plugin for {name}")
    platform = catalog.target(target).platform
    try:
        variant = catalog.resolve(spec, platform)
    except NoImplementation as error:
        return Resolution(spec=spec, target=target, missing=str(error))
    return Resolution(
        spec=spec,
        target=target,
        scheme=variant.scheme.name,
        parameters=variant.parameter_text,
        earlier_parameters=earlier_texts(variant.parameters, variant.manifest),
        implementation=variant.implementation_name,
        facts={"title": variant.scheme.title, "capacity": variant.capacity}
        | security_of(variant).facts
        | {
            "aggregates": "aggregate" in variant.many_operations,
            "verifies_batches": "verify-batch" in variant.many_operations,
            "updates_key": variant.manifest.updates_key,
        }
        | variant.scheme.symbols(variant.parameters)
        | variant.manifest.facts,
    )


def _with_later_facts(catalog: Catalog, stored: Resolution) -> Resolution:
    """Adds what the manifest has come to say about those parameters, if it is still that scheme."""
    if stored.missing:
        return stored
    try:
        scheme = catalog.scheme(stored.scheme)
        parameters = stored_parameters(scheme, stored.parameters)
        spec = join_spec(scheme.name, format_parameters(parameters), stored.implementation)
        today = resolution_of(catalog, spec, stored.target)
    except InputError:
        return stored
    symbols = scheme.symbols(parameters)
    changed = any(stored.facts.get(name, value) != value for name, value in symbols.items())
    if (
        changed
        or today.missing
        or stored.parameters not in (today.parameters, *today.earlier_parameters)
    ):
        return stored
    return today.model_copy(update={"spec": stored.spec, "facts": today.facts | stored.facts})


def task_of(catalog: Catalog, request: Request, strict: bool = True) -> Task:
    """If not `strict`, an operation that the scheme lacks is left out instead of refused."""
    target = measurable(catalog.target(request.target))
    limit = target.flash_bytes if target.chip else LONGEST_MESSAGE
    if not 0 <= request.message_bytes <= limit:
        raise InputError(f"a message on {target.name} has from 0 to {limit:,} bytes")
    variant = replace(catalog.resolve(request.scheme, target.platform), flags=request.flags)
    own, many = operations_of(variant, target), tuple(variant.many_operations)
    usual = own if request.signatures is None else (*own, *many)
    known = (*own, *many, *extra_operations_of(variant, target))
    for operation in set(request.operations) - set(known) if strict else ():
        hint = suggestion(operation, known)
        raise InputError(
            f"{request.scheme} has no operation '{operation}' on {target.name}; {hint}"
        )
    wanted = tuple(name for name in known if name in (request.operations or usual))
    task = Task(variant, target, request.message_bytes, wanted, request.counts)
    return _with_many(task, request) if task.on_many.operations else task


def _with_many(task: Task, request: Request) -> Task:
    signatures = DEFAULT_SIGNATURES if request.signatures is None else request.signatures
    keys = min(request.keys, signatures)
    if not (1 <= signatures <= MOST_SIGNATURES and 1 <= keys <= MOST_KEYS):
        raise InputError(
            f"one call takes from 1 to {MOST_SIGNATURES:,} signatures, "
            f"under 1 to {MOST_KEYS:,} keys"
        )
    if signatures * (task.message_bytes + task.variant.sizes.signature) > LONGEST_MESSAGE:
        raise InputError(
            f"{request.scheme}: {signatures:,} signatures with their messages "
            f"have more than {LONGEST_MESSAGE:,} bytes"
        )
    return replace(task, signatures=signatures, keys=keys)


def merged(tasks: Iterable[Task]) -> list[Task]:
    """One task a subject, or a chip's image, with all that was asked of it; then the extra ones."""
    by_subject: dict[Subject, Task] = {}
    extras: dict[tuple[Subject, str], Task] = {}
    for task in (part for whole in tasks for part in _by_workload(whole)):
        extra = [n for n in extra_operations_of(task.variant, task.target) if n in task.operations]
        extras |= {(task.subject, name): task.only([name]) for name in extra}
        earlier = by_subject.get(task.subject, task)
        asked = {*task.operations, *earlier.operations} - set(extra)
        known = operations_of(task.variant, task.target)
        many = task.variant.many_operations
        if task.target.chip:
            # One image gives all of its side, and is then shared by every paper that wants any.
            sides = {side_of(task.variant, name) for name in asked - {*LOADS, *many}}
            asked |= {name for name in known if side_of(task.variant, name) in sides}
        by_subject[task.subject] = replace(
            task,
            operations=tuple(n for n in (*known, *many) if n in asked),
            counts=task.counts or earlier.counts,
        )
    parts = [part for task in by_subject.values() for part in _by_image(task)]
    return [task for task in parts if task.operations] + list(extras.values())


def _by_workload(task: Task) -> list[Task]:
    many = task.on_many
    single = replace(task.without(many.operations), signatures=1, keys=1)
    return [single, many] if many.operations else [single]


def _by_image(task: Task) -> list[Task]:
    if not task.target.chip:
        return [task]
    return [
        replace(
            task.only([name for name in task.operations if side_of(task.variant, name) == side]),
            variant=replace(task.variant, image=side),
        )
        for side in SIDES
    ]

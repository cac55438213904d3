"""Runs the checks of one scheme on one target."""

import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from sigbench.build.plugin import host_needs
from sigbench.build.toolchain import find_toolchain
from sigbench.chip.driver import chip_needs
from sigbench.config import Config, read_config
from sigbench.conformance.catalogue import CHECKS, Check
from sigbench.conformance.diagnosis import fault_of
from sigbench.conformance.elsewhere import (
    far_side_shared,
    needs_elsewhere,
    other_host,
    with_own_code,
)
from sigbench.conformance.leak_records import public_ranges
from sigbench.conformance.records import Fault, Noted, Result, Skipped, Status
from sigbench.conformance.targets import ChipTarget, HostTarget
from sigbench.conformance.trial import CheckSetup, Trial, scratch_folder
from sigbench.conformance.vector_files import vector_files
from sigbench.errors import Failure, InputError, Unavailable, suggestion
from sigbench.locks import machine_shared
from sigbench.plugins.catalog import Catalog, candidates, host_reference
from sigbench.plugins.parameters import split_spec
from sigbench.plugins.variant import Variant
from sigbench.progress import say
from sigbench.setup.debian import Need
from sigbench.setup.install import ensure
from sigbench.setup.libraries import OPTIONAL, built_in
from sigbench.targets import HOST, Target, find_target
from sigbench.workspace import Workspace


@dataclass(frozen=True)
class Options:
    only: tuple[str, ...] = ()
    seed: str = "sigbench"
    full: bool = False
    vector_files: tuple[Path, ...] = ()

    def insists_on(self, check: Check) -> bool:
        """Files that the user names are read, whatever `only` says and however long it takes."""
        return check.name == "known-answers" and bool(self.vector_files)


@dataclass(frozen=True)
class _Ending:
    status: Status
    message: str
    detail: str = ""
    fault: Fault | None = None


def _setup(
    variant: Variant, target: Target, config: Config, folder: Path, options: Options
) -> CheckSetup:
    host = HostTarget(find_toolchain(HOST, config))
    chip = ChipTarget(target, config) if target.chip else None
    files = options.vector_files
    if other := other_host(target):
        return CheckSetup(variant, other, None, folder, options.seed, options.full, host, files)
    return CheckSetup(variant, host, chip, folder, options.seed, options.full, vector_files=files)


def check_scheme(
    workspace: Workspace,
    spec: str,
    target_name: str,
    options: Options,
    on_start: Callable[[str], object] = lambda name: None,
) -> list[Result]:
    names = [check.name for check in CHECKS]
    for name in set(options.only) - set(names):
        raise InputError(f"--only: unknown check '{name}'; {suggestion(name, names)}")
    target = find_target(workspace, target_name)
    asked = Catalog(workspace).resolve(spec, target.platform)
    if target.emulated and not split_spec(spec).implementation:
        asked = with_own_code(asked)
    variant = asked.signer
    _refuse_bad_input(variant, options)
    if variant != asked:
        say(f"{asked.spec} takes minutes to verify, so its stand-in is checked: {variant.spec}")
    ensure(_needs(variant, target, options))
    with machine_shared(), far_side_shared(target), scratch_folder() as folder:
        setup = _setup(variant, target, read_config(workspace), folder, options)
        trials = _run(setup, options, on_start)
    if variant != asked:
        trials["build"][0].omit(f"@{asked.implementation_name}", "its stand-in is checked for it")
    return [
        _result(workspace, target, options, name, trial, ending)
        for name, (trial, ending) in _without_echoes(trials).items()
    ]


def _refuse_bad_input(variant: Variant, options: Options) -> None:
    """Before any slow work."""
    public_ranges(variant)
    vector_files(variant, options.vector_files)


def _needs(variant: Variant, target: Target, options: Options) -> Iterable[Need]:
    if target.remote or target.emulated:
        return needs_elsewhere(variant, target)
    if target.chip:
        return [*chip_needs(target), *host_needs(host_reference(variant).implementation)]
    needs = host_needs(variant.implementation)
    if not options.only or "implementations" in options.only:
        for name in candidates(variant.scheme, variant.parameters):
            other = variant.manifest.implementations[name]
            needs |= set() if other.stand_in else built_in(other.libraries) - OPTIONAL
    return needs | ({"valgrind"} if not options.only or "timing-leaks" in options.only else set())


def _run(
    setup: CheckSetup, options: Options, on_start: Callable[[str], object]
) -> dict[str, tuple[Trial, _Ending]]:
    trials: dict[str, tuple[Trial, _Ending]] = {}
    obstacle, is_broken = "", False
    no_signer = setup.variant.obstacle("sign") if setup.chip else ""
    for check in CHECKS:
        outside = [scope.name for scope in check.scopes if not scope.covers(setup)]
        wanted = check.name in options.only or not (outside or (options.only and not check.vital))
        if not (wanted or options.insists_on(check)):
            continue
        trial = Trial(setup, check.name)
        is_built = "build" in trials and trials["build"][1].status == "passed"
        is_free = is_built and not check.signs
        if check.signs and no_signer and not outside:
            ending = _Ending("skipped", no_signer)
        elif outside or (obstacle and not is_free and (is_broken or not options.insists_on(check))):
            ending = _Ending("skipped", f"it applies only to {outside[0]}" if outside else obstacle)
        else:
            on_start(check.name)
            ending = _attempt(check, trial)
            if check.vital and ending.status != "passed":
                is_broken = ending.fault is not None
                obstacle = _waits_for(check.name) if is_broken else ending.message
        trials[check.name] = (trial, ending)
    return trials


def _attempt(check: Check, trial: Trial) -> _Ending:
    try:
        outcome = check.run(trial)
    except (Fault, Failure) as error:
        more_ram, updates_key = trial.setup.more_ram, trial.variant.manifest.updates_key
        fault = error if isinstance(error, Fault) else fault_of(error, more_ram, updates_key)
        case = "" if fault.owner == "build" else trial.case
        message = f"{fault.cause} ({case})" if case else fault.cause
        return _Ending("failed", message, fault.detail, fault)
    except (Skipped, Unavailable) as reason:
        if check.vital and isinstance(reason, Unavailable):
            raise
        return _Ending("skipped", str(reason))
    noted = outcome if isinstance(outcome, Noted) else Noted(outcome)
    if trial.untested:
        gap = f"{' and '.join(trial.untested)} not tested without --full"
        return _Ending("noted", f"{gap}; otherwise: {noted.message}", noted.detail)
    return _Ending("noted" if noted is outcome else "passed", noted.message, noted.detail)


def _without_echoes(trials: dict[str, tuple[Trial, _Ending]]) -> dict[str, tuple[Trial, _Ending]]:
    """One fault stops many checks. It is reported by its owner, or else by the first to meet it."""
    faults = {name: ending.fault for name, (_, ending) in trials.items() if ending.fault}
    kept = dict(trials)
    for name, fault in faults.items():
        same = [other for other in faults if faults[other].cause == fault.cause]
        owner = fault.owner if fault.owner in faults else same[0]
        if owner != name:
            kept[name] = (trials[name][0], _Ending("skipped", _waits_for(owner)))
    # Faults that each leave the report to the other must not all vanish.
    return kept if any(ending.fault for _, ending in kept.values()) else trials


def _waits_for(name: str) -> str:
    return f"it cannot run until `{name}` passes"


def _result(
    workspace: Workspace, target: Target, options: Options, name: str, trial: Trial, ending: _Ending
) -> Result:
    variant = trial.variant
    return Result(
        scheme=variant.scheme.name,
        parameters=variant.parameter_text,
        implementation=variant.implementation_name,
        target=target.name,
        seed=options.seed,
        check=name,
        status=ending.status,
        message=ending.message,
        omitted=tuple(trial.omitted) if ending.status in ("passed", "noted") else (),
        detail=ending.detail,
        fix=ending.fault.fix if ending.fault else "",
        repeat=_command(workspace, target, options, name, trial) if ending.fault else "",
    )


def _command(
    workspace: Workspace, target: Target, options: Options, name: str, trial: Trial
) -> str:
    elsewhere = workspace.root.resolve() != Path.cwd()
    words = ["sigbench", *(["-C", str(workspace.root.absolute())] if elsewhere else [])]
    words += ["check", trial.variant.spec, "--target", target.name, "--only", name]
    words += [f"--seed={options.seed}", *(["--full"] if options.full or trial.ran_long else [])]
    if name == "known-answers":
        words += [f"--kat={path.absolute()}" for path in options.vector_files]
    return shlex.join(words)

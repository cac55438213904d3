"""Hosts other than this one: an SSH target, and ARM under an emulator."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from sigbench.build.plugin import plan_plugin
from sigbench.build.program import Program
from sigbench.conformance.instruments import PLAIN, Instrument
from sigbench.conformance.targets import HostTarget
from sigbench.link.worker import Worker
from sigbench.plugins.catalog import candidates
from sigbench.plugins.variant import Variant, make_variant
from sigbench.progress import say
from sigbench.remote.connection import connect
from sigbench.remote.cross import cross_library, cross_toolchain, is_cross_compiled
from sigbench.remote.needs import remote_needs
from sigbench.remote.program import RemoteProgram, plan_remote
from sigbench.remote.site import Site, survey
from sigbench.remote.worker import RemoteWorker
from sigbench.setup.libraries import built_in
from sigbench.setup.tools import CROSS_COMPILERS, EMULATORS, TOOLS
from sigbench.targets import Target

EMULATOR_SLOWDOWN = 20


@dataclass(frozen=True)
class EmulatorTarget(HostTarget):
    def plan(self, variant: Variant, instrument: Instrument = PLAIN) -> Program:
        toolchain = instrument.toolchain(self.toolchain)
        library = partial(cross_library, toolchain)
        program = plan_plugin(instrument.flagged(variant), toolchain, (), self.scanner, library)
        return instrument.attach(program, variant, self.scanner)


@dataclass(frozen=True, kw_only=True)
class RemoteTarget(HostTarget):
    site: Site

    def plan(self, variant: Variant, instrument: Instrument = PLAIN) -> RemoteProgram:
        toolchain = instrument.toolchain(self.toolchain)
        program = plan_remote(self.site, instrument.flagged(variant), self.scanner, toolchain)
        attached = instrument.attach(program, variant, self.scanner)
        assert isinstance(attached, RemoteProgram)
        return attached

    def start(self, variant: Variant, instrument: Instrument = PLAIN) -> Worker:
        limit = variant.manifest.time_limit * instrument.slowdown
        return RemoteWorker(
            self.plan(variant, instrument), variant, limit, None, instrument.environment
        )


def other_host(target: Target) -> HostTarget | None:
    """None for this host, and for a chip."""
    if target.remote:
        site = survey(target)
        return RemoteTarget(site.toolchain, ("ssh",), site=site)
    if target.emulated:
        TOOLS["qemu"]()
        cpu = _emulated_cpu(target)
        toolchain = cross_toolchain(CROSS_COMPILERS[cpu])
        return EmulatorTarget(toolchain, (EMULATORS[cpu],), EMULATOR_SLOWDOWN)
    return None


def _emulated_cpu(target: Target) -> str:
    return target.name.removesuffix("-qemu")


def far_side_shared(target: Target) -> AbstractContextManager[None]:
    """Keeps a check from disturbing a timing on that machine."""
    return connect(target).relay.locked(shared=True) if target.remote else nullcontext()


def needs_elsewhere(variant: Variant, target: Target) -> set[str]:
    """With the variant's libraries here, for the comparison with this host."""
    libraries = variant.implementation.libraries
    if target.remote:
        return {"cc", *built_in(libraries), *remote_needs(target.remote, libraries)}
    return {"cc", _emulated_cpu(target), "qemu", *filter(is_cross_compiled, libraries)}


def with_own_code(variant: Variant) -> Variant:
    """The first implementation that needs no library, where there is one."""
    for name in candidates(variant.scheme, variant.parameters):
        other = make_variant(variant.scheme, variant.parameters, name)
        if not other.signer.implementation.libraries:
            if other != variant:
                say(f"Checking {other.spec}, which needs no library.")
            return other
    return variant

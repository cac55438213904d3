"""What an SSH target is: its machine, its compiler and its libraries."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from sigbench.build.toolchain import Compiler, Toolchain, toolchain_with
from sigbench.errors import Unavailable
from sigbench.files import digest
from sigbench.measure.machine import (
    CPUINFO,
    PERFORMANCE_CORES,
    Machine,
    describe_host,
    listed_cpus,
    preferring,
)
from sigbench.remote import library_build
from sigbench.remote.connection import connect, remote_of
from sigbench.remote.cross import cross_library, cross_toolchain
from sigbench.remote.packaged import PACKAGED, packaged_library
from sigbench.remote.relay import quote
from sigbench.setup.debian import PACKAGES
from sigbench.setup.libraries import Library
from sigbench.setup.library_description import built_in_libraries, built_library
from sigbench.setup.recipe import recipe_of
from sigbench.targets import Target

FACTS = (
    'uname -n; uname -m; uname -r; echo "$(getconf GNU_LIBC_VERSION 2>/dev/null)"; '
    f'echo "$SIGBENCH_CPU_MASK"; echo "$(cat {PERFORMANCE_CORES} 2>/dev/null)"; '
    f"grep Cpus_allowed_list /proc/self/status; cat {CPUINFO}"
)


@dataclass(frozen=True)
class Site:
    """It holds no connection, so a plan can hand it to another process."""

    target: Target
    machine: Machine
    cpus: tuple[int, ...]  # those that a worker may be pinned to
    toolchain: Toolchain

    @property
    def cross(self) -> bool:
        return bool(remote_of(self.target).cross_compiler)

    def library(self, name: str) -> Library:
        """Its paths are that machine's."""
        if self.cross:
            return cross_library(self.toolchain, name)
        if name in PACKAGED:
            return self._packaged(name)
        if built_library(name):
            recipe = recipe_of(name)
            used = [self.library(one) for one in recipe.build.uses]
            return library_build.plan(self.target, recipe, self.toolchain.compiler, used)
        raise Unavailable(f"{name} is used only on this host; run sigbench on that machine itself")

    def _packaged(self, name: str) -> Library:
        relay = connect(self.target).relay
        if library := packaged_library(name, self.toolchain.compiler, relay.run):
            return library
        oldest = built_in_libraries()[name].oldest_major
        least = f" {oldest} or later" if oldest else ""
        raise Unavailable(f"{relay.name} lacks {name}{least}; install {PACKAGES[name][0]} there")


def survey(target: Target) -> Site:
    remote = remote_of(target)
    machine, cpus = machine_of(target)
    if remote.cross_compiler:
        return Site(target, machine, cpus, cross_toolchain(remote.cross_compiler, remote.flags))
    return Site(target, machine, cpus, toolchain_with(_compiler(target), remote.flags))


def machine_of(target: Target) -> tuple[Machine, tuple[int, ...]]:
    lines = connect(target).relay.run(FACTS)[1].split("\n", 7)
    node, architecture, release, libc, mask, performance, allowed, cpuinfo = lines
    cpus = preferring(performance, listed_cpus(allowed.partition(":")[2]))
    system = f"Linux {release}, {libc or 'another C library than glibc'}"
    return describe_host(cpuinfo, cpus, node, architecture, system, mask)


def _compiler(target: Target) -> Compiler:
    connection = connect(target)
    command = tuple(shlex.split(remote_of(target).compiler))
    compiler = shlex.join(command)
    status, output = connection.relay.run(
        f"{compiler} -dumpmachine || exit; {compiler} --version | head -n 1\n"
        f'cksum <"$(command -v {quote(command[0])})"\n'
        "for tool in cc1 cc1plus as ld; do\n"
        f'  (cksum <"$(command -v "$({compiler} -print-prog-name=$tool)")") 2>/dev/null\n'
        "done; true"
    )
    if status != 0:
        raise Unavailable(f"{Path(command[0]).name} on {target.name} is no C compiler")
    machine, version = output.splitlines()[:2]
    identity = digest(output, command[1:])
    architecture = machine.partition("-")[0]
    return Compiler(command, connection.anonymous(version), architecture, identity, remote=True)

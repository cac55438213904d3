"""Tries a folder while it is imported: runs it on the host, or builds it for its chip."""

import signal
import subprocess
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from sigbench.build import imported
from sigbench.build.plugin import host_library, plan_plugin, plugin_components
from sigbench.build.program import BuildFailure, plan_program
from sigbench.build.toolchain import Toolchain
from sigbench.chip.firmware import plan_firmware
from sigbench.config import Config
from sigbench.errors import Failure, InputError
from sigbench.link.worker import Worker
from sigbench.operations import Side
from sigbench.plugins.variant import Variant
from sigbench.targets import Target

TIME_LIMIT_SECONDS = 600


def message_place(variant: Variant, toolchain: Toolchain) -> int | Literal["end"]:
    binding = variant.implementation.crypto_sign
    assert binding
    pairs = _run(_build(variant, toolchain))
    for message, made in pairs:
        added = len(made) - (0 if binding.detached else len(message))
        if added > variant.sizes.signature:
            stated = variant.sizes.signature
            raise InputError(f"a signature has {added:,} bytes, but CRYPTO_BYTES is {stated:,}")
    if binding.detached or all(made.endswith(message) for message, made in pairs):
        return "end"
    places = {made.find(message) for message, made in pairs}
    if len(places) > 1 or -1 in places:
        raise InputError(
            f"{binding.sign} puts the message neither at the end of the signed message nor at a "
            "fixed offset; a scheme with message recovery needs a plugin of its own"
        )
    return places.pop()


def needs_keypair_first(variant: Variant, toolchain: Toolchain) -> bool:
    """Whether it signs or verifies only in a process that has made a key, as its own tests do."""
    return not _works(variant, toolchain, apart=True) and _works(variant, toolchain, apart=False)


def _works(variant: Variant, toolchain: Toolchain, *, apart: bool) -> bool:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        public_key, message = Path(folder, "public"), bytes(range(32))
        try:
            program = plan_plugin(variant, toolchain).build()
            started = (stack.enter_context(Worker(program, variant)) for _ in range(3))
            maker, signer, verifier = started if apart else [next(started)] * 3
            maker.seed(b"key")
            secrets = maker.keygen(public_key)
            signer.open_signer(secrets)
            signer.seed(b"signature")
            signature = signer.sign(message).signature
            # Two processes with empty tables may agree with each other, so the maker verifies too.
            for one in (verifier, maker):
                one.open_verifier(public_key, secrets)
                if one.verify(signature, message) is None:
                    return False
        except Failure:
            return False
    return True


def require_images(variant: Variant, target: Target, config: Config) -> None:
    for image in get_args(Side):
        try:
            built = replace(variant, platforms=target.names, image=image)
            plan_firmware(built, target, config).build()
        except BuildFailure as error:
            raise InputError(str(error)) from error


def _build(variant: Variant, toolchain: Toolchain) -> Path:
    libraries = [host_library(variant, name) for name in variant.implementation.libraries]
    *parts, adapter = plugin_components(variant, toolchain, libraries)
    parts.append(replace(adapter, folder=imported.ADAPTER / "probe", patterns=("probe.c",)))
    try:
        return plan_program(
            toolchain, parts, libraries, imported.link_flags(variant, toolchain)
        ).build()
    except BuildFailure as error:
        raise InputError(str(error)) from error


def _run(program: Path) -> list[tuple[bytes, bytes]]:
    """Each message, with what signing made of it."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [program, "signed"],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                errors="replace",
                timeout=TIME_LIMIT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise InputError(
                f"a key and two signatures took over {TIME_LIMIT_SECONDS} s"
            ) from error
        written = Path(folder) / "signed"
        lines = written.read_text().splitlines() if written.exists() else []
    if done.returncode != 0 or not lines:
        cause = signal.strsignal(-done.returncode) if done.returncode < 0 else done.stderr[-2000:]
        raise InputError(f"it cannot make a key and sign: {cause or 'it exits'}".strip())
    data = [bytes.fromhex(line) for line in lines]
    return list(zip(data[::2], data[1::2], strict=True))

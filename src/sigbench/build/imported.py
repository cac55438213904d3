"""The components of a scheme that `sigbench import` made: foreign code, adapter and helpers."""

from dataclasses import replace
from pathlib import Path

from sigbench.build import generators
from sigbench.build.sources import Component
from sigbench.build.toolchain import Toolchain
from sigbench.errors import InputError
from sigbench.paths import DATA
from sigbench.plugins.crypto_sign import CryptoSign, SourceGroup
from sigbench.plugins.variant import Variant

ADAPTER = DATA / "harness" / "adapters" / "crypto-sign"

FOREIGN_FLAGS = (
    "-w",
    # Newer compilers make errors of these, and older code has them.
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-type",
    "-Wno-return-mismatch",
    "-Wno-declaration-missing-parameter-type",
    "-fcommon",
    # As under -std=c99: a fused multiply-add would change a floating-point signer's results.
    "-ffp-contract=off",
    "-DCRYPTO_NAMESPACETOP=crypto_sign",
    "-D_CRYPTO_NAMESPACETOP=_crypto_sign",
    "-DCRYPTO_NAMESPACE(name)=crypto_sign_##name",
    "-D_CRYPTO_NAMESPACE(name)=_crypto_sign_##name",
    "-DCRYPTO_SHARED_NAMESPACE(name)=crypto_sign_##name",
    "-D_CRYPTO_SHARED_NAMESPACE(name)=_crypto_sign_##name",
    "-DCRYPTO_ALIGN(bytes)=__attribute__((aligned(bytes)))",
)


def supplied_headers() -> tuple[Path, ...]:
    return ADAPTER / "include", generators.generated_folder(ADAPTER / "generate_headers.py")


def components(variant: Variant, own: Component, toolchain: Toolchain) -> list[Component]:
    """`own` is the scheme's folder as any plugin's would be compiled. The adapter comes last."""
    binding = variant.implementation.crypto_sign
    assert binding
    common = (*FOREIGN_FLAGS, *_size_flags(variant), *_tuning(binding, toolchain))

    def foreign(group: SourceGroup) -> Component:
        include = binding.include if group.include is None else group.include
        return replace(
            own,
            patterns=group.sources,
            # What was asked for with this run has the last word.
            flags=(*common, *_tuning(group, toolchain), *group.flags, *own.flags, *variant.flags),
            include_folders=(*_folders(variant, include), *supplied_headers()),
            forced_header=None,
            foreign=True,
        )

    grouped = {name for group in binding.groups for name in group.sources}
    rest = SourceGroup(sources=tuple(name for name in own.patterns if name not in grouped))
    theirs = [foreign(group) for group in (rest, *binding.groups)]
    flags = _binding_flags(binding)
    operation = Component(ADAPTER, ("operation.c",), flags)
    adapter = Component(ADAPTER, ("adapter.c",), flags, forced_header=own.forced_header)
    # PQClean's contexts have another layout, so only pqm4's folders may link against these.
    of_pqm4 = [Component(ADAPTER / "pqm4")] * ("-DPQM4" in own.flags)
    return [*theirs, Component(ADAPTER / "helpers"), *of_pqm4, operation, adapter]


def link_flags(variant: Variant, toolchain: Toolchain) -> tuple[str, ...]:
    """A host links the mathematical library anyway. Older assembly has absolute addresses."""
    own = variant.implementation
    if not own.crypto_sign:
        return ()
    stops = ("abort", "exit", "__assert_func" if toolchain.chip else "__assert_fail")
    wraps = [f"-Wl,--wrap={name}" for name in stops if own.crypto_sign.aborts_reject]
    if toolchain.chip:
        return (*wraps, "-lm")
    parts: tuple[CryptoSign | SourceGroup, ...] = (own.crypto_sign, *own.crypto_sign.groups)
    whole = ["-flto=auto", "-w"] * any("-flto" in part.host_flags for part in parts)
    fixed = ["-no-pie"] * any(name.lower().endswith(".s") for name in own.sources or ())
    return (*wraps, *whole, *fixed)


def recorded_flags(variant: Variant, toolchain: Toolchain) -> tuple[str, ...]:
    """The authors' flags for this machine, less its folders."""
    binding = variant.implementation.crypto_sign
    flags = _tuning(binding, toolchain) if binding else ()
    return tuple(flag for flag in flags if not flag.startswith("-I"))


def declares_nothing(variant: Variant) -> bool:
    """Whether it is imported code that never says which of its values are public."""
    own, folder = variant.implementation, variant.scheme.folder
    patterns = own.sources if own.crypto_sign and own.sources else ()
    sources = [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]
    return bool(sources) and not any(b"crypto_declassify" in one.read_bytes() for one in sources)


def _tuning(part: CryptoSign | SourceGroup, toolchain: Toolchain) -> tuple[str, ...]:
    x86 = part.x86_64_flags if toolchain.compiler.architecture == "x86_64" else ()
    return () if toolchain.chip else (*part.host_flags, *x86)


def _folders(variant: Variant, names: tuple[str, ...]) -> list[Path]:
    folders = [variant.scheme.folder / name for name in names]
    for folder in folders:
        if not (
            folder.is_dir() and folder.resolve().is_relative_to(variant.scheme.folder.resolve())
        ):
            where = f"implementations.{variant.implementation_name}.crypto_sign.include"
            raise InputError(
                f"{variant.scheme.manifest_path}: {where}: {folder} is no folder of the scheme"
            )
    return folders


def _size_flags(variant: Variant) -> list[str]:
    names = ("public_key", "secret_key", "signature")
    return [f"-DSB_{name.upper()}_BYTES={getattr(variant.sizes, name)}" for name in names]


def _binding_flags(binding: CryptoSign) -> tuple[str, ...]:
    macros: dict[str, object] = {
        "KEYPAIR": f'"{binding.keypair}"',
        "SIGN": f'"{binding.sign}"',
        "VERIFY": f'"{binding.verify}"',
        "DETACHED": int(binding.detached),
        "ABORTS_REJECT": int(binding.aborts_reject),
        "CONTEXT": int(binding.context),
        "RANDOM": f'"{binding.randombytes}"',
        "RANDOM_LENGTH": binding.randombytes_length,
    }
    for function, given in (("SIGN", binding.sign_lengths), ("VERIFY", binding.verify_lengths)):
        lengths = (*given, *[binding.length] * 3)[:3]
        macros |= {f"{function}_LENGTH_{number}": one for number, one in enumerate(lengths, 1)}
    if binding.keypair_first:
        macros["KEYPAIR_FIRST"] = 1
    if binding.message_at != "end":
        macros["MESSAGE_AT"] = binding.message_at
    return tuple(f"-DSB_IMPORT_{name}={value}" for name, value in macros.items())

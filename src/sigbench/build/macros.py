"""Turns a variant's manifest into the macros of sigbench.h."""

from pathlib import Path

from sigbench.files import digest, write_atomically
from sigbench.paths import cache_folder
from sigbench.plugins.variant import Variant


def macro_header(variant: Variant) -> Path:
    text = "".join(f"#define {name} {value}\n" for name, value in manifest_macros(variant).items())
    path = cache_folder() / "generated" / digest(text) / "manifest.h"
    if not path.exists():
        write_atomically(path, text)
    return path


def manifest_macros(variant: Variant) -> dict[str, int | str]:
    manifest = variant.manifest
    macros: dict[str, int | str] = {
        "SB_SIGNER_ONLY": int(variant.image == "sign"),
        "SB_STREAMS": int(variant.implementation.streams),
        "SB_STREAMS_KEY": int(variant.implementation.streams_key),
        "SB_READS_FLASH": int(variant.implementation.reads_flash),
        "SB_UPDATES_KEY": int(manifest.updates_key),
        "SB_AGGREGATES": int("aggregate" in variant.many_operations and not variant.image),
        "SB_BATCHES": int("verify-batch" in variant.many_operations and not variant.image),
        "SB_CAPACITY": f"{variant.capacity}{'u' if variant.capacity >= 2**63 else ''}",
        "SB_SIGNERS": f"{variant.signers}u",
        "SB_ELEMENTS": variant.elements,
        "SB_PARTS": len(variant.implementation.parts),
        "SB_OPERATIONS": len(manifest.operations),
        "SB_ROLES": len(variant.roles),
        "SB_ROLE_SHAPES": "".join(
            f"{{{role.holders}, {role.key}, {role.cache}, {role.request}, {role.reply}}}, "
            for role in variant.roles
        ),
    }
    for name, size in vars(variant.sizes).items():
        macros[f"SB_{name.upper()}_BYTES"] = size
    for name, value in variant.scheme.symbols(variant.parameters).items():
        macros[f"SB_PARAM_{name}"] = _literal(value)
    for name, values in manifest.choices.items():
        for value in values:
            macros[f"SB_PARAM_{name}_IS_{_symbol(value)}"] = int(variant.parameters[name] == value)
    for number, name in enumerate(manifest.operations):
        macros[f"SB_OPERATION_{_symbol(name).upper()}"] = number
    for number, name in enumerate(variant.implementation.parts):
        macros[f"SB_PART_{_symbol(name).upper()}"] = number
    for number, role in enumerate(variant.roles):
        prefix = f"SB_ROLE_{_symbol(role.name).upper()}"
        macros |= {prefix: number, f"{prefix}_HOLDERS": role.holders}
        for part in ("key", "cache", "request", "reply"):
            macros[f"{prefix}_{part.upper()}_BYTES"] = getattr(role, part)
    return macros


def _symbol(name: str) -> str:
    return name.replace("-", "_")


def _literal(value: int | str) -> str:
    if isinstance(value, int):
        return str(value) if value >= 0 else f"({value})"
    return '"' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '"'

"""Completes a manifest for liboqs: with the build that it needs, and the sizes that it omits."""

from typing import Any

from sigbench.setup.liboqs import build_with

# No size of the library's, and so read as "missing" in harness/adapters/liboqs/backend.h.
MISSING = 1


def libraries_for(libraries: tuple[str, ...], symbols: list[dict[str, Any]]) -> tuple[str, ...]:
    """`symbols` are the manifest's tables of constants, any of which may name an algorithm."""
    named = {str(table["algorithm"]) for table in symbols if table.get("algorithm")}
    return tuple(build_with(named) if name == "liboqs" else name for name in libraries)


def with_placeholders(content: Any) -> Any:
    """Lets the adapter build, and say what the sizes are. `content` has not been validated."""
    match content:
        case {"implementations": dict(implementations)}:
            tables = implementations.values()
            adapters = {str(one.get("adapter")) if isinstance(one, dict) else "" for one in tables}
        case _:
            return content
    sizes = content.get("sizes", {})
    if not isinstance(sizes, dict):
        return content
    shared = {"public_key": MISSING, "signature": MISSING}
    if adapters == {"liboqs"}:
        return content | {"sizes": shared | {"secret_key": MISSING} | sizes}
    if adapters == {"liboqs-stateful"}:
        sizes = shared | {"secret_key": 0, "state": MISSING} | sizes
        return {"capacity": MISSING} | content | {"sizes": sizes}
    return content

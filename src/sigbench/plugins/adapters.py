"""Completes a manifest that uses an adapter: with its library's build, and what it omits."""

import functools
from typing import Any

from sigbench.files import read_toml
from sigbench.paths import DATA
from sigbench.setup.library_description import built_library
from sigbench.setup.recipe import recipe_of
from sigbench.strict import AnyKeys

ADAPTERS = DATA / "harness" / "adapters"


def libraries_for(libraries: tuple[str, ...], constants: list[dict[str, Any]]) -> tuple[str, ...]:
    """`constants` are all the manifest's tables of them, whichever the parameters choose."""
    return tuple(
        recipe_of(name).build_for(constants) if built_library(name) else name for name in libraries
    )


def with_defaults(content: Any) -> Any:
    """Lets the adapter build, and say what the sizes are. `content` has not been validated."""
    match content:
        case {"implementations": dict(implementations)}:
            tables = implementations.values()
            adapters = {str(one.get("adapter")) if isinstance(one, dict) else "" for one in tables}
        case _:
            return content
    sizes = content.get("sizes", {})
    defaults = _defaults().get(adapters.pop()) if len(adapters) == 1 else None
    if not (defaults and isinstance(sizes, dict)):
        return content
    return defaults | content | {"sizes": defaults.get("sizes", {}) | sizes}


@functools.cache
def _defaults() -> dict[str, dict[str, Any]]:
    paths = ADAPTERS.glob("*/defaults.toml")
    return {path.parent.name: read_toml(path, AnyKeys).model_dump() for path in paths}

"""An overview of a catalog."""

from dataclasses import dataclass

from sigbench.errors import InputError
from sigbench.plugins.catalog import Catalog
from sigbench.plugins.parameters import Parameters
from sigbench.plugins.variant import Scheme, make_variant
from sigbench.targets import Target, readable_targets


@dataclass(frozen=True)
class Entry:
    scheme: str
    title: str
    description: str
    stateful: bool
    parameters: Parameters  # the defaults
    choices: dict[str, list[str]]  # the default first
    sets: list[str]
    implementations: list[str]
    targets: list[str]


def entries(catalog: Catalog) -> tuple[list[Entry], list[str]]:
    """The schemes that can be read, and what is wrong with each other scheme or target."""
    found = []
    targets, problems = readable_targets(catalog.workspace)
    for name in catalog.names():
        try:
            found.append(_entry(catalog.scheme(name), targets))
        except InputError as error:
            problems.append(str(error))
    return found, problems


def _entry(scheme: Scheme, targets: list[Target]) -> Entry:
    manifest = scheme.manifest
    defaults = manifest.parameters
    platforms = {platform for one in manifest.implementations.values() for platform in one.targets}
    return Entry(
        scheme=scheme.name,
        title=scheme.title,
        description=manifest.description,
        stateful=make_variant(scheme, defaults, next(iter(manifest.implementations))).stateful,
        parameters=defaults,
        choices={
            name: sorted(values, key=lambda value: value != defaults[name])
            for name, values in manifest.choices.items()
        },
        sets=list(manifest.sets),
        implementations=list(manifest.implementations),
        targets=[target.name for target in targets if target.platform in platforms],
    )

"""The schemes that a workspace can use."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sigbench.errors import InputError, Unavailable, located, require_known, suggestion
from sigbench.files import read_toml
from sigbench.platforms import EVERY_CHIP, HOST_PLATFORM, find_platform
from sigbench.plugins.manifest import NAME_PATTERN, Manifest
from sigbench.plugins.parameters import Parameters, format_parameters, parse_parameters, split_spec
from sigbench.plugins.variant import Scheme, Variant, make_variant
from sigbench.setup.libraries import LIBRARIES, OPTIONAL
from sigbench.targets import Target, find_target
from sigbench.workspace import Workspace


class NoImplementation(Unavailable):
    """The scheme exists, but has no code for these parameters on this platform."""


class Catalog:
    def __init__(self, workspace: Workspace, extra: Iterable[Path] = ()) -> None:
        self.workspace = workspace
        self.folders = workspace.scheme_folders() | {folder.name: folder for folder in extra}
        self._schemes: dict[str, Scheme] = {}
        self._variants: dict[tuple[str, str], Variant] = {}
        self._targets: dict[str, Target] = {}

    def names(self) -> list[str]:
        return sorted(self.folders)

    def scheme(self, name: str) -> Scheme:
        """Manifests are read on demand, so that a broken one costs only its own scheme."""
        require_known("scheme", name, self.folders)
        if name not in self._schemes:
            self._schemes[name] = _read_scheme(name, self.folders[name], self.workspace)
        return self._schemes[name]

    def target(self, name: str) -> Target:
        if name not in self._targets:
            self._targets[name] = find_target(self.workspace, name)
        return self._targets[name]

    def resolve(self, text: str, platform: str = HOST_PLATFORM) -> Variant:
        if (text, platform) not in self._variants:
            self._variants[text, platform] = self._resolve(text, platform)
        return self._variants[text, platform]

    def _resolve(self, text: str, platform: str) -> Variant:
        spec = split_spec(text)
        scheme = self.scheme(spec.name)
        parameters = checked_parameters(scheme, spec.parameters)
        implementations = scheme.manifest.implementations
        if spec.implementation and spec.implementation not in implementations:
            hint = suggestion(spec.implementation, implementations)
            raise InputError(f"{spec.name} has no implementation '{spec.implementation}'; {hint}")
        on_chip = platform != HOST_PLATFORM
        names = find_platform(self.workspace, platform).names if on_chip else (platform,)
        for name in candidates(scheme, parameters, names):
            if spec.implementation in (None, name):
                variant = make_variant(scheme, parameters, name)
                return replace(variant, platforms=names, image="sign" if on_chip else None)
        missing = f"no implementation of {text} for the {platform} platform"
        if spec.implementation in written_for(scheme, names):
            missing += f"; {spec.implementation} needs {implementations[spec.implementation].when}"
        raise NoImplementation(missing)


def checked_parameters(scheme: Scheme, text: str) -> Parameters:
    with located(scheme.name):
        parameters = parse_parameters(text, scheme.manifest)
    for condition in scheme.manifest.require:
        if not scheme.evaluate("require", condition, parameters):
            raise InputError(f"{scheme.name}:{text}: the parameters must satisfy {condition}")
    return parameters


def stored_parameters(scheme: Scheme, text: str) -> Parameters:
    """What a key or a run meant by the text. It may be older than some of the parameters."""
    named = {item.partition("=")[0] for item in text.split(",")}
    added = scheme.manifest.added_parameters
    implied = format_parameters({name: added[name] for name in added if name not in named})
    return checked_parameters(scheme, ",".join(filter(None, (text, implied))))


def written_for(scheme: Scheme, platforms: tuple[str, ...]) -> list[str]:
    """The implementations for a platform. A chip that has none tries those of other chips."""
    targets = {name: set(one.targets) for name, one in scheme.manifest.implementations.items()}
    own = [name for name in targets if targets[name].intersection(platforms)]
    if own or EVERY_CHIP not in platforms:
        return own
    return [name for name in targets if targets[name] - {HOST_PLATFORM}]


def candidates(
    scheme: Scheme, parameters: Parameters, platforms: tuple[str, ...] = (HOST_PLATFORM,)
) -> list[str]:
    """The implementations that can run, in the manifest's order but with optional ones last."""
    implementations = scheme.manifest.implementations
    names = [
        name
        for name in written_for(scheme, platforms)
        if scheme.evaluate(f"implementations.{name}.when", implementations[name].when, parameters)
    ]
    return sorted(names, key=lambda name: not OPTIONAL.isdisjoint(implementations[name].libraries))


def host_variant(scheme: Scheme, parameters: Parameters, key_format: str) -> Variant:
    """The preferred host implementation among those that share a format of secret keys."""
    for name in candidates(scheme, parameters):
        if scheme.manifest.implementations[name].key_format == key_format:
            return make_variant(scheme, parameters, name)
    raise NoImplementation(
        f"no host implementation of {scheme.name} has '{key_format}' keys, and one is needed to "
        f"make keys and to check a chip; add one to {scheme.manifest_path}"
    )


def host_reference(variant: Variant) -> Variant:
    """The variant that makes keys for a chip, and signs and verifies against it."""
    key_format = variant.implementation.key_format
    return host_variant(variant.scheme, variant.parameters, key_format).signer


def counted_reference(variant: Variant) -> Variant:
    """As host_reference, but our own code where there is any, since a library counts no work."""
    scheme, parameters = variant.scheme, variant.parameters
    for name in candidates(scheme, parameters):
        one = scheme.manifest.implementations[name]
        if one.key_format == variant.implementation.key_format and not one.libraries:
            return make_variant(scheme, parameters, name).signer
    return host_reference(variant)


def _read_scheme(name: str, folder: Path, workspace: Workspace) -> Scheme:
    if not re.fullmatch(NAME_PATTERN, name):
        raise InputError(f"{folder}: a scheme's name has only lower-case letters, digits and '-'")
    scheme = Scheme(name, folder, read_toml(folder / "scheme.toml", Manifest))
    for key, implementation in scheme.manifest.implementations.items():
        named = (*LIBRARIES, *scheme.manifest.libraries)
        for library in set(implementation.libraries).difference(named):
            raise InputError(
                f"{scheme.manifest_path}: implementations.{key}.libraries: "
                f"unknown library '{library}'; {suggestion(library, named)} "
                f"(any other needs a table [libraries.{library}])"
            )
    known = [HOST_PLATFORM, EVERY_CHIP, *workspace.platform_folders()]
    for key, platforms in scheme.manifest.named_platforms.items():
        with located(scheme.manifest_path, key):
            for platform in platforms:
                require_known("platform", platform, known)
    return scheme

"""Imports a folder. The scheme appears whole or not at all."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from sigbench.build.plugin import host_needs, plan_plugin
from sigbench.build.toolchain import Toolchain, find_toolchain
from sigbench.config import Config, read_config
from sigbench.errors import Failure, InputError, located
from sigbench.files import new_folder
from sigbench.importing import copying, pqm4
from sigbench.importing.implementation import BUILT, ForeignCode, read_code
from sigbench.importing.manifest_text import SET, manifest_text, sizes_by_set
from sigbench.importing.options import BuildOptions, usual_options
from sigbench.importing.probe import message_place, needs_keypair_first, require_images
from sigbench.importing.recording import Build, find_build, recorded
from sigbench.importing.report import explained, folded
from sigbench.importing.selection import HELPERS, Copy, excluded_from, is_assembly
from sigbench.importing.wishes import IMPLEMENTATION, REFERENCE, BuildWords, Choice, Wishes
from sigbench.keys.randomness import FixedKeys, require_random_keys
from sigbench.platforms import find_platform
from sigbench.plugins.crypto_sign import FOLDER, CryptoSign
from sigbench.plugins.manifest import Manifest
from sigbench.plugins.variant import Scheme, Variant, make_variant
from sigbench.scaffold.write import free_folder
from sigbench.setup.install import ensure
from sigbench.targets import HOST, Target, simulators_of
from sigbench.workspace import Workspace


@dataclass(frozen=True)
class ChipOnly:
    """Of a folder that only one platform can run."""

    title: str
    target: str  # the one to try it on
    reference: Path


@dataclass(frozen=True)
class Imported:
    """Where there are several implementations, the single facts are the first one's."""

    folder: Path
    codes: dict[str, ForeignCode]
    sizes: dict[str, int]
    binding: CryptoSign
    left_out: dict[str, str]
    host_only: str  # the reason, or "" if it may build for a chip
    fixed_keys: str  # why `keygen` will refuse it, or ""
    chip_only: ChipOnly | None


def import_folder(workspace: Workspace, source: Path, name: str, wishes: Wishes) -> Imported:
    destination = free_folder(workspace, name)
    choices = wishes.choices()
    entries = copying.listing(source)
    helpers = [path for wish in wishes.helpers for path in pqm4.helper_files(source, wish)]
    config = read_config(workspace)
    ensure(["cc"])
    had_schemes = destination.parent.exists()
    try:
        with new_folder(destination.absolute()) as staged:
            job = _Import(workspace, config, find_toolchain(HOST, config), staged, wishes)
            imported = job.run(source, entries, helpers, choices, destination)
            free_folder(workspace, name)  # Another command may have taken the name since.
    finally:
        if (
            not had_schemes
            and destination.parent.is_dir()
            and not any(destination.parent.iterdir())
        ):
            destination.parent.rmdir()
    return imported


@dataclass(frozen=True)
class _Import:
    workspace: Workspace
    config: Config
    host: Toolchain
    root: Path
    wishes: Wishes

    def run(
        self,
        source: Path,
        entries: list[Path],
        helpers: list[Path],
        choices: list[Choice],
        destination: Path,
    ) -> Imported:
        codes: dict[str, ForeignCode] = {}
        with self._blaming(source):
            copying.copy(source, entries, self.root / FOLDER)
            copying.gather(helpers, self.root / HELPERS)
            names = [f"{FOLDER}/{one}" for one in entries if one.suffix in copying.SOURCE_SUFFIXES]
            for pattern in self.wishes.excluded:
                if not (excluded_from(FOLDER, names, [pattern]) or self.wishes.prepare):
                    raise InputError(f"--exclude {pattern} matches none of its sources")
        for choice in choices:
            with self._blaming(source, *[choice.name] * (len(choices) > 1)):
                copy, build = self._copy(source, entries, FOLDER, choice.words, helpers)
                chip = self._chip_of(copy, build)
                if chip and choice.name != IMPLEMENTATION:
                    raise InputError("--set and --implementation are not for a chip's own code")
                twin = self._twin_of(copy, chip)
                if chip and chip.chip:
                    ensure([chip.chip.tools[chip.chip.compiler.tool]])
                toolchain = find_toolchain(chip, self.config) if chip else self.host
                copy = self._built(copy, build, choice.name)
                codes[choice.name] = read_code(copy, choice.name, toolchain, self.wishes)
        sets = {choice.name: choice.parameter_set for choice in choices} | {REFERENCE: ""}
        if twin:
            codes = self._with_reference(codes[IMPLEMENTATION], twin)
        else:
            with self._blaming(source):
                _require_same_keys(codes, sets)

        def variant(name: str) -> Variant:
            manifest = Manifest.model_validate(tomllib.loads(text()))
            scheme = Scheme(destination.name, self.root, manifest)
            return make_variant(scheme, {SET: sets[name]} if sets[name] else {}, name)

        def text() -> str:
            return manifest_text(destination.name, codes, sets)

        fixed_keys = ""
        for name in [REFERENCE] if twin else list(codes):
            with self._blaming(twin or source, *[name] * (len(choices) > 1)):
                ensure(host_needs(variant(name).implementation))
                try:
                    place = message_place(variant(name), self.host)
                except InputError as error:
                    raise InputError(explained(str(error), codes[name])) from error
            for one in codes if twin else [name]:
                codes[one] = codes[one].bound({"message_at": place})
            fixed_keys = fixed_keys or _fixed_keys(variant(name), self.host)
            if needs_keypair_first(variant(name), self.host):
                reason = codes[name].host_only or "it must make a key before it signs or verifies"
                codes[name] = replace(codes[name].bound({"keypair_first": True}), host_only=reason)
        (self.root / "scheme.toml").write_text(text(), encoding="utf-8")
        chip_only = None
        if chip and chip.chip and twin:
            with self._blaming(source):
                require_images(variant(IMPLEMENTATION), chip, self.config)
            known = pqm4.conventions()
            target = known.target if chip.platform == known.platform else chip.name
            chip_only = ChipOnly(chip.chip.title, target, twin)
        own = next(iter(codes.values()))
        sizes = next(iter(sizes_by_set(codes, sets).values()))
        left_out = folded(codes.values())
        return Imported(
            destination, codes, sizes, own.binding, left_out, own.host_only, fixed_keys, chip_only
        )

    @contextmanager
    def _blaming(self, *places: object) -> Iterator[None]:
        """No message names the staged folder, which is gone when it is read."""
        with located(*places):
            try:
                yield
            except InputError as error:
                raise InputError(str(error).replace(f"{self.root}/", "")) from error

    def _copy(
        self,
        source: Path,
        entries: list[Path],
        top: str,
        words: BuildWords,
        helpers: Sequence[Path] = (),
    ) -> tuple[Copy, Build | None]:
        """Of a folder that is under `top` already."""
        if self.wishes.prepare and top == FOLDER:  # Its build may not be there yet.
            build: Build | None = Build(words.tool, words.folder or PurePath(), words)
        else:
            build = None if self.wishes.no_build else find_build(self.root / top, entries, words)
        home = build.folder if build else words.folder or PurePath()
        visible = [one for one in entries if not any(part.startswith(".") for part in one.parts)]
        visible = [one for one in visible if build or one.is_relative_to(home)]
        names = sorted(f"{top}/{one}" for one in visible if (self.root / top / one).is_file())
        options = BuildOptions()
        if not build:
            if words.settings or words.targets:
                word = (*words.settings, *words.targets)[0]
                raise InputError(f"no Makefile or CMakeLists.txt takes {word}; a macro needs -D")
            api = copying.only_api(source, [one for one in visible if one.name == "api.h"], home)
            options = usual_options(self.root / top / home, self.root / top / api, self.host)
        names += sorted({f"{HELPERS}/{path.name}" for path in helpers})
        for name in names:
            if name.endswith((*copying.SOURCE_SUFFIXES, ".h")) and not name.isprintable():
                raise InputError(f"the name {name!r} is not printable text")
        given = (*(build.flags if build else words.flags), *self.wishes.flags)
        linking = [word for word in given if word.startswith(("-l", "-L"))]
        flags = [word for word in given if word not in linking]
        linking = [f"-L{Path(one[2:]).absolute()}" if one[1] == "L" else one for one in linking]
        copy = Copy(
            source, self.root, top, str(home), tuple(names), options.with_flags(*flags), (*linking,)
        )
        if pqm4.checkout_of(source) or self._pqm4_assembly(copy, build):
            copy = replace(copy, options=options.with_flags(*pqm4.conventions().flags, *flags))
        return copy, build

    def _built(self, copy: Copy, build: Build | None, name: str) -> Copy:
        """With the record of its build, and with any files that the build generates."""
        if build is None:
            return copy
        project = self.root / copy.top
        prepare = self.wishes.prepare if copy.top == FOLDER else ""
        with recorded(project, build, prepare) as (recording, scratch):
            if not copying.has_new_code(scratch, project):
                return replace(copy, recording=recording)
            top = f"{BUILT}/{name}"
            files = [f"{top}/{one}" for one in copying.keep_sources(scratch, self.root / top)]
        files += [one for one in copy.files if one.startswith(f"{HELPERS}/")]
        return replace(copy, top=top, files=tuple(sorted(files)), recording=recording)

    def _pqm4_assembly(self, copy: Copy, build: Build | None = None) -> list[str]:
        """The sources that only pqm4's chip takes, even as the host's preprocessor leaves them."""
        names = list(filter(is_assembly, copy.files))
        if build:  # It chooses among the kernels of several CPUs by itself.
            names = [name for name in names if name.startswith(f"{HELPERS}/")]
        excluded = excluded_from(copy.top, names, self.wishes.excluded)
        reader, pattern = copy.reader(self.host), pqm4.conventions().assembly
        return [n for n in names if n not in excluded and pattern.search(reader.assembly(n))]

    def _chip_of(self, copy: Copy, build: Build | None) -> Target | None:
        """None for a folder that the host can run."""
        name = self.wishes.platform.lower()
        if not name and (pqm4.is_tuned(copy.origin) or self._pqm4_assembly(copy, build)):
            name = pqm4.conventions().platform
        return simulators_of(find_platform(self.workspace, name))[0] if name else None

    def _twin_of(self, copy: Copy, chip: Target | None) -> Path | None:
        """The folder that runs on the host in its place."""
        given = self.wishes.reference
        if chip is None:
            if given:
                raise InputError(
                    "--reference is for a folder that only a chip can run, and this one seems to "
                    "be for the host; if it is not, name its chip with --platform"
                )
            return None
        assembly = self._pqm4_assembly(copy)
        only_in_helpers = assembly and all(name.startswith(f"{HELPERS}/") for name in assembly)
        if not given and only_in_helpers and not pqm4.is_tuned(copy.origin):
            return copy.origin
        if twin := given or pqm4.twin_of(copy.origin):
            return twin
        assert chip.chip
        hint = f" ({pqm4.SUBMODULES}, which have them)" if pqm4.checkout_of(copy.origin) else ""
        raise InputError(
            f"it is for the {chip.chip.title}, and a chip's keys and signatures count only when "
            "the host has checked them. Give a portable implementation of the same scheme with "
            f"--reference FOLDER, such as PQClean's `clean` or mupq's `ref`{hint}"
        )

    def _with_reference(self, own: ForeignCode, twin: Path) -> dict[str, ForeignCode]:
        entries = copying.listing(twin)
        with self._blaming(twin):
            copying.copy(twin, entries, self.root / REFERENCE)
            copy, build = self._copy(twin, entries, REFERENCE, BuildWords())
            if assembly := self._pqm4_assembly(copy, build):
                raise InputError(f"a reference runs on the host, which cannot take {assembly[0]}")
            copy = self._built(copy, build, REFERENCE)
            reference = read_code(copy, REFERENCE, self.host, self.wishes)
            if cause := _other_keys(reference, own, str(own.copy.origin)):
                raise InputError(f"{cause}; give a --reference with the same keys")
            # A detached signature need not be its signed message with the message cut out.
            if reference.binding.detached and not own.binding.detached:
                reference = reference.attached()
        if own.binding.detached and not reference.binding.detached:
            with self._blaming(own.copy.origin):
                own = own.attached()
        return {IMPLEMENTATION: own, REFERENCE: reference}


def _require_same_keys(codes: dict[str, ForeignCode], sets: dict[str, str]) -> None:
    first: dict[str, str] = {}
    for name, code in codes.items():
        other = first.setdefault(sets[name], name)
        if cause := _other_keys(code, codes[other], other):
            raise InputError(f"{name}: {cause}; give other parameters with --set")


def _other_keys(code: ForeignCode, other: ForeignCode, its_name: str) -> str:
    for key in ("public_key", "secret_key"):
        ours, theirs = code.declared.sizes[key], other.declared.sizes[key]
        if ours != theirs:
            kind = key.replace("_", " ")
            return f"its {kind} has {ours:,} bytes, and that of {its_name} has {theirs:,}"
    return ""


def _fixed_keys(variant: Variant, toolchain: Toolchain) -> str:
    """It is still imported: it can be measured, and its copy can be mended."""
    try:
        require_random_keys(plan_plugin(variant, toolchain).build(), variant)
    except FixedKeys as error:
        return f"{error}, or name its generator with --random"
    except Failure as error:
        return f"it cannot make a key: {error}"
    return ""

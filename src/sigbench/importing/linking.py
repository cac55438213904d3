"""Chooses from a recorded build as a linker would: the scheme's functions, and all that they reach.

A build also compiles tests, other parameter sets and other generators, often from the same files.
"""

import os
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePath

from sigbench.build.toolchain import Toolchain
from sigbench.errors import InputError
from sigbench.importing.copying import SOURCE_SUFFIXES
from sigbench.importing.database import CompileCommand
from sigbench.importing.interface import FORMS, is_keypair, symbol_among
from sigbench.importing.libraries import defined_outside
from sigbench.importing.options import BuildOptions, built_options
from sigbench.importing.reading import Preprocessed, Symbols, plain_text
from sigbench.importing.selection import (
    GENERATOR,
    HELPERS,
    SUPPLIED,
    Copy,
    SourceSelection,
    exclusions,
    is_assembly,
)

KEYPAIR = re.compile(r"(crypto_sign_)?keypair\)?\s*\([^;{}]*\)\s*\{")
MAIN = re.compile(r"\bmain\s*\([^;{}]*\)\s*\{")
OURS = re.compile(rf"sb_\w+|{GENERATOR}|crypto_declassify|_GLOBAL_OFFSET_TABLE_|__dso_handle")
NAMED_OTHERS = 6


def select_built(copy: Copy, toolchain: Toolchain, excluded: Iterable[str]) -> SourceSelection:
    return _Linker(copy, toolchain, exclusions(copy, excluded)).select()


class _Linker:
    def __init__(self, copy: Copy, toolchain: Toolchain, left_out: dict[str, str]) -> None:
        assert copy.recording
        self.copy, self.toolchain, self.left_out = copy, toolchain, left_out
        self.recording = copy.recording
        self.commands = [
            one
            for one in self.recording.commands
            if self.name(one) not in left_out and (copy.root / self.name(one)).is_file()
        ]
        names = {self.name(one) for one in self.commands}
        self.texts = {name: plain_text(copy.root / name) for name in names}

    def name(self, command: CompileCommand) -> str:
        return os.path.normpath(PurePath(self.copy.top, command.source))

    def options(self, command: CompileCommand) -> BuildOptions:
        own = built_options(command, self.copy.top, self.toolchain)
        helpers = [HELPERS] * (self.copy.root / HELPERS).is_dir()
        present = (one for one in (*own.include, *helpers) if (self.copy.root / one).is_dir())
        return replace(own, include=tuple(present)).with_flags(*self.copy.options.flags)

    def select(self) -> SourceSelection:
        root, keypair, others = self._root()
        chosen, undefined = self._reached(root, keypair)
        sources = {self.name(one): self.options(one) for one in chosen}
        for command, symbols in chosen.items():
            if "main" in symbols.defined:
                name = self.name(command)
                sources[name] = sources[name].with_flags("-Dmain=their_main")

        def preprocessed(name: str) -> Preprocessed:
            return self.copy.reader(self.toolchain, sources[name]).preprocessed(name)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            texts = tuple(pool.map(preprocessed, [one for one in sources if not is_assembly(one)]))
        read = {name for text in texts for name in text.own_files} | sources.keys()
        left_out = {
            name: self._reason(name)
            for name in self.copy.files
            if name.endswith(SOURCE_SUFFIXES) and name not in read
        }
        notes = {"built as": f"{self.recording.build}: {_described(root)}"}
        if others:
            more = ", ..." * (len(others) > NAMED_OTHERS)
            listed = ", ".join(others[:NAMED_OTHERS])
            notes["not taken"] = f"{listed}{more}; choose with --build, or take several with --set"
        return SourceSelection(sources, left_out, texts, undefined, notes)

    def _reason(self, name: str) -> str:
        if name in self.left_out:
            return self.left_out[name]
        if name not in self.texts:
            return "its build does not compile it"
        return "has its own main" if MAIN.search(self.texts[name]) else "the scheme does not use it"

    def _root(self) -> tuple[CompileCommand, str, list[str]]:
        """The command for the function that makes keys, its name, and the other ways to build it.

        What the authors time comes first, and what they test with comes last."""

        def rank(command: CompileCommand) -> tuple[bool, ...]:
            found = KEYPAIR.finditer(self.texts[self.name(command)])
            return (
                not any(one[1] for one in found),
                any(flag.startswith("-fsanitize") for flag in command.flags),
                not re.search("bench|speed", _target(command), re.I),
                bool(re.search("test|kat", _target(command), re.I)),
            )

        def mentions(command: CompileCommand) -> bool:
            text = self.texts[self.name(command)]
            return bool(KEYPAIR.search(text) or re.search(r'#\s*include\s*"[^"]+\.c"', text))

        ranked = sorted(filter(mentions, self.commands), key=rank)
        failure = None
        for command in ranked:
            reader = self.copy.reader(self.toolchain, self.options(command))
            try:
                functions = reader.preprocessed(self.name(command)).functions
            except InputError as error:
                failure = failure or error
                continue
            names = [one.name for one in functions if one.defined and is_keypair(one)]
            if names:
                names.sort(key=lambda name: not name.endswith("crypto_sign_keypair"))
                kin = [
                    one
                    for one in ranked
                    if PurePath(one.source).name == PurePath(command.source).name
                ]
                ways = {
                    (one.source, *sorted(one.macros.items())): _target(one)
                    for one in reversed(kin)
                    if one.source != command.source or one.macros != command.macros
                }
                return command, names[0], sorted(set(ways.values()))
        if failure:
            has_modules = (self.copy.origin / ".gitmodules").exists()
            fetch = "`git submodule update --init` may fetch what is missing. " * has_modules
            complaint = self.recording.complaint
            said = f"Its own build failed with:\n{complaint}\n" * bool(complaint)
            raise InputError(
                f"{failure}\n{said}{fetch}Give settings with --build, or flags with --flag."
            )
        said = f"; it failed with:\n{self.recording.complaint}" if self.recording.complaint else ""
        raise InputError(
            f"`{self.recording.build}` compiles no source that defines crypto_sign_keypair, in any "
            "namespace. Give it a folder, a target or settings with --build, or take every source "
            f"with --no-build{said}"
        )

    def _candidates(self, root: CompileCommand) -> list[CompileCommand]:
        """One for each other source, the most like the root first."""

        def likeness(command: CompileCommand) -> tuple[bool, bool, bool, float]:
            ours, theirs = ({*one.flags, *one.include} for one in (root, command))
            return (
                not MAIN.search(self.texts[self.name(command)]),
                _home(command) == _home(root),
                _target(command) in self.recording.needs.get(_target(root), ()),
                len(ours & theirs) / (len(ours | theirs) or 1),
            )

        macros = root.macros
        best: dict[str, CompileCommand] = {root.source: root}
        ranked = sorted(self.commands, key=likeness, reverse=True)
        for command in ranked:
            if all(macros.get(name, value) == value for name, value in command.macros.items()):
                best.setdefault(command.source, command)
        for command in ranked:
            best.setdefault(command.source, command)
        # Bear does not see an assembler that make runs by itself.
        home = PurePath(self.copy.top, self.copy.home)
        for name in filter(is_assembly, self.copy.files):
            if PurePath(name).is_relative_to(home) and name not in self.left_out:
                source = PurePath(name).relative_to(self.copy.top)
                include = (*root.include, str(source.parent))
                best.setdefault(str(source), replace(root, source=str(source), include=include))
        return list(best.values())[1:]

    def _reached(
        self, root: CompileCommand, keypair: str
    ) -> tuple[dict[CompileCommand, Symbols], frozenset[str]]:
        """The commands, and the symbols that they leave to libraries."""
        helpers = [
            replace(root, source=os.path.relpath(name, self.copy.top))
            for name in self.copy.files
            if name.startswith(f"{HELPERS}/") and name.endswith(SOURCE_SUFFIXES)
        ]
        chosen = {one: self._symbols(one) for one in (root, *helpers)}
        outside = defined_outside((*self.copy.link_words, *self.recording.link_words))
        namespace = keypair.removesuffix("_keypair")
        entries = {namespace + end for form in FORMS for end in (form.sign, form.verify)}
        pending, seen = self._candidates(root), dict[CompileCommand, Symbols]()
        while True:
            defined = {name for one in chosen.values() for name in one.defined}
            undefined = {name for one in chosen.values() for name in one.undefined} - defined
            strong = {name for one in chosen.values() for name in one.defined - one.tentative}
            wanted = {name for name in undefined | defined - strong if not OURS.fullmatch(name)}
            if not any(
                all(symbol_among(namespace + end, defined) for end in (form.sign, form.verify))
                for form in FORMS
            ):
                every = [name for one in seen.values() for name in one.defined]
                wanted |= {symbol_among(name, every) or name for name in entries} - defined
            useful = (
                one
                for one, symbols in seen.items()
                if one not in chosen and (_offers(symbols) & wanted) - (symbols.tentative & defined)
            )
            if command := next(useful, None):
                chosen[command] = seen[command]
            elif pending and wanted - outside:
                batch, pending = pending[: os.cpu_count()], pending[os.cpu_count() or 1 :]
                seen |= self._compiled(batch)
            else:
                break
        for command, symbols in seen.items():
            if any(re.fullmatch(GENERATOR, name) for name in symbols.defined):
                self.left_out[self.name(command)] = "has its own randombytes"
        return chosen, frozenset(undefined)

    def _symbols(self, command: CompileCommand) -> Symbols:
        return self.copy.reader(self.toolchain, self.options(command)).symbols(self.name(command))

    def _compiled(self, commands: Sequence[CompileCommand]) -> dict[CompileCommand, Symbols]:
        def attempt(command: CompileCommand) -> Symbols:
            try:
                return self._symbols(command)
            except InputError as error:
                cause = re.search(r"[Ee]rror: (.*)", str(error))
                self.left_out[self.name(command)] = f"does not compile: {cause and cause[1]}"
                return Symbols()

        with ThreadPoolExecutor(len(commands)) as pool:
            return dict(zip(commands, pool.map(attempt, commands), strict=True))


def _offers(symbols: Symbols) -> frozenset[str]:
    """Another generator is not linked for what ours comes with too."""
    if any(re.fullmatch(GENERATOR, name) for name in symbols.defined):
        return frozenset(name for name in symbols.defined if not SUPPLIED.fullmatch(name))
    return symbols.defined


def _home(command: CompileCommand) -> str:
    """What the objects of one program or library have in common."""
    if command.output.endswith(".o") and "CMakeFiles/" not in command.output:
        return str(PurePath(command.output).parent)
    return _target(command)


def _target(command: CompileCommand) -> str:
    of_cmake = re.search(r"CMakeFiles/([^/]+)\.dir/", command.output)
    return of_cmake[1] if of_cmake else command.output or command.source


def _described(command: CompileCommand) -> str:
    return " ".join(
        [_target(command), *dict.fromkeys(one for one in command.flags if one[1] == "D")]
    )

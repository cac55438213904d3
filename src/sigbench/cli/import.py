"""`sigbench import`."""

from pathlib import Path
from typing import Annotated

import typer

from sigbench.cli.new import print_next_steps

Folder = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="A repository, or one implementation's folder.")
]
Name = Annotated[
    str, typer.Option("--name", metavar="NAME", help="Lower-case letters, digits and '-'.")
]
Flags = Annotated[
    list[str] | None,
    typer.Option("--flag", metavar="FLAG", help="A further compiler flag, such as -DMODE=3."),
]
Excluded = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="PATTERN", help="Sources to leave out of the build."),
]
Helpers = Annotated[
    list[str] | None,
    typer.Option(
        "--helper",
        metavar="NAME",
        help="Use pqm4's own keccak, sha2 or aes in place of ours, or add this file to the build.",
    ),
]
Reference = Annotated[
    Path | None,
    typer.Option(
        "--reference",
        metavar="FOLDER",
        help="For a folder that only a chip can run: a portable twin, to check it on the host.",
    ),
]
PlatformName = Annotated[
    str,
    typer.Option(
        "--platform", metavar="NAME", help="The only chip that can run it; pqm4's is recognised."
    ),
]
Build = Annotated[
    str,
    typer.Option(
        "--build", metavar="WORDS", help="For its own build: -C FOLDER, NAME=VALUE and targets."
    ),
]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=WORDS", help="A parameter set, and its words to --build."),
]
Implementations = Annotated[
    list[str] | None,
    typer.Option(
        "--implementation",
        metavar="NAME=WORDS",
        help="An implementation, and its words to --build.",
    ),
]
Prepare = Annotated[
    str,
    typer.Option(
        "--prepare", metavar="COMMAND", help="To run before its build, such as ./configure."
    ),
]
NoBuild = Annotated[
    bool, typer.Option("--no-build", help="Run no Makefile or CMake; take every source.")
]
Generators = Annotated[
    list[str] | None,
    typer.Option("--random", metavar="FUNCTION", help="A generator of its own, to be replaced."),
]


def import_scheme(
    context: typer.Context,
    folder: Folder,
    name: Name,
    *,
    build: Build = "",
    sets: Sets = None,
    implementation: Implementations = None,
    prepare: Prepare = "",
    no_build: NoBuild = False,
    random: Generators = None,
    flag: Flags = None,
    exclude: Excluded = None,
    helper: Helpers = None,
    reference: Reference = None,
    platform: PlatformName = "",
) -> None:
    """Copy a repository or a crypto_sign folder to schemes/NAME. Runs its code and its build."""
    from sigbench.importing.folder import import_folder
    from sigbench.importing.wishes import Wishes

    wishes = Wishes(
        flags=tuple(flag or ()),
        excluded=tuple(exclude or ()),
        helpers=tuple(helper or ()),
        platform=platform,
        reference=reference,
        build=build,
        sets=tuple(sets or ()),
        implementations=tuple(implementation or ()),
        generators=tuple(random or ()),
        no_build=no_build,
        prepare=prepare,
    )
    made = import_folder(context.obj, folder, name, wishes)
    binding = made.binding
    sizes = (f"{key.replace('_', ' ')} {size:,}" for key, size in made.sizes.items())
    place = "the end" if binding.message_at == "end" else f"byte {binding.message_at}"
    form = "detached" if binding.detached else f"attached, with the message at {place}"
    typer.echo(made.folder / "scheme.toml")
    typer.echo(f"bytes:      {', '.join(sizes)}")
    typer.echo(f"signatures: {form}, from {binding.sign}")
    for key, code in made.codes.items():
        whose = f"@{key}: " if len(made.codes) > 1 else ""
        notes = list(code.selection.notes.items())
        notes += [("replaced", f"{one} ({file}), by ours") for one, file in code.replaced.items()]
        notes += [("links", one) for one in code.libraries]
        if code.binding.aborts_reject:
            notes.append(
                ("aborts", "a failed assert, abort or exit in verify counts as a rejection")
            )
        if code.binding.keypair_first:
            notes.append(("at start", "an untimed key, without which it cannot sign or verify"))
        for label, text in notes:
            typer.echo(f"{label + ':':<12}{whose}{text}")
    for source, reason in made.left_out.items():
        typer.echo(f"left out:   {source} ({reason})")
    if made.host_only:
        typer.echo(f"host only:  {made.host_only}")
    if chip := made.chip_only:
        typer.echo(f"chip only:  {name}@imported runs on the {chip.title}")
        typer.echo(f"elsewhere:  {name}@reference, from {chip.reference}, which also checks it")
    if made.fixed_keys:
        typer.echo(f"warning: keygen will refuse {name}, since {made.fixed_keys}", err=True)
    print_next_steps(context.obj, "Next:", f"{name} --target {chip.target}" if chip else name)

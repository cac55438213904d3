"""The scheme.toml of an imported folder."""

import json
from collections.abc import Iterator, Mapping
from itertools import starmap

from sigbench.importing.implementation import ForeignCode
from sigbench.plugins.crypto_sign import FOLDER
from sigbench.plugins.security import MANIFEST_LINES

SET = "set"  # the parameter
LINE_WIDTH = 100
Table = tuple[str, Mapping[str, object]]


def manifest_text(name: str, codes: Mapping[str, ForeignCode], sets: Mapping[str, str]) -> str:
    """`sets` gives each implementation's parameter set, which is "" if there is only one."""
    sizes = sizes_by_set(codes, sets)
    titles = {one: code.declared.title for one, code in codes.items() if code.declared.title}
    title = next(iter(titles.values()), name) if len(sizes) == 1 else name
    tables: list[Table] = list(_size_tables(sizes))
    for implementation, code in codes.items():
        binding, heading = code.binding, f"implementations.{implementation}"
        rare = ("sign_lengths", "verify_lengths", "host_flags", "aborts_reject", "keypair_first")
        unused = {"groups", *(key for key in rare if not getattr(binding, key))}
        unused |= {"message_at"} if binding.detached else set()
        when = {"when": f"{SET} == '{sets[implementation]}'"} if sets[implementation] else {}
        tables.append((f"[{heading}]", when | code.table))
        tables.append((f"[{heading}.crypto_sign]", binding.model_dump(exclude=unused)))
        for group in binding.groups:
            keys = group.model_dump(exclude_defaults=True)
            tables.append((f"[[{heading}.crypto_sign.groups]]", keys))
    libraries = {key: one for code in codes.values() for key, one in code.libraries.items() if one}
    for key, library in libraries.items():
        tables.append((f"[libraries.{key}]", library.model_dump(exclude_defaults=True)))
    comment = f"# Written by `sigbench import`, and yours to edit. {FOLDER}/ is the unchanged copy."
    head = _table(comment, {"format": 1, "title": title})
    return "\n".join([head, MANIFEST_LINES, *starmap(_table, tables)])


def sizes_by_set(
    codes: Mapping[str, ForeignCode], sets: Mapping[str, str]
) -> dict[str, dict[str, int]]:
    """Two implementations may state different bounds on a signature."""
    sizes: dict[str, dict[str, int]] = {}
    for name, code in codes.items():
        known = sizes.get(sets[name], code.declared.sizes)
        sizes[sets[name]] = {key: max(known[key], one) for key, one in code.declared.sizes.items()}
    return sizes


def _size_tables(sizes: dict[str, dict[str, int]]) -> Iterator[Table]:
    first = next(iter(sizes))
    if not first:
        yield "[sizes]", sizes[first]
        return
    yield "[parameters]", {SET: first}
    for name, own in sizes.items():
        yield f"[choices.{SET}.{name}]", {f"{key}_bytes": size for key, size in own.items()}
    yield "[sizes]", {key: f"{key}_bytes" for key in sizes[first]}


def _table(heading: str, table: Mapping[str, object]) -> str:
    return f"{heading}\n" + "".join(_entry(key, value) for key, value in table.items())


def _entry(key: str, value: object) -> str:
    """JSON's strings, numbers, booleans and lists are TOML's too."""
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if len(line) > LINE_WIDTH:
        line = f"{key} = {json.dumps(value, ensure_ascii=False, indent=4)}"
    return line + "\n"

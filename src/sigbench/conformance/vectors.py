"""Reads files of known answers: NIST's .rsp, and the JSON that docs/check.md describes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, StrictBool, ValidationError, model_validator

from sigbench.conformance.drbg import SEED_BYTES
from sigbench.errors import InputError
from sigbench.files import describe_invalid, read_text
from sigbench.strict import NotEmpty, Typed

FILE_LIMIT = 1 << 28
PATTERNS = ("*.rsp", "*.kat.json", "kat/*.rsp", "kat/*.json", "upstream/*.rsp")
NIST_FIELDS = ("seed", "msg", "pk", "sk", "sm")


def _from_hex(text: object) -> bytes:
    try:
        return bytes.fromhex(text)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise ValueError("must be a string of pairs of hexadecimal digits") from None


Hex = Annotated[bytes, PlainValidator(_from_hex)]


class Vector(Typed):
    name: str = ""
    keygen_random: Hex | None = None
    public_key: Hex | None = None
    secret_key: Hex | None = None
    secret_table: Hex | None = None
    state: Hex | None = None
    index: int = Field(0, ge=0)
    message: Hex | None = None
    sign_random: Hex = b""
    signature: Hex | None = None
    valid: StrictBool = True

    @property
    def signs(self) -> bool:
        has_key = any(one is not None for one in (self.keygen_random, self.secret_key, self.state))
        return has_key and self.valid and self.signature is not None

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if (self.message is None) != (self.signature is None):
            raise ValueError("message and signature go together")
        parts = (self.public_key, self.secret_key, self.secret_table, self.state, self.signature)
        makes_key = self.keygen_random is not None and any(one is not None for one in parts)
        verifies = self.public_key is not None and self.signature is not None
        if not (makes_key or verifies or self.signs):
            raise ValueError("it tests nothing: give a key or keygen_random, and what follows")
        if self.index and self.keygen_random is None:
            raise ValueError("index needs keygen_random; otherwise give the state at that index")
        return self


class JsonVectors(Typed):
    format: Literal[1]
    description: str = ""
    parameters: str = ""
    vectors: Annotated[tuple[Vector, ...], NotEmpty]


@dataclass(frozen=True)
class NistVector:
    name: str
    seed: bytes
    message: bytes
    public_key: bytes
    secret_key: bytes
    signed_message: bytes


@dataclass(frozen=True)
class VectorFile:
    path: Path
    parameters: str | None  # None if the file does not say
    vectors: tuple[Vector | NistVector, ...]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for pattern in PATTERNS for path in folder.glob(pattern))


def read_vectors(path: Path) -> VectorFile:
    suffix = path.suffix.lower()
    if suffix not in (".rsp", ".json"):
        raise InputError(f"{path}: a file of known answers ends in .rsp or .json")
    text = read_text(path, FILE_LIMIT)
    if suffix == ".rsp":
        vectors = tuple(_nist_vector(path, *record) for record in _nist_records(path, text))
        if not vectors:
            raise InputError(f"{path}: it has no record that starts with 'count ='")
        return VectorFile(path, None, vectors)
    try:
        content = JsonVectors.model_validate(json.loads(text))
    except ValidationError as error:
        raise InputError(describe_invalid(path, error)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not JSON: {error}") from error
    return VectorFile(path, content.parameters or None, content.vectors)


def _nist_records(path: Path, text: str) -> list[tuple[int, dict[str, str]]]:
    """Each record with the number of its first line."""
    records: list[tuple[int, dict[str, str]]] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith(("#", "[")):
            continue
        name, equals, value = (part.strip().lower() for part in line.partition("="))
        if name == "count":
            records.append((number, {}))
        if not (equals and records) or name in records[-1][1]:
            raise InputError(
                f"{path}: line {number}: expected 'count = N', or a new 'name = value'"
            )
        records[-1][1][name] = value
    return records


def _nist_vector(path: Path, line: int, fields: dict[str, str]) -> NistVector:
    where = f"{path}: the record at line {line}"
    values = {}
    for name in NIST_FIELDS:
        if name not in fields or (name != "msg" and not fields[name]):
            raise InputError(f"{where} has no value for '{name}'")
        try:
            values[name] = _from_hex(fields[name])
        except ValueError as error:
            raise InputError(f"{where}: '{name}' {error}") from error
    if fields.get("mlen") == "0":
        values["msg"] = b""  # NIST prints an empty string as 00.
    for name, length in (("seed", SEED_BYTES), ("msg", "mlen"), ("sm", "smlen")):
        stated = fields.get(length) if isinstance(length, str) else str(length)
        if stated not in (None, str(len(values[name]))):
            raise InputError(f"{where}: '{name}' has {len(values[name])} bytes, not {stated}")
    return NistVector(f"count = {fields['count']}", *(values[name] for name in NIST_FIELDS))

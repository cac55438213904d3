"""Hashing, reading and durably writing files."""

import errno
import functools
import hashlib
import importlib.util
import json
import os
import secrets
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from sigbench.causes import causes, syntax_cause
from sigbench.errors import InputError

Model = TypeVar("Model", bound=BaseModel)

TEXT_LIMIT = 1 << 20
SPARE_BYTES = 1 << 20


def digest(*parts: object) -> str:
    """A hash of values that JSON can hold; anything else, such as a path, counts as its text."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Names the file in an error of the system that has no name, or only a temporary one."""
    try:
        yield
    except OSError as error:
        if error.errno and (not error.filename or ".partial" in str(error.filename)):
            error.filename = str(path)
        raise


def require_room(*folders: Path) -> None:
    """Raises the error of a full disk, for use after a program that does not say why it failed."""
    for folder in folders:
        try:
            with tempfile.TemporaryFile(dir=folder) as file:
                os.posix_fallocate(file.fileno(), 0, SPARE_BYTES)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise OSError(error.errno, error.strerror, str(folder)) from error


def sync(path: Path) -> None:
    """Puts a file, or the entries of a folder, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        with blamed_on(path):
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(6)}.partial")


def write_atomically(path: Path, content: bytes | str, mode: int = 0o666) -> None:
    """After a crash or a full disk, the file is either as it was or wholly new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = temporary_name(path)
    try:
        with (
            blamed_on(path),
            open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file,
        ):
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    sync(path.parent)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Gives an empty folder that takes the name `path` when the block ends without an error.

    Names stand for content, so if another process got there first, its folder is kept.
    """
    temporary = temporary_name(path)
    try:
        with blamed_on(path):
            temporary.mkdir(parents=True)
            yield temporary
        try:
            temporary.rename(path)
        except OSError:
            if not path.is_dir():
                raise
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def read_text(path: Path, limit: int = TEXT_LIMIT) -> str:
    """Reads a file that a person typed."""
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path}: larger than the limit of {limit:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8"
        ) from error


def read_toml(path: Path, model: type[Model]) -> Model:
    try:
        return _parse_toml(path, read_text(path), model)
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: a number is too long, or a list is nested too deeply") from error


def _parse_toml(path: Path, text: str, model: type[Model]) -> Model:
    try:
        return model.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {syntax_cause(str(error), text)}") from error
    except ValidationError as error:
        raise InputError(describe_invalid(path, error)) from error


def describe_invalid(path: Path, error: ValidationError) -> str:
    """One line for each wrong key."""
    return "\n".join(f"{path}: {cause}" for cause in causes(error))


@functools.cache
def load_module(path: Path) -> ModuleType:
    """A file from outside the core, as a package, so that it can import those beside it."""
    name = f"sigbench_loaded_{digest(path)}"
    folders = [str(path.parent)]
    spec = importlib.util.spec_from_file_location(name, path, submodule_search_locations=folders)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise InputError(f"{path}: it cannot be loaded: {error!r}") from error
    return module

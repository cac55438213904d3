"""The table of a manifest that binds an imported folder; see docs/reference/imported-code.md."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from sigbench.strict import Typed

FOLDER = "upstream"  # the unchanged copy, in the scheme's folder

Function = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,255}$")]
Length = Literal["size_t", "unsigned long long", "unsigned long", "unsigned int", "uint32_t"]
Lengths = Annotated[tuple[Length, ...], Field(max_length=3)]


class SourceGroup(Typed):
    """Sources that their authors compile with further flags, or with other folders of headers."""

    sources: tuple[str, ...]
    include: tuple[str, ...] | None = None
    flags: tuple[str, ...] = ()
    host_flags: tuple[str, ...] = ()
    x86_64_flags: tuple[str, ...] = ()


class CryptoSign(Typed):
    include: tuple[str, ...] = (FOLDER,)
    host_flags: tuple[str, ...] = ()
    x86_64_flags: tuple[str, ...] = ()
    keypair: Function = "crypto_sign_keypair"
    sign: Function = "crypto_sign"
    verify: Function = "crypto_sign_open"
    detached: bool = False
    message_at: Annotated[int, Field(ge=0, lt=2**32)] | Literal["end"] = "end"
    context: bool = False
    length: Length = "unsigned long long"
    sign_lengths: Lengths = ()
    verify_lengths: Lengths = ()
    randombytes: Function = "randombytes"
    randombytes_length: Length = "unsigned long long"
    aborts_reject: bool = False
    keypair_first: bool = False
    groups: tuple[SourceGroup, ...] = ()

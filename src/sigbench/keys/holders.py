"""The key files of the holders of a scheme's roles, and of the verifier that asks them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sigbench.errors import InputError
from sigbench.keys.credential import CREDENTIAL, credential_in, encode_credential
from sigbench.keys.format import KeyFile, encode, new_header, read_key_file
from sigbench.keys.matching import require_kind, require_length, require_pair
from sigbench.keys.public import PublicKey
from sigbench.parties.credentials import VERIFIER, Credential
from sigbench.plugins.variant import Role, Variant


@dataclass(frozen=True)
class Holder:
    role: Role
    number: int  # from 1

    @property
    def name(self) -> str:
        return f"{self.role.name} {self.number}"

    @property
    def file_name(self) -> str:
        suffix = f"-{self.number}" if self.role.holders > 1 else ""
        return f"{self.role.name}{suffix}.key"

    def key_among(self, variant: Variant, role_keys: Sequence[bytes]) -> bytes:
        """Its part of the keys as a worker makes them."""
        end = self.number * self.role.key
        return role_keys[variant.roles.index(self.role)][end - self.role.key : end]


@dataclass(frozen=True)
class RoleKeys:
    """What a verifier was given."""

    holders: dict[Holder, KeyFile]
    credential: KeyFile | None


def holders_of(*roles: Role) -> list[Holder]:
    return [Holder(role, number + 1) for role in roles for number in range(role.holders)]


def asked_holders(variant: Variant) -> list[Holder]:
    return holders_of(*(role for role in variant.roles if role.request))


def role_file_names(variant: Variant) -> list[str]:
    names = [holder.file_name for holder in holders_of(*variant.roles)]
    return [*names, CREDENTIAL] if asked_holders(variant) else names


def encode_role_files(
    variant: Variant, pair: str, role_keys: Sequence[bytes], seed: bytes
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file. The seed makes the credentials."""
    credentials: dict[str, Credential] = {}
    if asked := [holder.name for holder in asked_holders(variant)]:
        # Imported here, so that commands which make no certificate do not load the library.
        from sigbench.parties.issue import issue_credentials

        credentials = issue_credentials(seed, pair, asked)
        yield CREDENTIAL, encode_credential(variant, pair, credentials[VERIFIER])
    for holder in holders_of(*variant.roles):
        own = credentials[holder.name].model_dump_json().encode() if holder.role.request else b""
        body = holder.key_among(variant, role_keys) + own
        fields = {"role": holder.role.name, "holder": holder.number, "credential_bytes": len(own)}
        header = new_header("role key", variant, pair, len(body)).model_copy(update=fields)
        yield holder.file_name, encode(header, body)


def read_role_keys(paths: Sequence[Path], public_key: PublicKey) -> RoleKeys:
    keys: dict[Holder | None, KeyFile] = {}
    for path in paths:
        holder, key = _read_role_key(path, public_key)
        if holder in keys:
            what = f"the key of {holder.name}" if holder else "the verifier's credential"
            raise InputError(f"{path}: {what} is given twice, first as {keys[holder].path}")
        keys[holder] = key
    return RoleKeys({holder: key for holder, key in keys.items() if holder}, keys.get(None))


def read_credential(path: Path, public_key: PublicKey) -> Credential:
    name = public_key.variant.scheme.name
    key = read_key_file(path, f"a verifier credential of {name}")
    require_kind(key, "verifier credential", name)
    require_pair(key, public_key.pair, public_key.variant)
    return credential_in(key)


def joined_keys(variant: Variant, keys: dict[Holder, KeyFile]) -> tuple[bytes, ...]:
    """As the worker takes them, with zeros for a holder that it will not run."""
    return tuple(
        b"".join(
            keys[one].body[: role.key] if one in keys else bytes(role.key)
            for one in holders_of(role)
        )
        for role in variant.roles
    )


def holder_in(key: KeyFile, variant: Variant) -> Holder:
    """Whose role key this is."""
    for holder in holders_of(*variant.roles):
        if (holder.role.name, holder.number) == (key.header.role, key.header.holder):
            require_length(key, variant, holder.role.key + (key.header.credential_bytes or 0))
            return holder
    raise InputError(f"{key.path}: {variant.spec} has no {key.header.role} {key.header.holder}")


def _read_role_key(path: Path, public_key: PublicKey) -> tuple[Holder | None, KeyFile]:
    """The verifier's credential has no holder."""
    variant = public_key.variant
    name = variant.scheme.name
    if not variant.roles:
        raise InputError(f"{path}: {name} has no roles, so it takes no --role-key")
    key = read_key_file(path, f"a role key of {name}")
    is_credential = key.header.kind == "verifier credential"
    require_kind(key, "verifier credential" if is_credential else "role key", name)
    require_pair(key, public_key.pair, variant)
    return None if is_credential else holder_in(key, variant), key

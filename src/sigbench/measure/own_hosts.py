"""Servers that a user runs, and the key that they hold, as sigbench.toml names them."""

from dataclasses import dataclass
from pathlib import Path

from sigbench.address import parse_address
from sigbench.config import CONFIG, Config, PartyHosts
from sigbench.errors import InputError, located
from sigbench.files import file_digest
from sigbench.keys.credential import CREDENTIAL
from sigbench.keys.folder import PUBLIC_KEY, SECRET_KEY
from sigbench.keys.holders import asked_holders, read_credential
from sigbench.keys.matching import NamedScheme
from sigbench.keys.public import PublicKey, read_public_key
from sigbench.keys.reach import require_addresses
from sigbench.keys.secret import SecretKey, peek_secret_key
from sigbench.parties.client import Contacts
from sigbench.plugins.variant import Variant
from sigbench.workspace import Workspace


@dataclass(frozen=True)
class OwnKey:
    named: NamedScheme
    public_key: PublicKey
    secret_key: SecretKey
    contacts: Contacts


@dataclass(frozen=True)
class OwnHosts:
    """It is part of a plan, which gets written to a file, so it must hold no secret."""

    workspace: Workspace
    table: PartyHosts
    variant: Variant

    @property
    def folder(self) -> Path:
        return self.workspace.root / self.table.keys

    @property
    def identity(self) -> object:
        """Not the key's state, which every measurement advances."""
        return file_digest(self.folder / CREDENTIAL), sorted(self.table.addresses)

    def read_key(self) -> OwnKey:
        if self.variant.sizes.verifier_state:
            raise InputError("measuring would put a verifier that has state out of step")
        addresses = tuple(parse_address(text, "addresses") for text in self.table.addresses)
        require_addresses(asked_holders(self.variant), addresses, "addresses")
        named = NamedScheme.parse(self.workspace, self.variant.spec)
        public_key = read_public_key(self.folder / PUBLIC_KEY, named)
        credential = read_credential(self.folder / CREDENTIAL, public_key)
        path = self.folder / SECRET_KEY
        secret_key = peek_secret_key(path, named)
        if secret_key.pair != public_key.pair:
            raise InputError(f"{path}: belongs to another public key")
        contacts = Contacts(credential, addresses, self.table.timeout, discreet=True)
        return OwnKey(named, public_key, secret_key, contacts)


def own_hosts(workspace: Workspace, config: Config, variant: Variant) -> OwnHosts | None:
    """Those whose key has the variant's scheme and parameters, if any."""
    found = None
    for spec, table in config.parties.items():
        hosts = OwnHosts(workspace, table, variant)
        with located(workspace.root / CONFIG, f"parties.{spec}"):
            if _have_its_parameters(hosts, NamedScheme.parse(workspace, spec)):
                if found:
                    raise InputError("an earlier table has a key of the same parameters")
                hosts.read_key()
                found = hosts
    return found


def _have_its_parameters(hosts: OwnHosts, named: NamedScheme) -> bool:
    if named.scheme.name != hosts.variant.scheme.name:
        return False
    key = read_public_key(hosts.folder / PUBLIC_KEY, named)
    return key.variant.parameters == hosts.variant.parameters

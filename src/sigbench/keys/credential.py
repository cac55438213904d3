"""Credentials in key files: the verifier's own file, and the end of each holder's."""

import ssl

from sigbench.errors import InputError
from sigbench.keys.format import KeyFile, encode, new_header
from sigbench.parties.credentials import Credential
from sigbench.plugins.variant import Variant

CREDENTIAL = "verifier.key"


def encode_credential(variant: Variant, pair: str, credential: Credential) -> bytes:
    body = credential.model_dump_json().encode()
    return encode(new_header("verifier credential", variant, pair, len(body)), body)


def credential_in(key: KeyFile, start: int = 0) -> Credential:
    """The credential that fills the body from `start` on."""
    try:
        credential = Credential.model_validate_json(key.body[start:])
        for certificate in credential.peers.values():
            ssl.PEM_cert_to_DER_cert(certificate)
        credential.client_context()
    except (ValueError, TypeError, OSError):
        # The library's own message could quote the private key.
        raise InputError(f"{key.path}: its credential cannot be read") from None
    return credential

"""Changed key, state, element and credential files, with a right checksum or without."""

import hashlib
import json
import random
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigbench.errors import InputError
from sigbench.keys import serve
from sigbench.keys.elements import ElementStore
from sigbench.keys.holders import joined_keys, read_credential, read_role_keys
from sigbench.keys.matching import NamedScheme
from sigbench.keys.public import read_public_key
from sigbench.keys.secret import read_secret_key
from sigbench.keys.verifier_state import locked_state, store_verifier_state
from sigbench.link.elements import Selection
from sigbench.workspace import Workspace
from tests.fuzz.mutations import examples, json_mutations, mutated, replaced, scaled
from tests.keys.conftest import toys  # noqa: F401 (a fixture)
from tests.keys.support import run

SCHEMES = {"stateful": "toy-chain", "elements": "toy-elements"}
SELECTION = Selection(0, 0, [0])
TEXTS = (
    *("public key", "secret key", "role key", "verifier credential", "element", "authority"),
    *("K=0", "K=-1", "K=1,K=2", "=", ",", "fault=", "fault=1", "hangs", "K=" + "9" * 5000),
)


class Files:
    """One file of each kind, and the reader that the commands use for it."""

    def __init__(self, root):
        self.workspace = Workspace(root)
        self.named, self.public = {}, {}
        for name, scheme in SCHEMES.items():
            run("-C", root, "keygen", scheme, "--out", root / name, "--seed", "01").succeeded()
            self.named[name] = NamedScheme.parse(self.workspace, scheme)
            self.public[name] = read_public_key(root / name / "public.key", self.named[name])
        stateful = self.public["stateful"]
        store_verifier_state(stateful, stateful.first_state)
        self.store = ElementStore(root / "store", self.public["elements"])
        self.store.path(SELECTION, 0).parent.mkdir(parents=True)
        self.store.write(SELECTION, 0, bytes(8))
        self.paths = {
            "public": root / "stateful/public.key",
            "secret": root / "stateful/secret.key",
            "state": root / "stateful/public.key.state",
            "role": root / "elements/judge.key",
            "party": root / "elements/judge.key",
            "credential": root / "elements/verifier.key",
            "element": self.store.path(SELECTION, 0),
        }

    def read(self, kind, content):
        path = self.paths[kind]
        genuine = path.read_bytes()
        path.write_bytes(content)
        try:
            getattr(self, f"_{kind}")(path)
        finally:
            path.write_bytes(genuine)

    def _public(self, path):
        read_public_key(path, self.named["stateful"])

    def _secret(self, path):
        with path.open("rb") as file:
            key = read_secret_key(file, path, self.named["stateful"])
        assert len(key.secrets.state) == key.variant.sizes.state

    def _state(self, path):
        with locked_state(self.public["stateful"]) as state:
            assert len(state) == len(self.public["stateful"].first_state)

    def _role(self, path):
        public = self.public["elements"]
        keys = joined_keys(public.variant, read_role_keys([path], public).holders)
        assert [len(key) for key in keys] == [role.key for role in public.variant.roles]

    def _party(self, path):
        with mock.patch.object(serve, "built"):
            use(serve.read_party(self.workspace, None, path).credential)

    def _credential(self, path):
        use(read_credential(path, self.public["elements"]))

    def _element(self, path):
        assert len(self.store.read(SELECTION, 0)) == 8


def use(credential):
    """As a connection does, whose only errors are OSErrors."""
    credential.server_context()
    with suppress(OSError):
        credential.peer_of(SimpleNamespace(getpeercert=lambda binary_form: b"a stranger's"))


KINDS = ("public", "secret", "state", "role", "party", "credential", "element")


@pytest.fixture(scope="module")
def files(tmp_path_factory, toys):  # noqa: F811
    root = tmp_path_factory.mktemp("key files")
    Path(root, "schemes").symlink_to(toys)
    return Files(root)


def split(files, kind):
    _, _, header, body = files.paths[kind].read_bytes().split(b"\n", 3)
    return json.loads(header), body


def sealed(header, body):
    content = json.dumps(header).encode() + b"\n" + body
    return b"sigbench-key 1\n" + hashlib.sha256(content).hexdigest().encode() + b"\n" + content


@pytest.mark.parametrize("kind", KINDS)
def test_any_damage_is_refused(files, kind):
    files.read(kind, sealed(*split(files, kind)))
    chooser = random.Random(kind)
    genuine = files.paths[kind].read_bytes()
    damaged = {mutated(chooser, genuine) for _ in range(scaled(100))} - {genuine}
    for content in [*damaged, *(genuine[:length] for length in range(0, len(genuine), 7))]:
        with pytest.raises(InputError, match=files.paths[kind].name):
            files.read(kind, content)


@pytest.mark.parametrize("kind", KINDS)
@examples(60)
@given(data=st.data())
def test_a_resealed_file_is_read_or_refused(files, kind, data):
    header, body = split(files, kind)
    body = data.draw(st.sampled_from((body, body, body[:-1], body + b"\0", b"")))
    header["body_bytes"] = len(body)
    header = replaced(header, *data.draw(json_mutations(header, TEXTS)))
    with suppress(InputError):
        files.read(kind, sealed(header, body))


@pytest.mark.parametrize("kind", ["party", "credential"])
@examples(60)
@given(data=st.data())
def test_a_resealed_credential_is_usable_or_refused(files, kind, data):
    credential = credential_of(files, kind)
    with suppress(InputError):
        change_credential(files, kind, *data.draw(json_mutations(credential)))


def credential_of(files, kind):
    header, body = split(files, kind)
    return json.loads(body[-header.get("credential_bytes", 0) :])


def change_credential(files, kind, path, value):
    header, body = split(files, kind)
    text = json.dumps(replaced(credential_of(files, kind), path, value)).encode()
    body = body[: -header.get("credential_bytes", len(body))] + text
    header["body_bytes"] = len(body)
    if "credential_bytes" in header:
        header["credential_bytes"] = len(text)
    files.read(kind, sealed(header, body))

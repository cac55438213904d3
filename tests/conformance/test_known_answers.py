import hashlib
import json

import pytest

from sigbench.build.toolchain import find_toolchain
from sigbench.conformance.drbg import Drbg
from sigbench.conformance.targets import HostTarget
from sigbench.conformance.vector_files import vector_files
from sigbench.errors import InputError
from sigbench.plugins.catalog import Catalog
from sigbench.targets import HOST
from tests.conformance.support import SMALL, add_salted, failure_of, plant, result_of, results_of
from tests.support import vectors
from tests.support.plugins import CATALOG, HostPlugin, open_plugin

# The SHA-256 of the first record of Dilithium2's NIST file, as liboqs publishes it.
DILITHIUM2_RECORD = "26ae9c1224171e957dbe38672942d31edb7dffbe700825e0cb52128cdb45280a"


def first_nist_inputs():
    generator = Drbg(bytes(range(48)))
    return generator.draw(48), generator.draw(33)


def dilithium2_record():
    seed, message = first_nist_inputs()
    generator = Drbg(seed)
    with open_plugin("dilithium2") as plugin:
        keys = plugin.keygen(tape=generator.draw(32))
        signed = plugin.sign(message, tape=generator.draw(64)) + message
    fields = {"count": 0, "seed": seed, "mlen": len(message), "msg": message}
    fields |= {"pk": keys.public_key, "sk": keys.secret_key, "smlen": len(signed), "sm": signed}
    return "".join(
        f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
        for name, value in fields.items()
    )


def write_json(user, name, *entries, **heading):
    return user.write(name, json.dumps({"format": 1, **heading, "vectors": entries}))


def test_the_generator_is_nists():
    seed, message = first_nist_inputs()
    assert seed.hex().upper().startswith("061550234D158C5EC95595FE04EF7A25767F2E24CC2BC479")
    assert message.hex().upper().startswith("D81C4D8D734FCBFBEADE3D3F8A039FAA2A2C9957E835AD55")


def test_a_nist_file_is_met_also_as_windows_saves_it_and_a_changed_one_is_not(user):
    record = dilithium2_record()
    assert hashlib.sha256(record.encode()).hexdigest() == DILITHIUM2_RECORD
    path = user.write("good.rsp", "\ufeff# Dilithium2\r\n\r\n" + record.replace("\n", "\r\n"))
    options = {"spec": "dilithium2", "vector_files": (path,)}
    assert result_of(user, "known-answers", **options).status == "passed"
    for field, part in (("pk", "public key"), ("sk", "secret key"), ("sm", "signature")):
        at = record.index(f"\n{field} = ") + 10
        path.write_text(record[:at] + ("1" if record[at] == "0" else "0") + record[at + 1 :])
        message = failure_of(user, "known-answers", **options)
        assert f"the {part} differs from the known one at byte 2 ({path}, count = 0)" in message


@pytest.mark.parametrize("target", ["host", "avr-sim"])
def test_rfc_8032_as_json(user, target):
    entries = [
        {
            "keygen_random": t["seed"],
            "public_key": t["pk"],
            "message": t["msg"],
            "signature": t["sig"],
        }
        for t in vectors.load("ed25519_rfc8032")[:2]
    ]
    path = write_json(user, "rfc.json", *entries)
    result = result_of(user, "known-answers", spec="ed25519", target=target, vector_files=(path,))
    assert (result.status, result.message) == ("passed", "2 vectors of rfc.json")


def own_vector(user):
    """A vector that the planted scheme meets, with the key to sign it again."""
    variant = Catalog(user.workspace).resolve(SMALL)
    with HostTarget(find_toolchain(HOST)).start(variant) as worker:
        plugin = HostPlugin(worker, user.root)
        public_key = plugin.keygen(tape=bytes(32)).public_key
        signature = plugin.sign(b"abc", tape=bytes(64))
    parts = {"public_key": public_key, "message": b"abc", "signature": signature}
    return {name: value.hex() for name, value in parts.items()}


@pytest.mark.parametrize("target", ["host", "avr-sim", "virtual-mega", "aarch64-qemu"])
def test_every_vector_is_read_although_no_time_is_left(user, target):
    plant(user)
    good = own_vector(user)
    signed = good | {"keygen_random": "00" * 32, "sign_random": "00" * 64}
    options = {"target": target, "vector_files": (write_json(user, "v.json", *[good] * 9, signed),)}
    result = result_of(user, "known-answers", **options)
    assert (result.status, result.message, result.omitted) == ("passed", "10 vectors of v.json", ())
    write_json(user, "v.json", *[good] * 9, good | {"message": "00"})
    assert failure_of(user, "known-answers", **options).endswith("v.json, vectors.9)")


@pytest.mark.parametrize(("only", "target"), [("sizes", "host"), ("known-answers", "avr-sim")])
def test_a_named_file_is_read_beside_another_check_and_on_a_slow_chip(user, only, target):
    plant(user, manifest=[("format = 1", 'format = 1\nneeds_full = ["avr"]')])
    path = write_json(user, "v.json", own_vector(user) | {"valid": False})
    results = results_of(user, only, target=target, vector_files=(path,))
    assert "accepts an invalid signature" in results["known-answers"].message


def test_files_in_the_schemes_folder_count_for_their_parameters(user):
    plant(user)
    wrong = {"keygen_random": "00" * 32, "public_key": "00" * 32}
    write_json(user, "schemes/mine/default.kat.json", wrong)
    assert result_of(user, "known-answers").status == "skipped"
    write_json(user, "schemes/mine/kat/small.json", wrong, parameters="h=2")
    assert "public key differs from the known one at byte 16" in failure_of(user, "known-answers")


def test_a_file_with_an_unknown_parameter_is_named(user):
    plant(user)
    entry = {"keygen_random": "00", "public_key": "00"}
    write_json(user, "schemes/mine/old.kat.json", entry, parameters="height=2")
    with pytest.raises(InputError, match=r"old\.kat\.json: .*height"):
        result_of(user, "known-answers")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"keygen_random": "00", "public_key": "00"}, "draws more random bytes than the 1 of"),
        ({"public_key": "00" * 32, "message": "", "signature": "00"}, "rejects a valid signature"),
        ({"public_key": "00", "message": "", "signature": "00"}, "public_key has 1 bytes"),
        ({"keygen_random": "00" * 32, "index": 3, "state": "02000000"}, "the state differs"),
    ],
)
def test_a_vector_that_is_not_met_is_named(user, entry, words):
    plant(user)
    path = write_json(user, "one.json", entry | {"name": "mine"})
    message = failure_of(user, "known-answers", spec=SMALL, vector_files=(path,))
    assert words in message
    assert message.endswith("one.json, mine)")


@pytest.mark.parametrize("length", [0, 31, 33])
def test_a_key_of_another_length_is_a_rejection(user, length):
    plant(user)
    good = own_vector(user)
    other = good | {"public_key": (good["public_key"] + "00")[: 2 * length]}
    options = {"vector_files": (write_json(user, "v.json", good, other | {"valid": False}),)}
    result = result_of(user, "known-answers", **options)
    assert result.status == "passed"
    assert "sb_verify in 1 vectors: the length of the key" in result.omitted[0]
    write_json(user, "v.json", other)
    assert f"public_key has {length} bytes" in failure_of(user, "known-answers", **options)


@pytest.mark.parametrize("form", ["rsp", "json"])
@pytest.mark.parametrize(
    ("signature", "status", "words"),
    [
        ("00af", "passed", "1 vectors"),
        ("07b6", "noted", "the signer is randomised, so the file's and its own were only verified"),
        ("07b7", "failed", "the signature differs"),
    ],
)
def test_a_randomised_signer_is_held_to_a_deterministic_file(user, form, signature, status, words):
    add_salted(user)
    if form == "rsp":
        record = f"count = 0\nseed = {'01' * 48}\nmsg = aa\npk = 05\nsk = 05\nsm = {signature}aa\n"
        path = user.write("v.rsp", record)
    else:
        entry = {"public_key": "05", "secret_key": "05", "message": "aa", "signature": signature}
        path = write_json(user, "v.json", entry)
    result = result_of(user, "known-answers", spec="salted", vector_files=(path,))
    assert (result.status, words in result.message) == (status, True), result


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.req", "", "ends in .rsp or .json"),
        ("a.rsp", "# nothing", "no record"),
        ("a.rsp", "count = 0\nseed 00", "line 2"),
        ("a.rsp", "count = 0\nseed = 00\nmsg =\npk =\n", "no value for 'pk'"),
        ("a.rsp", "count = 0\nseed = 0g", "'seed' must be a string of pairs"),
        ("a.json", "{", "not JSON"),
        ("a.json", '{"format": 1, "vectors": []}', "must not be empty"),
        ("a.json", '{"format": 1, "vectors": [{"mesage": ""}]}', "did you mean 'message'"),
        ("a.json", '{"format": 1, "vectors": [{"public_key": "00"}]}', "it tests nothing"),
    ],
)
def test_a_malformed_file_is_refused(user, name, text, words):
    with pytest.raises(InputError, match=words):
        vector_files(CATALOG.resolve("toy"), [user.write(name, text)])

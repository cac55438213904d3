"""The cases of each standard, for a variant's parameters."""

import functools
import re
from functools import partial

from tests.models import bls, ecdsa, ed25519, falcon, lms, ml_dsa, rsa_pss, xmss, xmss_mt
from tests.models.slh_dsa_verifier import Verifier
from tests.verifiers import (
    bls_cases,
    ecdsa_cases,
    ed25519_cases,
    falcon_cases,
    lms_cases,
    ml_dsa_cases,
    rsa_pss_cases,
    slh_dsa_cases,
    xmss_cases,
)

# RFC 8391, section 5.4: h and d of the sets on SHA-256, whose OIDs count from 1.
MULTI_TREES = [(20, 2), (20, 4), (40, 2), (40, 4), (40, 8), (60, 3), (60, 6), (60, 12)]


def _confirmed(verify, cases):
    """Each case says how it was meant, and the model's verifier must agree."""
    cases = list(cases)
    wrong = [
        one.name for one in cases if verify(one.public_key, one.message, one.signature) != one.valid
    ]
    assert not wrong, f"the model disagrees with {wrong}"
    assert {one.valid for one in cases} == {True, False}
    return cases


@functools.cache
def _of_model(module, model):
    return _confirmed(model.verify, module.cases(model))


@functools.cache
def _of_curve(module, verify):
    return _confirmed(verify, module.cases())


@functools.cache
def named_cases(algorithm):
    """By liboqs's name."""
    if algorithm in ml_dsa.SETS:
        return _of_model(ml_dsa_cases, ml_dsa.SETS[algorithm])
    if algorithm in falcon.SETS:
        return _of_model(falcon_cases, falcon.SETS[algorithm])
    if algorithm.startswith("Falcon-padded"):
        model = falcon.SETS[algorithm.replace("-padded", "")]
        return _confirmed(model.verify, falcon_cases.padded_cases(model))
    trees = [lms.Tree(int(h), int(w)) for h, w in re.findall(r"_H(\d+)_W(\d)", algorithm)]
    return _of_levels(tuple(trees))


@functools.cache
def _of_levels(trees):
    return _confirmed(partial(lms.verify, trees), lms_cases.cases(trees))


def _named(symbols):
    return named_cases(symbols["algorithm"])


def _stateless_trees(symbols, round_three):
    numbers = (symbols[name] for name in "nhdak")
    others = symbols.get("w", 16), symbols.get("hash", "sha2"), round_three
    return _of_model(slh_dsa_cases, Verifier(b"", *numbers, *others))


def _stateful_trees(symbols):
    hashes = xmss.HASHES[symbols.get("hash", "sha256")]
    if "d" in symbols:
        shape = symbols["h"], symbols["d"]
        model = xmss_mt.Parameters(hashes, MULTI_TREES.index(shape) + 1, *shape)
    else:
        height = symbols["K"].bit_length() - 1
        model = xmss_mt.Parameters(hashes, hashes.oid(height), height)
    return _of_model(xmss_cases, model)


def _rsa(symbols):
    return _of_model(rsa_pss_cases, rsa_pss.Parameters(symbols["bits"], symbols["salt_bytes"]))


@functools.cache
def _of_suite(suite):
    return list(bls_cases.cases(suite))


# By a manifest's `standard`.
STANDARDS = {
    "FIPS 204": _named,
    "CRYSTALS-Dilithium 3.1": _named,
    "Falcon 1.2": _named,
    "RFC 8554": lambda symbols: _of_levels(lms.trees_of(symbols)),
    "RFC 8032": lambda _: _of_curve(ed25519_cases, ed25519.verify),
    "FIPS 186-5": lambda _: _of_curve(ecdsa_cases, ecdsa.verify),
    "FIPS 205": partial(_stateless_trees, round_three=False),
    "SPHINCS+ 3.1": partial(_stateless_trees, round_three=True),
    "draft-irtf-cfrg-bls-signature-06": lambda symbols: _of_suite(
        bls.Suite(symbols["minimal"], symbols["variant"])
    ),
    "RFC 8017": _rsa,
    "RFC 8391": _stateful_trees,
}


def cases_of(variant):
    return STANDARDS[variant.manifest.standard](variant.scheme.symbols(variant.parameters))

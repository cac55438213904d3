"""What the tests of many schemes ask of a plugin."""

import random
from dataclasses import replace

import pytest

from sigbench.link.protocol import Status
from sigbench.link.signer import PluginError
from tests.support.plugins import open_plugin


def assert_fails(status, function, *arguments):
    with pytest.raises(PluginError) as error:
        function(*arguments)
    assert error.value.status == status, error.value


def assert_bad_key(function, *arguments):
    assert_fails(Status.KEY, function, *arguments)


def assert_exhausted(plugin):
    """Twice, since a refusal must not move the index either."""
    for _ in range(2):
        assert_fails(Status.EXHAUSTED, plugin.sign, b"one too many")


def assert_last_signature(spec, flavour, keys, message, expected):
    """For a key too long to make, whose state is its index: `keys` are those of a short one."""
    with open_plugin(spec, flavour) as plugin:
        last = (plugin.variant.capacity - 1).to_bytes(4, "little")
        plugin.use(replace(keys, public_key=b"", state=last))
        assert plugin.sign(message) == expected, "another last signature"
        assert_exhausted(plugin)


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def assert_forgeries_rejected(plugin, signature, message, positions):
    """Changes the signature at each position in turn, then its length, then the message's. The
    genuine pair comes last, so a verifier with state must not have moved."""
    for position in positions:
        changed = flipped(signature, 8 * position + position % 8)
        assert not plugin.verify(changed, message), f"byte {position}"
    for changed in (b"", signature[:-1], signature + b"\0"):
        assert not plugin.verify(changed, message), f"a signature of {len(changed)} bytes"
    for changed in (message[:-1], message + b"\0"):
        assert not plugin.verify(signature, changed), f"a message of {len(changed)} bytes"
    assert plugin.verify(signature, message), "the unchanged signature was rejected"


def assert_every_bit_matters(plugin, message):
    """Signs, and flips each bit of the signature and of the message in turn."""
    signature = plugin.sign(message)
    for bit in range(8 * len(signature)):
        assert not plugin.verify(flipped(signature, bit), message), f"bit {bit}"
    for bit in range(8 * len(message)):
        assert not plugin.verify(signature, flipped(message, bit)), f"message bit {bit}"
    assert_forgeries_rejected(plugin, signature, message, ())


def constant_avr_cycles(spec):
    """The cycles of a valid signature of 32 bytes, which must be the same under any key."""
    cycles = set()
    with open_plugin(spec, "avr") as avr:
        for seed in (b"one", b"two", b"three"):
            avr.keygen(seed=seed)
            message = random.Random(seed).randbytes(32)
            assert avr.verify(avr.sign(message, seed=seed), message), "the signature was rejected"
            cycles.add(avr.cycles)
    assert len(cycles) == 1, cycles
    return cycles.pop()

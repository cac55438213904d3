"""Damaged frames on their way to the real worker and to the firmware in the simulator."""

import random
import subprocess

import pytest

from sigbench.link.protocol import FRAME_START, Command, Reply
from tests.fuzz.mutations import mutated, scaled
from tests.fuzz.test_replies import framed
from tests.support.plugins import host_program, open_plugin

REFUSED = (Reply.DONE, bytes(4) + b"\1")
SIGNERS_COMMANDS = [command for command in Command if command <= Command.UPDATE_KEY]


def answer(channel, stream):
    channel.restart_clock()
    channel._write(stream)
    frames = [channel.receive()]
    while frames[-1][0] != Reply.DONE:
        frames.append(channel.receive())
    return frames


def damaged(chooser, frame):
    """Its start and length stay, since a far side rightly waits for all that was announced."""
    changed = mutated(chooser, frame[6:])
    return frame[:6] + changed if changed != frame[6:] else damaged(chooser, frame)


@pytest.mark.parametrize("flavour", ["sanitized", "avr"])
def test_a_signer_refuses_damage_and_signs_as_before(flavour):
    chooser = random.Random(1)
    with open_plugin("toy", flavour) as plugin:
        keys = plugin.keygen()
        before = plugin.sign(b"message")
        channel = (plugin.chip if flavour == "avr" else plugin.worker).channel
        for _ in range(scaled(300)):
            noise = chooser.randbytes(chooser.randrange(4)).replace(bytes([FRAME_START]), b"")
            payload = chooser.randbytes(chooser.choice((0, 1, 4, 8, 16, 31, 32, 96, 97, 300)))
            frame = framed(chooser.choice(SIGNERS_COMMANDS), payload)
            assert answer(channel, noise + damaged(chooser, frame)) == [REFUSED]
            assert answer(channel, framed(chooser.randrange(64, 256), payload)) == [REFUSED]
            answer(channel, frame)
            if flavour == "avr":
                channel.timings()
        plugin.use(keys)
        assert plugin.sign(b"message") == before


@pytest.mark.parametrize("length", [8191, 8192, 65535, 65536, 65540])
def test_the_firmware_refuses_what_it_has_no_room_for(length):
    with open_plugin("toy", "avr") as plugin:
        for command in (Command.SIGN, Command.SEED):
            assert answer(plugin.chip.channel, framed(command, bytes(length))) == [REFUSED]
        assert plugin.chip.index() == 0


def test_a_worker_outlives_any_flipped_bit_of_a_header():
    frame = framed(Command.STATE, b"")
    for bit in range(8 * 6):
        flipped = (int.from_bytes(frame, "little") ^ 1 << bit).to_bytes(len(frame), "little")
        done = subprocess.run([host_program("toy")], input=flipped + frame, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b""), bit

import errno
import itertools
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

from sigbench.keys.inputs import MESSAGE_LIMIT
from tests.keys.support import (
    at_step,
    before_disk_calls,
    command,
    keygen,
    killed_at,
    mode,
    names,
    run_together,
    sign,
    verify,
)

SIGN = ["sign", "semecs", "--key", "key/secret.key", "--in", "message", "--out"]


def index_of(path):
    return int.from_bytes(Path(path).read_bytes()[64:], "little")


def next_index():
    sign("semecs", out="next").succeeded()
    return index_of("next")


@pytest.fixture
def key():
    keygen("semecs:K=128").succeeded()
    return Path("key/secret.key")


def test_twenty_at_once_use_twenty_indices(key):
    Path("link").symlink_to(key)
    runs = [[*SIGN[:3], "link" if i % 2 else key, *SIGN[4:], f"s{i}"] for i in range(20)]
    for result in run_together(runs):
        result.succeeded()
    assert sorted(index_of(f"s{i}") for i in range(20)) == list(range(20))
    assert next_index() == 20
    assert Path("link").is_symlink()
    assert names("key") == ["public.key", "secret.key"]


def test_a_signer_that_waited_reads_the_replaced_key(key):
    rivals = []

    def start_rival(name, path):
        if name == "replace" and not rivals:
            rivals.append(subprocess.Popen(command(*SIGN, "second")))
            waiting = re.compile(rf"-> FLOCK +ADVISORY +WRITE +{rivals[0].pid} ")
            while not waiting.search(Path("/proc/locks").read_text()):
                assert rivals[0].poll() is None
                time.sleep(0.02)

    with before_disk_calls(start_rival):
        sign("semecs", out="first").succeeded()
    assert rivals[0].wait() == 0
    assert (index_of("first"), index_of("second")) == (0, 1)


def test_the_state_is_on_the_disk_before_the_signature(key):
    calls = []
    with before_disk_calls(lambda name, path: calls.append((name, str(path)))):
        sign("semecs").succeeded()
    steps = [(name, path[:11]) for name, path in calls if name in ("fsync", "replace")]
    assert steps == [
        ("fsync", "key/.secret"),
        ("replace", "key/.secret"),
        ("fsync", "key"),
        ("fsync", ".signature."),
        ("replace", ".signature."),
        ("fsync", "."),
    ]
    assert mode(key) == 0o600


def test_a_kill_at_any_step_repeats_no_index(key):
    used = []
    copies = 0
    for step in itertools.count():
        killed = killed_at(step, lambda: sign("semecs"))
        for path in [*Path().glob("signature"), *Path().glob(".signature.*")]:
            if path.name == "signature" or path.stat().st_size:
                verify("semecs", signature=path).succeeded()
                used.append(index_of(path))
            path.unlink()
        for copy in Path("key").glob(".*"):
            copies += 1
            assert mode(copy) == 0o600
            sign("semecs", key=copy).refused(copy, "unfinished")
        used.append(next_index())
        assert names("key") == ["public.key", "secret.key"]
        if not killed:
            break
    assert copies > 0
    assert used == sorted(set(used))


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_at_any_step_repeats_no_index(key, number):
    failures = []

    def fail():
        failures.append(step)
        raise OSError(number, os.strerror(number))

    used = []
    for step in itertools.count():
        with at_step(step, fail):
            result = sign("semecs", out=f"s{step}")
        if step not in failures:
            break
        if result.status:
            result.refused(os.strerror(number))
        if Path(f"s{step}").exists():
            used.append(index_of(f"s{step}"))
        assert names("key") == ["public.key", "secret.key"]
        used.append(next_index())
    assert step > 8
    assert used == sorted(set(used))


def test_a_second_hard_link_is_refused(key):
    Path("twin").hardlink_to(key)
    sign("semecs").refused(key, "hard link")
    assert not Path("signature").exists()
    Path("twin").unlink()
    assert next_index() == 0


def test_a_key_that_is_moved_while_in_use_signs_nothing(key):
    def move(name, path):
        if name == "fsync" and key.exists():
            key.rename("moved")

    with before_disk_calls(move):
        sign("semecs").refused(key, "moved")
    assert names("key") == ["public.key"]
    assert not Path("signature").exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_key_keeps_its_owner(key):
    os.chown(key, 1234, 1234)
    sign("semecs").succeeded()
    assert (key.stat().st_uid, key.stat().st_gid) == (1234, 1234)


def test_a_stateless_key_is_left_alone():
    keygen("ed25519").succeeded()
    Path("twin").hardlink_to("key/secret.key")
    sign("ed25519").succeeded()
    assert Path("twin").samefile("key/secret.key")


@pytest.mark.parametrize("spec", ["semecs:K=4", "toy:K=4,endless", "toy-stream:K=4"])
def test_an_exhausted_key_is_refused(spec):
    name = spec.partition(":")[0]
    keygen(spec).succeeded()
    for _ in range(4):
        sign(name).succeeded()
    verify(name).succeeded()
    sign(name, out="fifth").refused("key/secret.key", "exhausted", name)
    assert not Path("fifth").exists()


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("toy:K=4,stuck", "did not advance"),
        ("toy-stream:mute", "did not advance"),
        ("toy-stream:late", "before it had advanced"),
        ("toy-stream:too-long", "longer than"),
        ("toy-stream:midway", "internal error"),
    ],
)
def test_a_faulty_signer_releases_nothing(spec, cause):
    keygen(spec).succeeded()
    sign(spec).failed(cause)
    assert not Path("signature").exists()


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        ({"message": "absent"}, "No such file"),
        ({"message": "key"}, "Is a directory"),
        ({"message": "huge"}, "256 MiB"),
        ({"out": "absent/signature"}, "does not exist"),
        ({"out": "key"}, "Is a directory"),
        ({"out": "x" * 300}, "too long"),
        ({"out": "loop"}, "symbolic links"),
        ({"out": "message"}, "overwrite"),
        ({"out": "key/secret.key"}, "overwrite"),
        ({"out": "key/public.key"}, "overwrite"),
        ({"out": "link"}, "overwrite"),
        ({"out": "renamed"}, "overwrite"),
    ],
)
def test_a_bad_path_costs_no_index(key, paths, cause):
    Path("link").symlink_to(key)
    Path("loop").symlink_to("loop")
    Path("renamed").write_bytes(Path("key/public.key").read_bytes())
    with Path("huge").open("wb") as huge:
        huge.truncate(MESSAGE_LIMIT + 1)
    sign("semecs", **paths).refused(*paths.values(), cause)
    assert next_index() == 0


def test_pipes_carry_message_and_signature(key):
    # As /dev/stdout is, but a mistake cannot replace this link for the whole machine.
    Path("stdout").symlink_to("/proc/self/fd/1")
    arguments = command(*SIGN[:5], "/dev/stdin", "--out", "stdout")
    message = Path("message").read_bytes()
    done = subprocess.run(arguments, input=message, capture_output=True, check=True)
    Path("signature").write_bytes(done.stdout)
    verify("semecs").succeeded()


def test_a_redirected_descriptor_is_appended_to(key):
    Path("log").write_bytes(b"earlier")
    with Path("log").open("ab") as log:
        sign("semecs", out=f"/dev/fd/{log.fileno()}").succeeded()
    assert Path("log").read_bytes()[:-68] == b"earlier"


def test_a_named_pipe_and_a_link_are_not_replaced(key):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        sign("semecs", out="pipe").succeeded()
        assert len(pipe.read()) == 68
    assert Path("pipe").is_fifo()
    Path("link").symlink_to("signature")
    sign("semecs", out="link").succeeded()
    assert index_of("signature") == 1


def test_randomness_is_fresh_for_each_signature():
    keygen("toy-offline", "--seed", "00").succeeded()
    sign("toy-offline", out="first").succeeded()
    sign("toy-offline", out="second").succeeded()
    assert Path("first").read_bytes() != Path("second").read_bytes()

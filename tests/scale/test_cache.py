"""`sigbench doctor --prune`."""

import os
import subprocess
import sys
import time

import pytest

OLD, NEW, READ = (digit * 32 for digit in "abc")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def put(cache, name, written_days=40, read_days=40):
    path = cache / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(os.urandom(1 << 19))
    os.utime(path, tuple(time.time() - days * 86400 for days in (read_days, written_days)))
    return path


def test_only_our_own_unused_entries_go(user, cache):
    gone = [
        put(cache, f"objects/{OLD}/a.o"),
        put(cache, f"builds/{OLD}"),
        put(cache, f"keys/{OLD}.lock"),
        put(cache, f"keys/.{NEW}.0123456789ab.partial/public", 0, 0),
    ]
    kept = [
        put(cache, f"objects/{NEW}/a.o", 1, 1),
        put(cache, f"objects/{READ}/a.o", read_days=1),
        put(cache, f"objects/{READ}/includes"),
        put(cache, f"libraries/{OLD}/lib.a"),
        put(cache, "keys/mine/secret.key"),
    ]
    assert "2.0 MiB removed" in user.run("doctor", "--prune", 30).stdout
    assert not any(path.exists() for path in gone)
    assert all(path.exists() for path in kept)
    assert not (cache / "objects" / OLD).exists()


def test_nothing_goes_while_another_command_uses_the_cache(user, cache):
    entry = put(cache, f"programs/{OLD}/program")
    script = "from sigbench.paths import cache_folder; print(cache_folder(), flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as other:
        other.stdout.readline()
        assert "is using it" in user.run("doctor", "--prune", 0, status=1).stderr
        assert entry.exists()
        other.communicate(b"\n")
    user.run("doctor", "--prune", 0)
    assert not entry.exists()

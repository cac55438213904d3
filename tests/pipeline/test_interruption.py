"""Ctrl-C while `bench` runs simulations side by side."""

import secrets
import signal
import subprocess
from contextlib import suppress

import psutil

from tests.support.processes import all_end, eventually


def interrupt_bench(user, spec, is_busy):
    """Once a descendant `is_busy`. Nothing may be left running, and nothing stored."""
    user.add_scheme("toy-chip")
    arguments = ["--target", "avr-sim", "--target", "avr-sim-xram", "--operation", "verify"]
    # Under nohup, the command would inherit that a signal is ignored.
    line = ["env", "--default-signal", *user.command("bench", spec, *arguments)]
    with subprocess.Popen([*line, "--time-limit", "1000"], stderr=subprocess.PIPE) as process:
        family = set()

        def has_begun():
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(process.pid).children(recursive=True)
                family.update(children)
                return any(map(is_busy, children))

        began = eventually(has_begun)
        process.send_signal(signal.SIGINT)
        assert began
        assert all_end([*family, psutil.Process(process.pid)])
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert not list(user.root.glob("results/.jobs/*"))


def test_the_simulators_end_and_leave_no_result(user):
    def simulates(process):
        return any(word.endswith("firmware.elf") for word in process.cmdline())

    interrupt_bench(user, "toy-chip:fault=hang", simulates)


def test_an_interrupted_build_is_not_stored_as_code_that_does_not_build(user, monkeypatch):
    hang = 'case "$*" in *" -c "*) sleep 90; exit 1;; esac\nexec avr-gcc "$@"\n'
    # A compiler of its own, so that the cache has none of its objects.
    compiler = user.write("hanging", f"#!/bin/sh\n# {secrets.token_hex(8)}\n{hang}")
    compiler.chmod(0o755)
    monkeypatch.setenv("AVR_CC", f"'{compiler}'")
    interrupt_bench(user, "toy-chip", lambda process: process.name() == "sleep")

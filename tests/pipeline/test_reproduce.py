"""The whole path from plugin to PDF, on a small paper in a user's workspace."""

import os
import secrets
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from snakemake.scheduling.job_scheduler import JobScheduler

import sigbench
from sigbench.paths import DATA
from sigbench.pipeline import scheduler
from sigbench.pipeline.handover import PLANNED, for_snakemake, hand_over
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.workspace import Workspace
from tests.support.processes import all_end, eventually

PAPER = """format = 1
title = "Toys"

[[tables]]
name = "costs"
caption = "Costs"
rows = [{rows}]
columns = ["sign_time", "avr_cycles"]
"""


@pytest.fixture
def out(user):
    user.add_scheme()
    write_paper(user, "toy", "toy:K=4")
    return user.root / "paper-tables" / "toys" / "out"


def write_paper(user, *specs):
    rows = ", ".join(f'"{spec}"' for spec in specs)
    user.write("paper-tables/toys/paper.toml", PAPER.format(rows=rows))


def jobs(user):
    return {path.name: path.read_bytes() for path in user.root.glob("results/.jobs/*.json")}


def snakemake(user, *config):
    command = [sys.executable, "-m", "snakemake", "--cores", "all", "-s", DATA / "Snakefile"]
    command += ["--config", "papers=toys", *config]
    return subprocess.run(command, cwd=user.root, capture_output=True, text=True, check=False)


def test_a_killed_run_carries_on_and_a_finished_one_is_left_alone(user, out):
    command = user.command("reproduce", "toys")
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        while not jobs(user):
            assert process.poll() is None
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    finished = jobs(user)
    assert not (out / "toys.pdf").exists()

    assert user.run("reproduce", "toys").stdout == f"{out / 'toys.pdf'}\n"
    assert jobs(user).items() >= finished.items()
    assert len(jobs(user)) == 3

    made = (out / "toys.pdf").stat().st_mtime_ns, jobs(user)
    user.run("reproduce", "toys")
    done = snakemake(user)
    assert done.returncode == 0, done.stderr
    assert ((out / "toys.pdf").stat().st_mtime_ns, jobs(user)) == made

    description = out.parent / "paper.toml"
    description.write_text(description.read_text().replace("Costs", "Prices"))
    os.utime(description, (0, 0))
    user.run("reproduce", "toys")
    assert "Prices" in (out / "costs.md").read_text()
    assert jobs(user) == made[1]

    (out / "costs.md").unlink()
    (user.root / "schemes" / "toy" / "scheme.toml").unlink()
    user.run("tables", "toys")
    assert "not measured" not in (out / "costs.md").read_text()


def test_snakemake_takes_the_commands_plan_from_within_the_workspace(user, out, monkeypatch):
    monkeypatch.chdir(user.root.parent)
    planned = Reproduction(Workspace(Path(user.root.name)), Order(papers="toys", fresh=True))
    config = {PLANNED: str(hand_over(planned))}
    monkeypatch.chdir(user.root)
    write_paper(user, "toy:K=8")
    taken = for_snakemake(config, main_process=True, submits=False)
    assert taken.plan.identity == planned.plan.identity
    assert taken.started[0].resolve().parent == user.workspace.scratch.resolve()


def test_snakemake_alone_makes_the_pdf_and_fails_for_a_failed_row(user, out):
    write_paper(user, "toy", "toy:overrun")
    done = snakemake(user)
    assert done.returncode == 1
    assert "past the end of the signature buffer" in done.stderr
    assert (out / "toys.pdf").exists()
    statuses = {(row["parameters"], row["status"]) for row in user.json("export")}
    assert statuses == {("K=0,fault=none", "ok"), ("K=0,fault=overrun", "failed")}
    assert "failed" in (out / "costs.md").read_text()


def test_a_reused_result_says_so_and_fresh_measures_it_again(user, out):
    write_paper(user, "toy")
    assert "Reused" not in user.run("reproduce", "toys").stderr
    said = user.run("reproduce", "toys").stderr
    assert f"Reused the stored results of toy on host, measured {time.strftime('%Y-')}" in said
    for again in (
        lambda: user.run("reproduce", "toys", "--fresh"),
        lambda: snakemake(user, "fresh=true").check_returncode(),
        lambda: sigbench.reproduce("toys", fresh=True, workspace=user.root),
    ):
        before, stamp = jobs(user), (out / ".stamp").read_text()
        again()
        assert jobs(user).keys() == before.keys()
        assert not jobs(user).items() & before.items()
        assert (out / ".stamp").read_text() != stamp
    assert len(sigbench.runs(workspace=user.root)) == 4


@pytest.mark.parametrize(
    ("command", "number"),
    [
        *(("reproduce", one) for one in (signal.SIGTERM, signal.SIGHUP, signal.SIGKILL)),
        *(("bench", one) for one in (signal.SIGINT, signal.SIGKILL)),
    ],
)
def test_a_signal_to_a_command_ends_its_children(user, out, monkeypatch, command, number):
    """The compiler hangs, and ignores all but SIGKILL."""
    hang = 'case "$*" in *" -c "*) trap "" TERM INT HUP; sleep 90;; esac\nexec cc "$@" -DHANG\n'
    # A compiler of its own, so that the cache has none of its objects.
    compiler = user.write("hanging", f"#!/bin/sh\n# {secrets.token_hex(8)}\n{hang}")
    compiler.chmod(0o755)
    monkeypatch.setenv("CC", f"'{compiler}'")
    write_paper(user, "toy")
    name = "toys" if command == "reproduce" else "toy"
    # Under nohup, the command would inherit that a signal is ignored.
    line = ["env", "--default-signal", *user.command(command, name)]
    with subprocess.Popen(line, stderr=subprocess.PIPE) as process:
        family = set()

        def compiling():
            with suppress(psutil.NoSuchProcess):
                family.update(psutil.Process(process.pid).children(recursive=True))
                return any(one.is_running() and one.name() == "sleep" for one in family)

        assert eventually(compiling)
        process.send_signal(number)
        assert all_end(family)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == (130 if number == signal.SIGINT else -number)


@pytest.mark.parametrize(("free", "timers"), [(5, 0), (0, 1)])
def test_snakemake_keeps_a_timer_only_at_its_limit(monkeypatch, free, timers):
    started = []
    monkeypatch.setattr(JobScheduler, scheduler.METHOD, lambda _, delay: started.append(delay))
    scheduler.keep_idle()
    limiter = SimpleNamespace(get_free_jobs=lambda: free)
    getattr(JobScheduler, scheduler.METHOD)(SimpleNamespace(job_rate_limiter=limiter), 1)
    assert len(started) == timers

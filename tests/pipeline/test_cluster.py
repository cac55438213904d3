"""The workflow under Snakemake's executors, with a script in place of a cluster."""

import os
import subprocess
import sys

import pytest

from sigbench.errors import Failure, InputError
from sigbench.measure.machine import this_machine
from sigbench.paths import DATA
from sigbench.pipeline import timed_jobs
from sigbench.pipeline.gather import gather
from sigbench.pipeline.portions import ranges
from sigbench.pipeline.profiles import find_profile
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.store.runs import latest_run
from sigbench.workspace import Workspace
from tests.support.workspaces import UserWorkspace

PAPER = """format = 1
[[tables]]
name = "costs"
rows = ["toy"]
columns = ["sign_time", "avr_cycles"]
"""
PROFILE = """executor: cluster-generic
jobs: 4
seconds-between-status-checks: 1
cluster-generic-submit-cmd: sh submit {rule} {resources.exclusive}
"""
# It waits for its job, so that one which cannot start fails the test, and does not hang it.
# Python loads sitecustomize at its start, which gives the jobs another machine's name.
SUBMIT = """echo "$1 $2" >>submitted
PYTHONPATH=node${PYTHONPATH:+:$PYTHONPATH} sh "$3" >&2 && echo $$
"""
NODE = "import platform\nplatform.node = lambda: 'node'\n"
SBATCH = '#!/bin/sh\nprintf "%s\\n" "$*" >>submitted\nexit 1\n'


@pytest.fixture
def user(tmp_path):
    user = UserWorkspace(tmp_path / "my work")
    user.add_scheme()
    user.write("paper-tables/toys/paper.toml", PAPER)
    user.write("profiles/script/config.yaml", PROFILE)
    user.write("submit", SUBMIT)
    user.write("node/sitecustomize.py", NODE)
    return user


def submitted(user):
    return sorted((user.root / "submitted").read_text().splitlines())


def planned(user, **order):
    return Reproduction(user.workspace, Order(papers="toys", **order))


def test_a_node_times_the_host_under_its_own_record_and_only_once(user):
    user.run("reproduce", "toys", "--profile", "script")
    assert submitted(user) == ["measure_exactly 0", "prepare 0", "time_on_host 1"]
    assert "not measured" not in (user.root / "paper-tables/toys/out/costs.md").read_text()
    manifest = latest_run(user.workspace).manifest
    [batch] = [job for job in manifest.jobs if job.kind == "host-batch"]
    assert manifest.machine == batch.machine != this_machine()

    cluster = find_profile(user.workspace, "script").cluster
    assert not planned(user, cluster=cluster).drop_stale()
    for elsewhere in (planned(user), planned(user, cluster="another")):
        [own] = elsewhere.host_batches()
        assert set(elsewhere.plan.jobs) - {job.identity for job in manifest.jobs} == {own}


def test_elements_fan_out_in_portions_of_what_is_missing(user):
    user.add_scheme("toy-elements")
    keys, store = user.root / "keys", user.root / "[my] store: 1"
    user.run("keygen", "toy-elements", "--out", keys)
    offline = ("offline", "toy-elements", "--key", keys / "public.key", "--out", store)
    offline += ("--signer", 7, "--index", 2)
    user.run(*offline, "--numbers", "0-2")
    done = user.run(*offline, "--profile", "script", "--portion", 3)
    assert "5 elements built, 3 already there" in done.stdout
    assert submitted(user) == ["build_elements 0"] * 2
    assert len(list(store.glob("signer-7-index-2/*.element"))) == 8


def test_a_workspace_that_a_shell_would_misread_is_refused(tmp_path):
    with pytest.raises(InputError, match="plainer name"):
        find_profile(Workspace(tmp_path / "$pace"), "slurm")


def test_portions_leave_out_gaps():
    assert list(ranges([0, 1, 2, 3, 4, 7, 9, 10], 3)) == ["0-2", "3-4", "7-7", "9-10"]


def test_the_slurm_profile_asks_for_a_whole_node_only_to_time(user):
    user.write("bin/sbatch", SBATCH).chmod(0o755)
    for name in ("sinfo", "squeue", "sacct", "sacctmgr", "scontrol", "scancel"):
        user.write(f"bin/{name}", "#!/bin/sh\n").chmod(0o755)
    [batch] = planned(user, cluster="unnamed").host_batches()
    user.write(f".sigbench/prepared/{batch}-0", "")
    command = [sys.executable, "-m", "snakemake", "-s", DATA / "Snakefile"]
    command += ["--profile", DATA / "profiles/slurm", "--seconds-between-status-checks", "1"]
    command += ["--slurm-init-seconds-before-status-checks", "1", "--config", "papers=toys"]
    path = {"PATH": f"{user.root / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(command, cwd=user.root, env=os.environ | path, check=False, timeout=600)
    options = [line.partition("--wrap")[0] for line in submitted(user)]
    [timing] = [line for line in options if f"rule_time_on_host_wildcards_{batch}" in line]
    [simulation] = [line for line in options if "rule_measure_exactly" in line]
    assert "--exclusive" in timing
    assert "--cpus-per-task" not in timing
    assert "--exclusive" not in simulation


def test_a_board_stays_with_the_submitting_machine(user):
    reproduction = planned(user, cluster="nodes", avr_target="virtual-mega")
    local = [reproduction.plan.jobs[one].subjects[0].target for one in reproduction.local_jobs()]
    assert local == ["virtual-mega"]


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("CC", "cc -O1", "differs from the submitting machine in cc"),
        ("SIGBENCH_CACHE", "own", "all nodes share"),
    ],
)
def test_a_node_with_other_software_measures_nothing(user, monkeypatch, variable, value, cause):
    reproduction = planned(user, cluster="nodes")
    monkeypatch.chdir(user.root)
    monkeypatch.setenv(variable, value)
    with pytest.raises(Failure, match=cause):
        reproduction.step(*reproduction.host_batches()).measure()


def test_a_plan_for_this_machine_is_not_timed_on_another(user, monkeypatch):
    reproduction = planned(user)
    other = this_machine().model_copy(update={"identity": "other"})
    monkeypatch.setattr(timed_jobs, "this_machine", lambda: other)
    with pytest.raises(Failure, match="cluster=NAME"):
        reproduction.step(*reproduction.host_batches()).measure()


def test_a_run_with_only_a_long_job_names_the_node_that_ran_it(user):
    user.add_scheme("toy-elements")
    paper = PAPER.replace('"toy"', '"toy-elements"').replace(
        '"sign_time", "avr_cycles"', '"verify_time"'
    )
    user.write("paper-tables/toys/paper.toml", paper)
    reproduction = planned(user, cluster="nodes")
    [job] = reproduction.plan.jobs.values()
    result = job.run()
    assert result.job.kind == "long"
    node = this_machine().model_copy(update={"cpu": "the node's"})
    there = result.model_copy(update={"job": result.job.model_copy(update={"machine": node})})
    assert gather(reproduction.plan, [there]).manifest.machine == node


def test_only_settings_that_may_choose_other_nodes_make_another_cluster(user):
    def cluster(text):
        user.write("profiles/script/config.yaml", text)
        return find_profile(user.workspace, "script").cluster

    first = cluster(PROFILE)
    assert cluster("# More at once.\n" + PROFILE.replace("jobs: 4", "jobs: 9")) == first
    assert cluster(PROFILE.replace("sh submit", "sh submit-to-large")) != first


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("slrum", PROFILE, "did you mean 'slurm'"),
        ("script", "executor: [", "config.yaml: .* line 1"),
        ("script", "jobs: 1", "needs the key 'executor'"),
        ("script", "executor: slurm", "needs the key 'jobs'"),
        ("script", "executor: lsf\njobs: 1", "snakemake-executor-plugin-lsf"),
    ],
)
def test_a_bad_profile_is_named(user, name, text, cause):
    user.write("profiles/script/config.yaml", text)
    with pytest.raises(InputError, match=cause):
        find_profile(user.workspace, name)

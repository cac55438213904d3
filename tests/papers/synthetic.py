"""Stored runs with chosen figures, and papers written for one test."""

import random
import subprocess
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from sigbench.derive.results import Results
from sigbench.derive.summary import summarise
from sigbench.measure.machine import this_machine
from sigbench.measure.records import Outcome, Series, Subject
from sigbench.measure.task import Settings
from sigbench.papers.description.loading import load_paper
from sigbench.papers.values.sources import Ours
from sigbench.paths import DATA
from sigbench.store.machines import readable_outlines
from sigbench.store.records import BuildRecord, ChipRecord, Job, Resolution, RunManifest, Samples
from sigbench.store.runs import save_run
from sigbench.targets import find_target, target_names, usual_chip
from sigbench.workspace import Workspace

MOMENT = datetime(2026, 1, 1, tzinfo=UTC)
BUILT_IN = Workspace(DATA)
ROUNDS = 12
CAPACITY = 1024
SIZES = {
    "public_key": 32,
    "secret_key": 32,
    "state": 0,
    "signature": 64,
    "overhead": 64,
    "index": 0,
}


class Synthetic:
    """Collects outcomes, then stores them as a real run."""

    def __init__(
        self,
        noise_floor=0.02,
        counter="ticks",
        cpu=None,
        through="host",
        moment=MOMENT,
        workspace=BUILT_IN,
    ):
        """`cpu` puts the host batch on another machine, reached `through` a target."""
        self.machine = this_machine().model_copy(update={"cpu": cpu} if cpu else {})
        self.through = through
        self.workspace = workspace
        self.boards = {}
        self.chips = {}
        self.source = "5ee0"
        self.moment = moment
        self.noise_floor = noise_floor
        self.counter = counter
        self.outcomes = defaultdict(list)  # by job
        self.resolutions = {}
        self.chooser = random.Random(1)

    def _add(self, spec, target, operation, job="", subject=None, **fields):
        names = {"scheme": spec, "parameters": "", "implementation": "own", "target": target}
        facts = {"capacity": CAPACITY, "assumption": "hash", "stateful": True}
        facts |= {"k": 25 if "corrected" in spec else 16, "t": 1024}
        self.resolutions[spec, target] = Resolution(spec=spec, facts=facts, **names)
        subject = Subject(**{"message_bytes": 32} | names | (subject or {}))
        self.outcomes[job or target].append(Outcome(subject=subject, operation=operation, **fields))
        return self

    def host(self, spec, operation="sign", time=1000, jitter=0.002, note="", subject=None, **sizes):
        """`time` is in ns, or a list of them. The counter runs at 2 GHz."""
        times = time if isinstance(time, list) else [time] * (2 * ROUNDS)
        times = [one * (1 + self.chooser.uniform(-jitter, jitter)) for one in times]
        placing = {
            "rounds": [n % ROUNDS for n in range(len(times))],
            "indices": [n * CAPACITY // len(times) for n in range(len(times))],
        }
        series = [Series(metric="time", basis="measured", values=times, **placing)]
        if self.counter:
            counts = [2 * one for one in times]
            series.append(Series(metric=self.counter, basis="measured", values=counts, **placing))
        series += _fixed((SIZES if operation == "sign" else {}) | sizes, "measured")
        return self._add(spec, self.through, operation, "", subject, series=series, note=note)

    def long(self, spec, operation, seconds, basis="measured", note="", **sizes):
        """From a job of its own for each scheme, which runs once."""
        rounds = [0] if basis == "measured" else []
        series = [
            Series(metric=metric, basis=basis, values=[cores * seconds * 1e9], rounds=rounds)
            for metric, cores in (("time", 1), ("cpu_time", 2))
        ]
        series += _fixed({"ram": 2**29, "stored": 2**22} | sizes, basis)
        return self._add(spec, "host", operation, f"long {spec}", series=series, note=note)

    def chip(
        self, spec, cycles, operation="sign", target="avr-sim", painted=False, length=32, **sizes
    ):
        counts = cycles if isinstance(cycles, list) else [cycles] * 4
        indices = [n * CAPACITY // len(counts) for n in range(len(counts))]
        record = self._chip_record(target)
        basis, period = "modelled" if record.error else "simulated", 1e9 / record.clock_hertz
        series = [
            Series(metric="cycles", basis=basis, values=counts, indices=indices),
            Series(metric="time", basis=basis, values=[period * one for one in counts]),
            *_fixed(SIZES | {"flash": 20000, "ram": 500, "stack": 300} | sizes, "simulated"),
        ]
        for at, one in enumerate(series):
            series[at] = one.model_copy(update={"at_least": painted and one.metric == "stack"})
        return self._add(spec, target, operation, "", {"message_bytes": length}, series=series)

    def _chip_record(self, target):
        """A board that only a test describes has the usual chip."""
        if target not in self.chips:
            is_known = target in target_names(self.workspace)
            found = find_target(self.workspace, target) if is_known else usual_chip()
            self.chips[target] = ChipRecord.of(found)
        return self.chips[target]

    def state(self, spec, **facts):
        """Adds to what the manifest of a scheme says."""
        for (name, _), resolution in self.resolutions.items():
            resolution.facts.update(facts if name == spec else {})
        return self

    def refused(self, spec, target, status, reason, operation="sign", **fields):
        if target != self.through:
            self._chip_record(target)
        return self._add(spec, target, operation, status=status, reason=reason, **fields)

    def store(self, folder, name="synthetic", group=""):
        samples = {job: Samples(outcomes=found) for job, found in self.outcomes.items()}
        manifest = RunManifest(
            name=name,
            created=self.moment,
            version="0",
            settings=Settings(),
            machine=this_machine(),
            jobs=[self._job(job, found.outcomes) for job, found in samples.items()],
            groups={group: list(samples)} if group else {},
            noise_floors={} if self.noise_floor is None else {self.through: self.noise_floor},
            boards=self.boards,
            chips=self.chips,
            resolutions=list(self.resolutions.values()),
        )
        rows = [row for job, found in samples.items() for row in summarise(job, found)]
        return save_run(Workspace(folder), manifest, samples, rows)

    def _job(self, name, outcomes):
        target = outcomes[0].subject.target
        builds = [
            BuildRecord(
                spec=subject.spec,
                target=target,
                identity=target,
                compiler="cc 12",
                flags=("-O2", *subject.flags.split()),
                asked_flags=subject.flags,
                libraries={"library": "1.0"},
                sources={"schemes/any/sign.c": self.source},
            )
            for subject in dict.fromkeys(outcome.subject for outcome in outcomes)
        ]
        kind = "long" if name != target else "simulation"
        return Job(
            identity=name,
            target=target,
            kind="host-batch" if name == self.through else kind,
            measured_at=self.moment,
            machine=self.machine,
            clock="a clock",
            builds=builds,
        )

    def results(self, folder):
        return Results(self.store(folder), others=readable_outlines(Workspace(folder)))

    def ours(self, paper, folder):
        return Ours(paper, self.results(folder))


def _fixed(values, basis):
    return [Series(metric=name, basis=basis, values=[value]) for name, value in values.items()]


def every_row_measured(paper, run=None):
    """Figures as long as any that the paper can have."""
    run = run or Synthetic()
    for request in paper.requests():
        for operation in request.operations:
            if operation == "update-key":
                continue
            if request.target != "host":
                run.chip(
                    request.scheme,
                    2_681_600_389,
                    operation,
                    request.target,
                    length=request.message_bytes,
                )
            elif request.scheme.startswith("inf-hors") and "sign" not in operation:
                run.long(request.scheme, operation, 1234)
            else:
                run.host(request.scheme, operation, time=18_000_000, public_key=2**32)
    return run


def write_paper(parent, description, published=None, name="mine", **other_files):
    """`published` is the lines after the header. Other files are named by their stems."""
    folder = parent / name
    folder.mkdir()
    (folder / "paper.toml").write_text(f"format = 1\n{description}", encoding="utf-8")
    if published is not None:
        header = "row,quantity,value,unit,basis,note,not_comparable"
        (folder / "published.csv").write_text("\n".join([header, *published]), encoding="utf-8")
    for stem, text in other_files.items():
        (folder / f"{stem}.toml").write_text(text, encoding="utf-8")
    return load_paper(folder)


def table(rows, columns, extra=""):
    return f'[[tables]]\nname = "main"\nrows = {rows!r}\ncolumns = {columns!r}\n{extra}\n'


def pdf_text(path: Path) -> str:
    command = ["pdftotext", "-raw", str(path), "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return " ".join(text.split())

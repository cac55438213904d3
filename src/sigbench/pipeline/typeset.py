"""Writes a paper's out/ folder from a stored run."""

import functools
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from sigbench.errors import InputError, suggestion
from sigbench.files import digest, new_folder, write_atomically
from sigbench.locks import locked, machine_shared
from sigbench.papers.description import Paper, load_paper
from sigbench.pipeline.boards import require_no_mislabel
from sigbench.pipeline.provenance import code_identity
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.progress import say
from sigbench.setup.install import is_present
from sigbench.store.machines import batches_on, readable_outlines
from sigbench.store.runs import MANIFEST, REFERENCE, Run, find_run, latest_run
from sigbench.workspace import Workspace

if TYPE_CHECKING:
    from sigbench.derive.results import Results

STAMP = ".stamp"


def find_paper(workspace: Workspace, name: str) -> Paper:
    folders = workspace.paper_folders()
    if name not in folders:
        raise InputError(f"unknown paper '{name}'; {suggestion(name, folders)}")
    return load_paper(folders[name])


def choose_run(workspace: Workspace, paper: str, name: str | None) -> Run:
    """The named run, or else the paper's latest, or else the one that sigbench carries."""
    if name:
        return find_run(workspace, name)
    try:
        run = latest_run(workspace, paper)
    except InputError:
        run = Run(REFERENCE)
        if not ((REFERENCE / MANIFEST).is_file() and paper in run.manifest.groups):
            raise
    if run.folder.resolve() == REFERENCE.resolve():
        say(
            f"This workspace has no run of {paper}, so these are the figures of sigbench's "
            f"reference run, from another machine; `sigbench reproduce {paper}` measures here."
        )
    return run


def results_for(workspace: Workspace, paper: Paper, run: Run) -> "Results":
    # Imported here because planning, which has to be quick, needs neither pandas nor plots.
    from sigbench.derive.results import Results

    require_no_mislabel(paper, run.manifest.avr_target)
    resolver = functools.partial(resolution_of, Catalog(workspace))
    others = readable_outlines(workspace) if paper.machines else {}
    return Results(run, paper.name, resolver, others)


def pdf_path(workspace: Workspace, paper: Paper) -> Path:
    return workspace.paper_output(paper.name) / f"{paper.name}.pdf"


def is_typeset(workspace: Workspace, paper: Paper, run: Run) -> bool:
    stamp = workspace.paper_output(paper.name) / STAMP
    whole = pdf_path(workspace, paper).exists() or not is_present("tex")
    return whole and stamp.exists() and stamp.read_text() == _stamp(workspace, paper, run)


def typeset(workspace: Workspace, paper: Paper, run: Run) -> None:
    """The old out/ stays until the new one is whole."""
    from sigbench.papers.render import render_paper

    stamp = _stamp(workspace, paper, run)
    results = results_for(workspace, paper, run)
    out = workspace.paper_output(paper.name)
    lock = workspace.scratch / f"{paper.name}.lock"
    with locked(lock), machine_shared(), new_folder(out) as folder:
        render_paper(paper, results, folder)
        write_atomically(folder / STAMP, stamp)
        shutil.rmtree(out, ignore_errors=True)


def _stamp(workspace: Workspace, paper: Paper, run: Run) -> str:
    sources = [path for path in sorted(paper.folder.iterdir()) if path.is_file()]
    files = [(path.name, path.read_bytes()) for path in sources]
    others = readable_outlines(workspace) if paper.machines else {}
    elsewhere = [
        (job.identity, job.measured_at)
        for pattern in paper.machines
        for _, job in batches_on(pattern, run, others)
    ]
    return digest(run.manifest.name, files, elsewhere, code_identity("papers", "derive"))

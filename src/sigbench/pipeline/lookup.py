"""Finds a paper, and the stored results that its figures come from."""

import functools
from typing import TYPE_CHECKING

from sigbench.errors import require_known
from sigbench.papers.description import load_paper
from sigbench.papers.paper import Paper
from sigbench.pipeline.boards import require_no_mislabel
from sigbench.pipeline.requests import resolution_of
from sigbench.plugins.catalog import Catalog
from sigbench.store.machines import readable_outlines
from sigbench.store.runs import Run, find_run, latest_run
from sigbench.workspace import Workspace

if TYPE_CHECKING:
    from sigbench.derive.results import Results


def find_paper(workspace: Workspace, name: str) -> Paper:
    folders = workspace.paper_folders()
    require_known("paper", name, folders)
    return load_paper(folders[name])


def choose_run(workspace: Workspace, paper: str, name: str | None) -> Run:
    return find_run(workspace, name) if name else latest_run(workspace, paper)


def results_for(workspace: Workspace, paper: Paper, run: Run) -> "Results":
    # Imported here because planning, which has to be quick, needs neither pandas nor plots.
    from sigbench.derive.results import Results

    require_no_mislabel(paper, run.manifest.avr_target)
    resolver = functools.partial(resolution_of, Catalog(workspace))
    others = readable_outlines(workspace) if paper.machines else {}
    return Results(run, paper.name, resolver, others)

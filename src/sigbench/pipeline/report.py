"""Makes the HTML report of stored runs."""

from collections.abc import Iterator, Sequence

from sigbench.errors import InputError
from sigbench.papers.sources import Ours
from sigbench.pipeline.lookup import find_paper, results_for
from sigbench.progress import say
from sigbench.report.page import render_page
from sigbench.store.runs import Run
from sigbench.workspace import Workspace


def report_page(workspace: Workspace, runs: Sequence[Run]) -> str:
    return render_page(runs, [paper for run in runs for paper in _papers(workspace, run)])


def _papers(workspace: Workspace, run: Run) -> Iterator[Ours]:
    """A run from elsewhere may have papers that this workspace lacks."""
    for name in sorted(workspace.paper_folders().keys() & run.manifest.groups.keys()):
        try:
            paper = find_paper(workspace, name)
            yield Ours(paper, results_for(workspace, paper, run))
        except InputError as error:
            say(f"Leaving out the published figures of {name}: {error}")

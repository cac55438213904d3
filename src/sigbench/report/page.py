"""Puts the page together: its data, its script and style, and the plotting library."""

from collections.abc import Sequence
from dataclasses import astuple

from jinja2 import Environment, PackageLoader
from plotly.offline import get_plotlyjs

from sigbench.derive.letters import lettered
from sigbench.papers.sources import Ours
from sigbench.report.charts import cost_against_size, distributions
from sigbench.report.provenance import Provenance
from sigbench.report.published import published_table
from sigbench.report.tables import Table, figures_table, machines_table, runs_table
from sigbench.report.views import View, all_figures, views_of
from sigbench.store.runs import Run


def render_page(runs: Sequence[Run], papers: Sequence[Ours]) -> str:
    by_letter = lettered(runs)
    letters = {run.folder: letter for letter, run in by_letter.items()}
    figures = all_figures(by_letter)
    views = views_of(figures)
    provenance = Provenance()
    origins = [provenance.of_figure(figure) for figure in figures]
    tables = {
        "runs": runs_table(by_letter),
        "machines": machines_table(views, origins),
        "published": published_table(
            [(letters[one.results.run.folder], one) for one in papers], provenance
        ),
        "figures": figures_table(figures, origins),
    }
    fronts = [(view.title, cost_against_size(view)) for view in views]
    spreads = [
        (f"{view.title}: {operation}", distributions(view, operation))
        for view in views
        for operation in _operations(view)
    ]
    data = {
        "tables": {name: _plain(table) for name, table in tables.items()},
        "charts": {"pareto": [one for one in fronts if one[1]], "distributions": spreads},
        "origins": origins,
        "paragraphs": provenance.paragraphs,
    }
    environment = Environment(loader=PackageLoader("sigbench.report", "assets"), autoescape=True)
    return environment.get_template("page.html").render(data=data, plotly=get_plotlyjs())


def _operations(view: View) -> list[str]:
    names = dict.fromkeys(timing.row.operation for timing in view.timings())
    return sorted(names, key=lambda name: name != "sign")


def _plain(table: Table) -> dict[str, object]:
    """A cell of text alone is a string, which keeps a large page small."""
    rows = [
        [cell.text if cell.number is None and not cell.origin else astuple(cell) for cell in row]
        for row in table.rows
    ]
    return {"columns": table.columns, "rows": rows}

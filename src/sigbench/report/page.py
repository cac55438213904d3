"""Puts the page together: its data, its script and style, and the plotting library."""

from collections.abc import Sequence
from dataclasses import asdict

from jinja2 import Environment, PackageLoader
from plotly.offline import get_plotlyjs

from sigbench.derive.letters import lettered
from sigbench.papers.values.sources import Ours
from sigbench.plugins.security import SOUND_BITS
from sigbench.report.cells import RUN, PageCell, PageTable
from sigbench.report.charts import Chart, cost_against_size, distributions
from sigbench.report.many import many_charts, many_table
from sigbench.report.overview import overview
from sigbench.report.provenance import Provenance
from sigbench.report.published import Verdicts
from sigbench.report.ratios import ratio_tables
from sigbench.report.subjects import FactFinder, Subjects
from sigbench.report.tables import (
    absent_table,
    figures_table,
    long_jobs_table,
    machines_table,
    runs_table,
)
from sigbench.report.views import View, all_figures, views_of
from sigbench.store.runs import Run

BLANK = PageCell()


def render_page(runs: Sequence[Run], papers: Sequence[Ours], find_facts: FactFinder) -> str:
    by_letter = lettered(runs)
    letters = {run.folder: letter for letter, run in by_letter.items()}
    provenance = Provenance()
    figures = list(map(provenance.traced, all_figures(by_letter)))
    views = views_of(figures)
    subjects = Subjects(figures, find_facts)
    verdicts = Verdicts([(letters[one.results.run.folder], one) for one in papers], provenance)
    of_each_run = ([one for one in figures if one.letter == letter] for letter in by_letter)
    tables = {
        "schemes": [overview(own, subjects, provenance) for own in of_each_run if own],
        "ratios": ratio_tables(by_letter, figures, subjects),
        "many-figures": [many_table(figures, subjects)],
        "long-jobs": [long_jobs_table(figures, subjects)],
        "absent": [absent_table(figures, subjects)],
        "claims": [verdicts.claims()],
        "cells": [verdicts.cells()],
        "machines": [machines_table(views, subjects)],
        "figures": [figures_table(figures, subjects)],
        "runs": [runs_table(by_letter)],
    }
    charts = _charts(views, subjects) | {"many": many_charts(figures, subjects)}
    data = {
        "tables": {
            name: [_plain(table, len(runs)) for table in own if table.rows or table.notes]
            for name, own in tables.items()
        },
        "charts": charts,
        "paragraphs": provenance.paragraphs,
    }
    shown = {name for name, own in tables.items() if any(one.rows or one.notes for one in own)}
    shown |= {name for name, own in (charts | {"errata": verdicts.errata}).items() if own}
    environment = Environment(loader=PackageLoader("sigbench.report", "assets"), autoescape=True)
    return environment.get_template("page.html").render(
        data=data,
        shown=shown,
        verdicts=verdicts,
        sound_bits=SOUND_BITS,
        plotly=get_plotlyjs(),
    )


def _charts(views: Sequence[View], subjects: Subjects) -> dict[str, list[Chart]]:
    fronts = ((view, cost_against_size(view, subjects)) for view in views)
    return {
        "pareto": [chart | {"title": view.title} for view, chart in fronts if chart],
        "distributions": [
            distributions(view, operation, subjects) | {"title": f"{view.title}: {operation}"}
            for view in views
            for operation in _operations(view)
        ],
    }


def _operations(view: View) -> list[str]:
    names = dict.fromkeys(timing.row.operation for timing in view.timings())
    return sorted(names, key=lambda name: name != "sign")


def _plain(table: PageTable, runs: int) -> dict[str, object]:
    kept = [at for at, column in enumerate(table.columns) if runs > 1 or column != RUN]
    return {
        "title": table.title,
        "notes": table.notes,
        "columns": [asdict(table.columns[at]) for at in kept],
        "rows": [[_plain_cell(row[at]) for at in kept] for row in table.rows],
    }


def _plain_cell(cell: PageCell) -> object:
    """Defaults are left out, and text alone is a string, which keeps a large page small."""
    given = {key: value for key, value in vars(cell).items() if value != getattr(BLANK, key)}
    return cell.text if given.keys() <= {"text"} else given

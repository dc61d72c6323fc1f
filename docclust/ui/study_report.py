"""A study's report as one HTML file that needs no network."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

import plotly.graph_objects as go

from docclust.evaluation.studies.report import Entry, Report, Section, Table
from docclust.settings import write_atomically
from docclust.ui.colours import colour

STYLE = Path(__file__).with_name("assets") / "study.css"


def write_report(report: Report, folder: Path) -> Path:
    """Write `report.html` beside the study's other files."""
    path = folder / "report.html"
    write_atomically(path, _page(report).encode())
    return path


def _page(report: Report) -> str:
    contents = "".join(
        f'<li><a href="#q{at}">{escape(section.question)}</a>{_verdict(section)}</li>'
        for at, section in enumerate(report.sections)
    )
    sections = "".join(_section(section, at) for at, section in enumerate(report.sections))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(report.title)}</title><style>{STYLE.read_text()}</style>"
        f"<main><h1>{escape(report.title)}</h1><p>{escape(report.design)} In the tables the best "
        "figure is bold, and the paper’s stands under ours. Every result is in results.csv.</p>"
        f"<nav><ul>{contents}</ul></nav>{sections}</main></html>"
    )


def _verdict(section: Section) -> str:
    kind = section.verdict.partition(" ")[0].lower()
    return f' <span class="verdict {kind}">{section.verdict}</span>' if kind else ""


def _section(section: Section, number: int) -> str:
    claims = "".join(
        f'<li><span class="verdict {"confirmed" if held else "not"}">'
        f"{'Holds' if held else 'Does not hold'}</span> {escape(claim)}</li>"
        for claim, held in section.claims.items()
    )
    return (
        f'<section id="q{number}"><h2>{escape(section.question)}</h2>'
        f"<p>{escape(section.answer)}</p>"
        + (f"<h3>What the paper found</h3><ul>{claims}</ul>" if claims else "")
        + "".join(map(_table, section.tables))
        + (_scalability(section.timings) if section.timings else "")
        + "</section>"
    )


def _table(table: Table) -> str:
    header = "".join(f'<th scope="col">{escape(title)}</th>' for title in table.header)
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(map(_cell, entries))}</tr>'
        for name, entries in table.rows
    )
    caption = f"<caption>{escape(table.title)}</caption>"
    return f"<table>{caption}<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"


def _cell(entry: Entry) -> str:
    ours = f"<b>{escape(entry.ours)}</b>" if entry.best else escape(entry.ours)
    paper = f"<small>paper: {escape(entry.paper)}</small>" if entry.paper else ""
    return f"<td>{ours}{paper}</td>"


def _scalability(timings: Mapping[str, Sequence[tuple[int, float]]]) -> str:
    lines = [
        go.Scatter(
            x=[size for size, _ in points],
            y=[seconds for _, seconds in points],
            name=name,
            mode="lines+markers",
            line={"color": colour(number), "width": 1.5},
            marker={"symbol": number % 5, "size": 6},
        )
        for number, (name, points) in enumerate(timings.items())
    ]
    layout = {
        "template": "plotly_white",
        "height": 480,
        "margin": {"t": 10},
        "xaxis": {"title": "Records", "type": "log", "minorloglabels": "complete"},
        "yaxis": {"title": "Processor seconds", "type": "log", "dtick": 1},
    }
    chart = go.Figure(lines, layout).to_html(
        full_html=False, include_plotlyjs=True, config={"displaylogo": False}
    )
    caption = (
        "Time against corpus size, on words; k differs between corpora too. In the paper the "
        "hierarchical methods failed above 9,000 records, STC reached 45,000, and the "
        "partitional methods 158,000."
    )
    return f"<figure>{chart}<figcaption>{caption}</figcaption></figure>"

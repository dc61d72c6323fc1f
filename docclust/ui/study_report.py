"""A study's report as one HTML file that needs no network."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import plotly.graph_objects as go

from docclust.evaluation.studies.report import Report
from docclust.settings import write_atomically
from docclust.ui.colours import colour
from docclust.ui.templates import TEMPLATES


def write_report(report: Report, folder: Path) -> Path:
    """Write `report.html` beside the study's other files."""
    path = folder / "report.html"
    page = TEMPLATES.get_template("study.html").render(report=report, scalability=_scalability)
    write_atomically(path, page.encode())
    return path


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
    return go.Figure(lines, layout).to_html(
        full_html=False, include_plotlyjs=True, config={"displaylogo": False}
    )

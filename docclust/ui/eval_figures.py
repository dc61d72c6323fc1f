"""The charts of the Compare and Tune pages."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import plotly.graph_objects as go

from docclust.evaluation.flows import Named, flow
from docclust.evaluation.measures import Measure
from docclust.ui import text
from docclust.ui.colours import colour, ink, translucent

ACCENT = "#1b8191"
MARK = "#e69f00"
WHISKERS = {"thickness": 1.5, "width": 2, "color": "#7d8a91"}
CONFIG = {"displayModeBar": False}


def _figure(traces: list[Any], height: int, **layout: Any) -> go.Figure:
    margin = {"l": 0, "r": 4, "t": 4, "b": 0}
    common = {"height": height, "margin": margin, "showlegend": False, "dragmode": False}
    return go.Figure(traces, common | layout)


def bars(series: Mapping[str, Mapping[str, tuple[float, float]]], measure: Measure) -> go.Figure:
    """For each representation, each method's mean and σ."""
    traces = [
        go.Bar(
            name=name,
            y=list(own),
            x=[mean for mean, _ in own.values()],
            error_x={"array": [sigma for _, sigma in own.values()], **WHISKERS},
            orientation="h",
            marker_color=translucent(colour(number), 0.7),
            hovertemplate=f"%{{y}}, {name}<br>{measure.title}: %{{x:.3f}}<extra></extra>",
        )
        for number, (name, own) in enumerate(series.items())
    ]
    methods = len({method for own in series.values() for method in own})
    return _figure(
        traces,
        40 + methods * (12 + 10 * len(series)) + 28 * (len(series) > 1),
        showlegend=len(series) > 1,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        xaxis={"showgrid": True, "rangemode": "tozero"},
        yaxis={"autorange": "reversed", "dtick": 1},
    )


def curve(ks: Sequence[int], values: Sequence[float], marked: int | None) -> go.Figure:
    line = go.Scatter(
        x=ks,
        y=values,
        mode="lines+markers",
        line={"color": ACCENT, "width": 2},
        marker={"size": 5},
        hovertemplate="k = %{x}: %{y:.3f}<extra></extra>",
    )
    return _against_k([line], ks, marked, {"rangemode": "tozero"})


def sizes(ks: Sequence[int], found: Sequence[Any], marked: int | None) -> go.Figure:
    """A dot for each cluster at each k."""
    dots = go.Scatter(
        x=np.repeat(ks, [len(own) for own in found]),
        y=np.concatenate(found),
        mode="markers",
        marker={"color": ACCENT, "size": 4, "opacity": 0.55},
        hovertemplate="k = %{x}: %{y:,} records<extra></extra>",
    )
    return _against_k(
        [dots], ks, marked, {"type": "log", "dtick": "D2", "minorloglabels": "complete"}
    )


def _against_k(
    traces: list[Any], ks: Sequence[int], marked: int | None, yaxis: dict[str, Any]
) -> go.Figure:
    rule = {"type": "line", "x0": marked, "x1": marked, "yref": "paper", "y0": 0, "y1": 1}
    shapes = [rule | {"line": {"color": MARK, "width": 2}, "layer": "below"}] if marked else []
    xaxis = {"title": {"text": "Clusters (k)", "standoff": 4}, "range": [ks[0] - 0.7, ks[-1] + 0.7]}
    xaxis |= {"dtick": 1} if len(ks) < 8 else {}  # type: ignore[dict-item]
    return _figure(traces, 185, xaxis=xaxis, yaxis=yaxis, shapes=shapes)


def _band(cluster: int, faint: bool) -> str:
    return translucent(colour(cluster), 0.07 if faint else 0.3)


def sankey(
    stages: Sequence[Named], titles: Sequence[str], dark: bool, scale: float = 1
) -> go.Figure:
    """A column of clusters for each partition, joined by the records that they share."""
    nodes = [(at, key) for at, s in enumerate(stages) for key in np.unique(s.assignments).tolist()]
    numbers = {node: number for number, node in enumerate(nodes)}
    # Strays are drawn faintly, or their hairlines would hide the real splits.
    stray = len(stages[0].assignments) / 150
    links = [
        (numbers[at, a], numbers[at + 1, b], size * scale, _band(a, faint=size < stray))
        for at, (before, after) in enumerate(pairwise(stages))
        for a, b, size in flow(before.assignments, after.assignments)
    ]
    names = [stages[at].names.get(key, "In no cluster") for at, key in nodes]
    room = 102 // len(stages)
    trace = go.Sankey(
        node={
            "label": [text.plotly(text.shorten(name, room)) for name in names],
            "customdata": [text.plotly(name) for name in names],
            "color": [colour(key) for _, key in nodes],
            "hovertemplate": "%{customdata}<br>%{value} records<extra></extra>",
            "pad": 12,
            "thickness": 12,
            "line": {"width": 0},
        },
        link=dict(
            zip(("source", "target", "value", "color"), zip(*links, strict=True), strict=True)
        )
        | {"hovertemplate": "%{value} records<extra></extra>"},
        valueformat=",.0f",
        arrangement="fixed",
        textfont={"color": ink(dark), "size": 13, "shadow": "none"},
    )
    place = {"xref": "paper", "yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False}
    headings = [
        place | {"x": at / (len(titles) - 1), "text": f"<b>{title}</b>", "font": {"size": 14}}
        for at, title in enumerate(titles)
    ]
    tallest = max(len(stage.names) for stage in stages)
    margin = {"l": 0, "r": 0, "t": 28, "b": 10}
    return _figure([trace], max(320, 60 + 30 * tallest), annotations=headings, margin=margin)

"""A hierarchy as a treemap, and a method's own tree as a dendrogram."""

import textwrap
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from docclust.arrays import Ints
from docclust.browsing.hierarchy import ROOT, Node
from docclust.ui import text
from docclust.ui.blank_figure import blank
from docclust.ui.colours import GREY, colour, ink, paper, translucent


def treemap(
    nodes: Sequence[Node], opened: str = ROOT, lit: Ints | None = None, dark: bool = False
) -> go.Figure:
    """Boxes within boxes, from the opened one down. Those that hold no lit record fade."""
    parents = {node.parent for node in nodes}
    shades = [
        translucent(_colour(node), 0.08 if node.id == ROOT or _faded(node, lit) else 0.3)
        for node in nodes
    ]
    boxes = go.Treemap(
        ids=[node.id for node in nodes],
        parents=[node.parent for node in nodes],
        labels=[_wrapped(node.label, 200 if node.id in parents else 14) for node in nodes],
        values=[len(node.rows) for node in nodes],
        branchvalues="total",
        level=opened,
        marker={"colors": shades, "line": {"color": paper(dark), "width": 1}, "cornerradius": 3}
        | {"pad": {"t": 20, "l": 2, "r": 2, "b": 2}},
        tiling={"pad": 1},
        textfont={"size": 13, "color": ink(dark)},
        hovertemplate="%{label}<br>%{value:,} records<extra></extra>",
        pathbar={"visible": opened != ROOT},
    )
    top = 0 if opened == ROOT else 24
    return go.Figure(boxes, blank(dark) | {"margin": {"l": 0, "r": 0, "t": top, "b": 0}})


def dendrogram(nodes: Sequence[Node], lit: Ints | None = None, dark: bool = False) -> go.Figure:
    """Clusters down the side; the farther right two branches join, the less alike they are."""
    children: dict[str, list[Node]] = {}
    for node in nodes:
        children.setdefault(node.parent, []).append(node)
    leaves = [node for node in nodes if node.id not in children]
    place = {leaf.id: float(-at) for at, leaf in enumerate(leaves)}
    corners: list[tuple[float | None, float | None]] = []
    for node in reversed(nodes):
        if below := children.get(node.id):
            place[node.id] = y = float(np.mean([place[child.id] for child in below]))
            for child in below:
                corners += [(child.height, place[child.id]), (node.height, place[child.id])]
                corners += [(node.height, y), (None, None)]
    lines = go.Scatter(
        x=[x for x, _ in corners],
        y=[y for _, y in corners],
        mode="lines",
        line={"color": GREY, "width": 1.5},
        hoverinfo="skip",
    )
    joints = go.Scatter(
        x=[node.height for node in nodes],
        y=[place[node.id] for node in nodes],
        mode="markers",
        ids=[node.id for node in nodes],
        customdata=[node.id for node in nodes],
        text=[f"{text.plotly(node.label)}<br>{len(node.rows):,} records" for node in nodes],
        hovertemplate="%{text}<extra></extra>",
        marker={
            "size": [9 if node.id in children else 13 for node in nodes],
            "color": [translucent(_colour(n), 0.2 if _faded(n, lit) else 1) for n in nodes],
        },
    )
    names = [f"{text.plotly(text.shorten(n.label, 32))} ({len(n.rows):,})" for n in leaves]
    axis = {"tickvals": [place[leaf.id] for leaf in leaves], "ticktext": names, "automargin": True}
    axis |= {"showgrid": False, "zeroline": False}
    return go.Figure(
        [lines, joints],
        blank(dark) | {"showlegend": False, "xaxis": {"visible": False}, "yaxis": axis},
    )


def _colour(node: Node) -> str:
    return GREY if node.cluster is None else colour(node.cluster)


def _faded(node: Node, lit: Ints | None) -> bool:
    return lit is not None and not np.isin(node.rows, lit, kind="table").any()


def _wrapped(label: str, length: int) -> str:
    return "<br>".join(map(text.plotly, textwrap.wrap(label, length, break_long_words=False)))

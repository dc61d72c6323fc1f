"""The map: a point for each record, and a label for each cluster."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from docclust.arrays import Bools, Floats, Ints
from docclust.browsing.clusters import Clustering
from docclust.records import Record
from docclust.ui import text
from docclust.ui.blank_figure import blank
from docclust.ui.colours import colour, ink, paper, translucent
from docclust.ui.map_labels import FONT_SIZE, Label, place_labels

MOST_POINTS = 8000
"""Larger sets are drawn as a sample, to keep panning and hovering smooth."""
MOST_WITHOUT_WEBGL = 1500


def clustering_map(
    points: Floats, clustering: Clustering, records: Sequence[Record], dark: bool = False
) -> go.Figure:
    """The map of a clustering, whose space's layout is `points`."""
    rows = clustering.space.rows
    assignments = clustering.assignments[np.isin(clustering.rows, rows)]
    names = {key: cluster.label for key, cluster in enumerate(clustering.clusters)}
    dots = Dots(points, rows, records)
    return map_figure(dots.by_cluster(assignments, names), points, assignments, names, dark)


class Dots:
    """The points that are drawn, as traces coloured in one way or another."""

    def __init__(
        self, points: Floats, rows: Ints, records: Sequence[Record], wanted: Ints | None = None
    ) -> None:
        """The wanted rows are drawn whether or not they fall in the sample."""
        self.points, self.rows, self._records = points, rows, records
        self._drawn = np.random.default_rng(0).permutation(len(rows)) < MOST_POINTS
        if wanted is not None:
            self._drawn |= np.isin(rows, wanted)

    def by_cluster(self, assignments: Ints, names: Mapping[int, str]) -> list[dict[str, Any]]:
        return [
            self._trace(assignments == key, names.get(key, "In no cluster"), color=colour(key))
            for key in np.unique(assignments).tolist()
        ]

    def by_kind(self, kinds: Ints, names: Sequence[str]) -> list[dict[str, Any]]:
        """With a legend. Kind -1 is "Other"."""
        return [
            self._trace(kinds == kind, [*names, "Other"][kind], color=colour(kind))
            | {"showlegend": True}
            for kind in np.unique(kinds).tolist()
        ]

    def by_year(self, years: Ints) -> list[dict[str, Any]]:
        traces = [self._trace(years <= 0, "No year", color=colour(-1))]
        if (dated := years > 0).any():
            first, last = np.quantile(years[dated], [0.02, 1], method="lower")
            bar = {"orientation": "h", "thickness": 8, "y": 0, "yanchor": "top", "ypad": 0}
            bar |= {"tickformat": "d", "dtick": max(1, (last - first) // 5)}
            scale = {"colorscale": "Viridis", "cmin": min(first, last - 1), "cmax": last}
            shades = years[dated & self._drawn]
            trace = self._trace(dated, "", color=shades, colorbar=bar, **scale)
            hover = "%{text}<br><b>%{marker.color}</b><extra></extra>"
            traces.append(trace | {"hovertemplate": hover})
        return traces

    def _trace(self, chosen: Bools, name: str, **marker: Any) -> dict[str, Any]:
        at = np.flatnonzero(chosen & self._drawn)
        size = float(np.clip(90 / len(self.rows) ** 0.4, 3.5, 12))
        return {
            "type": "scatter" if len(self.rows) <= MOST_WITHOUT_WEBGL else "scattergl",
            "mode": "markers",
            "name": text.plotly(name),
            "showlegend": False,
            "x": self.points[at, 0],
            "y": self.points[at, 1],
            "customdata": self.rows[at].astype(np.int32),
            "text": np.array(
                [_hover(self._records[row].title) for row in self.rows[at].tolist()], object
            ),
            "hovertemplate": "%{text}<br><b>%{fullData.name}</b><extra></extra>",
            "marker": {"size": size, "opacity": 0.85, **marker},
            "selected": {"marker": {"opacity": 1, "size": size + 1}},
            "unselected": {"marker": {"opacity": 0.12}},
        }


def map_figure(
    traces: list[dict[str, Any]],
    points: Floats,
    assignments: Ints,
    names: Mapping[int, str],
    dark: bool,
) -> go.Figure:
    axis = {"visible": False, "range": [-0.02, 1.02]}
    layout = blank(dark) | {
        "margin": {"l": 0, "r": 26, "t": 0, "b": 0},  # for the tools
        "xaxis": axis,
        "yaxis": axis,
        "hovermode": "closest",
        "legend": {"orientation": "h", "y": 0, "yanchor": "top", "itemsizing": "constant"},
        "annotations": [_note(label, dark) for label in place_labels(points, assignments, names)],
    }
    return go.Figure(traces, layout)


def _note(label: Label, dark: bool) -> dict[str, Any]:
    return {
        "x": float(label.anchor[0]),
        "y": float(label.anchor[1]),
        "ax": float(label.centre[0]),
        "ay": float(label.centre[1]),
        "axref": "x",
        "ayref": "y",
        "arrowhead": 0,
        "arrowwidth": 1,
        "arrowcolor": colour(label.cluster),
        "text": "<br>".join(map(text.plotly, label.lines)),
        "font": {"size": FONT_SIZE, "color": ink(dark)},
        "bgcolor": translucent(paper(dark), 0.8),
        "bordercolor": colour(label.cluster),
        "borderpad": 1,
    }


def _hover(title: str) -> str:
    """A title on at most two lines."""
    title = text.shorten(title, 120) or "(no title)"
    cut = title.rfind(" ", 0, 62) if len(title) > 62 else -1
    return (
        text.plotly(title)
        if cut < 0
        else f"{text.plotly(title[:cut])}<br>{text.plotly(title[cut + 1 :])}"
    )

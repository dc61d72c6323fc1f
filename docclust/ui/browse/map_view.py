"""The Map tab, on which a lasso selects and a click opens an article."""

import secrets
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from docclust.arrays import Floats, Ints
from docclust.browsing.cache import Cache
from docclust.browsing.fields import STUDY_TYPES
from docclust.browsing.map import layout
from docclust.browsing.view import View, space_key
from docclust.ui.browse.state import Page
from docclust.ui.browse.waiting import when_ready
from docclust.ui.map_figure import MOST_POINTS, Dots, map_figure

COLOURINGS = ("Cluster", "Year", "Publication type")
TOOLS = ["lasso2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]
FEW = MOST_POINTS // 8
"""Up to this many matches of the find box are all drawn, even where the rest is a sample."""

_maps: Cache[tuple[Ints, Floats]] = Cache(entries=200, records=4_000_000)
_LINK = Path(__file__).with_name("map.js").read_text("utf-8")


def show(page: Page) -> None:
    view = page.view
    bar = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    colouring = bar.segmented_control(
        "Colour by",
        COLOURINGS,
        default="Cluster",
        required=True,
        key="colouring",
        label_visibility="collapsed",
        size="small",
        persist_state="session",
    )
    key = space_key(view.workspace, view.rows, view.method)
    message = "Drawing the map. The very first can take two minutes; the cards are ready to use."
    placed = when_ready(lambda: _maps.start(key, len(view.rows), lambda: _placed(view)), message)
    if placed is None:
        return
    rows, points = placed
    if not len(rows):
        st.info("None of these records can be placed on a map. Try another way to group them.")
        return
    bar.caption(_note(len(rows), len(view.rows)), text_alignment="right")
    figure = _kept_figure(page, rows, points, colouring)
    st.plotly_chart(
        figure,
        height="stretch",
        theme=None,
        config={"displayModeBar": True, "modeBarButtons": [TOOLS]},
        alt="A map of the records, on which similar ones lie close together",
    )
    page.marks.placed = placed
    _link(page, figure)


def _placed(view: View) -> tuple[Ints, Floats]:
    space = view.space
    return space.rows, layout(space)


def _note(placed: int, total: int) -> str:
    if placed > MOST_POINTS:
        return f"A sample of {MOST_POINTS:,}; a lasso selects from all {placed:,}"
    return (
        "Drag round points to select" if placed == total else f"{total - placed:,} not on the map"
    )


def _kept_figure(page: Page, rows: Ints, points: Floats, colouring: str) -> go.Figure:
    """The tab's last figure, unless what it draws has changed."""
    few = len(rows) > MOST_POINTS and page.matches is not None and len(page.matches) <= FEW
    drawing = page.view.key, colouring, page.dark, few and page.query
    if st.session_state.get("map figure", (None,))[0] != drawing:
        dots = Dots(points, rows, page.view.workspace.collection, page.matches if few else None)
        st.session_state["map figure"] = drawing, _figure(page, dots, colouring)
    return st.session_state["map figure"][1]


def _figure(page: Page, dots: Dots, colouring: str) -> go.Figure:
    view, fields = page.view, page.view.workspace.fields
    assignments = view.assignments[view.grouping.places(dots.rows)]
    names = {key: group.label for key, group in view.groups.items()}
    if colouring == "Year":
        traces = dots.by_year(fields.years[dots.rows])
    elif colouring == "Publication type":
        traces = dots.by_kind(fields.study_types[dots.rows], list(STUDY_TYPES))
    else:
        traces = dots.by_cluster(assignments, names)
    figure = map_figure(traces, dots.points, assignments, names, page.dark)
    return figure.update_layout(dragmode="lasso", meta=secrets.token_hex(8))


def _link(page: Page, figure: go.Figure) -> None:
    """Light the chosen points, and pass on clicks and lassoes."""
    chosen = np.zeros(len(page.view.workspace.collection), bool)
    chosen[page.rows] = True
    lit = [
        None if page.chosen is None else np.flatnonzero(chosen[trace.customdata]).tolist()
        for trace in figure.data
    ]
    selection = f"{page.marks.changes} {page.query}"
    st.components.v2.component("map_link", js=_LINK)(
        key="map_link",
        data={
            "figure": figure.layout.meta,
            "selection": selection,
            "lit": lit,
            "scope": page.marks.scope,
        },
    )

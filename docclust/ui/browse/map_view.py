"""The Map tab, on which a lasso selects."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from docclust.arrays import Floats, Ints
from docclust.browsing.fields import STUDY_TYPES
from docclust.browsing.map import inside, layout
from docclust.browsing.view import View, space_key
from docclust.ui.browse.state import Page
from docclust.ui.browse.waiting import when_ready
from docclust.ui.map_figure import MOST_POINTS, Dots, map_figure

COLOURINGS = ("Cluster", "Year", "Publication type")
CONFIG = {"displayModeBar": True, "modeBarButtonsToRemove": ["autoScale2d", "zoom2d"]}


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
    key = "map", space_key(view.workspace, view.rows, view.method)
    message = "Drawing the map. The first one can take a minute; the cards are ready to use."
    placed = when_ready(key, len(view.rows), lambda: _placed(view), message)
    if placed is None:
        return
    rows, points = placed
    if not len(rows):
        st.info("None of these records can be placed on a map. Try another way to group them.")
        return
    bar.caption(_note(len(rows), len(view.rows)), text_alignment="right")

    # A lasso leaves the figure as it is, since a new one would lose the outline and the zoom.
    found = page.query and (page.query, len(page.rows))
    drawing = view.key, colouring, page.dark, page.marks.redraws, found
    if st.session_state.get("map figure", (None,))[0] != drawing:
        st.session_state["map figure"] = drawing, _figure(page, rows, points, colouring)
    widget = f"map {page.marks.redraws}"
    st.plotly_chart(
        st.session_state["map figure"][1],
        height="stretch",
        theme=None,
        key=widget,
        on_select=lambda: _select(page, rows, points, st.session_state[widget].selection),
        config=CONFIG,
        alt="A map of the records, on which similar ones lie close together",
    )


def forget() -> None:
    """The map is off the page, so it must be drawn anew with whatever is selected by then."""
    st.session_state.pop("map figure", None)


def _placed(view: View) -> tuple[Ints, Floats]:
    space = view.space
    return space.rows, layout(space)


def _note(placed: int, total: int) -> str:
    if placed > MOST_POINTS:
        return f"A sample of {MOST_POINTS:,}; a lasso selects from all {placed:,}"
    return (
        "Drag round points to select" if placed == total else f"{total - placed:,} not on the map"
    )


def _figure(page: Page, rows: Ints, points: Floats, colouring: str) -> go.Figure:
    view, fields = page.view, page.view.workspace.fields
    lit = None if page.chosen is None else np.isin(rows, page.chosen)
    dots = Dots(points, rows, view.workspace.collection, lit)
    assignments = view.assignments[view.grouping.places(rows)]
    names = {key: group.label for key, group in view.groups.items()}
    if colouring == "Year":
        traces = dots.by_year(fields.years[rows])
    elif colouring == "Publication type":
        traces = dots.by_kind(fields.study_types[rows], list(STUDY_TYPES))
    else:
        traces = dots.by_cluster(assignments, names)
    return map_figure(traces, points, assignments, names, page.dark).update_layout(dragmode="lasso")


def _select(page: Page, rows: Ints, points: Floats, selection: Any) -> None:
    """Select by the outline, which also catches the records that a sample leaves out."""
    outlines = [np.column_stack([lasso["x"], lasso["y"]]) for lasso in selection["lasso"]]
    for box in selection["box"]:
        outlines.append(np.column_stack([np.repeat(box["x"], 2), np.array(box["y"])[[0, 1, 1, 0]]]))
    if outlines:
        within = np.any([inside(points, outline) for outline in outlines], axis=0)
        page.select(rows[within], "Part of the map", drawn=True)
    elif selection["points"]:
        page.read(int(selection["points"][0]["customdata"]))
        page.marks.redraws += 1
    else:
        page.select(rows[:0], "")

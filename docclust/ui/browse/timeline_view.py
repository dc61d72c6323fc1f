"""The Timeline tab: records a year, and which themes are growing."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from docclust.browsing.trends import Timeline, Trend
from docclust.ui import text, updates
from docclust.ui.blank_figure import blank
from docclust.ui.browse import pieces
from docclust.ui.browse.panel import Html, panel, tag
from docclust.ui.browse.state import Page
from docclust.ui.colours import GREY, colour, translucent


def show(page: Page) -> None:
    workspace = page.view.workspace
    timeline = Timeline(workspace.fields.years, page.view.rows)
    if not workspace.collection.shows_trends:
        st.info(
            f"Only {len(workspace.collection):,} of {workspace.collection.origin.matched:,} "
            "matches were fetched. They are no fair sample of each year, so no trend is claimed."
        )
        if updates.fetch_rest(workspace):  # the first records' clusters need not suit them all
            page.errands.ask(lambda steps: steps.gather(steps.view.rows, "Regrouped"))
            st.rerun()
    elif not timeline.spans_years:
        st.info("A trend needs records from two years or more. Go back up, or widen the years.")
    if len(timeline.span):
        st.plotly_chart(
            _bars(page, timeline),
            theme=None,
            config={"displayModeBar": False},
            alt="Records a year, by cluster",
        )
    if pieces.timeline_of(page.view):
        panel("trends", _trends(page, timeline), page.marks.scope)


def _bars(page: Page, timeline: Timeline) -> go.Figure:
    view = page.view
    assignments = view.assignments[view.grouping.places(page.rows)]
    parts = [
        (group.label, timeline.counts(page.rows[assignments == key]), colour(key))
        for key, group in view.groups.items()
    ]
    rest = timeline.totals - timeline.counts(page.rows)
    parts.append(("Not selected", rest, translucent(GREY, 0.25)))
    hover = "%{fullData.name}<br>%{y:,} in %{x}<extra></extra>"
    bars = [
        go.Bar(
            x=timeline.span, y=y, name=text.plotly(name), marker_color=shade, hovertemplate=hover
        )
        for name, y, shade in parts
        if np.any(y)
    ]
    axis = {"fixedrange": True, "automargin": True, "zeroline": False}
    layout = {
        "height": 170,
        "barmode": "stack",
        "showlegend": False,
        "xaxis": axis
        | {"tickformat": "d", "dtick": max(1, len(timeline.span) // 6), "showgrid": False},
        "yaxis": axis
        | {"gridcolor": translucent(GREY, 0.25), "title": {"text": "Records", "standoff": 8}},
    }
    return go.Figure(bars, blank(page.dark) | layout)


def _trends(page: Page, timeline: Timeline) -> Html:
    groups, selected = page.view.groups, page.view.counts(page.marks.selected)
    trends = {key: timeline.trend(group.members) for key, group in groups.items() if key >= 0}
    order = sorted(trends, key=lambda key: (-trends[key].direction, -trends[key].factor))

    def line(key: int, trend: Trend) -> Html:
        group = groups[key]
        box = pieces.tick_box(key, group.label, selected[key], len(group.members))
        return tag(
            "li.row",
            tag("label.row.grow", box, tag("span.grow.line", tag("span.dot"), group.label)),
            tag("span.number.muted", f"{trend.before:.1%} → {trend.lately:.1%}"),
            pieces.direction(trend.direction),
            style=pieces.painted(key),
        )

    fastest = [groups[key].label for key in order[:1] if trends[key].direction > 0]
    year = timeline.first_recent
    return tag(
        "div",
        tag("p", "Growing fastest: ", tag("b", *fastest))
        if fastest
        else tag("p", "No theme is clearly growing."),
        tag("p.muted", f"Each theme's share of the records before {year}, and from {year} on."),
        tag("ol.trends", *(line(key, trends[key]) for key in order)),
    )

"""Small pieces of HTML that several panels share."""

from collections.abc import Iterable

import numpy as np

from docclust.arrays import Ints
from docclust.browsing.trends import Timeline
from docclust.browsing.view import View
from docclust.records import Record
from docclust.ui.browse.panel import Html, join, tag
from docclust.ui.colours import colour


def painted(key: int) -> str:
    """The style that gives an element, and all within it, a cluster's colour."""
    return f"--colour: {colour(key)}"


def title_of(record: Record) -> str:
    return record.title or "(no title)"


def retraction(record: Record) -> Html | None:
    return join(tag("span.badge.bad", "Retracted"), " ") if record.retracted else None


def titles(view: View, rows: Iterable[int]) -> Html:
    """A list of titles, each of which opens its article."""
    records = {int(row): view.workspace.collection[row] for row in rows}
    items = (
        tag(
            "li",
            retraction(record),
            tag("button", title_of(record), event=("read", row)),
            tag("span.muted", f" {record.year or ''}"),
        )
        for row, record in records.items()
    )
    return tag("ul.titles", *items)


def timeline_of(view: View) -> Timeline | None:
    """The view's years, if trends can be read from them: a part of a result is no fair sample."""
    timeline = Timeline(view.workspace.fields.years, view.rows)
    return timeline if timeline.spans_years and view.workspace.collection.shows_trends else None


def sparkline(timeline: Timeline, rows: Ints, width: int, height: int) -> Html:
    """Records a year, as bars."""
    counts = timeline.counts(rows)
    heights = np.ceil(counts / counts.max(initial=1) * height).astype(int)
    bars = "".join(f"M{at} {height}h.8v-{size}h-.8z" for at, size in enumerate(heights) if size)
    return tag(
        "svg.spark",
        tag("path", d=bars),
        viewBox=f"0 0 {len(counts)} {height}",
        preserveAspectRatio="none",
        width=width,
        height=height,
        role="img",
        aria_label=f"Records a year, {timeline.span[0]} to {timeline.span[-1]}",
    )


def direction(sign: int) -> Html:
    return tag(
        *{1: ("span.badge.good", "Growing"), -1: ("span.badge", "Fading")}.get(
            sign, ("span.badge", "Steady")
        )
    )


def tick_box(key: int, label: str, selected: int, size: int) -> Html:
    return tag(
        "input",
        type="checkbox",
        event=("tick", key),
        aria_label=label,
        checked=selected == size,
        data_partly=0 < selected < size,
    )


def one_line_title(record: Record, row: int) -> Html:
    """Left out of the tab order, which would be long; the article list has the same titles."""
    title = title_of(record)
    return tag(
        "button.line", retraction(record), title, event=("read", row), title=title, tabindex=-1
    )


def star(label: str, row: int, on: bool) -> Html:
    return tag("input.star", type="checkbox", event=("star", row), aria_label=label, checked=on)

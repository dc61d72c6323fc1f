"""A card for each cluster: its label, size, key terms and most central titles."""

from collections.abc import Iterator

import numpy as np

from docclust.browsing.clusters import Cluster
from docclust.browsing.level import LEFT_OVER
from docclust.browsing.trends import Timeline
from docclust.ui.browse import pieces
from docclust.ui.browse.panel import Html, panel, tag
from docclust.ui.browse.state import Page

SURE = 0.9
"""The probability above which a record counts as surely in its cluster."""


def show(page: Page) -> None:
    view = page.view
    timeline = pieces.timeline_of(view)
    selected, new = view.counts(page.marks.selected), view.counts(view.workspace.new)
    found = {} if page.matches is None else view.counts(page.matches)
    cards = (
        _card(page, key, selected[key], [*_count_badges(found.get(key, 0), new[key])], timeline)
        for key in view.groups
    )
    content = tag("ul.cards.scrolls", *cards, aria_label="Clusters")
    panel("cards", content, page.marks.scope, page.events)


def _card(
    page: Page, key: int, selected: int, badges: list[Html], timeline: Timeline | None
) -> Html:
    group, records = page.view.groups[key], page.view.workspace.collection
    size = len(group.members)
    box = pieces.tick_box(key, group.label, selected, size)
    growing = timeline and key >= 0 and timeline.trend(group.members).direction > 0
    opening = f"Gather and scatter {group.label}"
    terms, notes = _terms(page, key, group), [*_method_badges(page, key, group)]
    head = tag(
        "div.row",
        tag("label.row.grow", box, tag("span.grow.label", group.label), title=terms),
        tag("span.badge.good", "↗", title="A growing theme: see Timeline") if growing else None,
        timeline and pieces.sparkline(timeline, group.members, 36, 14),
        0 < selected < size and tag("span.muted.part", f"{selected:,} of"),
        tag("span.number.size", f"{size:,}"),
        size > 1
        and tag("button.open", "›", event=("open", key), title=opening, aria_label=opening),
    )
    central = (
        tag("li", pieces.one_line_title(records[row], row)) for row in group.central[:3].tolist()
    )
    return tag(
        "li.card",
        head,
        tag("p.row.terms", tag("span.grow.line", terms), *badges),
        tag("ul", *central),
        bool(notes) and tag("p.row.badges", *notes),
        style=pieces.painted(key),
        data_card=key,
    )


def _terms(page: Page, key: int, group: Cluster) -> str:
    if group.phrases:
        return " · ".join(f"“{phrase}”" for phrase in group.phrases[:6])
    if key < 0:
        return "Left over by this algorithm" if key == LEFT_OVER else "Nothing to group these by"
    hidden = {group.label.lower(), *page.ignored}
    return " · ".join([term for term in group.terms if term.lower() not in hidden][:8])


def _count_badges(found: int, new: int) -> Iterator[Html]:
    if found:
        yield tag("span.badge.found", f"{found:,} {'match' if found == 1 else 'matches'}")
    if new:
        yield tag("span.badge.new", f"{new:,} new")


def _method_badges(page: Page, key: int, group: Cluster) -> Iterator[Html]:
    """What only some algorithms give: overlapping clusters, and probabilities."""
    view = page.view
    if shared := np.count_nonzero(view.memberships[group.members] > 1):
        yield tag("span.badge", f"{shared:,} also in other clusters")
    chances = view.grouping.probabilities
    if chances is not None and 0 <= key < chances.shape[1]:
        best = chances[view.grouping.places(group.members)].max(axis=1)
        hint = f"Records whose probability of belonging is under {SURE:.0%}"
        text = f"mean probability {best.mean():.0%} · {np.count_nonzero(best < SURE):,} uncertain"
        yield tag("span.badge", text, title=hint)

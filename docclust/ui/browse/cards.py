"""A card for each cluster: its label, size, key terms and most central titles."""

from collections.abc import Iterator

import numpy as np

from docclust.arrays import Ints
from docclust.browsing.clusters import Cluster
from docclust.browsing.finding import in_order
from docclust.browsing.level import LEFT_OVER, in_reading_order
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
    matches = None if page.matches is None else in_order(view, page.matches, "Best fit", page.query)
    cards = []
    for key, group in in_reading_order(view.groups):
        found = None if matches is None else matches[np.isin(matches, group.members)]
        cards.append(_card(page, key, _head(page, key, selected[key], timeline), found, new[key]))
    content = tag("ul.cards.scrolls", *cards, aria_label="Clusters")
    panel("cards", content, page.marks.scope)


def _card(page: Page, key: int, head: Html, found: Ints | None, new: int) -> Html:
    """While something is sought, a card shows its best matches in place of its central titles."""
    group, records = page.view.groups[key], page.view.workspace.collection
    shown = group.central if found is None or not len(found) else found
    titles = (tag("li", pieces.one_line_title(records[row], row)) for row in shown[:3].tolist())
    terms, notes = _terms(page, key, group), [*_method_badges(page, key, group)]
    badges = _count_badges(0 if found is None else len(found), new)
    return tag(
        "li.card" if found is None or len(found) else "li.card.unmatched",
        head,
        tag("p.row.terms", tag("span.grow.line", terms), *badges),
        tag("ul", *titles),
        bool(notes) and tag("p.row.badges", *notes),
        style=pieces.painted(key),
        title=terms,
        data_card=key,
    )


def _head(page: Page, key: int, selected: int, timeline: Timeline | None) -> Html:
    group = page.view.groups[key]
    size, opening = len(group.members), f"Gather and scatter {group.label}"
    box = pieces.tick_box(key, group.label, selected, size)
    growing = timeline and key >= 0 and timeline.trend(group.members).direction > 0
    return tag(
        "div.row",
        tag("label.row.grow", box, tag("span.grow.label", group.label)),
        growing and tag("span.badge.good", "↗", title="A growing theme: see Timeline"),
        timeline and pieces.sparkline(timeline, group.members, 36, 14),
        0 < selected < size and tag("span.muted", f"{selected:,} of"),
        tag("span.number.size", f"{size:,}"),
        size > 1
        and tag("button.open", "›", event=("open", key), title=opening, aria_label=opening),
    )


def _terms(page: Page, key: int, group: Cluster) -> str:
    if group.phrases:
        return " · ".join(f"“{phrase}”" for phrase in group.phrases[:6])
    if key < 0:
        return "Left over by this algorithm" if key == LEFT_OVER else "Nothing to group these by"
    said = group.label, *group.label.split(" and "), *page.ignored
    hidden = {term.lower() for term in said}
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

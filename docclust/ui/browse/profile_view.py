"""The Profile tab: the selection at a glance."""

from collections.abc import Mapping

import streamlit as st

from docclust.browsing.finding import commonest_concepts, in_order
from docclust.representations.catalogue import FACETS
from docclust.ui import text
from docclust.ui.browse import pieces
from docclust.ui.browse.panel import Html, join, panel, tag
from docclust.ui.browse.state import Page

MOST = 6
NOT_STUDY_TYPES = ("Journal Article", "Research Support", "English Abstract")


def show(page: Page) -> None:
    view, rows, fields = page.view, page.rows, page.view.workspace.fields
    if not len(rows):
        st.info("Nothing is selected. Clear the find box, or tick another cluster.")
        return
    best = in_order(view, rows, "Best fit", page.query)
    reviews = best[fields.types.matching("Review|Meta-Analysis")[best]]
    types = fields.types.commonest(rows).items()
    kinds = dict([(name, n) for name, n in types if not name.startswith(NOT_STUDY_TYPES)][:MOST])
    facet = view.method.facet
    concepts = commonest_concepts(view.workspace, rows, facet, 20 * MOST if facet else 2 * MOST)
    content = tag(
        "div.profile",
        tag("p", tag("b", page.name), tag("span.muted", f" {text.count(len(rows), 'record')}")),
        page.chosen is None and tag("p.muted", "Tick a cluster to see its own profile."),
        _years(page),
        _tally(f"{FACETS[facet] if facet else 'MeSH concepts'} mentioned", concepts, "concepts"),
        _tally("Journals", fields.journals.commonest(rows, MOST), "journals"),
        _tally("Authors", fields.authors.commonest(rows, MOST), "authors"),
        _tally("Study types", kinds, "types"),
        tag("h4", "Most central papers"),
        pieces.titles(view, best[:5]),
        tag("h4", f"Reviews ({len(reviews):,})"),
        pieces.titles(view, reviews[:5]) if len(reviews) else tag("p.muted", "None."),
        style=pieces.painted(page.ticked[0] if len(page.ticked) == 1 else -1),
    )
    panel("profile", content, page.marks.scope)


def _years(page: Page) -> Html | None:
    timeline = pieces.timeline_of(page.view)
    if timeline is None:
        return None
    trend, year = timeline.trend(page.rows), timeline.first_recent
    shares = f" {trend.before:.0%} of the records before {year}, {trend.lately:.0%} from then on"
    return join(
        tag("h4", f"Years, {timeline.span[0]} to {timeline.span[-1]}"),
        tag(
            "div.row",
            pieces.sparkline(timeline, page.rows, 140, 32),
            page.chosen is not None
            and tag("p.grow.muted", pieces.direction(trend.direction), shares),
        ),
    )


def _tally(heading: str, counts: Mapping[str, int], field: str) -> Html:
    """Counts as bars. A click on a name selects the records that were counted."""
    most = max(counts.values(), default=1)
    items = [
        tag(
            "li.row",
            tag("button.grow.line", name, title=name, event=("having", field, name)),
            tag("span.number", f"{count:,}"),
            style=f"--share: {count / most:.0%}",
        )
        for name, count in counts.items()
    ]
    body = tag("ul.tally", *items) if items else tag("p.muted", "None recorded.")
    return tag("section", tag("h4", heading), body)

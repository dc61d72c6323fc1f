"""The lists of articles: the selection's, and the reading list."""

from math import ceil

import numpy as np
import streamlit as st

from docclust.arrays import Ints
from docclust.browsing.finding import ORDERS, concept_named, in_order
from docclust.browsing.view import View
from docclust.records import Record
from docclust.ui import text
from docclust.ui.browse import exporting, pieces
from docclust.ui.browse.panel import Html, panel, tag
from docclust.ui.browse.state import Page

PAGE = 25


def selection(page: Page) -> None:
    if len(page.rows):
        heading = page.query and concept_named(page.query)
        name = f"{page.name}, with the synonyms of {heading}" if heading else page.name
        _list(page, page.rows, name, "articles")
    else:
        st.info("No article matches. Try fewer or shorter words, or press Clear.")


def reading_list(page: Page) -> None:
    if len(page.starred):
        _list(page, page.starred, "Reading list", "reading")
    else:
        st.info("Your reading list is empty. Click the ☆ beside an article to keep it here.")


def _list(page: Page, rows: Ints, name: str, key: str) -> None:
    view = page.view
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{text.count(len(rows), 'article')}** · {text.markdown(name)}", width="stretch"
        )
        if len(new := rows[np.isin(rows, view.workspace.new)]) and st.toggle(
            f"Only the {len(new):,} new", key=f"{key} new"
        ):
            rows = new
        order = st.selectbox(
            "Sort by", ORDERS, key=f"{key} order", label_visibility="collapsed", width=150
        )
        if key == "reading":
            exporting.menu(page, rows, name, key="export reading list")
    rows = in_order(view, rows, order, page.query)
    if page.marks.article is None:  # Next keeps its place, whatever is moved or unstarred
        page.marks.listed = rows
    pages, pager = ceil(len(rows) / PAGE), f"{key} {page.marks.scope} {order} {name} {len(rows)}"
    start = (st.session_state.get(pager, 1) - 1) * PAGE
    items = (_item(page, row) for row in rows[start : start + PAGE].tolist())
    panel(
        key, tag("ol.articles", *items, aria_label="Articles", data_subject=start), page.marks.scope
    )
    if pages > 1:
        st.pagination(pages, key=pager)


def _item(page: Page, row: int) -> Html:
    view = page.view
    record = view.workspace.collection[row]
    flags = (
        row in view.workspace.new and tag("span.badge.new", "New"),
        any("Review" in kind for kind in record.pubtypes) and tag("span.badge", "Review"),
    )
    title = tag("button.title", pieces.title_of(record), event=("read", row))
    return tag(
        "li.row",
        pieces.star(f"Star {pieces.title_of(record)}", row, row in page.starred),
        tag(
            "div.grow",
            tag("p", pieces.retraction(record), title),
            tag("p.row", *flags, tag("span.grow.muted.line", _byline(record))),
        ),
        _place(view, row),
    )


def _byline(record: Record) -> str:
    authors = ", ".join(record.authors[:3]) + " et al." * (len(record.authors) > 3)
    return " · ".join(filter(None, (str(record.year or ""), authors, record.journal)))


def _place(view: View, row: int) -> Html:
    """The article's cluster, and how well it fits there."""
    standing = view.standing(row)
    if standing is None:
        return tag("p.place.muted", "Not at this level")
    label = view.groups[standing.key].label
    notes = [f"fit {standing.fit:.2f}"] if standing.key >= 0 else []
    if standing.key in standing.chances:
        notes.append(f"probability {standing.chances[standing.key]:.0%}")
    if standing.others:
        notes.append(f"also in {len(standing.others)} more")
    return tag(
        "div.place.muted",
        tag("p.line", tag("span.dot"), label, title=label),
        tag(
            "p", " · ".join(notes), title="Fit is the likeness to the cluster's centre, from 0 to 1"
        ),
        style=pieces.painted(standing.key),
    )

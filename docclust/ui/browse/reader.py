"""One article, in a drawer: its abstract, why it is in its cluster, and others like it."""

import re
from itertools import groupby
from urllib.parse import quote

import numpy as np
import streamlit as st

from docclust.browsing.finding import patterns, similar
from docclust.browsing.view import Standing, View
from docclust.records import Record
from docclust.ui.browse import editing, pieces
from docclust.ui.browse.errands import ask
from docclust.ui.browse.panel import Html, join, panel, tag
from docclust.ui.browse.state import Page
from docclust.ui.wording import citation


def show(page: Page) -> None:
    if page.marks.article is not None:
        drawer = st.dialog(
            "Article", width="medium", position="right", on_dismiss=lambda: page.read(None)
        )
        drawer(_drawer)(page, page.marks.article)


def _drawer(page: Page, row: int) -> None:
    if page.marks.article != row or page.errands.asked:
        st.rerun()  # a click in here reruns the drawer alone, but it has changed the whole page
    view = page.view
    record, standing = view.workspace.collection[row], view.standing(row)
    _controls(page, row, standing)
    content = tag(
        "article.article",
        record.retracted
        and tag(
            "p.warning", "Retracted: this article was withdrawn after publication.", role="alert"
        ),
        tag("h3", pieces.title_of(record)),
        tag("p", ", ".join(record.authors)),
        tag("p.muted", citation(record)),
        tag("p.row.links", *_links(record)),
        standing and _why(view, standing),
        tag("p.abstract", _marked(page, row, standing) or "This record has no abstract."),
        *_listing("Publication type", record.pubtypes),
        *_listing("MeSH headings", record.mesh),
        *_listing("Keywords", record.keywords),
        style=pieces.painted(standing.key if standing else -1),
    )
    panel("article", content, page.marks.scope)
    alike = similar(view.workspace, row)
    listing = pieces.titles(view, alike) if len(alike) else tag("p.muted", "None in this search.")
    panel("similar", join(tag("h4", "Similar articles"), listing), page.marks.scope)


def _controls(page: Page, row: int, standing: Standing | None) -> None:
    listed, rows = page.marks.listed, np.array([row])
    place = np.flatnonzero(listed == row)
    starred = row in page.starred
    with st.container(horizontal=True, gap="xsmall"):
        for label, icon, step in (("Previous", "arrow_back", -1), ("Next", "arrow_forward", 1)):
            others = [int(listed[at]) for at in place + step if 0 <= at < len(listed)]
            st.button(
                label,
                icon=f":material/{icon}:",
                disabled=not others,
                on_click=page.read,
                args=others,
            )
        st.button(
            "★ Starred" if starred else "☆ Star",
            key="star article",
            on_click=ask,
            args=[lambda steps: steps.star(rows, not starred)],
        )
        keys, widget = editing.destinations(page), f"move {row} {standing and standing.key}"

        def move() -> None:
            if name := st.session_state[widget]:
                ask(lambda steps: steps.move(rows, keys.get(name, name)))

        st.selectbox(
            "Move to",
            keys,
            None,
            key=widget,
            placeholder="Move to another cluster",
            label_visibility="collapsed",
            accept_new_options=True,
            disabled=standing is None,
            on_change=move,
        )


def _links(record: Record) -> list[Html]:
    sites = (
        ("PubMed", "https://pubmed.ncbi.nlm.nih.gov/", record.pmid),
        ("Full text at the publisher", "https://doi.org/", record.doi),
        ("Free full text in PMC", "https://pmc.ncbi.nlm.nih.gov/articles/", record.pmcid),
    )
    return [
        tag("a", label, href=site + quote(id), target="_blank", rel="noopener noreferrer")
        for label, site, id in sites
        if id
    ]


def _why(view: View, standing: Standing) -> Html:
    groups = view.groups
    chances = [f"{groups[key].label} {chance:.0%}" for key, chance in standing.chances.items()]
    fit = f", with a fit of {standing.fit:.2f}. The cluster's key terms are marked below."
    return tag(
        "div.why",
        tag("p", "In ", tag("b", groups[standing.key].label), fit if standing.key >= 0 else "."),
        bool(standing.others)
        and tag("p", "Also in: ", "; ".join(groups[key].label for key in standing.others)),
        bool(chances) and tag("p", "Probabilities: ", "; ".join(chances)),
    )


def _marked(page: Page, row: int, standing: Standing | None) -> Html:
    """The abstract, with the cluster's terms marked in its colour and found words in yellow."""
    workspace = page.view.workspace
    abstract = workspace.collection[row].abstract
    styles = np.zeros(len(abstract), np.int8)
    if standing:
        group = page.view.groups[standing.key]
        for start, end in workspace.corpus.mentions(
            row, group.terms + group.concepts + group.phrases
        ):
            styles[start:end] = 1
    for pattern in patterns(page.query):
        for match in re.finditer(pattern, abstract, re.IGNORECASE):
            styles[match.start() : match.end()] = 2
    runs = groupby(zip(styles.tolist(), abstract, strict=True), lambda pair: pair[0])
    parts = ((style, "".join(letter for _, letter in run)) for style, run in runs)
    return join(
        *(tag(("mark", "mark.found")[style - 1], part) if style else part for style, part in parts)
    )


def _listing(heading: str, values: list[str]) -> list[Html]:
    return [tag("p.muted", tag("b", f"{heading}: "), "; ".join(values))] if values else []

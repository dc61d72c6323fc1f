"""One article, in a drawer: its abstract, why it is in its cluster, and others like it."""

import re
from itertools import groupby
from urllib.parse import quote

import numpy as np

from docclust.browsing.finding import patterns, similar
from docclust.browsing.level import in_reading_order
from docclust.browsing.view import Standing, View
from docclust.records import Record
from docclust.ui.browse import pieces
from docclust.ui.browse.panel import Html, drawer, join, tag
from docclust.ui.browse.state import Page
from docclust.ui.wording import citation


def show(page: Page) -> None:
    row = page.marks.article
    drawer("Article", Html() if row is None else _content(page, row), page.marks.scope)


def _content(page: Page, row: int) -> Html:
    view = page.view
    record, standing = view.workspace.collection[row], view.standing(row)
    article = tag(
        "article.article",
        record.retracted
        and tag(
            "p.warning", "Retracted: this article was withdrawn after publication.", role="alert"
        ),
        tag("h3", pieces.title_of(record)),
        tag("p", ", ".join(record.authors)),
        tag("p.muted", citation(record)),
        tag("p.row.links", *_links(record)),
        standing and _why(view, standing, bool(record.abstract)),
        tag("p.abstract", _marked(page, row, standing) or "This record has no abstract."),
        *_listing("Publication type", record.pubtypes),
        *_listing("MeSH headings", record.mesh),
        *_listing("Keywords", record.keywords),
        style=pieces.painted(standing.key if standing else -1),
    )
    alike = similar(view.workspace, row)
    listing = pieces.titles(view, alike) if len(alike) else tag("p.muted", "None in this search.")
    controls = _controls(page, row, standing)
    return tag("div", controls, article, tag("h4", "Similar articles"), listing, data_subject=row)


def _controls(page: Page, row: int, standing: Standing | None) -> Html:
    starred = row in page.starred
    moves = [
        tag(
            "li",
            tag(
                "button",
                tag("span.dot"),
                group.label,
                event=("move", row, key),
                style=pieces.painted(key),
            ),
        )
        for key, group in in_reading_order(page.view.groups)
        if standing and key >= 0 and key != standing.key
    ]
    return tag(
        "div.row.actions.controls",
        *(
            tag("button", label, event=("turn", by), disabled=page.neighbour(by) is None)
            for label, by in (("← Previous", -1), ("Next →", 1))
        ),
        tag(
            "label.row.starring",
            pieces.star("Star", row, starred),
            "Starred" if starred else "Star",
        ),
        bool(moves) and tag("details", tag("summary", "Move to"), tag("ul", *moves)),
        tag("button.close", "✕", aria_label="Close"),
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


def _why(view: View, standing: Standing, marked: bool) -> Html:
    groups = view.groups
    chances = [f"{groups[key].label} {chance:.0%}" for key, chance in standing.chances.items()]
    fit = (
        f", with a fit of {standing.fit:.2f}."
        + " The cluster's key terms are marked below." * marked
    )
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

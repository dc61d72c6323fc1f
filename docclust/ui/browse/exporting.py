"""The Export menu. Each file is built only when its link is clicked."""

import re
from functools import partial

import streamlit as st

from docclust.arrays import Ints
from docclust.browsing.view import View
from docclust.sources.export import FORMATS, export
from docclust.ui import downloads, text
from docclust.ui.browse.panel import Html, panel, tag
from docclust.ui.browse.state import Page
from docclust.ui.downloads import File
from docclust.ui.report import html_report

USES = {
    "ris": "for Zotero, EndNote and Mendeley",
    "medline": "as PubMed saves it",
    "csv": "for Excel",
    "pmids": "one a line",
    "jsonl": "for programs",
}


def menu(page: Page, rows: Ints, name: str, key: str) -> None:
    view = page.view
    records = view.workspace.collection.records
    files = {"report": File(_file_name(view.title, "html"), "text/html", partial(_report, view))}
    for format, kind in FORMATS.items():
        if any(format != "pmids" or records[row].pmid for row in rows):
            build = partial(_citations, view, rows, format)
            files[format] = File(_file_name(name, kind.extension), kind.mime, build)
    links = downloads.links(key, files)

    def link(format: str, label: str, use: str) -> Html:
        return tag("a", tag("b", label), f", {use}", href=links.get(format), download="")

    content = tag(
        "div.downloads",
        tag("p.muted", f"{text.count(len(rows), 'article')}: {text.shorten(name, 60)}"),
        *(link(format, FORMATS[format].label, use) for format, use in USES.items()),
        tag("p.muted", "All the clusters on this page"),
        link("report", "HTML report", "which opens with no network"),
    )
    with st.popover("Export", icon=":material/download:", key=key), st.container(width=320):
        panel(f"{key} links", content, page.marks.scope)


def _citations(view: View, rows: Ints, format: str) -> bytes:
    records = view.workspace.collection
    return b"".join(export((records[row] for row in rows.tolist()), format, view.paths(rows)))


def _report(view: View) -> bytes:
    return html_report(
        view.workspace.collection, view.clustering, view.path[1:], view.level.edition
    ).encode()


def _file_name(name: str, extension: str) -> str:
    stem = re.sub(r"\W+", "-", name.lower())[:60].strip("-") or "docclust"
    return f"{stem}.{extension}"

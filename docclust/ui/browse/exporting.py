"""The Export menu. Each file is built only when its button is clicked."""

import re
from functools import partial

import streamlit as st

from docclust.arrays import Ints
from docclust.browsing.view import View
from docclust.sources.export import FORMATS, export
from docclust.ui import text
from docclust.ui.browse.state import Page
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
    popover = st.popover("Export", icon=":material/download:", key=key, on_change="rerun")
    if not popover.open:
        return
    box = popover.container(gap="xxsmall")
    button = partial(box.download_button, on_click="ignore", width="stretch")
    box.caption(f"{text.count(len(rows), 'article')}: {text.markdown(text.shorten(name, 60))}")
    records = view.workspace.collection
    for format, use in USES.items():
        kind = FORMATS[format]
        button(
            f"**{kind.label}**, {use}",
            partial(_citations, view, rows, format),
            f"{_file_name(name)}.{kind.extension}",
            kind.mime,
            key=f"{key} {format}",
            disabled=not any(format != "pmids" or records[row].pmid for row in rows),
        )
    box.caption("All the clusters on this page")
    button(
        "**HTML report**, which opens with no network",
        partial(_report, view),
        f"{_file_name(view.title)}.html",
        "text/html",
        key=f"{key} report",
    )


def _citations(view: View, rows: Ints, format: str) -> bytes:
    records = view.workspace.collection
    return b"".join(export((records[row] for row in rows.tolist()), format, view.paths(rows)))


def _report(view: View) -> str:
    return html_report(
        view.workspace.collection, view.clustering, view.path[1:], view.level.edition
    )


def _file_name(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower())[:60].strip("-") or "docclust"

"""Where a collection came from: its counts, how its query was read, and what to know about it."""

from typing import TYPE_CHECKING, Literal

import streamlit as st

from docclust.records import Collection, Origin
from docclust.ui import session, text
from docclust.ui.wording import CREDIT, DISCLAIMER, SOURCES

if TYPE_CHECKING:
    from docclust.workspace import Workspace

NOTES_IN_VIEW = 4  # more than this scroll


def heading(workspace: Workspace) -> None:
    """The open search's name, and the way on to its clusters."""
    with st.container(horizontal=True, vertical_alignment="center"):
        name = text.shorten(workspace.collection.origin.name, 70)
        st.subheader(text.markdown(name), anchor=False)
        go = st.button(
            "Browse the clusters",
            type="primary",
            icon=":material/arrow_forward:",
            icon_position="right",
        )
    if go:
        session.reopen(workspace.id)


def summary(collection: Collection) -> None:
    """The counts, then the source's reading of the query or the import report."""
    origin = collection.origin
    counts = {"Matched": origin.matched, "Fetched" if origin.search else "Kept": len(collection)}
    counts["Without abstract"] = sum(not record.abstract for record in collection)
    counts["Without MeSH"] = sum(not record.mesh for record in collection)
    with st.container(horizontal=True):
        for label, number in counts.items():
            if number is not None:
                st.metric(label, f"{number:,}")
    reading(origin)


def reading(origin: Origin) -> None:
    """A source's warnings and translation, or an import's report."""
    if origin.notes:
        lines = "  \n".join(map(text.markdown, origin.notes))
        many = len(origin.notes) > NOTES_IN_VIEW
        with st.container(height=130 if many else "content", border=False):
            (st.warning if origin.search else st.info)(lines)
    if origin.search and origin.translation:
        with st.container(gap="xxsmall"):
            st.caption(f"{SOURCES[origin.search.source]} read the query on {origin.date} as:")
            height: int | Literal["content"] = 100 if len(origin.translation) > 300 else "content"
            st.code(origin.translation, language=None, wrap_lines=True, height=height)


def credit() -> None:
    st.caption(f"{CREDIT} See [NCBI's disclaimer and copyright notice]({DISCLAIMER}).")

"""Importing users' files, and completing the records that came without an abstract."""

from typing import TYPE_CHECKING

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from docclust.browsing import saved
from docclust.ui import jobs, session, text, visitor

if TYPE_CHECKING:
    from docclust.workspace import Workspace

FORMATS = (
    "MEDLINE (.nbib), RIS, PubMed's XML, CSV and text, PMID lists, Scopus, Web of Science, BibTeX, "
    "JSON Lines, or any table with a title or abstract column. Each may be gzipped. "
    "Duplicates are merged."
)
COMPLETE_FROM = {"pubmed": "Complete from PubMed", "library": "Complete from the library"}


def picker() -> list[UploadedFile]:
    """Draw the upload box. Gives the files when the user asks to import them."""
    st.subheader("Your own records", anchor=False)
    files = st.file_uploader(
        "Exports from a database or reference manager",
        accept_multiple_files=True,
        help=FORMATS,
        key=f"files_{st.session_state.get('imports', 0)}",
    )
    label = f"Import {text.count(len(files), 'file')}"
    return files if files and st.button(label, type="primary", width="stretch") else []


def run(files: list[UploadedFile]) -> None:
    from docclust.sources.files import read_uploads

    named = [(file.name, file) for file in files]
    if collection := jobs.run("Reading", lambda progress: read_uploads(named, progress)):
        session.start(collection, go=False)
        st.session_state["imports"] = st.session_state.get("imports", 0) + 1  # an empty box
        st.rerun()


def offer_to_complete(workspace: Workspace) -> None:
    """For imported records that have a PMID and no abstract."""
    collection = workspace.collection
    if collection.origin.search or not any(r.pmid and not r.abstract for r in collection):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Records cluster better with their abstracts.")
        clicked = [source for source, label in COMPLETE_FROM.items() if st.button(label)]
    if clicked:
        _complete(workspace, clicked[0])


def _complete(workspace: Workspace, source: str) -> None:
    """New text means new clusters. The bare import is kept only if it has been worked on."""
    from docclust.sources.search import complete

    if whole := jobs.run("Completing", lambda p: complete(workspace.collection, source, p)):
        session.start(whole, go=False)
        if not workspace.journal.to_undo(session.this_tab()):
            saved.delete(workspace.id, visitor.owner())
        st.rerun()

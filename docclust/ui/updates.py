"""Adding to a saved search: the papers that came since, and those that were not taken."""

import streamlit as st

from docclust.browsing import renewal
from docclust.records import MAX_RECORDS, Collection
from docclust.ui import jobs, text
from docclust.workspace import Workspace


def new_papers(workspace: Workspace) -> None:
    """A button that reruns the search. What is new joins the clusters as they stand."""
    collection = workspace.collection
    if not collection.origin.search:
        return
    clicked = st.button(
        "Check for new papers",
        icon=":material/update:",
        help=f"Runs this search again. It was last run on {collection.origin.date}.",
        width="stretch",
    )
    if not clicked:
        return
    found = jobs.run("Searching", lambda progress: renewal.newer(collection, progress))
    if found is not None:
        added = _add(workspace, found, new=True)
        if added:
            st.toast(f"Added {text.count(added, 'new paper')} to the clusters.", duration="long")
            st.rerun()
        st.info(f"No new papers since {collection.origin.date}.")


def fetch_rest(workspace: Workspace) -> bool:
    """A button that takes the matches that the search left behind. Says whether it just has."""
    collection = workspace.collection
    matched = collection.origin.matched or 0
    if matched > MAX_RECORDS:
        st.caption(f"A search holds at most {MAX_RECORDS:,} records. Narrow it to fetch them all.")
    elif st.button(f"Fetch the rest ({matched - len(collection):,})", icon=":material/download:"):
        found = jobs.run("Searching", lambda progress: renewal.whole(collection, progress))
        if found is not None:
            added = _add(workspace, found, new=False)
            st.toast(f"Added {text.count(added, 'record')}.", duration="long")
            return True
    return False


def _add(workspace: Workspace, found: Collection, new: bool) -> int:
    return jobs.wait("Saving", lambda progress: workspace.add(found, new, progress))

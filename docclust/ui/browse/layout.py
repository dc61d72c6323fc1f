"""The Browse page's two sets of tabs. Only the open tab of each is drawn."""

from pathlib import Path

import numpy as np
import streamlit as st

from docclust.ui import better_query
from docclust.ui.browse import articles, hierarchy_view, map_view, profile_view, timeline_view
from docclust.ui.browse.state import Page

STYLE = Path(__file__).with_name("page.css")


def nothing_to_browse() -> None:
    st.header("Nothing to browse yet", anchor=False)
    st.write("Run a search, import a file or reopen recent work, and its clusters appear here.")
    st.page_link("pages/search.py", label="Go to Search", icon=":material/search:")


def views(page: Page) -> None:
    parts = {
        "Map": map_view.show,
        "Hierarchy": hierarchy_view.show,
        "Timeline": timeline_view.show,
        "Profile": profile_view.show,
    }
    tabs = st.tabs(list(parts), key="views", on_change="rerun")
    for tab, show in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab, st.container(key="stage", height=440, border=False, gap="xsmall"):
                show(page)


def lists(page: Page) -> None:
    parts = {
        "Articles": articles.selection,
        "Reading list": articles.reading_list,
        "Better query": _better_query,
    }
    tabs = st.tabs(list(parts), key="lists", on_change="rerun")
    for tab, show in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab:
                show(page)


def _better_query(page: Page) -> None:
    workspace = page.view.workspace
    kept = np.union1d(page.rows, page.starred)
    dropped = np.setdiff1d(page.view.unfiltered, kept, assume_unique=True)
    better_query.panel(workspace.collection, workspace.corpus, kept, dropped, page.starred)

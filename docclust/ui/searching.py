"""The query form, the examples, and running a search."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import streamlit as st

from docclust.errors import DocclustError
from docclust.records import MAX_RECORDS, Search
from docclust.ui import jobs, origin, session, wording

if TYPE_CHECKING:
    from docclust.workspace import Workspace

EXAMPLES = {
    "COVID-19": "covid-19 AND hasabstract",
    "Breast cancer": "breast cancer AND hasabstract",
    "Machine learning": "machine learning OR deep learning",
    "Depression and anxiety": "(depression OR anxiety) AND hasabstract",
}
SYNTAX = (
    'Both sources take AND, OR, NOT, parentheses, "phrases", `*`, and tags such as `[tiab]`, '
    "`[au]` and `[mh]`."
)


def form(workspace: Workspace | None) -> Search | None:
    """Draw the form, filled in with the open search. Gives a search when one is asked for."""
    _fill_from(workspace)
    with st.form("search", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            query = st.text_input(
                "Query", key="search_query", placeholder="asthma children", help=SYNTAX
            )
            source = st.selectbox(
                "Source",
                list(wording.SOURCES),
                format_func=wording.SOURCES.__getitem__,
                key="search_source",
                help="The local library needs no network. It starts with a sample of MEDLINE.",
                width=150,
            )
            submitted = st.form_submit_button("Search", type="primary", width=100)
        with st.container(horizontal=True):
            first, last = _year("From year", "first_year"), _year("To year", "last_year")
            order = st.selectbox(
                "Order",
                list(wording.ORDERS),
                format_func=wording.ORDERS.__getitem__,
                key="search_order",
                help="Decides which records are taken when more match than you take.",
            )
            limit = st.number_input(
                "Records to take",
                min_value=1,
                max_value=MAX_RECORDS,
                value=None,
                step=500,
                key="search_limit",
                placeholder="All",
                help=f"Leave it empty to take every match, up to {MAX_RECORDS:,}.",
            )
    offered: Search | None = st.session_state.pop("accepted_offer", None)
    return Search(query, source, limit, order, first, last) if submitted else offered


def examples() -> Search | None:
    """Buttons for searches of the sample library. Gives the one that was clicked."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Try an example, with no network:", width="content")
        clicked = [query for name, query in EXAMPLES.items() if st.button(name)]
    return Search(clicked[0], "library", limit=2000) if clicked else None


def run(asked: Search, straight_to_clusters: bool = False) -> None:
    """Search, save the result and show it; or say what went wrong and what to do next."""
    from docclust.sources.eutils import Unreachable
    from docclust.sources.search import search

    try:
        found = jobs.wait("Searching", lambda progress: search(asked, progress))
        if found:
            session.start(found, go=straight_to_clusters)
            st.rerun()
    except DocclustError as error:
        jobs.show_failure(error)
        if isinstance(error, Unreachable) and not straight_to_clusters:
            st.button(
                "Search the local library instead",
                icon=":material/local_library:",
                on_click=_accept,
                args=[replace(asked, source="library")],
            )
        return
    st.info(
        "No records match. Check the spelling, use fewer words, or widen the years.",
        icon=":material/search_off:",
    )
    origin.reading(found.origin)


def _year(label: str, field: str) -> int | None:
    return st.number_input(label, value=None, step=1, key=f"search_{field}", placeholder="Any")


def _accept(search: Search) -> None:
    st.session_state["accepted_offer"] = search
    _fill(search)


def _fill_from(workspace: Workspace | None) -> None:
    """Fill the form on arriving at the page or at another search, but never while it is in use."""
    shown = workspace and workspace.id
    if "search_query" not in st.session_state or st.session_state.get("form_shows") != shown:
        st.session_state["form_shows"] = shown
        _fill((workspace and workspace.collection.origin.search) or Search(""))


def _fill(search: Search) -> None:
    st.session_state.update({f"search_{name}": value for name, value in asdict(search).items()})

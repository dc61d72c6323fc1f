"""The panel that proposes a narrower query, says what it would lose, and runs it."""

from dataclasses import replace

import numpy as np
import streamlit as st

from docclust.arrays import Ints
from docclust.browsing.better_query import Check, check, propose
from docclust.errors import DocclustError
from docclust.records import Collection, Search
from docclust.representations.corpus import Corpus
from docclust.ui import jobs, searching, text, wording


def panel(collection: Collection, corpus: Corpus, kept: Ints, dropped: Ints, starred: Ints) -> None:
    if not len(kept) or not len(dropped):
        st.info(
            "Gather the clusters that you want, or drop those that you do not. "
            "docclust then proposes a query that finds the one kind and not the other."
        )
        return
    # A proposal belongs to the choices that it was made from, and goes when they change.
    choices = collection.origin, kept.tobytes(), dropped.tobytes(), starred.tobytes()
    if st.session_state.get("proposal", {}).get("choices") != choices:
        st.session_state["proposal"] = {"choices": choices}
    state = st.session_state["proposal"]
    first = collection.origin.search or Search("")

    def try_out(search: Search, needed: Ints = starred) -> None:
        state.update(search=search, check=None, failure=None)
        try:
            state["check"] = jobs.wait(
                "Checking", lambda p: check(search, collection, kept, dropped, needed, p)
            )
            state["search"] = state["check"].search
        except DocclustError as error:
            state["failure"] = error
        st.rerun()

    st.caption(f"Learned from the {len(kept):,} records kept and the {len(dropped):,} left out.")
    if "search" not in state:
        note = f"Also checks it against {wording.SOURCES[first.source]}."
        if st.button("Propose a better query", type="primary", help=note):
            query = jobs.run(
                "Choosing terms", lambda _: propose(collection, corpus, kept, dropped, starred)
            )
            if query:
                try_out(replace(first, query=query))
        return
    edited, wants_check, wants_run = _editor(state["search"])
    if wants_check:
        try_out(edited)
    elif wants_run:
        searching.run(edited, straight_to_clusters=True)
    elif state["failure"]:
        jobs.show_failure(state["failure"])
    elif state["check"]:
        _verdict(state["check"])
        lost = state["check"].kept_lost
        if len(lost) and len(rescued := _lost(lost, collection)):
            try_out(state["search"], np.union1d(starred, rescued))


def _editor(search: Search) -> tuple[Search, bool, bool]:
    """The query as the user has edited it, and whether they asked to check it or to run it."""
    with st.form("better_query", border=False):
        query = st.text_area("Proposed query", search.query, height="content")
        with st.container(horizontal=True):
            run = st.form_submit_button("Run this query", type="primary")
            again = st.form_submit_button("Check again", help="After you have edited the query.")
            source = st.selectbox(
                "Source",
                list(wording.SOURCES),
                list(wording.SOURCES).index(search.source),
                wording.SOURCES.__getitem__,
                label_visibility="collapsed",
                width=150,
            )
    return replace(search, query=query, source=source), again, run


def _verdict(result: Check) -> None:
    kept = len(result.kept_found) + len(result.kept_lost)
    dropped = len(result.dropped_found) + len(result.dropped_lost)
    with st.container(horizontal=True):
        st.metric(f"Matches in {wording.SOURCES[result.search.source]}", f"{result.matched:,}")
        st.metric("Kept, and matched", f"{len(result.kept_found):,} of {kept:,}")
        st.metric("Left out, but matched", f"{len(result.dropped_found):,} of {dropped:,}")
    if result.unchecked:
        st.caption(f"Not checked, for want of a PMID: {text.count(result.unchecked, 'record')}.")
    if len(result.stars_lost):
        st.warning(f"This source does not have {len(result.stars_lost):,} of your starred records.")


def _lost(rows: Ints, collection: Collection) -> Ints:
    """List the kept records that a query loses. Gives those that the user asks to have back."""
    st.markdown(
        f"**It would lose {text.count(len(rows), 'kept record')}.** "
        "Tick any that you need. A starred record is never lost."
    )
    records = [collection[row] for row in rows]
    table = {
        "Title": [record.title for record in records],
        "Year": [record.year for record in records],
        "PMID": [record.pmid for record in records],
    }
    ticked = st.dataframe(
        table,
        hide_index=True,
        height=220 if len(rows) > 5 else "auto",
        on_select="rerun",
        column_config={"Title": st.column_config.TextColumn(width=700)},
    )["selection"]["rows"]
    wanted = ticked and st.button(f"Add {text.count(len(ticked), 'record')} to the query")
    return rows[ticked if wanted else []]

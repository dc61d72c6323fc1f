"""The controls with which a user makes an answer key."""

from collections.abc import Callable, Sequence

import streamlit as st

from docclust.browsing.view import View
from docclust.errors import InputError
from docclust.evaluation import keys
from docclust.evaluation.keys import Key
from docclust.evaluation.mixing import TOPIC_COLUMN, mix
from docclust.evaluation.topics import MajorTopics
from docclust.records import Record
from docclust.ui import jobs, session, text
from docclust.ui.streams import shelf
from docclust.ui.wording import SOURCES

NONE, TOPICS, COLUMN, MIX = "None", "Major MeSH topics", "A column", "A mix of topic searches"
OFFERED_TOPICS = 200
EXAMPLES = ["Gout", "Hepatitis B", "Migraine Disorders", "Otitis", "Parkinson Disease"]


def choose(view: View) -> Key | None:
    """The key that the controls describe, with a line on how many records it covers."""
    mixed = TOPIC_COLUMN in view.workspace.collection[0].extra
    kinds = [NONE, TOPICS, COLUMN, MIX]
    kind = st.selectbox(
        "Answer key",
        kinds,
        index=kinds.index(COLUMN if mixed else NONE),
        help="Known classes to score the clusters against. No method ever sees them.",
        key=f"key kind {view.workspace.id}",
        persist_state="session",
    )
    if kind == MIX:
        _mix(view)
    if kind in (NONE, MIX):
        return None
    try:
        key = _from_topics(view) if kind == TOPICS else _from_column(view)
    except InputError as error:
        st.warning(text.markdown(str(error)))
        return None
    st.caption(coverage(key))
    return key


def coverage(key: Key) -> str:
    share = f"{key.covered:,} of {text.count(len(key.labels), 'record')}"
    return f"The key covers {share}, in {len(key.classes)} classes."


def _kept[T](view: View, name: str, detail: object, make: Callable[[Sequence[Record]], T]) -> T:
    """Going through the records is done once, and not at every click."""
    kept = shelf(view).get(name)
    if kept is None or kept[0] != detail:
        records = view.workspace.collection
        kept = shelf(view)[name] = detail, make([records[row] for row in view.rows.tolist()])
    return kept[1]


def _from_topics(view: View) -> Key:
    topics = _kept(view, "topics", None, MajorTopics)
    suggested = _kept(view, "suggested", None, lambda _: keys.suggested_topics(topics))
    common = [topic for topic, _ in topics.counts.most_common(OFFERED_TOPICS)]
    chosen = st.multiselect(
        "Topics",
        list(dict.fromkeys([*suggested, *common])),
        suggested,
        help="The key covers the records that indexers gave exactly one of these as a major topic.",
        select_all=False,
        key=f"key topics {view.workspace.id} {len(view.rows)}",
        persist_state="session",
    )
    return _kept(view, "topic key", chosen, lambda own: keys.from_topics(topics, chosen, len(own)))


def _from_column(view: View) -> Key:
    columns = _kept(view, "columns", None, keys.columns)
    if not columns:
        raise InputError("These records have no further column. Import a table that has one.")
    name = st.selectbox(
        "Column",
        columns,
        columns.index(TOPIC_COLUMN) if TOPIC_COLUMN in columns else 0,
        key=f"key column {view.workspace.id}",
        persist_state="session",
    )
    return _kept(view, "column key", name, lambda records: keys.from_column(records, name))


def _mix(view: View) -> None:
    st.caption("Searches for each major topic, and opens the mixture as a new search.")
    topics = st.multiselect(
        "Topics to mix",
        EXAMPLES,
        placeholder="Type MeSH headings",
        accept_new_options=True,
        max_selections=20,
        select_all=False,
    )
    asked = view.workspace.collection.origin.search
    source = st.segmented_control(
        "From",
        list(SOURCES),
        default=asked.source if asked else "pubmed",
        required=True,
        format_func=SOURCES.__getitem__,
    )
    each = st.number_input("Records a topic", 5, 20_000, 200, step=50)
    if st.button("Fetch and mix", disabled=len(topics) < 2) and source:
        mixture = jobs.run("Searching", lambda progress: mix(topics, source, each, progress))
        if mixture:
            session.start(mixture, go=False)
            st.rerun()

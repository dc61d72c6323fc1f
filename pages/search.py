"""The Search page: a query or some files, what they gave, and earlier work."""

import streamlit as st

from docclust.ui import origin, recent, searching, session, uploading

main, side = st.columns([5, 2], gap="large")

with main:
    st.title("Find the themes in a literature search", anchor=False)
    workspace = session.current()
    asked = searching.form(workspace)
    outcome = st.container()
    example = searching.examples()

with side:
    files = uploading.picker()
    chosen = recent.listing(workspace)

origin.credit()

with outcome:
    if asked:
        searching.run(asked)
    elif example:
        searching.run(example, straight_to_clusters=True)
    elif files:
        uploading.run(files)
    elif chosen:
        session.reopen(chosen)
    elif workspace:
        with st.container(border=True):
            origin.heading(workspace)
            origin.summary(workspace.collection)
            uploading.offer_to_complete(workspace)

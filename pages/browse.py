"""Browse: clusters as cards, linked views of them, and the selection's articles."""

import streamlit as st

from docclust.ui.browse import cards, layout, reader, sidebar, state, toolbar

st.html(layout.STYLE)

page = state.begin()
if page is None:
    layout.nothing_to_browse()
else:
    toolbar.trail(page)
    toolbar.actions(page)
    left, right = st.columns([9, 11])
    with left:
        cards.show(page)
    sidebar.show(page)
    with right:
        layout.views(page)
    layout.lists(page)
    reader.show(page)

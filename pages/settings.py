"""The Settings page, which only the machine's own user sees."""

import streamlit as st

from docclust.ui import session, settings_panels, visitor

st.title("Settings", anchor=False)

if visitor.is_shared():
    st.info("This docclust is shared, so its settings are made by whoever runs the server.")
    st.stop()

session.current()  # keeps the open search in the address

ncbi, mesh, library = st.columns(3, border=True)
with ncbi:
    settings_panels.ncbi()
with mesh:
    settings_panels.mesh()
with library:
    settings_panels.library()
settings_panels.data_folder()

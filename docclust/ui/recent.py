"""The visitor's saved searches, to reopen or delete."""

from datetime import date
from typing import TYPE_CHECKING

import streamlit as st

from docclust.browsing import saved
from docclust.ui import session, text, visitor, wording

if TYPE_CHECKING:
    from docclust.workspace import Workspace

PAGE = 5


def listing(current: Workspace | None) -> str | None:
    """Draw the list. Gives the id of the search that the user chose to reopen."""
    st.subheader("Recent work", anchor=False)
    items = saved.recent(visitor.owner())
    if not items:
        st.caption("Every search is saved as you work, and will be listed here.")
    shown = st.session_state.get("recent_shown", PAGE)
    with st.container(key="recent", gap="xsmall"):
        clicked = [item.id for item in items[:shown] if _row(item, current)]
    if len(items) > shown:
        st.button(
            f"Show more ({len(items) - shown:,})",
            type="tertiary",
            on_click=st.session_state.update,
            kwargs={"recent_shown": shown + 4 * PAGE},
        )
    return clicked[0] if clicked else None


def _row(item: saved.Saved, current: Workspace | None) -> bool:
    search = item.origin.search
    source = wording.SOURCES[search.source] if search else "Files"
    name = text.markdown(text.shorten(item.name, 60))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        with st.container(gap=None):
            clicked = st.button(name, key=f"open_{item.id}", type="tertiary", wrap=False)
            today = item.used.date() == date.today()
            when = f"today {item.used:%H:%M}" if today else f"{item.used.day} {item.used:%b %Y}"
            st.caption(f"{text.count(item.size, 'record')} · {source} · {when}")
        if st.button("Delete", key=f"delete_{item.id}", type="tertiary"):
            _confirm(item, is_open=current is not None and current.id == item.id)
    return clicked


@st.dialog("Delete this search?")
def _confirm(item: saved.Saved, is_open: bool) -> None:
    st.markdown(
        f"“{text.markdown(text.shorten(item.name, 200))}” will be deleted, with its clusters, "
        "corrections and stars. This cannot be undone."
    )
    with st.container(horizontal=True, horizontal_alignment="right"):
        if st.button("Keep it"):
            st.rerun()
        if st.button("Delete for good", type="primary"):
            saved.delete(item.id, visitor.owner())
            if is_open:
                session.forget()
            st.rerun()

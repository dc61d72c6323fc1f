"""What surrounds every page: its title, the logo, the spacing, Back, and how a failure looks."""

from pathlib import Path

import streamlit as st

from docclust.errors import DocclustError
from docclust.ui.jobs import show_failure

ASSETS = Path(__file__).with_name("assets")


def set_up(title: str) -> None:
    st.set_page_config(f"{title} · docclust", (ASSETS / "icon.svg").read_text(), layout="wide")
    st.logo((ASSETS / "logo.svg").read_text())
    st.html(ASSETS / "app.css")
    st.components.v2.component("history", js=(ASSETS / "history.js").read_text())(key="history")


def show_error(error: Exception) -> bool:
    """Show a message in place of a traceback, which goes to the server's log."""
    if isinstance(error, DocclustError):
        show_failure(error)
    else:
        st.error(
            "Something went wrong in docclust. Your saved work is safe: reload the page to go on. "
            "The details are in the terminal where docclust runs.",
            icon=":material/error:",
        )
    return True


def is_dark() -> bool:
    return st.context.theme.type == "dark"

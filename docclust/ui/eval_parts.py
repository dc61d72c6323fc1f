"""What the Compare and Tune pages share."""

import plotly.graph_objects as go
import streamlit as st

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS
from docclust.browsing.view import View
from docclust.ui import eval_figures, session, text
from docclust.ui.wording import REPRESENTATIONS


def current_view(title: str, purpose: str) -> View:
    """The records that Browse shows. Without any, the page says what it is for and stops."""
    if session.current() is None:
        st.title(title)
        st.write(f"{purpose} Start with a search or a file.")
        st.page_link("pages/search.py", label="Go to Search", icon=":material/search:")
        st.stop()
    return session.current_view()


def heading(title: str, view: View) -> None:
    st.title(title, anchor=False, width="content")
    path = text.shorten(" › ".join(view.path), 70)
    st.caption(text.markdown(f"{path} · {text.count(len(view.rows), 'record')}"), width="stretch")


def algorithm_title(name: str) -> str:
    return ALGORITHMS[name].title


def method_title(method: Method) -> str:
    return f"{algorithm_title(method.algorithm)} · {REPRESENTATIONS[method.representation]}"


def chart(figure: go.Figure, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, alt=alt, config=eval_figures.CONFIG)

"""Results that the page shows when they come, and never waits for."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import streamlit as st

from docclust.errors import DocclustError
from docclust.ui import jobs


def when_ready[T](start: Callable[[], Future[T]], message: str) -> T | None:
    """The result if it is made. If not, a message stands in its place until the page reruns."""
    outcome = st.session_state.pop("failed", None) or start()
    if not outcome.done():
        _watch(outcome, message)
    elif isinstance(error := outcome.exception(), DocclustError):
        jobs.show_failure(error)
    else:
        return outcome.result()
    return None


@st.fragment(run_every=0.2)
def _watch(outcome: Future[Any], message: str) -> None:
    if outcome.done():
        if outcome.exception():  # shown once, rather than tried again without end
            st.session_state["failed"] = outcome
        st.rerun()
    st.space(120)
    st.caption(message, text_alignment="center")

"""Results that the page shows when they come, and never waits for."""

from collections.abc import Callable, Hashable
from concurrent import futures
from typing import Any, TypeVar

import streamlit as st

from docclust.browsing.cache import Cache

T = TypeVar("T")

_results: Cache[Any] = Cache(entries=400, records=4_000_000)


def when_ready(key: Hashable, records: int, make: Callable[[], T], message: str) -> T | None:
    """The result if it is made. If not, a message stands in its place until the page reruns."""
    outcome = _results.start(key, records, make)
    failed = st.session_state.pop("failed", None)
    if failed is not None:
        raise failed
    if outcome.done():
        return outcome.result()
    _watch(outcome, message)
    return None


@st.fragment(run_every=0.25)
def _watch(outcome: futures.Future[Any], message: str) -> None:
    if outcome.done():
        st.session_state["failed"] = outcome.exception()
        st.rerun()
    st.caption(message, text_alignment="center")

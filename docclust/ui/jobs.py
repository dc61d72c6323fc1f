"""Long work behind a progress bar that can be cancelled.

The work runs on its own thread while the page's script redraws the bar. A click on Cancel, like
any other use of the page, makes Streamlit stop the script, and the work ends at its next report.
"""

from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from docclust.errors import DocclustError
from docclust.parallel import in_background
from docclust.progress import Meter, Progress
from docclust.ui.text import markdown

T = TypeVar("T")

TICK = 0.25  # seconds between redraws; quicker work shows no bar at all


def run(label: str, work: Callable[[Progress], T]) -> T | None:
    """The result of `work(progress)`, or None after showing why it failed."""
    try:
        return wait(label, work)
    except DocclustError as error:
        show_failure(error)
        return None


def wait(label: str, work: Callable[[Progress], T]) -> T:
    """The result of `work(progress)`. Its errors are raised here."""
    meter = Meter(label)
    outcome = in_background(lambda: work(meter), add_script_run_ctx)
    place = st.empty()
    try:
        if not futures.wait([outcome], TICK).done:
            with place.container(horizontal=True, vertical_alignment="bottom"):
                bar = st.empty()
                st.button("Cancel", key=f"cancel {label}", on_click=_say_cancelled)
            while not outcome.done():
                share, line = meter.reading()
                bar.progress(share, markdown(line))
                futures.wait([outcome], TICK)
    finally:
        meter.cancelled = True
    place.empty()
    return outcome.result()


def show_failure(error: DocclustError) -> None:
    """An error's message. Further lines, such as a pointer into a query, keep their alignment."""
    first, _, rest = str(error).partition("\n")
    st.error(markdown(first), icon=":material/error:")
    if rest:
        st.code(rest, language=None)


def _say_cancelled() -> None:
    st.toast("Cancelled.")

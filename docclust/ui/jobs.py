"""Long work behind a progress bar that can be cancelled.

The work runs on its own thread while the page's script redraws the bar. Any use of the page makes
Streamlit stop the script. That cancels `run` and `wait`; a `Job` that is kept can be watched again.
"""

from collections.abc import Callable
from concurrent import futures

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from docclust.errors import DocclustError
from docclust.parallel import in_background
from docclust.progress import Meter, Progress
from docclust.ui.text import markdown

TICK = 0.25  # seconds between redraws; quicker work shows no bar at all


class Job[T]:
    """`work(progress)`, begun at once. When cancelled, it ends at its next report."""

    def __init__(self, label: str, work: Callable[[Progress], T]) -> None:
        self.meter = Meter(label)
        self._outcome = in_background(lambda: work(self.meter), add_script_run_ctx)

    def watch(self) -> T:
        """Show its progress until it has a result. Its errors are raised here."""
        place = st.empty()
        if not futures.wait([self._outcome], TICK).done:
            with place.container(horizontal=True, vertical_alignment="bottom"):
                bar = st.empty()
                st.button("Cancel", key=f"cancel {id(self)}", on_click=self._cancel_aloud)
            while not self._outcome.done():
                share, line = self.meter.reading()
                bar.progress(share, markdown(line))
                futures.wait([self._outcome], TICK)
        place.empty()
        return self._outcome.result()

    def cancel(self) -> None:
        self.meter.cancelled = True

    def _cancel_aloud(self) -> None:
        self.cancel()
        st.toast("Cancelled.")


def run[T](label: str, work: Callable[[Progress], T]) -> T | None:
    """The result of `work(progress)`, or None after showing why it failed."""
    try:
        return wait(label, work)
    except DocclustError as error:
        show_failure(error)
        return None


def wait[T](label: str, work: Callable[[Progress], T]) -> T:
    """The result of `work(progress)`. Its errors are raised here."""
    job = Job(label, work)
    try:
        return job.watch()
    finally:
        job.cancel()


def show_failure(error: DocclustError) -> None:
    """An error's message. Further lines, such as a pointer into a query, keep their alignment."""
    first, _, rest = str(error).partition("\n")
    st.error(markdown(first), icon=":material/error:")
    if rest:
        st.code(rest, language=None)

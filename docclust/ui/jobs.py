"""Long work behind a progress bar that can be cancelled.

The work runs on its own thread while the page's script redraws the bar. A click on Cancel, like
any other use of the page, makes Streamlit stop the script, and the work ends at its next report.
"""

import threading
import time
from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from docclust.errors import DocclustError
from docclust.progress import Progress
from docclust.ui.text import markdown

T = TypeVar("T")

TICK = 0.25  # seconds between redraws; quicker work shows no bar at all
SETTLED = 2.0  # seconds that a stage runs before its pace is trusted


class Cancelled(BaseException):
    """Ends abandoned work. It is no Exception, so that no handler of failures retries it."""


class Meter:
    """A `Progress` callback that remembers the last report, and its stage's pace."""

    def __init__(self, stage: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.cancelled = False
        self._clock = clock
        self._first = (clock(), 0)
        self._last: tuple[str, int, int | None] = (stage, 0, None)

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if self.cancelled:
            raise Cancelled
        if (stage, total) != (self._last[0], self._last[2]):
            self._first = (self._clock(), done)
        self._last = (stage, done, total)

    def reading(self) -> tuple[float, str]:
        """The share done, and a line that says so with the time left."""
        stage, done, total = self._last
        if not total:
            return 0.0, f"{stage}: {done:,}" if done else f"{stage}…"
        share = min(1.0, done / total)
        line = f"{stage}: {share:.0%}"
        elapsed, gained = self._clock() - self._first[0], done - self._first[1]
        if elapsed >= SETTLED and gained > 0 and done < total:
            line += f", about {_duration(elapsed * (total - done) / gained)} left"
        return share, line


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
    outcome = _start(work, meter)
    place = st.empty()
    try:
        if not futures.wait([outcome], TICK).done:
            with place.container(horizontal=True, vertical_alignment="bottom"):
                bar = st.empty()
                st.button("Cancel", key=f"cancel {label}", on_click=st.toast, args=["Cancelled."])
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


def _start(work: Callable[[Progress], T], meter: Meter) -> futures.Future[T]:
    outcome: futures.Future[T] = futures.Future()

    def working() -> None:
        try:
            outcome.set_result(work(meter))
        except BaseException as error:
            outcome.set_exception(error)

    # A daemon, so that a download does not keep a stopped server alive.
    add_script_run_ctx(threading.Thread(target=working, daemon=True)).start()
    return outcome


def _duration(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, round(seconds / 5) * 5)} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"

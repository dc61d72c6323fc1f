"""Work whose results appear as they finish, while the rest of the page stays usable."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import streamlit as st

from docclust.algorithms.interface import Method
from docclust.browsing.cache import Cache
from docclust.browsing.view import View, space_key
from docclust.progress import Cancelled, Meter, Progress
from docclust.records import MAX_RECORDS
from docclust.ui.text import markdown

TICK = 0.4  # seconds between looks at the work
ABANDONED = 150.0  # seconds without a look; a hidden browser tab still looks once a minute

_shelves: Cache[dict[Hashable, Any]] = Cache(entries=32, records=MAX_RECORDS)


def shelf(view: View) -> dict[Hashable, Any]:
    """Where a page keeps its results on these records, so that they outlast a reload."""
    key = space_key(view.workspace, view.rows, Method(ignored=view.method.ignored))
    return _shelves.get(key, len(view.rows), dict)


class Stream[T]:
    """Collects what `produce(progress)` yields, on a thread of its own."""

    def __init__(self, label: str, produce: Callable[[Progress], Iterable[T]]) -> None:
        self.items: list[T] = []
        self.meter = Meter(label)
        self.error: Exception | None = None
        self.seen = time.monotonic()
        self._thread = threading.Thread(target=self._collect, args=[produce], daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.meter.cancelled

    def cancel(self) -> None:
        if self.running:
            self.meter.cancelled = True

    def _collect(self, produce: Callable[[Progress], Iterable[T]]) -> None:
        try:
            for item in produce(self._report):
                if not self.meter.cancelled:
                    self.items.append(item)
        except Cancelled:
            return
        except Exception as error:
            self.error = error

    def _report(self, stage: str, done: int, total: int | None) -> None:
        if time.monotonic() - self.seen > ABANDONED:
            self.cancel()
        self.meter(stage, done, total)


def watch[T](stream: Stream[T]) -> tuple[list[T], bool]:
    """Show the work's progress or failure. Gives its results so far, and whether more will come."""
    running, items = stream.running, list(stream.items)
    if stream.error:
        raise stream.error
    with st.container():
        if running:
            _progress(stream, len(items), time.monotonic())
        elif stream.meter.cancelled:
            st.caption("Cancelled. What had finished is shown.")
    return items, running


@st.fragment(run_every=TICK)
def _progress(stream: Stream[Any], shown: int, drawn: float) -> None:
    stream.seen = time.monotonic()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        share, line = stream.meter.reading()
        st.progress(share, markdown(line))
        st.button("Cancel", on_click=stream.cancel)
    # Redrawing the page takes time from the work, so results are gathered for a moment first.
    waited = stream.seen - drawn
    if (not stream.running and waited > TICK / 4) or (
        len(stream.items) > shown and waited > 2 * TICK
    ):
        st.rerun()

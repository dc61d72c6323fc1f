"""What happens as the server starts: the browser opens, and slow things load behind the user."""

import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st

from docclust.ui import state_lock, visitor

DELAY = 2.0  # seconds left to the first page, which would otherwise share the interpreter


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    state_lock.share_between_runs()
    if _started_at_a_desk():
        address = f"http://localhost:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    timer = threading.Timer(DELAY, rehearse)
    timer.daemon = True
    timer.start()
    yield
    timer.cancel()


def rehearse() -> None:
    """Cluster made-up records, so that a first search finds its kernels compiled and loaded."""
    from docclust.api import cluster
    from docclust.arrays import one_blas_thread
    from docclust.browsing.map import warm_up

    one_blas_thread()  # for good, since the sessions share the cores
    topics = ("asthma lung cough", "insulin glucose obesity", "malaria fever mosquito")
    texts = [f"{topics[n % 3]} in trial{n % 7}. Cohort{n % 11} of cohort{n % 5}" for n in range(90)]
    cluster(texts)
    warm_up()
    cluster(texts, representation="mesh")
    for module in ("docclust.sources.search", "docclust.ui.browse.layout"):
        import_module(module)


def _started_at_a_desk() -> bool:
    """Whether a person started this in a terminal, for themselves, on a machine with a screen."""
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return bool(has_screen) and sys.stdout.isatty() and not visitor.is_guest({})

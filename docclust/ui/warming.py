"""Loads the compiled kernels and the MeSH table while the user is still typing a query."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

DELAY = 2.0  # seconds left to the first page, which would otherwise share the interpreter


@asynccontextmanager
async def warm_up(app: object) -> AsyncIterator[None]:
    """The server's lifespan hook."""
    timer = threading.Timer(DELAY, _rehearse)
    timer.daemon = True
    timer.start()
    yield
    timer.cancel()


def _rehearse() -> None:
    """Cluster made-up records, as a first search would."""
    from docclust.api import cluster
    from docclust.browsing import map

    topics = ("asthma lung cough", "insulin glucose obesity", "malaria fever mosquito")
    texts = [f"{topics[n % 3]} in trial{n % 7}. Cohort{n % 11} of cohort{n % 5}" for n in range(90)]
    cluster(texts)
    map.warm_up()

"""Run independent tasks: on a thread, on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from itertools import chain, islice

from docclust.errors import DocclustError

CONNECT_SECONDS = 10
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def in_background[Result](
    function: Callable[[], Result], prepare: Callable[[threading.Thread], object] = id
) -> Future[Result]:
    """Run on a daemon thread: a pool's threads would hold up Ctrl-C until a stalled read ended."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    prepare(thread)
    thread.start()
    return outcome


def run_all[Task, Result](
    function: Callable[[Task], Result], tasks: Iterable[Task], scheduler: str | None = None
) -> Generator[Result]:
    """Yield `function(task)` for each task, in order. Closing the iterator stops the work.

    Only a few tasks for each worker are drawn ahead of the caller, so that a slow consumer does
    not fill the memory with results, as it would behind `joblib.Parallel`.
    """
    tasks = iter(tasks)
    first = list(islice(tasks, 2))
    if len(first) < 2 and not scheduler:
        yield from map(function, first)
        return
    with _cluster(scheduler) if scheduler else _local_cores() as (executor, workers):
        running: deque[Future[Result]] = deque()
        for task in chain(first, tasks):
            running.append(executor.submit(function, task))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def _local_cores() -> Iterator[tuple[Executor, int]]:
    """A pool of the caller's own, so that one session's Cancel cannot stop another's work."""
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor

    cores = cpu_count()
    pool = ProcessPoolExecutor(cores, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        yield pool, cores
    except BrokenExecutor:
        raise DocclustError(
            "A worker process was ended, most likely for lack of memory. Free some and try again."
        ) from None
    finally:
        _drain(pool)
        pool.shutdown(kill_workers=True)


def _drain(pool: Executor) -> None:
    """Wait until every task has been passed on: loky fails to stop while it still holds one."""
    with suppress(RuntimeError):  # a broken pool holds none
        marker = pool.submit(int)
        while not marker.running() and not marker.done():
            time.sleep(0.005)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it is killed instead of waiting for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == started_by:
            time.sleep(0.5)
        os._exit(1)

    # On Windows a virtual environment's launcher stands between a process and its parent.
    started_by = parent if os.name == "posix" else os.getppid()
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise DocclustError('A scheduler needs Dask: pip install "docclust[dask]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError, ValueError:
        raise DocclustError(
            f"No Dask scheduler answers at {address}. Give the address that `dask scheduler` "
            "prints, such as tcp://HOST:8786."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise DocclustError(
                f"The Dask scheduler has no workers. Start some with `dask worker {address}`."
            ) from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())

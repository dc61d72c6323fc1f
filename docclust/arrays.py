"""Array types, and the one way in which loops are compiled and spread over cores.

Kernels release the GIL and run on ordinary threads. Numba's own thread pool is not used, because
it aborts the process when two browser sessions enter it at once.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from itertools import pairwise
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from threadpoolctl import ThreadpoolController

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Bools = NDArray[np.bool_]
type Sparse = csr_matrix

CORES: int = numba.config.NUMBA_DEFAULT_NUM_THREADS  # type: ignore[attr-defined]


def kernel[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Compile a loop on first use, and keep the machine code on disk."""
    options = {"reassoc", "contract", "nsz", "arcp"}
    return numba.njit(cache=True, nogil=True, fastmath=options, error_model="numpy")(function)


def one_blas_thread() -> AbstractContextManager[object]:
    """From now until the context ends. BLAS's idle threads would spin on the kernels' cores."""
    return _thread_pools().limit(limits=1, user_api="blas")


_thread_pools = cache(ThreadpoolController)


def on_threads[T, R](function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Map a function that releases the GIL over items, keeping their order."""
    tasks = list(items)
    if len(tasks) < 2:
        return [function(task) for task in tasks]
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(function, tasks))


def in_ranges[R](function: Callable[[int, int], R], size: int, least: int = 512) -> list[R]:
    """Call `function(start, stop)` on threads, over ranges that cover 0 to `size`.

    The ranges depend on the size alone, so results do not depend on the number of cores.
    """
    parts = min(8, max(1, size // least))
    bounds = [size * part // parts for part in range(parts + 1)]
    return on_threads(lambda span: function(*span), pairwise(bounds))

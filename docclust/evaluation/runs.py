"""Running one method several times, and timing it fairly."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import find
from docclust.algorithms.run import partition
from docclust.arrays import Ints
from docclust.errors import InputError
from docclust.representations.space import Space

RUNS = 5
MAX_RUNS = 100


@dataclass(frozen=True, eq=False)
class Run:
    assignments: Ints  # for the rows of the space
    seconds: float
    processor_seconds: float  # of the whole process, on all its threads


def check_runs(runs: int) -> None:
    if not 1 <= runs <= MAX_RUNS:
        raise InputError(f"The number of runs must be from 1 to {MAX_RUNS}, not {runs}.")


def repeat(space: Space, method: Method, runs: int) -> Iterator[Run]:
    """Run a method with successive seeds, or once if it draws no random numbers.

    The first run starts with nothing cached, and so is the one to time. The others share its LSA.
    """
    fresh = replace(space)
    for number in range(runs if find(method.algorithm).randomised else 1):
        clock, processor = time.perf_counter(), time.process_time()
        found = partition(fresh, replace(method, seed=method.seed + number))
        yield Run(found.assignments, time.perf_counter() - clock, time.process_time() - processor)

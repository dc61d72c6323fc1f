"""The process in which UMAP runs. It answers requests on its standard streams until they close.

Importing and compiling UMAP holds the GIL for many seconds, and its thread pool aborts a process
that enters it twice at once. Here it can do neither to the pages.
"""

import pickle
import sys
import warnings
from contextlib import suppress

import numba
import numpy as np
from umap.umap_ import UMAP

from docclust.arrays import Floats, Ints

SMALL = 2000
"""Up to this many points are drawn large, and need more room between them."""
ALONE = 5000
"""Up to this many points are laid out on one thread."""
_THREADS = numba.get_num_threads()


def embed(neighbours: Ints, cosines: Floats, start: Floats) -> Floats:
    """UMAP's layout of a neighbour graph, from given starting points."""
    size = len(start)
    indexes = np.column_stack([np.arange(size), neighbours]).astype(np.int32)
    distances = np.column_stack([np.zeros(size), 1 - cosines]).clip(0).astype(np.float32)
    # Threads wait for one another every epoch, which on a busy machine takes longer than the work.
    numba.set_num_threads(1 if size <= ALONE else _THREADS)
    model = UMAP(
        n_neighbors=indexes.shape[1],
        precomputed_knn=(indexes, distances),
        init=start,
        n_epochs=200 if size <= SMALL else 100,
        min_dist=0.5 if size <= SMALL else 0.2,
        repulsion_strength=2,
        compatibility_layout=False,
        random_state=0,
    )
    return model.fit_transform(start)


def serve() -> None:
    warnings.simplefilter("ignore")  # about transforming new data, which is never asked for
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            pickle.dump(embed(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    serve()

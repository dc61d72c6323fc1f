"""Leading eigenvectors by subspace iteration, and LSA on top of it."""

from collections.abc import Callable

import numpy as np

from docclust.arrays import Floats, Sparse
from docclust.representations.linear import multiply


def orthonormal(block: Floats) -> Floats:
    """An orthonormal basis of a tall matrix's columns, less any that rounding has lost."""
    wide = block.astype(np.float64)
    values, axes = np.linalg.eigh(wide.T @ wide)
    sound = values > values[-1] * 1e-11
    return block @ (axes[:, sound] / np.sqrt(values[sound])).astype(np.float32)


def eigenvectors(
    apply: Callable[[Floats], Floats], block: Floats, rounds: int
) -> tuple[Floats, Floats]:
    """Leading eigenvalues and eigenvectors of a symmetric operator, from a starting block."""
    for _ in range(rounds):
        block = apply(orthonormal(block))
    basis = orthonormal(block)
    values, axes = np.linalg.eigh((basis.T @ apply(basis)).astype(np.float64))
    return values[::-1], basis @ axes[:, ::-1].astype(np.float32)


def lsa(vectors: Sparse, dims: int) -> Floats:
    """The rows' coordinates on their leading singular directions (Halko et al., 2011)."""
    transposed = vectors.T.tocsr()
    start = np.random.default_rng(0).random((vectors.shape[0], dims), np.float32) - 0.5
    values, axes = eigenvectors(lambda b: multiply(vectors, multiply(transposed, b)), start, 6)
    return axes * np.sqrt(np.maximum(values, 0)).astype(np.float32)

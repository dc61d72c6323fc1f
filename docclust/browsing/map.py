"""Records as points on a plane, by UMAP over their nearest neighbours in LSA space."""

import pickle
import subprocess
import sys
import threading
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from docclust.arrays import Bools, Floats, Ints
from docclust.errors import DocclustError
from docclust.representations.linear import unit
from docclust.representations.neighbours import nearest
from docclust.representations.space import Space

FEWEST_FOR_UMAP = 20
"""With fewer records, every one is a neighbour of the rest, and the graph says nothing."""


class _Worker:
    """The UMAP process: started when first needed, and asked one thing at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def embed(self, neighbours: Ints, cosines: Floats, start: Floats) -> Floats:
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                command = [sys.executable, "-P", "-m", "docclust.browsing.map_worker"]
                self._process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            assert self._process.stdin and self._process.stdout
            try:
                pickle.dump((neighbours, cosines, start), self._process.stdin)
                self._process.stdin.flush()
                return pickle.load(self._process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError) as error:
                raise DocclustError("The map could not be drawn. Try again.") from error


_worker = _Worker()
_layouts: WeakKeyDictionary[Space, Floats] = WeakKeyDictionary()


def layout(space: Space) -> Floats:
    """A point in the unit square for each row, shape (size, 2). It lives as long as the space."""
    if space not in _layouts:
        points = _principal_plane(space)
        if space.size >= FEWEST_FOR_UMAP:
            points = _worker.embed(*space.neighbours, points)
        _layouts[space] = _in_unit_square(points)
    return _layouts[space]


@cache
def warm_up() -> threading.Thread:
    """Have the worker import and compile UMAP before anyone waits for it. Returns at once."""

    def rehearse() -> None:
        points = np.random.default_rng(0).normal(size=(500, 4)).astype(np.float32)
        _worker.embed(*nearest(unit(points), 15), points[:, :2].copy())

    thread = threading.Thread(target=rehearse, daemon=True)
    thread.start()
    return thread


def inside(points: Floats, outline: Floats) -> Bools:
    """Which points lie within a closed outline of shape (corners, 2), by the even-odd rule."""
    order = np.argsort(points[:, 1])
    x, y = points[order].T
    within = np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        level = slice(*np.searchsorted(y, sorted((y0, y1))))
        if y0 != y1:
            within[order[level]] ^= x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
    return within


def _principal_plane(space: Space) -> Floats:
    """The two directions of greatest spread, with a little noise to part identical records."""
    points = np.random.default_rng(0).normal(0, 0.01, (space.size, 2)).astype(np.float32)
    if space.size > 1:
        latent = unit(space.latent(40))
        latent = latent - latent.mean(axis=0)
        axes = np.linalg.eigh(latent.T @ latent)[1][:, :-3:-1]
        points[:, : axes.shape[1]] += latent @ axes
    return points


def _in_unit_square(points: Floats) -> Floats:
    """Scale the bulk to fill the square, and draw far islands in so that they waste no room."""
    if len(points) < 2:
        return np.full_like(points, 0.5)
    low, high = np.quantile(points, [0.04, 0.96], axis=0)
    scaled = (points - low) / (high - low)
    bulk = scaled.clip(0, 1)
    beyond = scaled - bulk
    points = bulk + np.sign(beyond) * 0.06 * np.log1p(np.abs(beyond) / 0.06)
    return ((points - points.min(axis=0)) / np.ptp(points, axis=0)).astype(np.float32)

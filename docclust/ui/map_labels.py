"""Where the map's labels go, so that each is by its cluster and none covers another."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from unicodedata import east_asian_width

import numpy as np

from docclust.arrays import Floats, Ints

FONT_SIZE = 12
LINE_LENGTH = 22
SMALLEST_MAP = np.array([400, 370])
"""The pixels that the unit square is assumed to cover. On a larger map, labels only draw apart."""
FARTHEST = 0.3
HIDING = 0.15
"""How far a label would rather move than hide the whole of a cluster."""
MOST_LABELS = 40
GRID = 100


@dataclass(frozen=True)
class Label:
    cluster: int
    lines: list[str]
    anchor: Floats  # the place in the cluster to which it points
    centre: Floats
    size: Floats  # as a share of the map


def place_labels(points: Floats, assignments: Ints, names: Mapping[int, str]) -> list[Label]:
    """The largest clusters choose first. A label with no room near its cluster is left out.

    Each takes the free spot that is nearest its cluster and hides least of any cluster.
    """
    steps = np.linspace(-FARTHEST, FARTHEST, 25)
    shifts = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    keys, inverse, sizes = np.unique(assignments, return_inverse=True, return_counts=True)
    shares = _running_totals(points, 1 / sizes[inverse])
    placed: list[Label] = []
    for key in keys[np.argsort(-sizes, kind="stable")][:MOST_LABELS].tolist():
        if key < 0:
            continue
        lines = _lines(names[key])
        size, heart = _pixels(lines) / SMALLEST_MAP, _heart(points[assignments == key])
        spots = (heart + shifts).clip(size / 2, 1 - size / 2)
        for other in placed:
            spots = spots[(np.abs(spots - other.centre) >= (size + other.size) / 2).any(axis=1)]
        if len(spots):
            cost = np.hypot(*(spots - heart).T) + HIDING * _hidden(shares, spots, size)
            placed.append(Label(key, lines, heart, spots[cost.argmin()], size))
    return placed


def _lines(name: str) -> list[str]:
    """At most three lines, which may break after a slash."""
    lines = textwrap.wrap(name.replace("/", "/ "), LINE_LENGTH, max_lines=3, placeholder="…")
    return [line.replace("/ ", "/") for line in lines] or [""]


def _running_totals(points: Floats, weights: Floats) -> Floats:
    """A summed-area table of the points' weights."""
    cells = np.histogram2d(points[:, 0], points[:, 1], GRID, [(0, 1), (0, 1)], weights=weights)[0]
    return np.pad(cells.cumsum(axis=0).cumsum(axis=1), (1, 0))


def _hidden(totals: Floats, spots: Floats, size: Floats) -> Floats:
    """The weight of the points under a label at each spot."""
    (x0, y0), (x1, y1) = (
        np.rint((spots + side * size).T * GRID).astype(int) for side in (-0.5, 0.5)
    )
    return totals[x1, y1] - totals[x0, y1] - totals[x1, y0] + totals[x0, y0]


def _heart(points: Floats) -> Floats:
    """The middle of the densest part, which unlike the mean never lies between two islands."""
    some = points[:: max(1, len(points) // 150)]
    near = np.linalg.norm(some[:, None] - some, axis=-1) < 0.12
    return some[near[near.sum(axis=1).argmax()]].mean(axis=0)


def _pixels(lines: list[str]) -> Floats:
    """A generous estimate of a label's width and height, with its border."""

    def ems(letter: str) -> float:
        if letter in "mwMW@%…" or east_asian_width(letter) in "WF":
            return 1.0
        return 0.52 if letter.islower() or letter in " ,.-" else 0.7

    width = max(sum(map(ems, line)) for line in lines)
    return np.array([width, 1.3 * len(lines)]) * FONT_SIZE + 9

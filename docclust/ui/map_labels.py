"""Where the map's labels go, so that each is by its cluster and none covers another."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from unicodedata import east_asian_width

import numpy as np

from docclust.arrays import Floats, Ints

FONT_SIZE = 12
LINE_LENGTH = 20
SMALLEST_MAP = np.array([400, 370])
"""The pixels that the unit square is assumed to cover. On a larger map, labels only draw apart."""
FARTHEST = 0.2


@dataclass(frozen=True)
class Label:
    cluster: int
    lines: list[str]
    centre: Floats
    size: Floats  # as a share of the map


def place_labels(points: Floats, assignments: Ints, names: Mapping[int, str]) -> list[Label]:
    """The largest clusters choose first. A label with no room near its cluster is left out."""
    steps = np.linspace(-FARTHEST, FARTHEST, 21)
    shifts = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    shifts = shifts[np.argsort(np.hypot(*shifts.T), kind="stable")]
    shifts = shifts[np.hypot(*shifts.T) <= FARTHEST]
    keys, sizes = np.unique(assignments[assignments >= 0], return_counts=True)
    placed: list[Label] = []
    for key in keys[np.argsort(-sizes, kind="stable")][:40].tolist():
        lines = textwrap.wrap(names[key], LINE_LENGTH, max_lines=3, placeholder="…") or [""]
        size = _pixels(lines) / SMALLEST_MAP
        spots = (_heart(points[assignments == key]) + shifts).clip(size / 2, 1 - size / 2)
        for other in placed:
            spots = spots[(np.abs(spots - other.centre) >= (size + other.size) / 2).any(axis=1)]
        if len(spots):
            placed.append(Label(key, lines, spots[0], size))
    return placed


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

"""Choosing the number of clusters."""

from docclust.representations.space import Space


def choose_k(space: Space) -> int:
    return int(min(10, max(1, (space.size / 5) ** 0.5)))

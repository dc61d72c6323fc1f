"""Placing records that came later into a level's clusters, which otherwise stay as they are."""

from dataclasses import replace

import numpy as np

from docclust.arrays import Floats, Ints
from docclust.browsing.corrections import moved
from docclust.browsing.level import UNUSABLE, Grouping, Level, unusable_label
from docclust.representations.linear import composites, multiply, unit
from docclust.representations.space import Space


def extended(level: Level, offered: Ints, passing: Ints, space: Space, known: int) -> Level:
    """A level whose pool has gained `offered`. Those `passing` its filters join a cluster.

    The space holds the level's rows and the passing ones.
    """
    old = level.grouping
    keys, fit = _nearest(space, old.rows, old.assignments, passing)
    grouping = replace(
        old,
        rows=np.concatenate([old.rows, passing]),
        assignments=np.concatenate([old.assignments, keys]),
        fit=np.concatenate([old.fit, fit]),
    )
    if old.probabilities is not None:
        certain = keys[:, None] == np.arange(old.probabilities.shape[1])
        grouping = replace(grouping, probabilities=np.vstack([old.probabilities, certain]))
    label = unusable_label(level.request.method)
    for key in np.unique(keys).tolist():
        grouping = moved(grouping, passing[keys == key], key, label, fit[keys == key])
    request = replace(level.request, pool=np.concatenate([level.request.pool, offered]))
    return replace(level, request=request, grouping=grouping, known=known)


def followers(parent: Grouping, space: Space, pool: Ints, known: int) -> Ints:
    """The parent's rows from `known` on that belong with the pool that was gathered from it.

    They follow their cluster. Where only a part of it was gathered, they follow the nearer part.
    """
    found = [pool[:0]]
    for key in parent.groups:
        members = parent.rows[parent.assignments == key]
        old, new = members[members < known], members[members >= known]
        gathered = np.isin(old, pool)
        if gathered.any():
            sides = 1 if gathered.all() else _nearest(space, old, gathered.astype(int), new)[0]
            found.append(new[np.broadcast_to(sides == 1, new.shape)])
    return np.sort(np.concatenate(found))


def cosines(space: Space, rows: Ints, keys: Ints, others: Ints) -> Floats:
    """The cosine of each of `others` with the centre of each key's rows; 0 where there is none."""
    assignments = np.full(space.size, -1)
    assignments[np.isin(space.rows, rows)] = keys[np.isin(rows, space.rows)].clip(-1)
    centres = unit(composites(space.vectors, assignments, keys.max(initial=0) + 1))
    found = np.zeros((len(others), len(centres)), np.float32)
    vectors = space.vectors[np.flatnonzero(np.isin(space.rows, others))]
    found[np.isin(others, space.rows)] = multiply(vectors, centres.T)
    return found


def _nearest(space: Space, rows: Ints, keys: Ints, others: Ints) -> tuple[Ints, Floats]:
    closeness = cosines(space, rows, keys, others)
    placed = np.isin(others, space.rows) & (keys >= 0).any()
    return np.where(placed, closeness.argmax(axis=1), UNUSABLE), closeness.max(axis=1)

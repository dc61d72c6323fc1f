"""The user's corrections, laid over a stored grouping.

Any of them may be undone while later ones stand, so each copes with a group that is not there.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from docclust.arrays import Floats, Ints
from docclust.browsing.clusters import CENTRAL, Cluster
from docclust.browsing.journal import Action
from docclust.browsing.level import Grouping


def corrected(grouping: Grouping, actions: Iterable[Action]) -> Grouping:
    merged_into: dict[int, int] = {}

    def standing(key: int) -> int:
        return standing(merged_into[key]) if key in merged_into else key

    for action in actions:
        data, key = action.data, standing(action.data["key"])
        if action.kind == "rename":
            grouping = _renamed(grouping, key, data["label"])
        elif action.kind == "merge":
            others = sorted(set(map(standing, data["others"])) - {key})
            merged_into |= dict.fromkeys(others, key)
            grouping = _merged(grouping, key, others, data["label"])
        else:
            rows, fit = np.array(data["rows"], np.int64), np.array(data["fit"], np.float32)
            grouping = moved(grouping, rows, key, data["label"], fit)
    return grouping


def moved(grouping: Grouping, rows: Ints, key: int, label: str, fit: Floats) -> Grouping:
    """With some records in one group alone. The label serves if that group has to be made."""
    assignments, fits = grouping.assignments.copy(), grouping.fit.copy()
    assignments[grouping.places(rows)], fits[grouping.places(rows)] = key, fit
    before = dict(grouping.groups)
    before.setdefault(key, Cluster(label, [], rows[:0], [], rows[:0], []))
    groups = {}
    for number, group in before.items():
        members = group.members[~np.isin(group.members, rows)]
        if number == key:
            members = np.sort(np.concatenate([members, rows]))
        if len(members):
            best = members[np.argsort(-fits[grouping.places(members)], kind="stable")[:CENTRAL]]
            kept = group.central[np.isin(group.central, members)]
            central = np.concatenate([kept, best[~np.isin(best, kept)]])[:CENTRAL]
            groups[number] = replace(group, members=members, central=central)
    return replace(grouping, assignments=assignments, fit=fits, groups=groups)


def _renamed(grouping: Grouping, key: int, label: str) -> Grouping:
    groups = {k: replace(g, label=label) if k == key else g for k, g in grouping.groups.items()}
    return replace(grouping, groups=groups)


def _merged(grouping: Grouping, key: int, others: Sequence[int], label: str) -> Grouping:
    parts = [grouping.groups[number] for number in (key, *others) if number in grouping.groups]
    if not parts:
        return grouping
    whole = Cluster(
        label,
        _in_turn(part.terms for part in parts),
        np.unique(np.concatenate([part.members for part in parts])),
        _in_turn(part.concepts for part in parts),
        np.array(_in_turn(part.central.tolist() for part in parts)[:CENTRAL]),
        _in_turn(part.phrases for part in parts),
    )
    groups = {k: group for k, group in grouping.groups.items() if k not in others} | {key: whole}
    assignments = np.where(np.isin(grouping.assignments, others), key, grouping.assignments)
    return replace(grouping, assignments=assignments, groups=groups)


def _in_turn[T](lists: Iterable[list[T]]) -> list[T]:
    """The first of each list, then the second of each, and so on, without repeats."""
    return [item for item in dict.fromkeys(chain(*zip_longest(*lists))) if item is not None]

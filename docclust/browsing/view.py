"""A level as the user sees it now: with their corrections, and the trail that leads to it."""

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docclust.algorithms.interface import Method
from docclust.arrays import Ints
from docclust.browsing import arrivals
from docclust.browsing.cache import Cache
from docclust.browsing.clusters import Cluster, Clustering
from docclust.browsing.corrections import corrected
from docclust.browsing.level import UNUSABLE, Grouping, Level, Request
from docclust.records import Origin
from docclust.representations.space import Space, represent
from docclust.workspace import Workspace

WITHOUT = "Without "
"""Opens the title of a level that was made by dropping records."""

_levels: Cache[Level] = Cache(entries=200, records=4_000_000)
_groupings: Cache[Grouping] = Cache(entries=200, records=4_000_000)
_spaces: Cache[Space] = Cache(entries=32, records=400_000)


@dataclass(frozen=True)
class Standing:
    """Where one record stands in a view."""

    key: int
    fit: float
    others: list[int]  # the other clusters that hold it, where they overlap
    chances: dict[int, float]  # the clusters that it may well belong to, likeliest first


@dataclass(frozen=True, eq=False)
class View:
    workspace: Workspace
    number: int
    level: Level
    grouping: Grouping
    parent: View | None
    key: Hashable  # changes whenever what is shown does

    @property
    def request(self) -> Request:
        return self.level.request

    @property
    def method(self) -> Method:
        return self.request.method

    @property
    def rows(self) -> Ints:
        return self.grouping.rows

    @property
    def assignments(self) -> Ints:
        return self.grouping.assignments

    @cached_property
    def groups(self) -> dict[int, Cluster]:
        """The clusters by key, then the groups of records that are in none."""
        groups = self.grouping.groups
        return {key: groups[key] for key in sorted(groups, key=lambda key: (key < 0, abs(key)))}

    @property
    def trail(self) -> list[View]:
        """The views from the whole search down to this one."""
        views = [self]
        while parent := views[-1].parent:
            views.append(parent)
        return views[::-1]

    @property
    def path(self) -> list[str]:
        return [view.title for view in self.trail]

    @cached_property
    def title(self) -> str:
        """The labels, as they now read, of the clusters gathered here; or how it was gathered."""
        if self.parent is None or self.request.title.startswith(WITHOUT):
            return self.request.title
        return self.parent.name_of(self.request.pool) or self.request.title

    @property
    def context(self) -> list[str]:
        """What all these records share, which their labels should not repeat."""
        return context_of(self.workspace.collection.origin, self.path[1:])

    @property
    def unfiltered(self) -> Ints:
        """The records of the whole search that pass every filter on the trail."""
        rows: Ints = np.arange(len(self.workspace.collection))
        for view in self.trail:
            rows = self.workspace.fields.passing(rows, view.request.filters)
        return rows

    @property
    def space(self) -> Space:
        return space_for(self.workspace, self.rows, self.method)

    @cached_property
    def clustering(self) -> Clustering:
        """The same, with the clusters numbered from 0 as other parts of docclust expect."""
        grouping = self.grouping
        keys = [key for key in self.groups if key >= 0]
        as_found = keys == [key for key in self.level.grouping.groups if key >= 0]
        return Clustering(
            rows=self.rows,
            assignments=np.where(self.assignments < 0, -1, np.searchsorted(keys, self.assignments)),
            fit=grouping.fit,
            clusters=[self.groups[key] for key in keys],
            unusable=self.rows[self.assignments == UNUSABLE],
            tree=grouping.tree if as_found else None,
            probabilities=grouping.probabilities if as_found else None,
            method=self.method,
            space=self.space,
        )

    @cached_property
    def memberships(self) -> Ints:
        """How many groups hold each record of the collection."""
        members = np.concatenate([group.members for group in self.groups.values()])
        return np.bincount(members, minlength=len(self.workspace.collection))

    def standing(self, row: int) -> Standing | None:
        """None if the record is not in this view."""
        if not self.memberships[row]:
            return None
        grouping, place = self.grouping, np.searchsorted(self.rows, row)
        own = int(self.assignments[place])
        holders = self.groups.items() if self.memberships[row] > 1 else ()
        others = [key for key, group in holders if key != own and row in group.members]
        shares = [] if grouping.probabilities is None else grouping.probabilities[place].tolist()
        likely = [(key, p) for key, p in enumerate(shares) if p >= 0.005 and key in self.groups]
        chances = dict(sorted(likely, key=lambda pair: -pair[1]))
        return Standing(own, float(grouping.fit[place]), others, chances)

    def counts(self, rows: Ints) -> dict[int, int]:
        """How many of some records each group holds."""
        chosen = np.zeros(len(self.workspace.collection), bool)
        chosen[rows] = True
        return {key: int(chosen[group.members].sum()) for key, group in self.groups.items()}

    def whole_groups(self, rows: Ints) -> list[int]:
        """The groups that lie wholly within some records."""
        counts = self.counts(rows)
        return [key for key, group in self.groups.items() if counts[key] == len(group.members)]

    def members(self, keys: list[int]) -> Ints:
        """The records of some groups, ascending."""
        chosen = np.zeros(len(self.workspace.collection), bool)
        for key in keys:
            chosen[self.groups[key].members] = True
        return np.flatnonzero(chosen)

    def name_of(self, rows: Ints) -> str:
        """Some records by their labels, if they are a few whole groups and nothing else."""
        keys = self.whole_groups(rows)
        if not keys or len(keys) > 3 or len(self.members(keys)) < len(rows):
            return ""
        return " + ".join(self.groups[key].label for key in keys)

    def paths(self, rows: Ints) -> list[str]:
        """The cluster path of each record, down to the deepest level of the trail that holds it."""
        paths = np.full(len(self.workspace.collection), self.path[0], object)
        for view in self.trail:
            for key, group in view.groups.items():
                paths[view.rows[view.assignments == key]] = " > ".join([*view.path, group.label])
        return paths[rows].tolist()


def context_of(origin: Origin, steps: Sequence[str]) -> list[str]:
    """The query, and the titles of those steps of a trail that were gathers."""
    return [title for title in (origin.query, *steps) if title and not title.startswith(WITHOUT)]


def open_view(workspace: Workspace, number: int) -> View:
    """A stored level. Nothing is clustered again, and the text is read only for new records."""
    stored = _levels.get(
        (workspace.key, number), len(workspace.collection), lambda: _load(workspace, number)
    )
    above = stored.request.parent
    parent = None if above is None else open_view(workspace, above)
    actions = workspace.journal.corrections(number)
    key = workspace.key, number, tuple(action.id for action in actions)
    size = len(stored.grouping.rows)
    grouping = _groupings.get(key, size, lambda: corrected(stored.grouping, actions))
    return View(workspace, number, stored, grouping, parent, key)


def space_key(workspace: Workspace, rows: Ints, method: Method) -> Hashable:
    digest = hashlib.blake2b(rows.astype(np.int32).tobytes()).digest()
    return workspace.key, digest, method.representation, method.facet, method.ignored


def space_for(workspace: Workspace, rows: Ints, method: Method) -> Space:
    """Shared by every k and algorithm, and with it the neighbour graph and the map."""
    settings = method.representation, rows, method.facet, method.ignored
    key = space_key(workspace, rows, method)
    return _spaces.get(key, len(rows), lambda: represent(workspace.corpus, *settings))


def _load(workspace: Workspace, number: int) -> Level:
    level, size = workspace.level(number), len(workspace.collection)
    if level.known >= size:
        return level
    request = level.request
    offered: Ints = np.arange(level.known, size)
    if request.parent is not None:
        parent = open_view(workspace, request.parent)
        offered = arrivals.followers(parent.grouping, parent.space, request.pool, level.known)
    passing = workspace.fields.passing(offered, request.filters)
    space = space_for(workspace, np.concatenate([level.grouping.rows, passing]), request.method)
    level = arrivals.extended(level, offered, passing, space, size)
    workspace.extend_level(number, level)
    return level

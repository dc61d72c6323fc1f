"""What a user can do to a view. Each step is saved at once, and returns the level to show next."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from docclust.algorithms.interface import Method
from docclust.algorithms.run import check, partition
from docclust.arrays import Ints
from docclust.browsing.arrivals import cosines
from docclust.browsing.clusters import describe
from docclust.browsing.fields import Filters
from docclust.browsing.journal import Action, Kind
from docclust.browsing.level import UNUSABLE, Level, Request, grouping_of
from docclust.browsing.view import WITHOUT, View, context_of, space_for
from docclust.errors import InputError
from docclust.progress import Progress, silent
from docclust.workspace import Workspace

FEWEST_A_CLUSTER = 5


def first_level(workspace: Workspace, progress: Progress = silent) -> int:
    """Where the user last was; in a new workspace, a scatter of everything."""
    if latest := workspace.journal.latest():
        return latest.target
    collection = workspace.collection
    title = collection.origin.name or "All records"
    request = Request(None, title, np.arange(len(collection)), Method(), Filters())
    number = _scatter(workspace, request, context_of(collection.origin, ()), progress)
    workspace.journal.add(Action("go", "the first scatter", None, number), "")
    return number


@dataclass(frozen=True)
class Steps:
    """The steps that one browser tab can take from one view."""

    view: View
    tab: str = ""
    progress: Progress = silent

    def gather(self, rows: Ints, name: str) -> int:
        """Scatter some of the records afresh, one level down."""
        view = self.view
        title = view.name_of(rows) or name
        request = Request(view.number, title, rows, self._method_for(rows), Filters())
        return self._go(request, [*view.context, title], f"gathering {title}")

    def drop(self, rows: Ints, name: str) -> int:
        """Scatter all but some of the records."""
        view = self.view
        title, rest = view.name_of(rows) or name, view.rows[~np.isin(view.rows, rows)]
        if not len(rest):
            raise InputError("That would drop every record. Select fewer.")
        request = Request(view.number, WITHOUT + title, rest, self._method_for(rest), Filters())
        return self._go(request, view.context, f"dropping {title}")

    def regroup(self, method: Method) -> int:
        request = replace(self.view.request, method=self._method(method))
        return self._go(request, self.view.context, "the change of method")

    def adopt(self, method: Method) -> int:
        """Regroup, unless Auto has found these very clusters, which may have been corrected."""
        view = self.view
        found = sum(key >= 0 for key in view.level.grouping.groups)
        same = self._method(method) == replace(view.method, k=view.method.k or found)
        return view.number if same else self.regroup(method)

    def filter(self, filters: Filters) -> int:
        request = replace(self.view.request, method=self._method(self.view.method), filters=filters)
        return self._go(request, self.view.context, "the change of filters")

    def climb(self, level: int) -> int:
        return self._record("go", "going back up", level)

    def ignore(self, term: str, on: bool = True) -> int:
        """Leave a term out of this scatter and all later ones, or stop doing so."""
        view, term = self.view, _tidy(term, "term")
        corpus, ignored = view.workspace.corpus, view.workspace.ignored
        term = next((other for other in ignored if other.lower() == term.lower()), term)
        if on and not (len(corpus.word_ids(term)) or len(corpus.concept_ids(term))):
            raise InputError(f"“{term}” plays no part in these clusters. Check its spelling.")
        terms = [other for other in ignored if other != term] + [term] * on
        method = replace(self._method(view.method), ignored=tuple(terms))
        request = replace(view.request, method=method)
        level = _scatter(view.workspace, request, view.context, self.progress)
        text = f"{'ignoring' if on else 'restoring'} “{term}”"
        return self._record("ignore", text, level, term=term, on=on)

    def rename(self, key: int, label: str) -> int:
        text = f"renaming {self.view.groups[key].label}"
        return self._correct("rename", text, key=key, label=_tidy(label, "name"))

    def merge(self, keys: list[int], label: str) -> int:
        """Make one cluster of several. It takes the colour of the first."""
        key, *others = sorted(keys, key=lambda key: (key < 0, abs(key)))
        label = _tidy(label, "name")
        return self._correct("merge", f"merging into {label}", key=key, others=others, label=label)

    def move(self, rows: Ints, to: int | str) -> int:
        """Move records to the group with this key, or to a new cluster of this name."""
        view = self.view
        if isinstance(to, str):
            key, label, members = self._unused_key(), _tidy(to, "name"), rows
        else:
            key, label = to, view.groups[to].label
            members = np.union1d(view.groups[to].members, rows)
        fit = cosines(view.space, members, np.zeros(len(members), int), rows)[:, 0]
        data = {"rows": rows.tolist(), "fit": fit.astype(float).round(3).tolist()}
        return self._correct("move", f"the move to {label}", key=key, label=label, **data)

    def star(self, rows: Ints, on: bool) -> int:
        text = "starring" if on else "removing the star"
        return self._correct("star", text, rows=rows.tolist(), on=on)

    def undo(self) -> int:
        journal = self.view.workspace.journal
        if action := journal.to_undo(self.tab):
            journal.undo(action, self.tab)
        return action.level if action and action.level else self.view.number

    def redo(self) -> int:
        journal = self.view.workspace.journal
        if action := journal.to_redo(self.tab):
            journal.redo(action)
        return action.target if action else self.view.number

    def _method(self, method: Method) -> Method:
        return replace(method, ignored=self.view.workspace.ignored)

    def _method_for(self, rows: Ints) -> Method:
        """The view's method, less what would make a useless page of these records."""
        view, method = self.view, self._method(self.view.method)
        if method.k is not None and len(rows) < FEWEST_A_CLUSTER * method.k:
            method = replace(method, k=None)
        if (view.assignments[view.grouping.places(rows)] == UNUSABLE).all():
            method = replace(method, representation="words", facet=None)
        return method

    def _unused_key(self) -> int:
        corrections = self.view.workspace.journal.corrections(self.view.number)
        used = [-1, *self.view.level.grouping.groups, *(a.data["key"] for a in corrections)]
        return max(used) + 1

    def _go(self, request: Request, context: list[str], text: str) -> int:
        level = _scatter(self.view.workspace, request, context, self.progress)
        return level if level == self.view.number else self._record("go", text, level)

    def _correct(self, kind: Kind, text: str, **data: Any) -> int:
        return self._record(kind, text, self.view.number, **data)

    def _record(self, kind: Kind, text: str, target: int, **data: Any) -> int:
        self.view.workspace.journal.add(
            Action(kind, text, self.view.number, target, data), self.tab
        )
        return target


def _scatter(workspace: Workspace, request: Request, context: list[str], progress: Progress) -> int:
    """The stored level that answers a request, corrections and all, or else a new one."""
    if (number := workspace.find_level(request)) is not None:
        return number
    rows, method = workspace.fields.passing(request.pool, request.filters), request.method
    if not len(rows):
        raise InputError("No records here pass those filters, so the last ones were kept.")
    check(method, len(rows))
    progress(f"Reading {len(rows):,} records (step 1 of 3)", 1, 10)
    space = space_for(workspace, rows, method)
    progress("Finding the clusters (step 2 of 3)", 4, 10)
    found = partition(space, method)
    progress("Naming the clusters (step 3 of 3)", 8, 10)
    grouping = grouping_of(describe(space, found, method, rows, context))
    progress("Saving", 10, 10)
    return workspace.save_level(
        Level(request, grouping, len(workspace.collection), workspace.corpus.tagging.table.edition)
    )


def _tidy(text: str, kind: str) -> str:
    if not text.strip():
        raise InputError(f"Type a {kind} first.")
    return " ".join(text.split())

"""What one tab has selected, found and opened, and what a click does to that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import streamlit as st

from docclust.arrays import Floats, Ints
from docclust.browsing.finding import find, having
from docclust.browsing.map import inside
from docclust.browsing.trail import Steps
from docclust.browsing.view import View
from docclust.ui import session
from docclust.ui.browse import clicks
from docclust.ui.browse.errands import Errands, Step, of_this_tab, scope_of
from docclust.ui.frame import is_dark

LONGEST_QUERY = 500


@dataclass
class Marks:
    """What is forgotten on moving to another level."""

    scope: str
    selected: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    name: str = ""  # what to call the selection where it is not a few whole clusters
    query: str = ""  # what is typed in the find box
    changes: int = 0  # how often the selection has changed
    article: int | None = None
    listed: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # the articles, in order
    branch: str = ""  # the opened box of the hierarchy
    placed: tuple[Ints, Floats] | None = None  # the map's records and points, once it is drawn


def begin() -> Page | None:
    """Act on the clicks and steps since the last run, and describe the page, if there is one."""
    with st.container(key="progress"):
        with st.spinner("Opening the search"):
            if session.current() is None:
                return None
            view = session.current_view()
        marks, errands = _marks(view), of_this_tab()
        clicks.receive(lambda *click: Page(view, marks, errands).handle(*click))
        view = errands.take(view)
    return Page(view, _marks(view), errands)


def _marks(view: View) -> Marks:
    """The view's marks, brought up to date with the find box."""
    scope = scope_of(view)
    if getattr(st.session_state.get("marks"), "scope", None) != scope:
        st.session_state["marks"] = Marks(scope)
    marks = st.session_state["marks"]
    # Streamlit forgets the box while another page is shown.
    marks.query = st.session_state.setdefault(f"find {scope}", marks.query).strip()[:LONGEST_QUERY]
    return marks


@dataclass(frozen=True)
class Page:
    """One run's view, with the one selection that all its parts show and change."""

    view: View
    marks: Marks
    errands: Errands

    @property
    def query(self) -> str:
        return self.marks.query

    @cached_property
    def matches(self) -> Ints | None:
        return find(self.view, self.query) if self.query else None

    @cached_property
    def chosen(self) -> Ints | None:
        """The selected records that match; None if nothing is selected or sought."""
        selected = self.marks.selected
        if not len(selected):
            return self.matches
        return selected if self.matches is None else selected[np.isin(selected, self.matches)]

    @property
    def rows(self) -> Ints:
        """The chosen records, or else all."""
        return self.view.rows if self.chosen is None else self.chosen

    @cached_property
    def name(self) -> str:
        selected = self.marks.selected
        names = [self.view.name_of(selected) or self.marks.name] if len(selected) else []
        return ", matching ".join(names + [f"“{self.query}”"] * bool(self.query)) or self.view.title

    @cached_property
    def ticked(self) -> list[int]:
        return self.view.whole_groups(self.marks.selected)

    @cached_property
    def starred(self) -> Ints:
        return self.view.workspace.starred

    @cached_property
    def ignored(self) -> tuple[str, ...]:
        return self.view.workspace.ignored

    @property
    def dark(self) -> bool:
        return is_dark()

    @property
    def find_key(self) -> str:
        return f"find {self.marks.scope}"

    def handle(self, scope: str, name: str, *arguments: object) -> None:
        """Do what a click asks for. One made on another level lapses, unless it is a star."""
        same_search = scope.startswith(self.view.workspace.id)
        if scope != self.marks.scope and not (same_search and name == "star"):
            return
        events: dict[str, Callable[..., None]] = {
            "tick": self.tick,
            "lasso": self.lasso,
            "clear": self.clear,
            "having": self.select_having,
            "read": self.read,
            "turn": self.turn,
            "open": self.gather_group,
            "gather": lambda: self._ask_of_chosen(Steps.gather),
            "drop": lambda: self._ask_of_chosen(Steps.drop),
            "star": lambda row, on: self.star(np.array([row]), on),
            "move": lambda row, key: self._ask(lambda steps: steps.move(np.array([row]), key)),
            "climb": lambda level: self._ask(lambda steps: steps.climb(level)),
        }
        events[name](*arguments)

    def _ask_of_chosen(self, action: Callable[[Steps, Ints, str], int]) -> None:
        rows, name = self.chosen, self.name
        if rows is not None and len(rows):
            self._ask(lambda steps: action(steps, rows, name))

    def _ask(self, step: Step) -> None:
        """Ask for a step from this level only, so that a double click moves once."""
        here = self.view.number
        self.errands.ask(lambda s: step(s) if s.view.number == here else s.view.number)

    def select(self, rows: Ints, name: str) -> None:
        self.marks.selected, self.marks.name = np.sort(rows), name
        self.marks.changes += 1

    def tick(self, key: int, on: bool) -> None:
        view, selected = self.view, self.marks.selected
        if key not in view.groups:
            return
        whole = [other for other in view.whole_groups(selected) if other != key] + [key] * on
        loose = selected[~np.isin(selected, view.members([key, *whole]))]
        rows = np.concatenate([loose, view.members(whole)])
        labels = [view.groups[other].label for other in whole]
        name = f"{labels[0]} + {len(labels) - 1} more" if labels and not len(loose) else "Selection"
        self.select(rows, name)

    def lasso(self, outline: list[list[float]], adding: bool) -> None:
        """Select every record within the outline, even those that a sampled map leaves out."""
        if self.marks.placed:
            rows, points = self.marks.placed
            within = rows[inside(points, np.array(outline, float))]
            self.select(
                np.union1d(self.marks.selected, within) if adding else within, "Part of the map"
            )

    def select_having(self, field: str, name: str) -> None:
        self.select(having(self.view.workspace, self.rows, field, name), name)

    def gather_group(self, key: int) -> None:
        if group := self.view.groups.get(key):
            self._ask(lambda steps: steps.gather(np.sort(group.members), group.label))

    def clear(self) -> None:
        self.select(self.view.rows[:0], "")
        self.marks.branch = ""
        st.session_state[self.find_key] = self.marks.query = ""

    def star(self, rows: Ints, on: bool) -> None:
        self.errands.ask(lambda steps: steps.star(rows, on), superseding=False)

    def read(self, row: int | None) -> None:
        self.marks.article = row

    def neighbour(self, by: int) -> int | None:
        """The article that many places from the open one, in the list that it was opened from."""
        listed = self.marks.listed
        places = np.flatnonzero(listed == self.marks.article) + by
        return next((int(listed[at]) for at in places if 0 <= at < len(listed)), None)

    def turn(self, by: int) -> None:
        if (row := self.neighbour(by)) is not None:
            self.read(row)

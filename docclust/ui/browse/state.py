"""What one tab has selected, found and opened, and the steps that it has asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import streamlit as st

from docclust.arrays import Ints
from docclust.browsing.finding import find
from docclust.browsing.trail import Steps
from docclust.browsing.view import View
from docclust.errors import DocclustError
from docclust.progress import Progress
from docclust.ui import jobs, session
from docclust.ui.frame import is_dark

Step = Callable[[Steps], int]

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


def ask(step: Step) -> None:
    """Take a step in the coming run, where it can show progress. It supersedes one under way."""
    _abandon()
    asked = st.session_state.setdefault("steps", [])
    if step not in asked:  # Streamlit can report one click twice while a fragment is polling
        asked.append(step)


def begin() -> Page | None:
    """Take the steps that were asked for, and describe the page that results, if there is one."""
    with st.container(key="progress"):
        with st.spinner("Opening the search"):
            if session.current() is None:
                return None
            view = session.current_view()
        _marks(view)
        view = _finish(view)
        while asked := st.session_state.get("steps"):
            work = partial(_take, asked[0], view, session.this_tab())
            under_way = st.session_state.setdefault("under way", {})
            under_way[_scope(view)] = jobs.Job("Working", work)
            del asked[0]
            view = _finish(view)
    return Page(view, _marks(view))


def _marks(view: View) -> Marks:
    """The view's marks, brought up to date with the find box."""
    scope = _scope(view)
    if getattr(st.session_state.get("marks"), "scope", None) != scope:
        st.session_state["marks"] = Marks(scope)
    marks = st.session_state["marks"]
    marks.query = st.session_state.get(f"find {scope}", "").strip()[:LONGEST_QUERY]
    return marks


def _scope(view: View) -> str:
    return f"{view.workspace.id}-{view.number}"


def _finish(view: View) -> View:
    """Where the step under way from this view leads. A rerun of the page does not lose it."""
    job = st.session_state.get("under way", {}).get(_scope(view))
    if job and not job.meter.cancelled:
        try:
            session.show(view, job.watch())
        except DocclustError as error:
            jobs.show_failure(error)
        except Exception:
            _abandon()
            raise
        view = session.current_view()
    _abandon()
    return view


def _abandon() -> None:
    for job in st.session_state.pop("under way", {}).values():
        job.cancel()


def _take(step: Step, view: View, tab: str, progress: Progress) -> int:
    return step(Steps(view, tab, progress))


@dataclass(frozen=True)
class Page:
    """One run's view, with the one selection that all its parts show and change."""

    view: View
    marks: Marks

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

    @property
    def events(self) -> dict[str, Callable[..., None]]:
        """What a click in any panel can do."""
        return {
            "tick": self.tick,
            "open": self.gather_group,
            "read": self.read,
            "find": self.find,
            "star": lambda row, on: ask(lambda steps: steps.star(np.array([row]), on)),
            "climb": lambda level: ask(lambda steps: steps.climb(level)),
        }

    def on_selection(self, action: Callable[[Steps, Ints, str], int]) -> Step:
        """A step on the selection as it is when taken, with any ticks that are not yet drawn."""

        def step(steps: Steps) -> int:
            now = replace(self)
            if now.chosen is None or not len(now.chosen):
                return steps.view.number
            return action(steps, now.chosen, now.name)

        return step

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

    def gather_group(self, key: int) -> None:
        if group := self.view.groups.get(key):
            ask(lambda steps: steps.gather(np.sort(group.members), group.label))

    def clear(self) -> None:
        self.select(self.view.rows[:0], "")
        self.marks.branch = ""
        self.find("")

    def find(self, text: str) -> None:
        st.session_state[self.find_key] = text

    def read(self, row: int | None) -> None:
        self.marks.article = row

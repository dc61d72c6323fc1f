"""The steps that one tab has asked for. They are taken in turn, and outlast a rerun of the page."""

import threading
from collections.abc import Callable

import streamlit as st

from docclust.browsing.trail import Steps
from docclust.browsing.view import View
from docclust.errors import DocclustError
from docclust.ui import jobs, session

type Step = Callable[[Steps], int]


def ask(step: Step) -> None:
    """Take a step in the coming run, where it can show progress. It supersedes one under way."""
    of_this_tab().ask(step)


def of_this_tab() -> Errands:
    return st.session_state.setdefault("errands", Errands())


def scope_of(view: View) -> str:
    return f"{view.workspace.id}-{view.number}"


class Errands:
    """Streamlit can end a run at any use of `st`, so there is none while the lock is held."""

    def __init__(self) -> None:
        self._asked: list[Step] = []
        self._job: jobs.Job[int] | None = None
        self._scope = ""
        self._lock = threading.Lock()

    def ask(self, step: Step, superseding: bool = True) -> None:
        with self._lock:
            if self._job and superseding:
                self._job.cancel()
            if step not in self._asked:  # two overlapping runs can both report one button
                self._asked.append(step)

    def take(self, view: View) -> View:
        """Where the steps lead from this view."""
        tab = session.this_tab()
        while job := self._next(view, tab):
            try:
                session.show(view, job.watch())
            except DocclustError as error:
                jobs.show_failure(error)
            except Exception:
                job.cancel()
                raise
            job.cancel()
            view = session.current_view()
        return view

    def _next(self, view: View, tab: str) -> jobs.Job[int] | None:
        """The job under way from this view, or else a new one for the next step."""
        with self._lock:
            if self._job and (self._job.meter.cancelled or self._scope != scope_of(view)):
                self._job.cancel()
                self._job = None
            if self._asked and not self._job:
                step, self._scope = self._asked.pop(0), scope_of(view)
                self._job = jobs.Job("Working", lambda progress: step(Steps(view, tab, progress)))
            return self._job

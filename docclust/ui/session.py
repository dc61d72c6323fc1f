"""Which saved search this browser tab shows, and where in it.

The address holds both, so that a reload, Back and a bookmark lead to the same place. The core is
imported only once there is something to open, which keeps the first page quick.
"""

import secrets
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from docclust.errors import DocclustError
from docclust.ui import jobs, visitor

if TYPE_CHECKING:
    from docclust.algorithms.interface import Method
    from docclust.browsing.view import View
    from docclust.records import Collection
    from docclust.workspace import Workspace

BROWSE = "pages/browse.py"


def start(collection: Collection, go: bool = True) -> None:
    """Save and scatter some records, make them the current search, and go to Browse if asked."""
    from docclust.workspace import Workspace

    owner = visitor.owner()
    workspace = jobs.wait("Saving", lambda progress: Workspace.create(collection, owner, progress))
    _enter(workspace, go)


def reopen(id: str) -> None:
    """Go to Browse, at the place where a saved search was left."""
    from docclust.workspace import Workspace

    owner = visitor.owner()
    _enter(jobs.wait("Opening", lambda _: Workspace.open(id, owner)), go=True)


def current() -> Workspace | None:
    """The search that the address names, or else the one that this tab showed last."""
    place = _place()
    if not place:
        return None
    from docclust.workspace import Workspace

    try:
        workspace = Workspace.open(place["w"], visitor.owner())
    except DocclustError as error:
        if "w" in st.query_params:
            jobs.show_failure(error)
        forget()
        return None
    _show(place)
    return workspace


def current_view() -> View:
    """The clusters now shown. There must be a current search."""
    from docclust.browsing.view import open_view

    workspace = current()
    assert workspace is not None
    at = _place().get("at", "")
    if not (at.isdecimal() and len(at) < 10 and workspace.has_level(int(at))):
        _enter(workspace, go=False)
    return open_view(workspace, int(_place()["at"]))


def open_in_browse(method: Method) -> None:
    """Scatter the current records by another method, and go to Browse."""
    from docclust.browsing.trail import Steps

    view, tab = current_view(), this_tab()
    show(view, jobs.wait("Clustering", lambda p: Steps(view, tab, p).adopt(method)))
    st.switch_page(BROWSE, query_params=_place())


def show(view: View, level: int) -> None:
    """Move to another level of the same search."""
    _show({"w": view.workspace.id, "at": str(level)})


def forget() -> None:
    """Leave the current search, as when it has been deleted."""
    st.session_state.update(place={}, left=None)
    if "w" in st.query_params:
        st.query_params.clear()


def this_tab() -> str:
    return st.session_state.setdefault("tab", secrets.token_hex(8))


def _place() -> dict[str, str]:
    named = {name: st.query_params[name] for name in ("w", "at") if name in st.query_params}
    return named if "w" in named and not _is_stale(named) else st.session_state.get("place", {})


def _is_stale(named: dict[str, str]) -> bool:
    """Whether the browser sent this address before it heard of the last move, and not by Back."""
    run = get_script_run_ctx()
    return named == st.session_state.get("left") and not (run and run.is_history_navigation)


def _show(place: dict[str, str]) -> None:
    if place != (last := st.session_state.get("place")):
        st.session_state.update(place=place, left=last)
    if any(st.query_params.get(name) != value for name, value in place.items()):
        st.query_params.update(place)


def _enter(workspace: Workspace, go: bool) -> None:
    from docclust.browsing.trail import first_level

    level = jobs.wait("Clustering", lambda progress: first_level(workspace, progress))
    place = {"w": workspace.id, "at": str(level)}
    if go:
        st.session_state.update(place=place, left=None)
        st.switch_page(BROWSE, query_params=place)
    _show(place)

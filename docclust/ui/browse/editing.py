"""The Edit menu: rename, merge, move, star, and ignore a term."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from docclust.arrays import Ints
from docclust.browsing.trail import Steps
from docclust.ui import text
from docclust.ui.browse.errands import ask
from docclust.ui.browse.state import Page

LONGEST_NAME = 120


def menu(page: Page) -> None:
    box = st.popover("Edit", icon=":material/edit:", key="edit", on_change="rerun")
    if not box.open:
        return
    with box, st.container(width=380):
        if page.chosen is None or not len(page.chosen):
            st.caption("Tick a cluster to rename it, or several to merge them.")
        else:
            _rename_or_merge(page)
            _move(page, page.chosen)
            _star(page, page.chosen)
        _ignore(page)


def _destinations(page: Page) -> dict[str, int]:
    """The clusters' keys by label. Labels that the user has made alike are numbered."""
    found: dict[str, int] = {}
    for key, group in page.view.groups.items():
        if key >= 0:
            found[f"{group.label} ({key + 1})" if group.label in found else group.label] = key
    return found


def _rename_or_merge(page: Page) -> None:
    keys = [key for key in page.ticked if key >= 0]
    if not keys:
        return
    label = page.view.groups[keys[0]].label

    def name_box(key: str) -> None:
        title = "New name" if len(keys) == 1 else f"Name for the {len(keys)} clusters together"
        st.text_input(title, label, max_chars=LONGEST_NAME, key=key)

    if len(keys) == 1:
        _form(
            "Rename", f"{keys} {label}", name_box, lambda steps, name: steps.rename(keys[0], name)
        )
    else:
        _form("Merge", f"{keys} {label}", name_box, lambda steps, name: steps.merge(keys, name))


def _move(page: Page, rows: Ints) -> None:
    keys = _destinations(page)

    def target(key: str) -> None:
        title = f"Move {text.count(len(rows), 'article')} to"
        hint = "A cluster, or a new name"
        st.selectbox(title, keys, None, key=key, placeholder=hint, accept_new_options=True)

    _form("Move", "", target, lambda steps, name: steps.move(rows, keys.get(name, name)))


def _star(page: Page, rows: Ints) -> None:
    def submit(on: bool) -> None:
        st.session_state["edit"] = False
        page.star(rows, on)

    with st.container(horizontal=True):
        for label, on in ((f"Star {text.count(len(rows), 'article')}", True), ("Unstar", False)):
            st.button(label, on_click=submit, args=[on])


def _ignore(page: Page) -> None:
    groups = page.view.groups
    terms = dict.fromkeys(term for key in page.ticked or groups for term in groups[key].terms[:8])

    def term(key: str) -> None:
        st.selectbox(
            "Ignore a term from now on",
            terms,
            None,
            key=key,
            placeholder="A key term, or any word",
            accept_new_options=True,
            help="These records are clustered again without it, and so is every later gather.",
        )

    _form("Ignore", "", term, Steps.ignore)


def _form(
    verb: str, subject: str, field: Callable[[str], None], step: Callable[[Steps, Any], int]
) -> None:
    """One field and its button. The subject, when it changes, resets the field."""
    key = f"{verb} {subject}"

    def submit() -> None:
        value = st.session_state[key] or ""
        st.session_state["edit"] = False
        ask(lambda steps: step(steps, value))

    row = st.form(verb, border=False).container(horizontal=True, vertical_alignment="bottom")
    with row:
        field(key)
        st.form_submit_button(verb, on_click=submit, width=80)

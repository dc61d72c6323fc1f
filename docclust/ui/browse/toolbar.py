"""The trail with undo and redo, and what can be done with the selection."""

from pathlib import Path

import streamlit as st

from docclust.browsing.trail import Steps
from docclust.ui import session, text
from docclust.ui.browse import editing, exporting
from docclust.ui.browse.errands import ask
from docclust.ui.browse.panel import Html, panel, tag
from docclust.ui.browse.state import Page

MOST_FOR_LIVE_FIND = 20_000

_MENUS_JS = Path(__file__).with_name("menus.js").read_text("utf-8")


def trail(page: Page) -> None:
    view, tab = page.view, session.this_tab()
    crumbs = (
        tag(
            "li",
            tag("span.line", step.title, aria_current="page", title=step.title)
            if step is view
            else tag("button.line", step.title, event=("climb", step.number), title=step.title),
            tag("span.muted", f"({_size(len(step.rows), len(step.request.pool))})"),
        )
        for step in view.trail
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        content = tag("nav", tag("ol.trail", *crumbs), aria_label="Trail")
        panel("trail", content, page.marks.scope)
        journal = view.workspace.journal
        for label, action, step in (
            ("Undo", journal.to_undo(tab), Steps.undo),
            ("Redo", journal.to_redo(tab), Steps.redo),
        ):
            st.button(
                label,
                key=label,
                icon=f":material/{label.lower()}:",
                type="tertiary",
                help=text.markdown(
                    f"{label} {action.text}" if action else f"Nothing to {label.lower()}"
                ),
                disabled=action is None,
                on_click=ask,
                args=[step],
            )


def actions(page: Page) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        panel("actions", _buttons(page), page.marks.scope, width="content")
        st.components.v2.component("menus", js=_MENUS_JS)(key="menus")
        editing.menu(page)
        exporting.menu(page, page.rows, page.name, key="export")
        st.text_input(
            "Find in results",
            key=page.find_key,
            type="search",
            placeholder='Find in results: words, "a phrase", an author',
            label_visibility="collapsed",
            live=len(page.view.workspace.collection) <= MOST_FOR_LIVE_FIND,
        )


def _buttons(page: Page) -> Html:
    """In a panel, so that they act after the ticks that came before them."""
    count = 0 if page.chosen is None else len(page.chosen)
    return tag(
        "div.row.actions",
        tag(
            "button.gather",
            f"Gather {count:,} and scatter" if count else "Gather and scatter",
            event=("gather",),
            title=None
            if count
            else "Tick some clusters first. Their records are clustered afresh.",
            disabled=not count,
        ),
        tag(
            "button",
            "Drop",
            event=("drop",),
            title="Set the selection aside, and cluster the rest afresh.",
            disabled=not 0 < count < len(page.view.rows),
        ),
        tag("button", "Clear", event=("clear",), disabled=page.chosen is None),
    )


def _size(shown: int, pool: int) -> str:
    return f"{shown:,}" if shown == pool else f"{shown:,} of {pool:,}"

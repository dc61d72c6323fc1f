"""The Hierarchy tab. A click selects a branch and opens it, to any depth."""

from functools import partial
from typing import Any

import streamlit as st

from docclust.browsing import hierarchy
from docclust.browsing.cache import Cache
from docclust.browsing.hierarchy import ROOT, Node
from docclust.browsing.view import View
from docclust.ui.browse.state import Page
from docclust.ui.browse.waiting import when_ready
from docclust.ui.tree_figures import dendrogram, treemap

SUB_CLUSTERS, OWN_TREE, DENDROGRAM = "Sub-clusters", "Own tree", "Dendrogram"

_trees: Cache[list[Node]] = Cache(entries=200, records=2_000_000)
_splits: Cache[list[Node]] = Cache(entries=2000, records=4_000_000)


def show(page: Page) -> None:
    view = page.view
    bar = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    kind = SUB_CLUSTERS
    if view.grouping.tree is not None and len(view.grouping.tree):
        kind = bar.segmented_control(
            "Show",
            (SUB_CLUSTERS, OWN_TREE, DENDROGRAM),
            default=kind,
            required=True,
            key="tree",
            label_visibility="collapsed",
            size="small",
            on_change=partial(setattr, page.marks, "branch", ""),
        )
    opened = page.marks.branch or ROOT
    if kind == SUB_CLUSTERS:
        start = partial(
            _trees.start, (view.key, opened), len(view.rows), lambda: _grown(view, opened)
        )
        nodes = when_ready(start, "Finding the sub-clusters…")
    else:
        nodes = hierarchy.own_tree(view.grouping)
    if nodes is None:
        return
    by_id = {node.id: node for node in nodes}
    opened = opened if opened in by_id else ROOT
    with bar:
        _chooser(page, by_id, opened)
    if kind == DENDROGRAM:
        figure = dendrogram(nodes, page.chosen, page.dark)
    else:
        figure = treemap(nodes, opened, page.chosen, page.dark)
    widget = f"hierarchy {page.marks.changes}"
    st.plotly_chart(
        figure,
        height="stretch",
        theme=None,
        key=widget,
        on_select=lambda: _click(page, by_id, st.session_state[widget].selection),
        selection_mode="points",
        config={"displayModeBar": False},
        alt="The clusters as a hierarchy",
    )


def _grown(view: View, opened: str) -> list[Node]:
    """The clusters, the way down to the opened branch, and two levels below it."""
    nodes = hierarchy.top(view.grouping)
    waiting = nodes[1:]
    while waiting:
        node = waiting.pop(0)
        if node.parent in (ROOT, opened) or f"{opened}/".startswith(f"{node.id}/"):
            corpus = view.workspace.corpus
            make = partial(hierarchy.split, corpus, node, view.method, view.context)
            children = _splits.get((view.key, node.id), len(node.rows), make)
            nodes += children
            waiting += children
    return nodes


def _chooser(page: Page, nodes: dict[str, Node], opened: str) -> None:
    """The way through the hierarchy for a keyboard, and for boxes too small to click."""
    here = nodes[opened]
    near = [n for n in nodes.values() if n.parent == opened or n.id == here.parent]
    names = {n.id: f"{'↑ ' * (n.id == here.parent)}{n.label} ({len(n.rows):,})" for n in near}
    key = f"branch {opened} {page.marks.changes}"
    st.selectbox(
        "Branch",
        names,
        None,
        format_func=names.__getitem__,
        key=key,
        placeholder="Click a box, or choose a branch",
        label_visibility="collapsed",
        on_change=lambda: _open(page, nodes[st.session_state[key] or opened]),
    )


def _click(page: Page, nodes: dict[str, Node], selection: Any) -> None:
    for point in selection["points"]:
        if node := nodes.get(point.get("id")):
            again = node.id == page.marks.branch and node.parent
            _open(page, nodes[node.parent] if again else node)


def _open(page: Page, node: Node) -> None:
    page.marks.branch = node.id
    page.select(node.rows[:0] if node.id == ROOT else node.rows, node.label)

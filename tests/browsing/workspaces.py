"""A workspace of made-up papers, and ways to read a view of it."""

from docclust.algorithms.interface import Method
from docclust.browsing.trail import Steps, first_level
from docclust.browsing.view import open_view
from docclust.records import Collection, Origin, Search
from docclust.workspace import Workspace
from tests.papers import papers


def started(records=None, k=4):
    """The top level in k clusters, with nothing to undo. The made-up papers give their themes."""
    origin = Origin("asthma", Search("asthma"))
    workspace = Workspace.create(Collection(records or papers(), origin), "me")
    view = after(open_view(workspace, first_level(workspace)), Steps.regroup, Method(k=k))
    if action := workspace.journal.to_undo(""):
        workspace.journal.undo(action, "")
    return view


def after(view, step, *arguments):
    return open_view(view.workspace, step(Steps(view), *arguments))


def sizes(view):
    return {key: len(group.members) for key, group in view.groups.items()}


def themes(view):
    records = view.workspace.collection
    return {
        key: {records[row].extra["theme"] for row in group.members}
        for key, group in view.groups.items()
    }


def summary(view):
    groups = view.groups.items()
    return view.path, [(key, g.label, g.terms, g.members.tolist()) for key, g in groups]

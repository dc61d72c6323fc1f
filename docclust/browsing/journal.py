"""Everything that the user did, in order. Stars and corrections are read from it, never stored.

Tabs only ever add to the journal, so none can overwrite another's work.
"""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from docclust.browsing.store import Store

type Kind = Literal["go", "ignore", "rename", "merge", "move", "star"]

_COLUMNS = "kind, text, level, target, data, id"
# A tab takes back its own actions before those of other tabs, or of itself before a reload.
_TO_UNDO = "WHERE undone IS NULL AND level IS NOT NULL ORDER BY tab = ? DESC, id DESC LIMIT 1"
# It redoes those of others only until something else is done.
_TO_REDO = """WHERE undone IS NOT NULL
    AND (tab = ? OR id > (SELECT max(id) FROM actions WHERE undone IS NULL))
    ORDER BY tab = ? DESC, undone DESC LIMIT 1"""


@dataclass(frozen=True)
class Action:
    kind: Kind
    text: str  # what it did, in words
    level: int | None  # where it was done; None for the first scatter, which cannot be undone
    target: int  # where it led
    data: dict[str, Any] = field(default_factory=dict)
    id: int = 0


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, action: Action, tab: str) -> None:
        """Record an action. What the tab had undone can no longer be redone."""
        values = tab, action.kind, action.text, action.level, action.target, json.dumps(action.data)
        with self._store.transaction(writing=True) as database:
            database.execute("DELETE FROM actions WHERE undone IS NOT NULL AND tab = ?", [tab])
            database.execute("INSERT INTO actions VALUES (NULL, ?, NULL, ?, ?, ?, ?, ?)", values)

    def of_kind(self, kind: Kind) -> list[Action]:
        return self._where("WHERE undone IS NULL AND kind = ? ORDER BY id", kind)

    def corrections(self, level: int) -> list[Action]:
        kinds = "kind IN ('rename', 'merge', 'move')"
        return self._where(f"WHERE undone IS NULL AND level = ? AND {kinds} ORDER BY id", level)

    def latest(self) -> Action | None:
        return self._first("WHERE undone IS NULL ORDER BY id DESC LIMIT 1")

    def to_undo(self, tab: str) -> Action | None:
        return self._first(_TO_UNDO, tab)

    def to_redo(self, tab: str) -> Action | None:
        return self._first(_TO_REDO, tab, tab)

    def undo(self, action: Action, tab: str) -> None:
        turn = "(SELECT coalesce(max(undone), 0) + 1 FROM actions)"
        with self._store.transaction(writing=True) as database:
            query = f"UPDATE actions SET undone = {turn}, tab = ? WHERE id = ?"
            database.execute(query, (tab, action.id))

    def redo(self, action: Action) -> None:
        with self._store.transaction(writing=True) as database:
            database.execute("UPDATE actions SET undone = NULL WHERE id = ?", [action.id])

    def _first(self, clause: str, *values: object) -> Action | None:
        return next(iter(self._where(clause, *values)), None)

    def _where(self, clause: str, *values: object) -> list[Action]:
        found = self._store.select(f"SELECT {_COLUMNS} FROM actions {clause}", *values)
        return [
            Action(kind, text, level, target, json.loads(data), number)
            for kind, text, level, target, data, number in found
        ]

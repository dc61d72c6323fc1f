"""The library's SQLite file: its tables, its version, and how a batch of records changes it."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from docclust.errors import DocclustError
from docclust.sources.formats.pubmed_xml import Citation, Deletion
from docclust.sources.library_index import COLUMNS, Entry, decode, entry

FORMAT = 1

# A deleted record keeps its row, without a record, so that an older file cannot bring it back.
# The index has no copy of the text. `ordering` lets a search sort without reading the records.
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE files (name TEXT, size INTEGER, modified INTEGER);
CREATE TABLE records (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, edition INTEGER,
    version INTEGER, day INTEGER, abbreviation TEXT, record TEXT
);
CREATE INDEX ordering ON records (id, day, key) WHERE record IS NOT NULL;
CREATE VIRTUAL TABLE words USING fts5(
    {", ".join(COLUMNS)}, content = '', tokenize = 'unicode61 remove_diacritics 2'
);
INSERT INTO words (words, rank) VALUES ('hashsize', 16000000), ('automerge', 8);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_INDEXED = f"rowid, {', '.join(COLUMNS)}) VALUES (?{', ?' * len(COLUMNS)}"


class Stored(NamedTuple):
    key: str
    id: int
    edition: int
    version: int
    abbreviation: str
    record: str | None


def create(path: Path) -> None:
    """Make an empty library, whole or not at all. The caller holds the writer's lock."""
    draft = path.with_suffix(".new")
    for stale in path.parent.glob(draft.name + "*"):
        stale.unlink()
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(_SCHEMA)
    draft.replace(path)


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the library. What has not been committed by the end is undone."""
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise DocclustError(
                    f"The library at {path} was made by a newer docclust. Upgrade to open it."
                )
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA cache_size = -64000")
            yield database
    except sqlite3.DatabaseError as error:
        raise DocclustError(
            f"The library at {path} cannot be used: {error}. Check that the disk has room; "
            "if the file is damaged, move it away and add your files again."
        ) from None


def stored(database: sqlite3.Connection, keys: Iterable[str]) -> dict[str, Stored]:
    rows = database.execute(
        f"SELECT {', '.join(Stored._fields)} FROM records "
        "WHERE key IN (SELECT value FROM json_each(?))",
        [json.dumps(list(keys))],
    )
    return {row[0]: Stored(*row) for row in rows}


def apply(
    database: sqlite3.Connection, items: list[Entry | Deletion], edition: int
) -> Counter[str]:
    """Store a batch, and count what it added, replaced and deleted."""
    changes = _last_word(items)
    before = stored(database, changes)
    for key, old in before.items():
        new = changes[key]
        if 0 < edition < old.edition or (new and new.version < old.version):
            del changes[key]
    _remove(database, [old for key, old in before.items() if key in changes])
    counts: Counter[str] = Counter()
    for key, new in changes.items():
        existed = key in before and before[key].record is not None
        place = edition or (before[key].edition if key in before else 0)
        _insert(database, key, place, new)
        if new or existed:
            counts["deleted" if not new else "replaced" if existed else "added"] += 1
    return counts


def _last_word(items: list[Entry | Deletion]) -> dict[str, Entry | None]:
    """What a batch says in the end about each record: its highest version, or None if deleted."""
    changes: dict[str, Entry | None] = {}
    for item in items:
        if isinstance(item, Deletion):
            changes[item.pmid] = None
        elif not (earlier := changes.get(item.key)) or item.version >= earlier.version:
            changes[item.key] = item
    return changes


def _remove(database: sqlite3.Connection, rows: list[Stored]) -> None:
    for row in sorted(rows, key=lambda row: row.id):  # the index is quick only in rising order
        database.execute("DELETE FROM records WHERE id = ?", [row.id])
        if row.record:
            columns = entry(Citation(decode(row.record), row.version, row.abbreviation)).columns
            database.execute(
                f"INSERT INTO words (words, {_INDEXED}, ?)", ["delete", row.id, *columns]
            )


def _insert(database: sqlite3.Connection, key: str, edition: int, new: Entry | None) -> None:
    values = (new.version, new.day, new.abbreviation, new.record) if new else (0, 0, "", None)
    row = database.execute(
        "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", [key, edition, *values]
    )
    if new:
        database.execute(f"INSERT INTO words ({_INDEXED})", [row.lastrowid, *new.columns])

"""A saved search: its records, every scatter made of them, and all that the user did."""

import secrets
from pathlib import Path

import numpy as np

from docclust.arrays import Ints
from docclust.browsing.cache import Cache
from docclust.browsing.fields import Fields
from docclust.browsing.journal import Journal
from docclust.browsing.level import Level, Request, decode, encode
from docclust.browsing.saved import path_of
from docclust.browsing.store import Store
from docclust.errors import InputError, TooLargeError
from docclust.progress import Progress, silent
from docclust.records import MAX_RECORDS, Collection, Record
from docclust.representations.corpus import Corpus
from docclust.sources.library_index import key as identity

_contents: Cache[tuple[list[Record], Corpus, Fields]] = Cache(entries=12, records=MAX_RECORDS)


class Workspace:
    """Cheap to open: the records and what is built on them are shared between sessions."""

    def __init__(self, path: Path, records: list[Record] | None = None) -> None:
        self.id = path.stem
        self._store = Store(path)
        self.journal = Journal(self._store)
        self._read(records)

    @classmethod
    def create(cls, collection: Collection, owner: str, progress: Progress = silent) -> Workspace:
        if not collection:
            raise InputError("There are no records to browse. Try a broader search.")
        path = path_of(secrets.token_hex(16), owner)
        Store(path).create(collection, collection.origin, progress)
        return cls(path, collection.records)

    @classmethod
    def open(cls, id: str, owner: str) -> Workspace:
        return cls(path_of(id, owner))

    @property
    def starred(self) -> Ints:
        """The rows of the reading list."""
        stars = np.zeros(len(self.collection), bool)
        for action in self.journal.of_kind("star"):
            stars[[row for row in action.data["rows"] if row < len(stars)]] = action.data["on"]
        return np.flatnonzero(stars)

    @property
    def ignored(self) -> tuple[str, ...]:
        """The terms left out of every new scatter."""
        states = {a.data["term"]: a.data["on"] for a in self.journal.of_kind("ignore")}
        return tuple(term for term, on in states.items() if on)

    def add(self, found: Collection, new: bool = True, progress: Progress = silent) -> int:
        """Take in the records that are not here yet, and the origin. Returns how many there were.

        They join the clusters of each level when that level is next opened.
        """
        while True:
            self._read()
            present = self.collection.records
            known = set(map(identity, present))
            added = list({own: r for r in found if (own := identity(r)) not in known}.values())
            if len(present) + len(added) > MAX_RECORDS:
                raise TooLargeError(
                    f"That would make more than {MAX_RECORDS:,} records. Narrow the search."
                )
            if self._store.append(added, len(present), found.origin, new, progress):
                self._read(present + added)
                return len(added)

    def level(self, number: int) -> Level:
        found = self._store.select("SELECT facts, arrays FROM levels WHERE id = ?", number)
        return decode(*found[0])

    def has_level(self, number: int) -> bool:
        return bool(self._store.select("SELECT 1 FROM levels WHERE id = ?", number))

    def find_level(self, request: Request) -> int | None:
        return self._store.select("SELECT min(id) FROM levels WHERE key = ?", request.key)[0][0]

    def save_level(self, level: Level) -> int:
        """The level's number. If another tab has just saved the same, they share it."""
        key = level.request.key
        with self._store.transaction(writing=True) as database:
            database.execute(
                "INSERT INTO levels SELECT NULL, ?, ?, ? "
                "WHERE NOT EXISTS (SELECT 1 FROM levels WHERE key = ?)",
                (key, *encode(level), key),
            )
            return database.execute("SELECT min(id) FROM levels WHERE key = ?", [key]).fetchone()[0]

    def extend_level(self, number: int, level: Level) -> None:
        """Replace a level with one that has placed more of the records."""
        with self._store.transaction(writing=True) as database:
            database.execute(
                "UPDATE levels SET key = ?, facts = ?, arrays = ? "
                "WHERE id = ? AND json_extract(facts, '$.known') < ?",
                (level.request.key, *encode(level), number, level.known),
            )

    def _read(self, at_hand: list[Record] | None = None) -> None:
        origin, size, first_new = self._store.about()

        def contents() -> tuple[list[Record], Corpus, Fields]:
            records = at_hand if at_hand and len(at_hand) == size else self._store.records(size)
            return records, Corpus.of(records, origin.query), Fields(records)

        self.key = self._store.path, size  # names these very records, in caches
        records, self.corpus, self.fields = _contents.get(self.key, size, contents)
        self.collection = Collection(records, origin)
        self.new = np.arange(size if first_new is None else first_new, size)

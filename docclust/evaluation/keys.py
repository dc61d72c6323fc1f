"""Answer keys: a class for some of a collection's records."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docclust.algorithms.run import MAX_K
from docclust.arrays import Ints
from docclust.errors import InputError
from docclust.evaluation.topics import MajorTopics
from docclust.records import Record

FIELDS = ("journal", "year", "pubtypes", "language", "keywords")
"""The fields of a citation that can serve as a key, besides `mesh` and a file's own columns."""

PICKED_TOPICS = 8


@dataclass(frozen=True, eq=False)
class Key:
    classes: list[str]
    labels: Ints  # each record's class, or -1 where the key does not cover it

    @property
    def covered(self) -> int:
        return int(np.count_nonzero(self.labels >= 0))


def key_named(records: Sequence[Record], name: str) -> Key:
    """The key that `--key NAME` means: a column, a field, or `mesh` for common major topics."""
    if name.strip().casefold() != "mesh":
        return from_column(records, name)
    topics = MajorTopics(records)
    return from_topics(topics, suggested_topics(topics), len(records))


def suggested_topics(topics: MajorTopics) -> list[str]:
    return topics.pick(PICKED_TOPICS, least=max(3, topics.indexed // 100))


def from_topics(topics: MajorTopics, chosen: Sequence[str], size: int) -> Key:
    """Covers the records that have exactly one of the chosen major topics."""
    labels, claims = np.full(size, -1), np.zeros(size, int)
    for number, topic in enumerate(chosen):
        rows = np.fromiter(topics.rows(topic), int)
        labels[rows] = number
        claims[rows] += 1
    labels[claims > 1] = -1
    present = np.unique(labels[labels >= 0])
    if len(present) < 2:
        raise InputError(
            "A key needs two major MeSH topics that each have records of their own. "
            f"{topics.indexed:,} of these {size:,} records have any major topic."
        )
    labels = np.where(labels >= 0, np.searchsorted(present, labels), -1)
    return Key([chosen[number] for number in present], labels)


def columns(records: Sequence[Record]) -> list[str]:
    """What `from_column` can read in these records, a file's own columns first.

    Of those, the ones with a single value or nearly one a record, such as an ID, come last.
    """
    found: dict[str, set[str]] = defaultdict(set)
    for record in records:
        for name, value in record.extra.items():
            found[name].add(value)
    own = sorted(found, key=lambda name: not 1 < len(found[name]) <= len(records) / 2)
    return [*own, *(name for name in FIELDS if any(getattr(r, name) for r in records))]


def from_column(records: Sequence[Record], name: str) -> Key:
    """Covers the records with a value. Values that differ in case or spacing are one class."""
    known = columns(records)
    matching = [column for column in known if _folded(column) == _folded(name)]
    if not matching:
        raise InputError(
            f"The records have no column {name!r}. Choose from: {', '.join([*known, 'mesh'])}."
        )
    values = [_value(record, matching) for record in records]
    spellings: dict[str, str] = {}
    for value, _ in Counter(filter(None, values)).most_common():
        spellings.setdefault(_folded(value), value)
    if not 2 <= len(spellings) <= MAX_K:
        raise InputError(
            f"A key needs 2 to {MAX_K} different values, and {name!r} has {len(spellings):,}. "
            "Choose a column that gives each record's class."
        )
    numbers = {folded: number for number, folded in enumerate(spellings)}
    return Key(list(spellings.values()), np.array([numbers.get(_folded(v), -1) for v in values]))


def _value(record: Record, names: Sequence[str]) -> str:
    """Several files may spell one column's name differently."""
    for name in names:
        value = record.extra.get(name) or (getattr(record, name) if name in FIELDS else None)
        if value:
            return "; ".join(sorted(value)) if isinstance(value, list) else str(value).strip()
    return ""


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())

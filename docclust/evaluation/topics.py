"""The indexers' MeSH headings as classes. They are the answer key, and never a feature."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from docclust.errors import InputError
from docclust.mesh.thesaurus import thesaurus
from docclust.records import Record

DOMINANT = 0.6


def headings_named(names: Iterable[str]) -> list[str]:
    """The different descriptors that a user means by these names: at least two."""
    found: dict[str, None] = {}
    for name in filter(None, map(str.strip, names)):
        heading = thesaurus().heading(name)
        if heading is None or not thesaurus().tree_numbers(heading):
            raise InputError(
                f"“{name}” is not a MeSH heading. Name a heading, such as Asthma or "
                "Breast Neoplasms, or one of its entry terms."
            )
        found[heading] = None
    if len(found) < 2:
        raise InputError("Name at least two different topics.")
    return list(found)


class MajorTopics:
    """Which records have each heading as a major topic."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._exact: dict[str, set[int]] = defaultdict(set)
        self.indexed = 0
        for row, record in enumerate(records):
            major = record.headings(major=True)
            self.indexed += bool(major)
            for heading in major:
                self._exact[heading].add(row)
        self.counts = Counter({name: len(rows) for name, rows in sorted(self._exact.items())})

    def rows(self, topic: str) -> set[int]:
        """What `topic[majr]` finds: narrower headings count too."""
        below = thesaurus().narrower(topic)
        return set().union(*(self._exact.get(name, ()) for name in [topic, *below]))

    def pick(self, count: int, least: int, branches: Sequence[str] = ()) -> list[str]:
        """Common topics that make good classes, from some branches of the tree or from all.

        A topic that would hold most of the key is the search itself, and is passed over.
        """
        common = self.counts.most_common(50 * count)
        offered = {
            topic: rows
            for topic, exact in common
            if exact >= least and (not branches or _within(topic, branches))
            # A heading whose records mostly come from narrower ones is too broad.
            if len(rows := self.rows(topic)) <= 2 * exact
        }
        picked = _disjoint(offered, count)
        while picked:
            sizes = {topic: len(offered[topic]) for topic in picked}
            largest = max(sizes, key=sizes.__getitem__)
            if sizes[largest] <= DOMINANT * sum(sizes.values()):
                break
            del offered[largest]
            if len(others := _disjoint(offered, count)) < 2:
                break
            picked = others
        return picked


def _disjoint(offered: dict[str, set[int]], count: int) -> list[str]:
    """The first topics that hardly overlap those before them."""
    picked: list[str] = []
    taken: set[int] = set()
    for topic, rows in offered.items():
        if len(picked) < count and len(rows & taken) <= len(rows) / 4:
            picked.append(topic)
            taken |= rows
    return picked


def _within(topic: str, branches: Sequence[str]) -> bool:
    return any(number.startswith(tuple(branches)) for number in thesaurus().tree_numbers(topic))

"""A list of PMIDs: one a line, or parted by commas or spaces, bare, labelled or as links."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from docclust.records import Record
from docclust.sources.formats import values
from docclust.sources.formats.entries import Doubt, Entry, Skipped

_ITEM = re.compile(r"""[^\s,;|"'\[\]\ufeff]+""")
_FILLER = re.compile(r"\b(?:PMIDs?|PubMed[ _]?IDs?|OR|uid)\b:?|^\s*\d+[.)]\s+(?=\S)", re.IGNORECASE)


def _items(line: str) -> Iterator[str]:
    """Each item's PMID, or an empty string where it is none."""
    for item in _ITEM.finditer(_FILLER.sub(" ", line)):
        yield values.pmid(item[0])


def _is_list(line: str) -> bool:
    """Whether a line starts as a list of PMIDs and nothing else."""
    return all(_items(line if len(line) < 1000 else line[:1000].rpartition(" ")[0]))


def recognise(head: list[str]) -> bool:
    """Whether most lines are PMIDs. Rows of several small numbers are some other table."""
    listed = [line for line in head if _is_list(line)]
    numbers = [pmid for line in listed for pmid in _items(line[:1000])]
    return (
        bool(numbers)
        and 2 * len(listed) >= len(head)
        and (len(numbers) <= len(listed) or 2 * sum(len(n) > 4 for n in numbers) >= len(numbers))
    )


def _other_columns(head: list[str]) -> set[int]:
    """Where every line has a short number beside its PMID: a row number, or a year."""
    rows = [list(_items(line[:1000])) for line in head]
    rows = [row for row in rows if any(len(pmid) > 4 for pmid in row)]
    if len(rows) < 2 or len(set(map(len, rows))) > 1:
        return set()
    columns = enumerate(zip(*rows, strict=True))
    return {at for at, column in columns if 0 < max(map(len, column)) <= 4}


def read(lines: Iterable[str]) -> Iterator[Entry]:
    lines = iter(lines)
    head = list(islice(lines, 200))
    others = _other_columns(head)
    if others:
        yield f"column {min(others) + 1}", Doubt("short numbers beside the PMIDs were left out")
    for number, line in enumerate(chain(head, lines), 1):
        place = f"line {number}"
        listed, stray = _is_list(line), False
        items = list(_items(line))
        if others and len(items) > 1:
            items = [pmid for at, pmid in enumerate(items) if at not in others]
            listed = all(items)
        for pmid in items:
            if len(pmid) > (0 if listed else 6):  # among words, a short number is a year or a count
                yield place, Record(pmid=pmid)
            else:
                stray = True
        if stray:
            yield place, Skipped("it has text that is not a PMID")

"""What every reader yields: a record, or the reason why there is none, with its place."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from re import Pattern

from docclust.records import Record


@dataclass(frozen=True)
class Skipped:
    """A part of a file that gave no record."""

    reason: str


@dataclass(frozen=True)
class Doubt:
    """Something that was read, but that the user should look at."""

    reason: str


@dataclass(frozen=True)
class Withdrawn:
    """NLM's order to delete a record."""

    pmid: str


UNFINISHED = Doubt("the last record is unfinished, so the file may be cut off")

type Item = Record | Skipped | Doubt | Withdrawn
type Entry = tuple[str, Item]
"""A place such as "line 12", and what stands there."""


def blocks(lines: Iterable[str], opening: Pattern[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines that starts with an opening line, and that line's number.

    Parsing a run at a time gives each record a place, and keeps a broken one from its neighbours.
    """
    start = 0
    block: list[str] = []
    opens = opening.match
    for number, line in enumerate(lines, 1):
        if opens(line):
            if start:
                yield start, block
            start, block = number, [line.lstrip("\ufeff \t")]
        elif start:
            block.append(line)
    if start:
        yield start, block

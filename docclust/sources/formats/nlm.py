"""A user's PubMed XML file as entries, read on past a damaged record."""

import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from docclust.errors import InputError
from docclust.sources.formats.entries import Entry, Skipped, Withdrawn
from docclust.sources.formats.notes import VERSION
from docclust.sources.formats.pubmed_xml import Citation, Deletion, citations

_CURRENT = re.compile(rb"<(PubmedArticle|PubmedBookArticle|DeleteCitation)[\s>]")
_LEGACY = re.compile(rb"<(MedlineCitation|DeleteCitation)[\s>]")


def read(file: io.BytesIO) -> Iterator[Entry]:
    """NLM lists each version of a citation on its own, and so do we, marking all but the first."""
    first_versions: dict[str, int] = {}
    for place, item in _items(file):
        if isinstance(item, Citation):
            if first_versions.setdefault(item.record.pmid, item.version) != item.version:
                item.record.extra[VERSION] = str(item.version)
            yield place, item.record
        else:
            yield place, Withdrawn(item.pmid) if isinstance(item, Deletion) else item


def _items(file: io.BytesIO) -> Iterator[tuple[str, Citation | Deletion | Skipped]]:
    done = 0
    try:
        for item in citations(file):
            done += isinstance(item, Citation)
            yield f"record {done}", item
    except InputError:
        content = file.getvalue()
        opening = _CURRENT if b"<PubmedArticle" in content else _LEGACY
        if not opening.search(content):
            raise
        yield from _one_by_one(content, opening, done)


def _one_by_one(
    content: bytes, opening: re.Pattern[bytes], done: int
) -> Iterator[tuple[str, Citation | Deletion | Skipped]]:
    """Parse each record after the first `done` alone. This also reads files joined end to end."""
    line, counted = 1, 0
    for found, following in pairwise(chain(opening.finditer(content), [None])):
        assert found
        line, counted = line + content.count(b"\n", counted, found.start()), found.start()
        if done:
            done -= found[1] != b"DeleteCitation"
            continue
        piece = content[found.start() : following.start() if following else None]
        inside, closing, _ = piece.partition(b"</" + found[1] + b">")
        try:
            yield from ((f"line {line}", item) for item in citations(io.BytesIO(inside + closing)))
        except InputError:
            yield f"line {line}", Skipped("the record's XML is damaged")
    if not re.search(rb"</\w+Set>", content[-1000:]):
        raise InputError("the XML is cut off before its end. Download or export it again.")

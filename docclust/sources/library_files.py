"""Files on their way into the library: their order, and NLM's XML cut into independent pieces."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from docclust.errors import InputError
from docclust.sources.formats.pubmed_xml import Deletion, citations
from docclust.sources.library_index import Entry, entry

PIECE_BYTES = 4_000_000
MAX_RECORD_BYTES = 64_000_000

_NLM_NAME = re.compile(r"(?:pubmed|medline)(\d\d)n(\d{4})\.xml")
_ROOT = re.compile(rb"<(PubmedArticleSet|MedlineCitationSet)(?:\s[^>]*)?(?<!/)>")
_RECORD_ENDS = {
    b"PubmedArticleSet": (b"</PubmedArticle>", b"</PubmedBookArticle>"),
    b"MedlineCitationSet": (b"</MedlineCitation>",),
}
_COMPANIONS = (".md5", "_stats.html", "README.txt")  # beside the records on NLM's server
_UNREADABLE = (OSError, EOFError, zlib.error)


@dataclass(frozen=True)
class Source:
    """A file to add. The name, size and time together tell whether it has been added before."""

    path: Path
    size: int
    modified: int

    @property
    def edition(self) -> int:
        """Its place in NLM's sequence, by year and number, or 0 if it has no such name."""
        match = _NLM_NAME.match(self.path.name)
        return int(match[1] + match[2]) if match else 0


class Piece(NamedTuple):
    """A well-formed document with some of a file's records."""

    xml: bytes
    read: int  # how many bytes of the file on disk are behind it
    last: bool


class Batch(NamedTuple):
    """A piece, ready to store. One with no items says that the rest of its file is unreadable."""

    items: list[Entry | Deletion] | None
    read: int
    last: bool


def sources(paths: Iterable[Path]) -> list[Source]:
    """The files to add: NLM's in number order, then the others as given."""
    found = []
    for given in paths:
        for path in sorted(given.glob("[!.]*")) if given.is_dir() else [given]:
            if not path.exists():
                raise InputError(f"There is no file {path}. Check its name.")
            if path.is_file() and not path.name.endswith(_COMPANIONS):
                found.append(Source(path, path.stat().st_size, path.stat().st_mtime_ns))
    if not found:
        raise InputError("There is no file to add. Give baseline, update or export files.")
    return sorted(dict.fromkeys(found), key=lambda source: (not source.edition, source.edition))


def is_nlm_xml(source: Source) -> bool:
    try:
        with source.path.open("rb") as raw:
            start = _unpacked(raw).read(4096)
    except _UNREADABLE:
        return False  # the general reader will say what is wrong
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and bool(_ROOT.search(start))


def pieces(source: Source) -> Iterator[Piece]:
    """Cut a file between records, so that all cores share it and its size does not matter.

    A fault becomes an empty last piece, not an error: pieces are read ahead of the writer, and
    the files before this one are still to be stored.
    """
    try:
        with source.path.open("rb") as raw:
            yield from _cut(_unpacked(raw), raw)
    except _UNREADABLE:
        yield Piece(b"", source.size, True)


def prepare(piece: Piece) -> Batch:
    try:
        items = citations(io.BytesIO(piece.xml))
        ready = [item if isinstance(item, Deletion) else entry(item) for item in items]
    except InputError:
        return Batch(None, piece.read, piece.last)
    return Batch(ready, piece.read, piece.last)


def _unpacked(raw: io.BufferedReader) -> IO[bytes] | gzip.GzipFile:
    return gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw


def _cut(file: IO[bytes] | gzip.GzipFile, raw: IO[bytes]) -> Iterator[Piece]:
    start = file.read(PIECE_BYTES)
    if not (root := _ROOT.search(start)):
        raise EOFError
    head, rest, ends = start[: root.end()], start[root.end() :], _RECORD_ENDS[root[1]]
    while block := file.read(PIECE_BYTES):
        cut = max((at + len(end) for end in ends if (at := rest.rfind(end)) >= 0), default=0)
        if cut:
            yield Piece(b"".join((head, rest[:cut], b"</", root[1], b">")), raw.tell(), False)
        elif len(rest) > MAX_RECORD_BYTES:
            raise EOFError
        rest = rest[cut:] + block
    yield Piece(head + rest, raw.tell(), True)

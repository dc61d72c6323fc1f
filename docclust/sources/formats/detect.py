"""Telling a file's format from its content, and handing it to its reader."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import chardet

from docclust.errors import InputError
from docclust.sources.formats import bibtex, jsonl, medline, pmids, pubmed_text, ris, table, wos
from docclust.sources.formats.entries import Entry

type Reader = Callable[[Iterable[str]], Iterator[Entry]]

XML = "PubMed XML"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_HEAD = 200  # lines within which a format must show itself
_EXPORT = "Export the citations as MEDLINE, RIS or CSV."
_REFUSED = {
    b"%PDF": f"it is a PDF, not a list of citations. {_EXPORT}",
    b"{\\rtf": f"it is an RTF document. {_EXPORT}",
    b"\x89PNG": f"it is a picture. {_EXPORT}",
    b"\xff\xd8\xff": f"it is a picture. {_EXPORT}",
    b"SQLite format": f"it is a database. {_EXPORT}",
    **dict.fromkeys(
        (b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd", b"\x1f\x8b"),
        "it is an archive other than plain gzip. Unpack it first.",
    ),
}
_OPENINGS: tuple[tuple[re.Pattern[str], str, Reader], ...] = (
    (re.compile(r'\s*\{\s*".*\},?\s*$'), "JSON Lines", jsonl.read),
    (ris.OPENING, "RIS", ris.read),
    (medline.OPENING, "MEDLINE", medline.read),
    (wos.OPENING, "Web of Science text", wos.read),
    (bibtex.OPENING, "BibTeX", bibtex.read),
)
# How each tagged format begins, strictly: the readers would pass over another's records.
_JOINED = {
    "RIS": rb"TY  - [A-Z]+\s*[\r\n][A-Z]\w  - ",
    "MEDLINE": rb"\r?\nPMID- \d*\r?\n[A-Z]{2}[A-Z ]{2}- ",
    "Web of Science text": rb"PT [A-Z]\r?\nAU ",
    "a table": rb'PT\tAU\t|"?(?:PMID|Title|Authors)"?[,\t]"?[A-Z]',
    "BibTeX": rb"@[A-Za-z]+\{[^\s,]*,\r?\n",
}


def entries(file: io.BytesIO, room: int) -> tuple[str, Iterator[Entry]]:
    """The format's name and the file's entries. A workbook may unpack to `room` bytes."""
    content = file.getvalue()
    for signature, cause in _REFUSED.items():
        if content.startswith(signature):
            raise InputError(cause)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from docclust.sources.formats import workbook

        return "a workbook", workbook.read(file, room)
    if re.match(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<\0?[?!A-Za-z]", content[:4096]):
        from docclust.sources.formats import nlm

        return XML, nlm.read(file)
    encoding = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
    )["encoding"]
    if not encoding:
        raise InputError(f"it is not text. {_EXPORT}")
    lines = io.TextIOWrapper(file, encoding, errors="replace")
    head = list(islice((line for line in lines if not line.isspace()), _HEAD))
    lines.seek(0)
    name, reader = _text_format(head)
    _check_one_kind(content, name)
    return name if "1252" not in encoding else f"{name} in {encoding}", reader(lines)


def _check_one_kind(content: bytes, name: str) -> None:
    if name not in _JOINED or name == "a table":  # whose cells may hold whole citations
        return
    others = [kind for kind in _JOINED if kind != name]
    starts = b"|".join(b"(%s)" % _JOINED[kind] for kind in others)
    if found := re.search(rb"\n(?:EF)?(?:\xef\xbb\xbf)?(?:%s)" % starts, content):
        other, line = others[(found.lastindex or 1) - 1], content.count(b"\n", 0, found.end())
        raise InputError(
            f"it holds {name} and, near line {line:,}, {other}. Give each export as its own file."
        )


def _text_format(head: list[str]) -> tuple[str, Reader]:
    """The earliest sign wins, since an abstract can quote anything."""
    if not head:
        raise InputError("it is empty. Export it again.")
    if re.match(r'\s*(?:\[\s*(?:\{|\]|$)|\{\s*\n\s*")', "".join(head[:2])):
        return "JSON", jsonl.read_document
    layout = table.layout(head)
    for line in head[: layout.line + 1] if layout else head:
        for opening, name, reader in _OPENINGS:
            if opening.match(line):
                return name, reader
    if pubmed_text.recognise(head[: layout.line] if layout else head):
        return "PubMed text", pubmed_text.read
    if pmids.recognise(head) and not (layout and len(layout.names) > 1):
        return "a PMID list", pmids.read
    if layout:
        return "a table", layout.read
    raise InputError(
        f"its format is not known; it starts with {head[0].strip()[:60]!r}. A table needs a column "
        "named Title, Abstract or PMID. MEDLINE, PubMed XML and text, RIS, BibTeX, Web of Science, "
        "JSON Lines and PMID lists are read too."
    )

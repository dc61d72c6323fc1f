"""MEDLINE's tagged text, which PubMed saves as .nbib or .txt."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from docclust.records import Record
from docclust.sources.formats import notes, values
from docclust.sources.formats.entries import Entry

OPENING = re.compile(r"[\ufeff \t]*(?:PMID ?-|(?:OWN|FAU) -|STAT-)(?:\s|$)")
_TAGGED = re.compile(r"\ufeff? {0,3}([A-Z]{2,4})\s{0,3}[-–](?:\s|$)")
_ALIGNED = re.compile(r"(?!CN)[A-Z]{2}[A-Z ]{2}- ")
_ONCE = ("PMID-", "TI  -")
_DOI = re.compile(r"(\S+) \[doi\]")


def read(lines: Iterable[str]) -> Iterator[Entry]:
    from Bio import Medline

    for start, fields in _citations(lines):
        yield f"line {start}", _record(next(Medline.parse(fields)))


def _citations(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each citation's first line number and its fields, each unfolded onto one line.

    Bio.Medline needs both done: it reads a folded keyword or name as two, and runs citations
    together unless an empty line parts them. Here a second PMID or title starts the next one.
    """
    fields: list[str] = []
    seen: set[str] = set()
    start = gap = gap_line = 0
    folded: list[str] = []
    blank = True
    for number, line in enumerate(lines, 1):
        if not _ALIGNED.match(line):
            found = _TAGGED.match(line)
            if not found:
                if line.isspace():
                    blank = True
                elif fields and (not blank or line[0].isspace()):
                    folded.append(line.strip())
                continue
            tag = "AU" if found[1] == "CN" else found[1]  # a group keeps its place among authors
            line = f"{tag:4}- {line[found.end() :]}"
        if folded:
            fields[-1] = " ".join([fields[-1], *folded])
            folded = []
        if blank:
            start, gap, gap_line, blank = start or number, len(fields), number, False
        if line.startswith(_ONCE):
            if line[:5] in seen:
                cut = gap or len(fields)
                yield start, fields[:cut]
                start, fields, gap = gap_line if gap else number, fields[cut:], 0
                seen = {field[:5] for field in fields}
            seen.add(line[:5])
        fields.append(line.rstrip())
    if fields:
        yield start, [*fields[:-1], " ".join([fields[-1], *folded])]


def _record(tags: dict[str, Any]) -> Record:
    def text(*names: str) -> str:
        value = next((tags[name] for name in names if tags.get(name)), "")
        return (value if isinstance(value, str) else " ".join(value)).strip()

    def items(name: str) -> list[str]:
        return [stripped for item in tags.get(name, ()) if (stripped := item.strip())]

    doi = _DOI.search(f"{text('AID')} {text('LID')}")
    record = Record(
        pmid=values.pmid(text("PMID")),
        title=text("TI", "BTI", "TT"),
        abstract=text("AB"),
        mesh=items("MH"),
        year=values.year(text("DP")),
        journal=text("JT", "TA", "BTI"),
        authors=items("AU") or items("FAU"),
        pubtypes=items("PT"),
        doi=doi[1] if doi else "",
        language=items("LA"),
        volume=text("VI"),
        issue=text("IP"),
        pages=text("PG"),
        date=text("DP"),
        pmcid=values.pmcid(text("PMC")),
        keywords=items("OT"),
    )
    notes.restore(record, items("GN"))
    return record


def write(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        # Importers look for the PMID line, so it is written even when empty.
        yield f"PMID- {record.pmid}\r\n".encode() + notes.tagged(_fields(record), "\r\n")


def _fields(record: Record) -> list[tuple[str, str]]:
    year = str(record.year or "")
    doi = record.doi and f"{record.doi} [doi]"
    return [
        ("VI  - ", record.volume),
        ("IP  - ", record.issue),
        ("DP  - ", record.date if record.date.startswith(year) else year),
        ("TI  - ", record.title),
        ("PG  - ", record.pages),
        ("LID - ", doi),
        ("AB  - ", record.abstract),
        *[("AU  - ", name) for name in record.authors],
        *[("LA  - ", language) for language in record.language],
        *[("PT  - ", kind) for kind in record.pubtypes],
        ("TA  - ", record.journal),
        ("JT  - ", record.journal),
        *[("MH  - ", heading) for heading in record.mesh],
        ("PMC - ", record.pmcid),
        *[("OT  - ", keyword) for keyword in notes.keywords(record)],
        *[("GN  - ", note) for note in notes.notes(record)],
        ("AID - ", doi),
    ]

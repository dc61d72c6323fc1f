"""RIS, in the dialects of Ovid, Embase, EndNote, Zotero, Scopus and Cochrane."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from string import ascii_uppercase, digits
from typing import ClassVar

from rispy import RisParser

from docclust.records import Record
from docclust.sources.formats import notes, values
from docclust.sources.formats.entries import UNFINISHED, Entry, blocks

OPENING = re.compile(r"[\ufeff \t]*TY\s{1,3}[-–](?:\s|$)")
_TAGGED = re.compile(r"[\ufeff \t]*([A-Z][A-Z0-9])(?:  -|\s{1,3}[-–](?=\s|$))")
_END = re.compile(r"\s*ER\s{1,3}[-–]")
_OVID_MEDLINE = re.compile(r"[?&]D=(?:med|prem|mes|pmnm)\w*&(?:NEWS=N&)?AN=(\d{1,8})\b")
_OVID_MARKUP = re.compile(r"</?ovid:\w+ ?/?>")
_USUAL = re.compile("T[I12]|A[U1N]|PY|Y1|D[AO]|J[OF]|VL|IS|[SE]P|KW|UR|N1|LA|SN|ER")
_MESH = "MeSH: "
_LINKS = ("UR", "L1", "L2", "L3", "LK")
_KEPT = {"LB": "label", "RN": "research notes", "SN": "issn", "PB": "publisher", "UR": "url"}
_BOOKS = {"BOOK": "Book", "CHAP": "Book Chapter", "THES": "Thesis", "CONF": "Conference Paper"}

type Tags = dict[str, list[str]]


class _Parser(RisParser):  # type: ignore[misc]
    """Takes tags that are indented or loosely spaced, and keeps every line of every tag."""

    DEFAULT_MAPPING: ClassVar = {
        a + b: a + b for a in ascii_uppercase for b in ascii_uppercase + digits
    }
    DEFAULT_LIST_TAGS: ClassVar = set(DEFAULT_MAPPING)
    DEFAULT_DELIMITER_MAPPING: ClassVar[dict[str, str]] = {}

    in_abstract = False  # of a file that spaces its tags rightly, where "MS - a disease" is text

    def parse_line(self, line: str) -> tuple[str | None, str]:
        if "<ovid:" in line:
            line = _OVID_MARKUP.sub(lambda tag: " " * ("br" in tag[0]), line)
        found = _TAGGED.match(line)
        if not found or (
            self.in_abstract and not found[0].endswith("  -") and not _USUAL.match(found[1])
        ):
            return None, line.strip()
        self.in_abstract = line.startswith(("AB  -", "N2  -"))
        return found[1], line[found.end() :].strip()


def read(lines: Iterable[str]) -> Iterator[Entry]:
    """rispy gets one reference at a time: it would drop or join those that lack TY or ER."""
    parser = _Parser()
    place, ended = "", True
    for start, block in blocks(lines, OPENING):
        ends = [at for at, line in enumerate(block) if "ER" in line[:6] and _END.match(line)]
        for before, end in pairwise([-1, *ends, len(block)]):
            first = next((at for at in range(before + 1, end) if _TAGGED.match(block[at])), end)
            if first < end:
                place, ended = f"line {start + first}", end < len(block)
                yield place, _record(_tags(parser, block[first:end]))
    if not ended:
        yield place, UNFINISHED


def _tags(parser: _Parser, lines: list[str]) -> Tags:
    parser.in_abstract = False
    kind = parser.parse_line(lines.pop(0))[1] if OPENING.match(lines[0]) else ""
    tags = parser.parse_lines(iter(["TY  - ", "ID  - ", *lines, "ER  - "]))[0]
    return {tag: list(filter(None, found)) for tag, found in (tags | {"TY": [kind]}).items()}


def _record(tags: Tags) -> Record:
    def lines(*names: str) -> list[str]:
        for name in names:
            if found := tags.get(name):
                return found
        return []

    def first(*names: str) -> str:
        return found[0] if (found := lines(*names)) else ""

    links = " ".join(link for name in _LINKS for link in tags.get(name, ()))
    record = Record(
        pmid=_pmid(tags, links),
        title=" ".join(lines("TI", "T1", "CT", "BT", "ST")),
        abstract=" ".join(lines("AB", "N2")),
        year=values.year(first("PY", "Y1")) or values.year(first("DA")),
        journal=first("JF", "T2", "JO", "JA", "J2"),
        authors=[values.author(name) for name in lines("AU", "A1")],
        pubtypes=values.split("; ".join(lines("M3", "PT"))) or _kind(first("TY")),
        doi=values.doi(first("DO", "DI")) or _linked_doi(links),
        language=values.split("; ".join(lines("LA"))),
        volume=first("VL"),
        issue=first("IS"),
        pages=values.page_range(first("SP"), first("EP")) or first("C7"),
        date=first("DA", "Y1").rstrip("/"),
        pmcid=values.pmcid(first("C2")) if "PMC" in first("C2") else "",
        keywords=list(lines("KW")),
    )
    for name, column in _KEPT.items():
        if (value := "; ".join(tags.get(name, ()))) and value != _link(record):
            record.extra[column] = value
    _add_notes(record, lines("N1"))
    return record


def _kind(reference_type: str) -> list[str]:
    return [_BOOKS[reference_type]] if reference_type in _BOOKS else []


def _linked_doi(links: str) -> str:
    found = re.search(r"doi\.org/\S+", links)
    return values.doi(found[0]) if found else ""


def _pmid(tags: Tags, links: str) -> str:
    """Each database has its own tag for the PMID, and uses the others' for other numbers."""

    def joined(*names: str) -> str:
        return " ".join(line for name in names for line in tags.get(name, ()))

    if named := values.named_pmid(f"{joined('AN', 'C3', 'C2', 'U2', 'M1', 'ID')} {links}"):
        return named
    if linked := _OVID_MEDLINE.search(links):
        return linked[1]
    database = joined("DB", "DP").lower().replace("pubmed central", "")
    source = f"{database} {links.lower()}"
    ovid, embase = "ovid" in source, "embase" in source
    places = {
        "PM": True,
        "C5": embase and not ovid,
        "C2": "scopus" in source,
        "AN": not embase and bool(re.search(r"\b(?:nlm|pubmed|medline|cmedm|mnh|mdc)\b", database)),
        "ID": ovid and (embase or "medline" in database) and "T1" in tags,  # EndNote writes TI
    }
    for name, holds_pmid in places.items():
        if holds_pmid and re.fullmatch(r"\d{1,8}", number := joined(name)):
            return values.pmid(number)
    noted = re.search(r"\bPMID:? ?(\d{1,8})\b", " ".join(n[:30] for n in tags.get("N1", ())))
    return noted[1] if noted else ""


def _add_notes(record: Record, written: list[str]) -> None:
    others = []
    for note in notes.restore(record, written):
        if note.startswith(_MESH):
            record.mesh = values.split(note.removeprefix(_MESH))
        else:
            others.append(note)
    if record.keywords[: len(record.mesh)] == record.mesh:
        del record.keywords[: len(record.mesh)]
    if others:
        record.extra.setdefault("notes", "; ".join(others))
    if "Retracted Publication" in others and not record.retracted:  # as EndNote keeps it
        record.pubtypes.append("Retracted Publication")


def _link(record: Record) -> str:
    return record.pmid and f"https://pubmed.ncbi.nlm.nih.gov/{record.pmid}/"


def write(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield notes.tagged(_fields(record), "ER  - \r\n\r\n")


def _fields(record: Record) -> list[tuple[str, str]]:
    """RIS has no tag for MeSH, so headings are keywords, and a note says which they are."""
    pages = re.fullmatch(r"(\w+)-(\w+)", record.pages)
    kinds = (kind for kind, name in _BOOKS.items() if name in record.pubtypes)
    return [
        ("TY  - ", next(kinds, "JOUR")),
        ("TI  - ", record.title),
        *[("AU  - ", values.inverted(name)) for name in record.authors],
        ("T2  - ", record.journal),
        ("JO  - ", record.journal),
        ("PY  - ", str(record.year or "")),
        ("DA  - ", record.date),
        ("VL  - ", record.volume),
        ("IS  - ", record.issue),
        ("SP  - ", pages[1] if pages else record.pages),
        ("EP  - ", pages[2] if pages else ""),
        ("AB  - ", record.abstract),
        ("DO  - ", record.doi),
        ("AN  - ", record.pmid),
        ("DB  - ", record.pmid and "PubMed"),
        ("UR  - ", _link(record) or record.extra.get("url", "")),
        ("C2  - ", record.pmcid),
        ("LA  - ", values.join(record.language)),
        ("M3  - ", values.join(record.pubtypes)),
        *[("KW  - ", keyword) for keyword in record.mesh + notes.keywords(record)],
        ("N1  - ", _MESH + values.join(record.mesh) if record.mesh else ""),
        *[("N1  - ", note) for note in notes.notes(record)],
    ]

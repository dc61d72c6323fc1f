"""RIS, in the dialects of Ovid, Embase, EndNote, Zotero, Scopus and Cochrane."""

import re
from collections.abc import Iterable, Iterator

from docclust.records import Record
from docclust.sources.formats import notes, values
from docclust.sources.formats.entries import Entry, blocks

OPENING = re.compile(r"[\ufeff \t]*TY\s{1,3}-(?:\s|$)")
_TAGGED = re.compile(r"[\ufeff \t]*([A-Z][A-Z0-9])(?:  -|[ \t]{1,3}-(?=\s|$))")
_MESH = "MeSH: "
_LINKS = ("UR", "L1", "L2", "L3", "LK")
_KEPT = {"LB": "label", "RN": "research notes", "SN": "issn", "PB": "publisher", "UR": "url"}
_BOOKS = {"BOOK": "Book", "CHAP": "Book Chapter", "THES": "Thesis", "CONF": "Conference Paper"}

Tags = dict[str, list[str]]


def read(lines: Iterable[str]) -> Iterator[Entry]:
    for start, block in blocks(lines, OPENING):
        for offset, tags in _references(block):
            yield f"line {start + offset}", _record(tags)


def _references(block: list[str]) -> Iterator[tuple[int, Tags]]:
    """The lines of each tag. A block holds a second reference if that one lacks its TY line."""
    tags: Tags = {}
    current: list[str] = []
    start = 0
    for offset, line in enumerate(block):
        if found := _TAGGED.match(line):
            if found[1] == "ER":
                if tags:
                    yield start, tags
                tags, current = {}, []
                continue
            if not tags:
                start = offset
            current = tags.setdefault(found[1], [])
            line = line[found.end() :]
        if line := line.strip():
            current.append(line)
    if tags:
        yield start, tags


def _record(tags: Tags) -> Record:
    def lines(*names: str) -> list[str]:
        return next((tags[name] for name in names if tags.get(name)), [])

    def first(*names: str) -> str:
        return next((tags[name][0] for name in names if tags.get(name)), "")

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
        if (value := "; ".join(lines(name))) and value != _link(record):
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

    labelled = values.LABELLED_PMID.search(joined("AN", "C3", "C2", "U2", "M1", "ID"))
    if found := labelled or values.PUBMED_LINK.search(links):
        return found[1]
    source = f"{joined('DB', 'DP')} {links}".lower()
    ovid, embase = "ovid" in source, "embase" in source
    places = {
        "PM": True,
        "C5": embase and not ovid,
        "C2": "scopus" in source,
        "ID": ovid and (embase or "medline" in source) and "ST" not in tags,
        "AN": not embase and bool(re.search(r"\b(?:nlm|pubmed|medline|cmedm|mnh|mdc)\b", source)),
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

"""PubMed's source line, such as "J Tests. 2020 Mar 5;12(3):45-9. doi: 10.1000/x."."""

import re

from docclust.records import Record

DATED = re.compile(
    r"\. (?P<date>(?P<year>(?:1[89]|20)\d\d)(?:[ -](?:[A-Z][a-z]{2,5}|\d{1,4})\b){0,5})"
    r"(?=[;:.(]|$| \[)"
    r"(?:; ?(?P<volume>[^(:.]{0,40}))?(?:\((?P<issue>[^:]{0,40}?)\))?"
    r"(?::(?P<pages>.{1,60}?)(?=\.(?: |$)|$))?"
)
_DOI = re.compile(r"\bdoi: ?(10\.\S+?)\.?(?: |$)", re.IGNORECASE)


def add_source(record: Record, line: str) -> None:
    """Fill the record's empty fields from its source line."""
    if found := DATED.search(line):
        record.journal = record.journal or line[: found.start()]
        record.year = record.year or int(found["year"])
        for name in ("date", "volume", "issue", "pages"):
            setattr(record, name, getattr(record, name) or (found[name] or "").strip())
    if found := _DOI.search(line):
        record.doi = record.doi or found[1]

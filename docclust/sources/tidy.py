"""Making records from different databases say the same thing in the same way."""

import re
import unicodedata

from docclust.records import Record
from docclust.sources.formats import values
from docclust.sources.query_names import LANGUAGES

_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\ufeff]")
_NOTHING = frozenset(
    ("na", "n/a", "#n/a", "nan", "null", "none", "-", "no abstract available", "no abstract")
)
_LINK_COLUMNS = frozenset(("url", "link", "pubmed url", "pubmed link", "extra", "note", "ut"))


def tidy(record: Record) -> None:
    """Drop stand-ins for a missing text, use MEDLINE's language codes, and find a linked PMID."""
    if not record.title.isprintable():
        record.title = values.one_line(_CONTROL.sub("", record.title))
    if "\0" in record.abstract or "\x1b" in record.abstract:
        record.abstract = _CONTROL.sub("", record.abstract)
    if _is_nothing(record.abstract):
        record.abstract = ""
    if _is_nothing(record.title):
        record.title = ""
    if record.language:
        record.language = [_code(name) for name in record.language]
    if record.year and record.date[:1].isalpha() and not values.year(record.date):
        record.date = f"{record.year} {record.date}"  # EndNote keeps the two apart
    if not record.pmid:
        for name, value in record.extra.items():
            if name.lower() in _LINK_COLUMNS and not record.pmid:
                record.pmid = values.named_pmid(value)


def _code(language: str) -> str:
    return LANGUAGES.get(unicodedata.normalize("NFKC", language).lower().rstrip("."), language)


def _is_nothing(text: str) -> bool:
    return len(text) < 30 and text.strip("[].").lower() in _NOTHING

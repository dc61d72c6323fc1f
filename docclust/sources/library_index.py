"""What the library's index holds for a record.

Four columns hold text. Two hold made-up words, one for each whole value of a field, so that any
query is a single full-text expression: `Asthma/*drug therapy` gives `mhasthma`, `mjasthma`,
`mhasthma0dt`, `mjasthma0dt` and `shdt`. A record is taken out of the index by deriving its words
again, so a change here needs a new library format.
"""

import hashlib
import re
from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

import orjson

from docclust.records import Record
from docclust.sources.formats.pubmed_xml import MONTHS, Citation
from docclust.sources.formats.values import squeeze
from docclust.sources.query_names import LANGUAGES, SUBHEADINGS

COLUMNS = {"title": 4, "abstract": 1, "keywords": 2, "other": 0.5, "mesh": 0.3, "facts": 0}
"""Each column and its weight in the ranking."""

_FIELDS = tuple(field.name for field in fields(Record))
_GAP = " \ue000 "  # a word that nobody types, so that no phrase runs from one item into the next
_NAME = re.compile(r"(.+?) ([A-Z]{1,4})(?: (?:Jr|Sr|\d\w\w|[IV]+))?")
_DATE = re.compile(
    rf"\d{{4}}[ /-](?:(?P<name>{'|'.join(MONTHS)})[a-z]*|(?P<number>\d\d?)\b)(?:[ /-](\d\d?)\b)?"
)


class Entry(NamedTuple):
    """A record as it is stored. Workers prepare it, so that the one writer has little to do."""

    key: str
    version: int
    day: int
    abbreviation: str
    record: str
    columns: tuple[str, ...]


def entry(citation: Citation) -> Entry:
    record = citation.record
    day = _day(record)
    return Entry(
        key(record),
        citation.version,
        day,
        citation.abbreviation,
        encode(record),
        _columns(record, citation.abbreviation, day),
    )


def encode(record: Record) -> str:
    """JSON that decodes to exactly this record, without the tidying that an import does."""
    known = {name: value for name in _FIELDS if (value := getattr(record, name))}
    return orjson.dumps(known).decode()


def decode(text: str) -> Record:
    return Record(**orjson.loads(text))


def key(record: Record) -> str:
    """What makes two records the same one: the PMID, the DOI with the title, or everything."""
    if record.pmid:
        return record.pmid
    same = f"{record.doi.lower()} {squeeze(record.title)}" if record.doi else encode(record)
    return "#" + hashlib.sha256(same.encode()).hexdigest()[:32]


def author(name: str) -> str:
    """`Smith JA` and `Smith, John A.` both give `ausmith0ja`."""
    if match := _NAME.fullmatch(name):
        return f"au{squeeze(match[1])}0{match[2].lower()}"
    family, _, given = name.partition(",")
    parts = re.findall(r"[A-Z]|(?<![^\W\d])[^\W\d]", given)
    return f"au{squeeze(family)}0{squeeze(''.join(parts))}"


def language(name: str) -> str:
    return "la" + LANGUAGES.get(name.lower(), squeeze(name))


def subheading(name: str) -> str:
    return SUBHEADINGS.get(name.strip().lower().replace(" and ", " & "), squeeze(name))


def journal(name: str) -> str:
    return "ta" + squeeze(name.lower().replace("&", "and").removeprefix("the "))


def _columns(record: Record, abbreviation: str, day: int) -> tuple[str, ...]:
    facts = [
        *map(author, record.authors),
        *map(language, record.language),
        _shared_facts(record.journal, abbreviation, *record.pubtypes),
        f"id{record.pmid} doi{squeeze(record.doi)}",
        f"y{day // 10_000} d{day:08}",
        "hasabstract" if record.abstract else "",
    ]
    return (
        record.title,
        record.abstract,
        _GAP.join(record.keywords),
        _GAP.join([*record.mesh, *record.authors, record.journal]),
        " ".join(map(_heading, record.mesh)),
        " ".join(facts),
    )


@lru_cache(maxsize=10_000)
def _shared_facts(title: str, abbreviation: str, *types: str) -> str:
    """The journal goes by its title, that title before any subtitle, and its abbreviation."""
    names = (title, re.split(r" [:=(]", title)[0], abbreviation)
    return " ".join([*dict.fromkeys(map(journal, names)), *("pt" + squeeze(t) for t in types)])


@lru_cache(maxsize=50_000)
def _heading(text: str) -> str:
    descriptor, *qualifiers = text.split("/")
    name = squeeze(descriptor)
    words = [f"mh{name}", f"mj{name}"] if "*" in text else [f"mh{name}"]
    for qualifier in qualifiers:
        code = subheading(qualifier.replace("*", ""))
        words += [f"mh{name}0{code}", f"sh{code}"]
        if "*" in descriptor or "*" in qualifier:
            words.append(f"mj{name}0{code}")
    return " ".join(words)


def _day(record: Record) -> int:
    """The date as YYYYMMDD. As in PubMed, a missing month or day counts as the first."""
    if not record.year:
        return 0
    month = day = 1
    if match := _DATE.match(record.date):
        month = MONTHS.index(match["name"]) + 1 if match["name"] else int(match["number"])
        day = int(match[3] or 1)
    return record.year * 10_000 + month * 100 + day

"""Which of a table's columns, or an object's keys, hold which part of a citation."""

import re
from functools import lru_cache

# The best name comes first. Names are compared without case, spaces or punctuation.
_NAMES = {
    "pmid": "pmid pubmedid pmids pubmed pubmedidentifier medlinepmid idspmid entrezuid",
    "title": "title articletitle documenttitle primarytitle papertitle itemtitle studytitle "
    "titleprimary titles ti titel titre título titulo",
    "abstract": "abstract abstractnote abstracttext articleabstract paperabstract abstracts ab "
    "notesabstract summary text body resumen résumé resumo zusammenfassung",
    "mesh": "mesh meshterms meshheadings meshsubjectheadings mh",
    "year": "year publicationyear pubyear publishedyear yearpublished yearofpublication py yr",
    "journal": "journal journalbook sourcetitle journaltitle journalname publicationtitle "
    "periodicalfull secondarytitle booktitle",
    "authors": "authors author authornames authorlist authorsprimary au",
    "pubtypes": "pubtypes publicationtypes documenttype publicationtype",
    "doi": "doi doilink doiurl",
    "language": "language languages languageoforiginaldocument articlelanguage",
    "volume": "volume vol",
    "issue": "issue",
    "pages": "pages pagination",
    "date": "date publicationdate pubdate dateofpublication",
    "pmcid": "pmcid pmc",
    "keywords": "keywords authorkeywords keyword manualtags",
    "first page": "pagestart startpage firstpage",
    "last page": "pageend endpage lastpage",
    "article number": "artno articlenumber",
}
_RANKED = {
    name: (rank, part) for part, names in _NAMES.items() for rank, name in enumerate(names.split())
}

# Names that mean something only in one database's export, which the first set gives away.
_DIALECTS = (
    (
        {"pt", "ti", "so"},  # Web of Science
        {
            "pm": "pmid", "so": "journal", "dt": "pubtypes", "di": "doi", "la": "language",
            "vl": "volume", "is": "issue", "bp": "first page", "ep": "last page",
            "ar": "article number", "de": "keywords",
        },
    ),
    ({"ui", "ti"}, {"do": "doi"}),  # Ovid, whose UI is a PMID only in some databases
    ({"pmid", "citation", "journalbook"}, {"citation": "source line"}),  # PubMed
    ({"entrezuid", "details"}, {"description": "authors", "details": "source line"}),  # before 2020
)  # fmt: skip


@lru_cache(maxsize=1024)
def meanings(header: tuple[str, ...]) -> dict[int, str]:
    """The part of a citation that each known column holds, by position. Each part comes once."""
    names = [re.sub(r"[\W_]+", "", name.casefold()) for name in header]
    ranked = dict(_RANKED)
    for marks, dialect in _DIALECTS:
        if marks <= set(names):
            ranked |= {name: (0, part) for name, part in dialect.items()}
    best: dict[str, int] = {}
    for (_, part), at in sorted((ranked[n], at) for at, n in enumerate(names) if n in ranked):
        best.setdefault(part, at)
    return {at: part for part, at in best.items()}

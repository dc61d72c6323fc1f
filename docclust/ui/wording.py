"""Names and lines that the pages and the reports share. It needs no Streamlit."""

from typing import Literal

from docclust.records import Record

SOURCES: dict[Literal["pubmed", "library"], str] = {"pubmed": "PubMed", "library": "Local library"}
ORDERS: dict[Literal["relevance", "date"], str] = {"relevance": "Best match", "date": "Most recent"}
DISCLAIMER = "https://www.ncbi.nlm.nih.gov/About/disclaimer.html"
CREDIT = (
    "Records and MeSH are courtesy of the U.S. National Library of Medicine (NLM), which does not "
    "endorse docclust. Abstracts may be under their publishers' copyright, and records kept on "
    "disk may be out of date."
)
REPRESENTATIONS = {
    "words": "Words",
    "mesh": "MeSH",
    "words+mesh": "Words + MeSH",
    "mesh-tree": "MeSH + broader",
}


def citation(record: Record) -> str:
    """Where a record was published, on one line."""
    place = (
        record.volume
        + f"({record.issue})" * bool(record.issue)
        + f":{record.pages}" * bool(record.pages)
    )
    dated = ";".join(filter(None, (record.date or str(record.year or ""), place.lstrip(":"))))
    parts = (
        record.journal,
        dated,
        record.doi and f"doi:{record.doi}",
        record.pmid and f"PMID {record.pmid}",
    )
    return ". ".join(filter(None, parts))

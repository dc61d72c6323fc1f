"""PubMed XML: EFetch replies, NLM's baseline and update files, and the older MedlineCitationSet.

Every path is walked child by child. References, corrections and translations hold PMIDs, DOIs and
abstracts of their own, which a search at any depth would pick up.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from lxml import etree

from docclust.errors import InputError
from docclust.records import Record

Element = Any
type Children = dict[str, Element]

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
SAFE = {"resolve_entities": False, "load_dtd": False, "no_network": True}
"""Parser options under which no DTD, entity or address named in a file is ever loaded."""

_SETS = ("PubmedArticleSet", "MedlineCitationSet", "PubmedBookArticleSet", "BookDocumentSet")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_ITEMS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument", *_DELETIONS)
_MATH = "{http://www.w3.org/1998/Math/MathML}"
_YEAR = re.compile(r"\d{4}")
_EXPONENT = re.compile(r"[-−–+]?\d")


@dataclass(frozen=True, slots=True)
class Deletion:
    """NLM has withdrawn this record."""

    pmid: str


@dataclass(slots=True)
class Citation:
    """A record, with the two things about it that only the library needs."""

    record: Record
    version: int = 1
    abbreviation: str = ""  # of the journal


def parse(file: IO[bytes]) -> Iterator[Record | Deletion]:
    """Stream a file's records and deletions. A later item replaces an earlier one of its PMID."""
    versions: dict[str, int] = {}
    for item in citations(file):
        if isinstance(item, Deletion):
            yield item
        elif item.version >= versions.get(item.record.pmid, 0):
            if item.version > 1:
                versions[item.record.pmid] = item.version
            yield item.record


def citations(file: IO[bytes]) -> Iterator[Citation | Deletion]:
    """Stream every item as the file has it, holding one in memory at a time."""
    events = etree.iterparse(
        file, tag=_ITEMS, remove_comments=True, remove_pis=True, collect_ids=False, **SAFE
    )
    found = False
    try:
        for _, element in events:
            parent = element.getparent()
            if parent is not None and parent.tag in _ITEMS:
                continue
            found = True
            yield from _read(element)
            element.clear()
            while element.getprevious() is not None:
                del parent[0]
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"The XML is damaged or cut off at line {error.lineno}. Download or export it again."
        ) from None
    if not found and events.root.tag not in _SETS:
        raise InputError("This XML is not PubMed's. Export the records as RIS or MEDLINE instead.")


def _read(element: Element) -> Iterable[Citation | Deletion]:
    if element.tag in _DELETIONS:
        return [Deletion(_text(pmid)) for pmid in element.iterchildren("PMID")]
    parts = {element.tag: element} | _children(element)
    if "BookDocument" in parts:
        return [_book(parts["BookDocument"], _children(parts.get("PubmedBookData")))]
    return [_article(parts.get("MedlineCitation"), _children(parts.get("PubmedData")))]


def _article(element: Element, data: Children) -> Citation:
    citation = _children(element)
    article = _children(citation.get("Article"))
    journal = _children(article.get("Journal"))
    issue = _children(journal.get("JournalIssue"))
    record = _common(citation.get("Article"), article, issue.get("PubDate"))
    abbreviation = _text(_children(citation.get("MedlineJournalInfo")).get("MedlineTA"))
    abbreviation = abbreviation or _text(journal.get("ISOAbbreviation"))
    record.journal = _text(journal.get("Title")) or abbreviation
    record.volume, record.issue = _text(issue.get("Volume")), _text(issue.get("Issue"))
    record.pubtypes = _texts(article.get("PublicationTypeList", ()))
    record.mesh = [_heading(heading) for heading in citation.get("MeshHeadingList", ())]
    if not record.abstract and "OtherAbstract" in citation:
        others = element.iterchildren("OtherAbstract")
        record.abstract = _abstract(next((o for o in others if _is_english(o)), ()))
    return _finish(record, element, citation, data, abbreviation)


def _book(element: Element, data: Children) -> Citation:
    """A chapter stands to its book as an article to its journal."""
    document = _children(element)
    book = _children(document.get("Book"))
    record = _common(element, document, book.get("PubDate"))
    if record.title:
        record.journal = _text(book.get("BookTitle"))
    else:
        record.title = _text(book.get("BookTitle"))
        record.journal = _text(_children(book.get("Publisher")).get("PublisherName"))
        record.authors = record.authors or _authors(document.get("Book"))
    record.volume = _text(book.get("Volume"))
    record.pubtypes = _texts(element.iterchildren("PublicationType"))
    return _finish(record, element, document, data, "")


def _common(element: Element, parts: Children, published: Element) -> Record:
    """What an Article and a BookDocument spell alike."""
    date = _date(_children(published))
    year = _YEAR.search(date)
    record = Record(
        title=_text(parts.get("ArticleTitle")),
        abstract=_abstract(parts.get("Abstract", ())),
        authors=_authors(element),
        date=date,
        year=int(year[0]) if year else None,
        pages=_pages(_children(parts.get("Pagination"))),
    )
    if record.title in ("", "[Not Available]."):
        record.title = _text(parts.get("VernacularTitle")) or record.title
    if "Language" in parts:
        record.language = _texts(element.iterchildren("Language"))
    if "ELocationID" in parts:
        places = element.iterchildren("ELocationID")
        valid = {p.get("EIdType"): _text(p) for p in places if p.get("ValidYN") != "N"}
        record.doi = valid.get("doi", "")
    return record


def _finish(
    record: Record, element: Element, parts: Children, data: Children, abbreviation: str
) -> Citation:
    """Add the identifiers, the keywords and any retraction."""
    listed = (*parts.get("ArticleIdList", ()), *data.get("ArticleIdList", ()))
    identifiers = {each.get("IdType"): each for each in listed}
    record.pmid = _text(parts.get("PMID"))
    record.doi = _text(identifiers.get("doi")) or record.doi
    record.pmcid = _text(identifiers.get("pmc"))
    if "KeywordList" in parts:
        record.keywords = _texts(k for each in element.iterchildren("KeywordList") for k in each)
    comments = parts.get("CommentsCorrectionsList", ())
    if any(c.get("RefType") == "RetractionIn" for c in comments) and not record.retracted:
        record.pubtypes.append("Retracted Publication")
    version = parts["PMID"].get("Version", "") if "PMID" in parts else ""
    return Citation(record, int(version) if version.isdecimal() else 1, abbreviation)


def _is_english(abstract: Element) -> bool:
    return abstract.get("Language", "eng") == "eng"


def _abstract(sections: Iterable[Element]) -> str:
    """The sections in order, each after its label, as the MEDLINE format has them."""
    parts = []
    for section in sections:
        if section.tag == "AbstractText" and (text := _text(section)):
            label = section.get("Label", "").strip()
            parts.append(f"{label}: {text}" if label not in ("", "UNLABELLED") else text)
    return " ".join(parts)


def _authors(element: Element) -> list[str]:
    """The authors, or the editors of a work that has none."""
    if element is None:
        return []
    lists = {each.get("Type", "authors"): each for each in element.iterchildren("AuthorList")}
    people = lists.get("authors", lists.get("editors", ()))
    names = (
        " ".join(_texts(person.iterchildren("LastName", "Initials", "Suffix", "CollectiveName")))
        for person in people
        if person.get("ValidYN") != "N"
    )
    return [name for name in names if name]


def _heading(names: Element) -> str:
    return "/".join([("*" if n.get("MajorTopicYN") == "Y" else "") + _text(n) for n in names])


def _date(parts: Children) -> str:
    if "MedlineDate" in parts:
        return _text(parts["MedlineDate"])
    year, season, month, day = (_text(parts.get(p)) for p in ("Year", "Season", "Month", "Day"))
    if month.isdecimal() and 1 <= int(month) <= 12:
        month = MONTHS[int(month) - 1]
    return " ".join(filter(None, (year, season, month, day.lstrip("0"))))


def _pages(parts: Children) -> str:
    ends = (parts.get("StartPage"), parts.get("EndPage"))
    return _text(parts.get("MedlinePgn")) or "-".join(_texts(ends))


def _children(element: Element) -> Children:
    return {} if element is None else {child.tag: child for child in element}


def _texts(elements: Iterable[Element]) -> list[str]:
    return [text for element in elements if (text := _text(element))]


def _text(element: Element) -> str:
    """An element's text without its markup, and with its white space collapsed."""
    if element is None:
        return ""
    text = _flatten(element) if len(element) else element.text or ""
    if "  " in text or not text.isprintable():
        return " ".join(text.split())
    return text.strip()


def _flatten(element: Element) -> str:
    text: str = element.text or ""
    for child in element:
        if child.tag == _MATH + "math":
            inner = "".join(part.strip() for part in _formula(child))
        else:
            inner = _flatten(child)
        if child.tag == "sup" and text[-1:].isdigit() and _EXPONENT.match(inner):
            text += "^"  # or ten cubed would read as 103
        text += inner + (child.tail or "")
    return text


def _formula(element: Element) -> Iterator[str]:
    """MathML in reading order, without the TeX copy that may come with it."""
    yield element.text or ""
    for place, child in enumerate(element):
        if place and element.tag == _MATH + "mfrac":
            yield "/"
        elif place and element.tag == _MATH + "msup" and element[0].tag == _MATH + "mn":
            yield "^"
        if not str(child.tag).startswith(_MATH + "annotation"):
            yield from _formula(child)

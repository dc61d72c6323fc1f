"""PubMed's "Abstract (text)" and "Summary (text)", which are laid out for reading."""

import re
from collections.abc import Iterable, Iterator

from docclust.records import Record
from docclust.sources.formats import values
from docclust.sources.formats.citation import DATED, add_source
from docclust.sources.formats.entries import Entry, Skipped

_NUMBER = re.compile(r"\ufeff?\s*(\d{1,6})([.:]) (?=\S)")
_PMID = re.compile(r"\bPMID: ?(\d+)")
_LAST_LINE = re.compile(r"PMID: ?\d+\s*(?:\[.*)?$")
_IDENTIFIERS = re.compile(r"(?:DOI|PMCID|PMID): ")
_NOT_ABSTRACT = re.compile(
    r"Author information:|Collaborators?:|\[Article in |©|\(c\) ?\d|(?:Crown )?Copyright\b"
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Corrected and republished|Expression of "
    r"[Cc]oncern|Reprint|Summary for patients|Original report|Dataset \w+) (?:in|on|of|for|from)"
    r"(?::|\s*\n)|Conflict of interest statement|Published by |This article is protected by"
)
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


def recognise(head: list[str]) -> bool:
    """A numbered or dated citation, and a PMID further on."""
    text = values.one_line(" ".join(line[:2000] for line in head))
    numbered = any(_NUMBER.match(line) for line in head[:5])
    return bool(DATED.search(text[:5000]) and (_PMID.search(text) or numbered))


def read(lines: Iterable[str]) -> Iterator[Entry]:
    for start, paragraphs in _citations(lines):
        number = _NUMBER.match(paragraphs[0])
        paragraphs[0] = paragraphs[0][number.end() if number else 0 :]
        if _is_summary(paragraphs[0]):
            yield f"line {start}", _summary(_unwrap(paragraphs[0]))
        elif len(paragraphs) > 1 and (number or _LAST_LINE.search(paragraphs[-1])):
            yield f"line {start}", _abstract(paragraphs)
        else:
            yield f"line {start}", Skipped("it is not a whole citation")


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    held: list[str] = []
    number = 0
    for number, line in enumerate(lines, 1):
        if held and (line.isspace() or (_NUMBER.match(line) and _PMID.search("".join(held[-2:])))):
            yield number - len(held), "".join(held).strip()
            held = []
        if not line.isspace():
            held.append(line)
    if held:
        yield number + 1 - len(held), "".join(held).strip()


def _is_summary(paragraph: str) -> bool:
    line = values.one_line(paragraph)
    return bool(_PMID.search(line) and not _IDENTIFIERS.match(line) and DATED.search(line))


def _citations(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The paragraphs of each citation. Abstracts have numbered paragraphs of their own."""
    start = 0
    held: list[str] = []
    for number, paragraph in _paragraphs(lines):
        if not held and paragraph.startswith("Conflict of interest"):
            continue
        numbered = _NUMBER.match(paragraph)
        if held and numbered and DATED.search(values.one_line(paragraph[:300])):
            yield start, held
            held = []
        start = start if held else number
        held.append(paragraph)
        if _LAST_LINE.match(paragraph.rpartition("\n")[2]) or (
            len(held) == 1 and _is_summary(paragraph)
        ):
            yield start, held
            held = []
    if held:
        yield start, held


def _unwrap(paragraph: str) -> str:
    """A line that ends in a hyphen with no space after it was broken inside a word."""
    return values.one_line(re.sub(r"(?<=\w-)\n(?!and |or )", "", paragraph))


def _identified(text: str) -> Record:
    pmids = _PMID.findall(text)
    pmcid = re.search(r"PMCID: ?(PMC\d+)", text)
    return Record(pmid=pmids[-1] if pmids else "", pmcid=pmcid[1] if pmcid else "")


def _summary(line: str) -> Record:
    """Authors, title, journal and date, with nothing but full stops between them."""
    record = _identified(line)
    dates = list(DATED.finditer(line))
    dated = next((found for found in dates if found["volume"] or found["pages"]), dates[0])
    sentences = _SENTENCE_END.split(line[: dated.start()])
    if len(sentences) > 2 and (names := _names(sentences[0])):
        record.authors = names
        del sentences[0]
    if len(sentences) > 1:
        record.journal = sentences.pop()
    record.title = " ".join(sentences)
    add_source(record, line[dated.start() :])
    return record


def _names(paragraph: str) -> list[str]:
    """The authors, without their affiliation marks; none if the text is not a list of names."""
    text = re.sub(r"\((?:\d+|#)\)", "", paragraph).removesuffix(".")
    people, *groups = text.split("; ")
    names = [name for name in people.split(", ") if name != "et al"]
    if 2 * sum(values.inverted(name) != name for name in names) >= len(names):
        return names + groups
    is_group = len(text) < 300 and ". " not in text and values.GROUP.search(text)
    return [people, *groups] if is_group else []


def _abstract(paragraphs: list[str]) -> Record:
    """Source, title, authors, affiliations, abstract, notices and identifiers, in that order."""
    record = _identified(paragraphs[-1])
    if paragraphs[0].upper().startswith("RETRACTED"):
        record.pubtypes = ["Retracted Publication"]
        paragraphs[0] = paragraphs[0].partition("\n")[2]
    source, title, *rest = [*filter(None, paragraphs), "", ""]
    if not DATED.search(_unwrap(source)):  # a book starts with its title
        source, title, rest = "", source, [title, *rest]
    record.title = _unwrap(title)
    add_source(record, _unwrap(source))
    text: list[str] = []
    for paragraph in filter(None, rest):
        line = _unwrap(paragraph)
        if _IDENTIFIERS.match(line):
            record.doi = values.doi(line) or record.doi
        elif line.startswith(("Retraction in", "Retracted in")):
            record.pubtypes = ["Retracted Publication"]
        elif line.startswith("In: ") and not source:
            record.journal, record.year = line.removeprefix("In: "), values.year(line)
        elif _NOT_ABSTRACT.match(paragraph):
            continue
        elif not (text or record.authors) and (names := _names(line)):
            record.authors = names
        else:
            text.append(line)
    record.abstract = " ".join(text)
    return record

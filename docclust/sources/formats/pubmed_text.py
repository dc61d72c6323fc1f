"""PubMed's "Abstract (text)" and "Summary (text)", which are laid out for reading."""

import re
from collections.abc import Iterable, Iterator

from docclust.records import Record
from docclust.sources.formats import values
from docclust.sources.formats.citation import DATED, add_source
from docclust.sources.formats.entries import Entry, Skipped

_NUMBER = re.compile(r"\ufeff?\s*\d{1,6}[.:][ \xa0]+(?=\S)")
_PMID = re.compile(r"\bPMID:\s?(\d+)")
_LAST_LINE = re.compile(r"PMID:\s?\d+\s*(?:\[.*)?$")
_IDENTIFIERS = re.compile(r"(?:DOI|PMCID|PMID): ")
_NOT_ABSTRACT = re.compile(
    r"Author information:|Collaborators?:|\[Article in |\[No authors listed|©|\(c\) ?\d"
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Corrected and republished|Expression of "
    r"[Cc]oncern|Reprint|Summary for patients|Original report|Dataset \w+) (?:in|on|of|for|from)"
    r"(?::|\s*\n)|Conflict of interest statement|Contributors?:"
)
_RIGHTS = re.compile(r"©|(?:^|Crown )Copyright\b|^Published by |[Rr]ights [Rr]eserved|by copyright")
_IMPRINT = re.compile(r"; ((?:19|20)\d\d)\b")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


def recognise(head: list[str]) -> bool:
    """A numbered or dated citation, and a PMID further on."""
    text = values.one_line(" ".join(line[:2000] for line in head))
    numbered = any(_NUMBER.match(line) for line in head[:5])
    dated = DATED.search(text[:5000]) or _IMPRINT.search(text[:1000])
    return bool(dated and (_PMID.search(text) or numbered))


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
    return bool(_PMID.search(line) and not _IDENTIFIERS.match(line))


def _citations(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The paragraphs of each citation. Abstracts have numbered paragraphs of their own."""
    start = 0
    held: list[str] = []
    after_end = False  # a statement of conflicts of interest follows the PMID
    for number, paragraph in _paragraphs(lines):
        numbered = _NUMBER.match(paragraph)
        if after_end and not numbered and not DATED.search(values.one_line(paragraph[:300])):
            continue
        after_end = not held and paragraph.startswith("Conflict of interest")
        if after_end:
            continue
        if held and numbered and (_opens(paragraph) or not _NUMBER.match(held[0])):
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


def _opens(paragraph: str) -> bool:
    """Whether a numbered paragraph starts with a journal and date, unlike one in an abstract."""
    found = DATED.search(values.one_line(paragraph[:300]))
    return bool(found and found.start() < 150)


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
    line = re.split(r"(?:PubMed )?PMID:", line)[0]
    dates = list(DATED.finditer(line))
    dated = next((found for found in dates if found["volume"] or found["pages"]), None)
    imprint = None if dated else _IMPRINT.search(line)
    end = dated or imprint or next(iter(dates), None)
    sentences = _SENTENCE_END.split(line[: end.start()] if end else line.strip())
    if len(sentences) > 2 and (names := _names(sentences[0])):
        record.authors = names
        del sentences[0]
    if len(sentences) > 1:
        record.journal = sentences.pop()
    record.title = " ".join(sentences)
    if imprint:  # a chapter: "Title. 2020 May 3. In: Book. City: Publisher; 2020."
        title, _, book = record.title.partition(" In: ")
        record.title = re.sub(r" (?:19|20)\d\d [A-Z][a-z]{2}\b.{0,40}$", "", title)
        record.journal, record.year = book or record.journal, int(imprint[1])
    elif end:
        add_source(record, line[end.start() :])
    return record


def _names(paragraph: str, expected: bool = False) -> list[str]:
    """The authors, without their affiliation marks; none if the text is not a list of names."""
    text = re.sub(r"\((?:\d+|#)\)", "", paragraph).removesuffix(".")
    people, *groups = text.split("; ")
    names = [name for name in people.split(", ") if name != "et al"]
    if 2 * sum(values.inverted(name) != name for name in names) >= len(names):
        return names + groups
    ending = ":" not in text and values.GROUP.search(" ".join(text.split()[-2:]))
    is_group = len(text) < 300 and ". " not in text and (expected or ending)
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
    _add_body(record, [paragraph for paragraph in rest if paragraph], is_book=not source)
    return record


def _add_body(record: Record, rest: list[str], *, is_book: bool) -> None:
    text: list[str] = []
    named = "[No authors listed]" in rest
    for paragraph in rest:
        line = _unwrap(paragraph)
        if _IDENTIFIERS.match(line):
            record.doi = values.doi(line) or record.doi
        elif line.startswith(("Retraction in", "Retracted in")):
            record.pubtypes = ["Retracted Publication"]
        elif is_book and not text and len(line) < 500 and (imprint := _IMPRINT.search(line)):
            record.journal = line[: imprint.start()].removeprefix("In: ").partition(". ")[0]
            record.year, named = int(imprint[1]), True
        elif _NOT_ABSTRACT.match(paragraph) or (len(line) < 500 and _RIGHTS.search(line[:80])):
            continue
        elif not (text or named) and (names := _names(line, expected=True)):
            record.authors, named = names, True
        elif text and line.startswith("Publisher:"):  # the abstract again, in another language
            continue
        else:
            text.append(line)
    record.abstract = " ".join(text)

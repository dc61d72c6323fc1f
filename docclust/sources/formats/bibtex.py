"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from docclust.records import Record
from docclust.sources.formats import cells, values
from docclust.sources.formats.entries import Entry, Skipped
from docclust.sources.formats.jsonl import from_columns

if TYPE_CHECKING:
    from bibtexparser.model import Field

OPENING = re.compile(r"\s*@[A-Za-z]+(?: [A-Za-z]+)? ?\s*[{(]")
_SPACED_TYPE = re.compile(r"^(@\w+) (\w+\{)")
_RENAMED = {"number": "issue", "pubmed-id": "pmid", "type": "document type"}
_VERBATIM = {"doi", "url", "file"}
_MATHS = re.compile(r"(?<!\\)\$[^$]{0,200}[\\^_][^$]{0,200}(?<! )\$")
_LATEX = re.compile(
    rf"{_MATHS.pattern}|\\(?:[`'^\"~=.]|[cvuHkrdb](?=[ {{]))\s*(?:\{{\\?\w?\}}|\\?\w)"
    r"|\\[A-Za-z]+ ?|\\.|[{}]"
)

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # the report has its warnings


def read(lines: Iterable[str]) -> Iterator[Entry]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    # Scopus writes types of two words, such as "@Conference paper".
    text = "".join(_SPACED_TYPE.sub(r"\1\2", line) if line[0] == "@" else line for line in lines)
    for block in parse_string(text).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        # Exports repeat keys and field names, which the library counts as failures.
        entry = getattr(block, "ignore_error_block", None) or block
        if isinstance(entry, model.Entry):
            yield place, _record({f.key.lower(): _inside(f, entry is block) for f in entry.fields})
        elif isinstance(block, model.ParsingFailedBlock):
            yield place, Skipped("the entry's braces, quotes or commas are not in order")


def _inside(field: Field, unwrapped: bool) -> str:
    """The library leaves the quotes on the values of an entry that it counts as failed."""
    return str(field.value) if unwrapped else str(field.value).strip('"')


def _record(fields: dict[str, str]) -> Record:
    names = re.split(r" (?:and|AND) (?![^{]{0,200}\})", values.one_line(fields.pop("author", "")))
    if fields.get("eprinttype", "").lower() in ("pubmed", "pmid"):
        fields.setdefault("pmid", fields.pop("eprint", ""))
    plain = {
        _RENAMED.get(name, name): re.sub(r"[{}\\]", "", value)
        if name in _VERBATIM
        else _plain(value)
        for name, value in fields.items()
    }
    if ";" not in plain.get("keywords", ";"):
        plain["keywords"] = plain["keywords"].replace(",", ";")
    record = from_columns(tuple(plain), plain.values())
    record.authors = [values.author(_plain(name)) for name in names if name not in ("", "others")]
    record.pages = cells.hyphenated(record.pages)
    return record


def _plain(value: str) -> str:
    """Only commands are converted: exports leave % and $ bare, which LaTeX would swallow."""
    if any(mark in value for mark in "\\{$"):
        value = _LATEX.sub(lambda found: _symbol(found[0]), value)
    return values.one_line(value) if "  " in value or not value.isprintable() else value.strip()


@lru_cache(maxsize=4096)
def _symbol(command: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    if command in "{}" or re.fullmatch(
        r"\\(?:text(?:bf|it|sc|tt|rm|su\w+)|emph|math\w\w|url) ?", command
    ):
        return ""
    return LatexNodes2Text().latex_to_text(command)

"""Web of Science's plain text. Its tab-delimited export is read as a table."""

import re
from collections.abc import Iterable, Iterator

from rispy import WokParser

from docclust.sources.formats.entries import UNFINISHED, Entry, blocks
from docclust.sources.formats.jsonl import from_columns

OPENING = re.compile(r"\ufeff?PT\s[A-Z]\s*$")
_ONE_A_LINE = ["AU", "AF", "BA", "BF", "BE", "CA", "C1", "CR"]


class _Tags(dict[str, str]):
    """Keeps the two-letter tags, which are also the tab-delimited export's column names."""

    def __missing__(self, tag: str) -> str:
        return tag


def read(lines: Iterable[str]) -> Iterator[Entry]:
    parser = WokParser(mapping=_Tags(), list_tags=_ONE_A_LINE)
    start, filled = 0, ["ER"]
    for start, block in blocks(lines, OPENING):
        filled = [line.expandtabs(3) for line in block if not line.isspace()]
        tags = {"TI": "", "SO": ""} | parser.parse_lines(iter([*filled, "ER"]))[0]
        cells = ("; ".join(cell) if isinstance(cell, list) else cell for cell in tags.values())
        yield f"line {start}", from_columns(tuple(tags), cells)
    if not any(line.strip() == "ER" for line in filled):
        yield f"line {start}", UNFINISHED

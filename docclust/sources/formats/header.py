"""Which row of a table names its columns. A caption or a cell can say "Abstract" too."""

from collections.abc import Sequence

from docclust.sources.formats import values
from docclust.sources.formats.columns import meanings

WITHIN = 50  # rows that are not empty
_MAX_COLUMNS = 2000
_LONGEST_NAME = 60
_KEYS = ("title", "pmid", "abstract")
_UNMISTAKABLE = 4  # parts of a citation, which no row of values names by chance

Cells = Sequence[object]


def score(row: Cells) -> int:
    """How many parts of a citation a row names; 0 if it cannot be the header."""
    parts = _parts(row)
    return len(parts) if parts.keys() & _KEYS else 0


def find(rows: Sequence[Cells]) -> int | None:
    """The place of the first row that can be the header, and is no caption of a later one."""
    found = None
    for at, row in enumerate(rows):
        if score(row) and (found is None or _is_caption(rows[found], row)):
            found = at
    return found


class Header:
    """The header in force, which tells the next one from its own rows."""

    def __init__(self, cells: Cells) -> None:
        self.cells, self._parts = cells, _parts(cells)
        self._key = _key(self._parts)

    def ends_at(self, row: Cells, first: bool) -> bool:
        """Whether a row heads a joined table; or, if first, is the lower tier of this header."""
        column = self._parts[self._key]
        own = values.text(row[column]) if column < len(row) else ""
        if len(own) > _LONGEST_NAME or own.isdecimal() or (named := score(row)) < 2:
            return False
        if named >= _UNMISTAKABLE:
            return True
        parts, width = _parts(row), _width(row)
        if self._key not in parts or not all(map(_is_name, row[1:width])):
            return False
        if parts.items() <= self._parts.items() and width < _width(self.cells):
            return False  # a paper called "Title"
        covers = parts.keys() >= self._parts.keys() or (first and named >= len(self._parts))
        return column in parts.values() or (covers and len(self._parts) > 1)


def _key(parts: dict[str, int]) -> str:
    """The part that identifies a record, whose column holds no column's name below the header."""
    return next(key for key in _KEYS if key in parts)


def _is_name(cell: object) -> bool:
    text = values.text(cell)
    return len(text) <= _LONGEST_NAME and any(map(str.isalpha, text))


def _is_caption(above: Cells, row: Cells) -> bool:
    """Of two rows that can each be the header, whether the upper only introduces the lower."""
    upper, lower = _parts(above), _parts(row)
    if len(upper) > 1:
        return False
    key, wider, fuller = _key(upper), _width(row) > _width(above), len(lower) > 1
    vague = key == "abstract" and key not in lower
    if wider and (vague or fuller):
        return True
    return key in lower and upper[key] in lower.values() and (wider or fuller)


def _parts(row: Cells) -> dict[str, int]:
    if len(row) > _MAX_COLUMNS:
        return {}
    named = meanings(tuple(values.text(cell)[:100] for cell in row))
    return {part: at for at, part in named.items()}


def _width(row: Cells) -> int:
    return max(at for at, cell in enumerate(row, 1) if values.text(cell))

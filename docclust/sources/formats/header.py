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


def key_column(header: Cells) -> int:
    """The column that identifies a record, and so holds no column's name below the header."""
    parts = _parts(header)
    return next(parts[key] for key in _KEYS if key in parts)


def begins_table(row: Cells, key: int) -> bool:
    """Whether a row is the header of another table, joined to one with this key column."""
    cell = values.text(row[key]) if key < len(row) else ""
    if len(cell) > _LONGEST_NAME or cell.isdecimal():
        return False
    likely = _parts([cell]) and all(map(values.text, row[1:]))
    return score(row) >= (2 if likely else _UNMISTAKABLE)


def _is_caption(above: Cells, row: Cells) -> bool:
    if score(above) > 1:
        return False
    wider = _width(row) > _width(above)
    vague = "abstract" in _parts(above) and bool(_parts(row).keys() - {"abstract"})
    if wider and (vague or score(row) > 1):
        return True
    key = key_column(above)
    return key in _parts(row).values() and (wider or score(row) > 1)


def _parts(row: Cells) -> dict[str, int]:
    if len(row) > _MAX_COLUMNS:
        return {}
    named = meanings(tuple(values.text(cell)[:100] for cell in row))
    return {part: at for at, part in named.items()}


def _width(row: Cells) -> int:
    return max(at for at, cell in enumerate(row, 1) if values.text(cell))

"""CSV cells that a spreadsheet shows as they are, and the way back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_DATE_LIKE = re.compile(
    r"(?:0?[1-9]|1[0-2])-\d{1,4}|(?:\d\d?|19\d\d|[2-9]\d{3})-(?:0?[1-9]|1[0-2])"
)
_RANGE = re.compile(r"(?<=\w) ?(?:–|--) ?(?=\w)")


def guard(cell: object) -> object:
    """Text that would run as a formula gets an apostrophe in front. Numbers stay numbers."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguard(cell: object) -> object:
    guarded = isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell)
    return str(cell)[1:] if guarded else cell


def dashed(numbers: str) -> str:
    """Excel turns pages 3-12 into a date. With an en dash they stay pages."""
    return numbers.replace("-", "–") if _DATE_LIKE.fullmatch(numbers) else numbers


def hyphenated(numbers: str) -> str:
    return _RANGE.sub("-", numbers)


def dated(cell: str) -> str:
    """A date that has lost its format is Excel's count of days."""
    if re.fullmatch(r"[1-5]\d{4}(?:\.\d+)?", cell):
        return (date(1899, 12, 30) + timedelta(days=int(cell[:5]))).isoformat()
    return cell


def csv_lines(header: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(guard, header))
    yield buffer.getvalue().encode("utf-8-sig")
    for row in rows:
        buffer.seek(0)
        buffer.truncate()
        writer.writerow(map(guard, row))
        yield buffer.getvalue().encode()

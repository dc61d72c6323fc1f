"""Publication dates and ranges of them, as words of the library's index."""

import datetime
import re

YEARS = range(1500, 2101)

_DATE = re.compile(r"(\d{4})(?:[/-](0?[1-9]|1[0-2])(?:[/-](0?[1-9]|[12]\d|3[01]))?)?")
_RECENT = re.compile(r"last (\d{1,3}) (day|month|year)s?")
_DAYS = {"day": 1, "month": 30.44, "year": 365.25}


def span(text: str) -> tuple[int, int] | None:
    """The first and last day, as YYYYMMDD, of `2021`, `2020/06:2021` or `last 5 years`."""
    if recent := _RECENT.fullmatch(text.lower()):
        start = datetime.date.today() - datetime.timedelta(int(recent[1]) * _DAYS[recent[2]])
        return start.year * 10_000 + start.month * 100 + start.day, YEARS[-1] * 10_000 + 1231
    start_text, _, end_text = re.sub(r"^(\d{4})-(\d{4})$", r"\1:\2", text).partition(":")
    first, last = _DATE.fullmatch(start_text), _DATE.fullmatch(end_text or start_text)
    if not first or not last:
        return None
    days = _day(first, 1, 1), _day(last, 12, 31)
    return days if days[0] <= days[1] else None


def words(first: int, last: int) -> list[str]:
    """One word for each whole year in the span, and one for each day of a part year."""
    found = []
    for year in range(max(first // 10_000, YEARS[0]), min(last // 10_000, YEARS[-1]) + 1):
        base = year * 10_000
        if first <= base + 101 and base + 1231 <= last:
            found.append(f"y{year}")
        else:
            days = (base + month * 100 + day for month in range(1, 13) for day in range(1, 32))
            found += [f"d{day}" for day in days if first <= day <= last]
    return found


def _day(date: re.Match[str], month: int, day: int) -> int:
    return int(date[1]) * 10_000 + int(date[2] or month) * 100 + int(date[3] or day)

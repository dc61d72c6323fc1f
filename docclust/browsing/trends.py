"""Which themes are growing: whose share of the records is larger lately than before."""

from dataclasses import dataclass

import numpy as np

from docclust.arrays import Ints

CLEAR = 2.0
"""The z-score of a change in share beyond which it is not put down to chance."""
NOTABLE = 1.25
"""The factor by which a share must change to be worth mentioning."""
MOST_YEARS = 100


@dataclass(frozen=True)
class Trend:
    before: float  # the group's share of the earlier records
    lately: float  # and of the recent ones
    factor: float  # their ratio, with half a record added to each so that it is finite
    direction: int  # 1 growing, -1 fading, 0 no clear change


class Timeline:
    """Some records' years, parted into earlier and recent: about the latest third."""

    def __init__(self, years: Ints, rows: Ints) -> None:
        self._years = years
        dated = years[rows][years[rows] > 0]
        last = dated.max(initial=0)
        self.span = np.arange(max(dated.min(initial=last), last - MOST_YEARS, 1), last + 1)
        self.totals = self.counts(rows)
        from_each_year = np.cumsum(self.totals[::-1])[::-1] / max(1, int(self.totals.sum()))
        self._cut = 1 + int(np.abs(from_each_year[1:] - 1 / 3).argmin()) if self.spans_years else 0

    @property
    def spans_years(self) -> bool:
        return bool(np.count_nonzero(self.totals) > 1)

    @property
    def first_recent(self) -> int:
        return int(self.span[self._cut])

    def counts(self, rows: Ints) -> Ints:
        """How many of the rows fall in each year of the span."""
        years = self._years[rows]
        first = self.span[0] if len(self.span) else 1
        return np.bincount(years[years >= first] - first, minlength=len(self.span))

    def trend(self, rows: Ints) -> Trend:
        """A two-proportion z-test of the rows' share, earlier against lately. Needs two years."""
        own = np.add.reduceat(self.counts(rows), [0, self._cut])
        totals = np.add.reduceat(self.totals, [0, self._cut])
        before, lately = own / totals
        pooled = own.sum() / totals.sum()
        error = np.sqrt(pooled * (1 - pooled) * (1 / totals).sum())
        smoothed = (own + 0.5) / totals
        factor = smoothed[1] / smoothed[0]
        clear = abs(lately - before) > CLEAR * error and max(factor, 1 / factor) >= NOTABLE
        return Trend(before, lately, factor, int(np.sign(lately - before)) * bool(clear))

"""How long jobs report their progress, and how they are cancelled."""

import time
from collections.abc import Callable

type Progress = Callable[[str, int, int | None], None]
"""Called with the stage, the amount done and the total (None if unknown).

A callback cancels the job by raising: jobs let the exception through and leave their data sound.
"""

SETTLED = 2.0  # seconds that a stage runs before its pace is trusted


def silent(stage: str, done: int, total: int | None) -> None:
    """The default callback, which reports nothing."""


class Cancelled(BaseException):
    """Ends abandoned work. It is no Exception, so that no handler of failures retries it."""


class Meter:
    """A `Progress` callback that remembers the last report, and its stage's pace."""

    def __init__(self, stage: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.cancelled = False
        self._clock = clock
        self._first = (clock(), 0)
        self._last: tuple[str, int, int | None] = (stage, 0, None)

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if self.cancelled:
            raise Cancelled
        if (stage, total) != (self._last[0], self._last[2]):
            self._first = (self._clock(), done)
        self._last = (stage, done, total)

    def reading(self) -> tuple[float, str]:
        """The share done, and a line that says so with the time left."""
        stage, done, total = self._last
        if not total:
            return 0.0, f"{stage}: {done:,}" if done else f"{stage}…"
        share = min(1.0, done / total)
        line = f"{stage}: {share:.0%}"
        elapsed, gained = self._clock() - self._first[0], done - self._first[1]
        if elapsed >= SETTLED and gained > 0 and done < total:
            line += f", about {_duration(elapsed * (total - done) / gained)} left"
        return share, line


def _duration(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, round(seconds / 5) * 5)} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"

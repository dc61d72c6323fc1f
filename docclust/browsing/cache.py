"""A bounded cache that sessions share, in which each value is made once."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor

from cachetools import LRUCache


class Cache[T]:
    """Keeps the most recently used values, up to a number of them and of records behind them."""

    def __init__(self, entries: int, records: int) -> None:
        self._least, self._most = records // entries, records
        self._kept: LRUCache[Hashable, tuple[Future[T], int]] = LRUCache(records, lambda e: e[1])
        self._lock = threading.Lock()
        self._background = ThreadPoolExecutor(2)

    def get(self, key: Hashable, records: int, make: Callable[[], T]) -> T:
        """The value, made here unless it is kept or another thread is making it."""
        outcome, claimed = self._claim(key, records)
        if claimed:
            self._fill(key, outcome, make)
        return outcome.result()

    def start(self, key: Hashable, records: int, make: Callable[[], T]) -> Future[T]:
        """The value to come, made in the background."""
        outcome, claimed = self._claim(key, records)
        if claimed:
            self._background.submit(self._fill, key, outcome, make)
        return outcome

    def _claim(self, key: Hashable, records: int) -> tuple[Future[T], bool]:
        with self._lock:
            claimed = key not in self._kept
            if claimed:
                self._kept[key] = Future(), min(self._most, max(self._least, records))
            return self._kept[key][0], claimed

    def _fill(self, key: Hashable, outcome: Future[T], make: Callable[[], T]) -> None:
        try:
            outcome.set_result(make())
        except BaseException as error:
            with self._lock:
                self._kept.pop(key, None)
            outcome.set_exception(error)

import threading

import pytest

from docclust.browsing.cache import Cache


@pytest.mark.parametrize(("records", "kept"), [(1, [2, 3, 4, 5]), (50, [4, 5]), (999, [5])])
def test_it_is_bounded_by_entries_and_by_records(records, kept):
    cache = Cache(entries=4, records=100)
    for key in range(6):
        cache.get(key, records, lambda: "first")
    assert [key for key in range(5, -1, -1) if cache.get(key, records, str)] == kept[::-1]


def test_those_who_ask_together_share_one_making():
    cache, release = Cache(4, 100), threading.Event()
    coming = cache.start("key", 1, release.wait)
    assert cache.start("key", 1, pytest.fail) is coming and not coming.done()
    release.set()
    assert cache.get("key", 1, pytest.fail) is True


def test_a_failure_is_not_kept():
    cache = Cache(4, 100)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", 1, lambda: 1 / 0)
    assert cache.get("key", 1, lambda: 2) == 2

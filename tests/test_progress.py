import pytest

from docclust.progress import Cancelled, Meter


def test_time_left_follows_the_pace_of_the_present_stage():
    now = [0.0]
    meter = Meter("Searching", clock=lambda: now[0])
    assert meter.reading() == (0, "Searching…")
    now[0] = 100
    meter("Fetching", 200, 1000)
    assert meter.reading() == (0.2, "Fetching: 20%")
    now[0] = 130
    meter("Fetching", 300, 1000)
    assert meter.reading() == (0.3, "Fetching: 30%, about 4 min left")
    meter("Fetching", 800, 1000)
    assert meter.reading()[1] == "Fetching: 80%, about 10 s left"


def test_cancelled_work_ends_at_its_next_report():
    meter = Meter("Searching")
    meter.cancelled = True
    with pytest.raises(Cancelled):
        meter("Fetching", 1, 2)

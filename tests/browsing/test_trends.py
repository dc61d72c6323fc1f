import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from docclust.browsing.trends import CLEAR, NOTABLE, Timeline

YEARS = np.repeat([0, 2019, 2021, 2022], [10, 100, 300, 200])
TIMELINE = Timeline(YEARS, np.arange(len(YEARS)))


def test_the_latest_third_counts_as_recent_and_undated_records_not_at_all():
    assert TIMELINE.first_recent == 2022 and TIMELINE.totals.tolist() == [100, 0, 300, 200]


@given(st.integers(1, 399), st.integers(1, 199))
def test_a_direction_is_claimed_where_a_chi_squared_test_would(before, lately):
    trend = TIMELINE.trend(np.r_[10 : 10 + before, 410 : 410 + lately])
    table = [[before, 400 - before], [lately, 200 - lately]]
    clear = chi2_contingency(table, correction=False).statistic > CLEAR**2
    notable = not 1 / NOTABLE < trend.factor < NOTABLE
    assert (trend.before, trend.lately) == (before / 400, lately / 200)
    assert trend.direction == np.sign(lately / 200 - before / 400) * (clear and notable)


@pytest.mark.parametrize("years", [[0, 0], [2020], [2020, 2020, 0]])
def test_one_year_or_none_has_no_trend(years):
    assert not Timeline(np.array(years), np.arange(len(years))).spans_years

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import power_divergence

from interp_core.mathematics.keyness import log_likelihood, log_ratio


@given(st.integers(0, 500), st.integers(1, 500), st.integers(500, 10**7), st.integers(500, 10**7))
def test_log_likelihood_is_scipys_g(count, other, size, other_size):
    expected = [(count + other) * n / (size + other_size) for n in (size, other_size)]
    g = power_divergence([count, other], expected, lambda_="log-likelihood").statistic
    assert log_likelihood(count, size, other, other_size) == pytest.approx(g, abs=1e-6)


def test_log_ratio_counts_doublings_and_takes_zero_as_a_half():
    assert log_ratio(40, 1000, 20, 4000) == pytest.approx(3)
    assert log_ratio(0, 1000, 2, 1000) == pytest.approx(-2)


@given(st.integers(0, 9), st.integers(10, 10**6), st.integers(1, 9), st.integers(10, 10**6))
def test_the_log_ratios_sign_is_that_of_the_real_rates(count, size, other, other_size):
    gap = count * other_size - other * size
    ratio = log_ratio(count, size, other, other_size)
    assert (ratio > 1e-12, ratio < -1e-12) == (gap > 0, gap < 0)

"""An estimate that follows a named law is judged as the point where the likelihood is stationary."""

from tests.notes import last

NOTES = r"Let $H \sim \mathrm{Bin}(m, q)$. We get $\hat q = %s$."


def test_a_point_where_the_likelihood_is_zero_is_no_counterexample():
    assert last(NOTES % "H / m").verdict.is_pass


def test_an_inverted_estimate_is_a_finding():
    assert last(NOTES % "m / H").verdict.is_finding

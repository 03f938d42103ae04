import pytest

from derivation import prove

LET = [r"a \in \mathbb{R}^n", r"x \in \mathbb{R}^n"]
SORTED = ["c < n", r"a_i \ge a_j \quad \text{for } i = 1, \dots, n, \quad j = i, \dots, n"]
CLAIMS = {
    r"\sum_{j=c+1}^n a_j x_j^2 \le a_c \sum_{j=c+1}^n x_j^2": "proved",
    r"a_c + \sum_{j=1}^c (a_j - a_c) x_j^2 - \sum_{j=c+1}^n (a_j - a_c) x_j^2 \ge a_c": "proved",
    r"\sum_{j=1}^c a_j x_j^2 \le a_c \sum_{j=1}^c x_j^2": "refuted",
    r"\sum_{j=c+1}^n a_j x_j \le a_c \sum_{j=c+1}^n x_j": "refuted",
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_sums_over_part_of_a_range_are_compared_term_by_term(claim, monkeypatch):
    monkeypatch.setenv("DERIVATION_AUDIT", "1")
    ruling = prove(claim, let=LET, assume=SORTED)
    assert (ruling.verdict.is_finding, ruling.verdict == "proved") == (
        CLAIMS[claim] == "refuted",
        CLAIMS[claim] == "proved",
    )
    assert not ruling.step.disagreement

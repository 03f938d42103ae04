import mpmath
import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from numeric import pca

DIGITS = load_digits().data


def spectrum(m, n, singular, seed=0):
    """Centred data with these singular values, and its principal directions as rows."""
    rng = np.random.default_rng(seed)
    left = np.linalg.qr(np.hstack([np.ones((m, 1)), rng.normal(size=(m, len(singular)))]))[0][:, 1:]
    right = np.linalg.qr(rng.normal(size=(n, len(singular))))[0]
    return left * singular @ right.T, right.T


@pytest.mark.parametrize(("rows", "count"), [(1797, 2), (1797, 40), (64, 10), (30, 10)])
def test_agrees_with_scikit_learn_on_digits(rows, count):
    data = DIGITS[:rows]
    ours, theirs = pca(data, components=count), PCA(count, svd_solver="full").fit(data)
    np.testing.assert_allclose(ours.variances, theirs.explained_variance_ * (rows - 1) / rows, rtol=1e-10)
    np.testing.assert_allclose(ours.components, theirs.components_, atol=1e-9)
    np.testing.assert_allclose(ours.mean, theirs.mean_, atol=1e-12)
    np.testing.assert_allclose(ours.encode(data), theirs.transform(data), atol=1e-8)
    np.testing.assert_allclose(
        ours.decode(ours.encode(data)), theirs.inverse_transform(theirs.transform(data)), atol=1e-8
    )


def test_the_loss_is_the_sum_of_the_discarded_variances():
    model = pca(DIGITS, components=5)
    loss = np.square(DIGITS - model.decode(model.encode(DIGITS))).sum(axis=1).mean()
    assert loss == pytest.approx(pca(DIGITS, components=64).variances[5:].sum())


@pytest.mark.parametrize(("m", "n"), [(200, 8), (8, 200), (20, 20)])
def test_variances_that_squaring_would_lose(m, n):
    singular = np.array([1, 1e-3, 1e-6, 1e-9])
    data, directions = spectrum(m, n, singular)
    model = pca(data, components=4)
    np.testing.assert_allclose(model.variances, singular**2 / m, rtol=1e-5)
    np.testing.assert_allclose(np.abs(model.components @ directions.T), np.eye(4), atol=1e-5)


@pytest.mark.parametrize(("m", "n"), [(50, 6), (6, 50), (6, 6)])
def test_components_past_the_rank_are_orthonormal_and_have_no_variance(m, n):
    model = pca(spectrum(m, n, np.array([3.0, 2.0]))[0] + 5, components=6)
    np.testing.assert_allclose(model.components @ model.basis, np.eye(6), atol=1e-12)
    assert 0 <= model.variances[2:].min() <= model.variances[2:].max() < 1e-25


@pytest.mark.parametrize("shape", [(500, 400), (400, 500)])
@pytest.mark.parametrize("decay", [1, 0.9])
def test_a_few_components_of_many(shape, decay):
    data = np.random.default_rng(2).normal(size=shape) * decay ** np.arange(shape[1]) + 20
    ours, theirs = pca(data, components=4), PCA(4, svd_solver="full").fit(data)
    np.testing.assert_allclose(ours.variances, theirs.singular_values_**2 / len(data), rtol=1e-12)
    np.testing.assert_allclose(ours.components, theirs.components_, atol=1e-10)


@pytest.mark.parametrize("tail", [[], np.linspace(1, 0.5, 300)])
def test_a_repeated_variance_is_found_each_time(tail):
    singular = np.array([5, 5, 5, 4, 3, 2, *tail])
    model = pca(spectrum(400, 350, singular)[0], components=4)
    np.testing.assert_allclose(model.variances, singular[:4] ** 2 / 400, rtol=1e-12)


def test_features_in_very_different_units():
    data = np.random.default_rng(1).normal(size=(30, 5)) * [1e-9, 1e9, 1, 1e-4, 1e5]
    with mpmath.workdps(80):
        centred = (mpmath.eye(30) - mpmath.ones(30) / 30) * mpmath.matrix(data)
        expected = sorted(map(float, mpmath.eigsy(centred.T * centred / 30, eigvals_only=True)), reverse=True)
    np.testing.assert_allclose(pca(data, components=5).variances, expected, rtol=1e-10)


@pytest.mark.parametrize("rows", [1797, 40])
@pytest.mark.parametrize(("scale", "offset"), [(1, 1e9), (1e150, 0), (1e-150, 0)])
def test_an_offset_or_a_unit_changes_no_direction(rows, scale, offset):
    plain, moved = pca(DIGITS[:rows], components=3), pca(DIGITS[:rows] * scale + offset, components=3)
    np.testing.assert_allclose(moved.components, plain.components, atol=1e-9)
    np.testing.assert_allclose(moved.variances, plain.variances * scale**2, rtol=1e-9)


@pytest.mark.parametrize("data", [[[1, 2, 3]], [[7, 7], [7, 7], [7, 7]]])
def test_data_with_no_spread(data):
    model = pca(data, components=1)
    assert model.variances == [0]
    np.testing.assert_array_equal(model.decode(model.encode(data[0])), data[0])


def test_the_input_is_left_alone():
    data = DIGITS.copy()
    pca(data, components=64)
    np.testing.assert_array_equal(data, DIGITS)


@pytest.mark.parametrize(
    ("data", "count", "message"),
    [
        ([[1, 2], [3, np.nan]], 1, r"NaN or infinity, first at index \[1, 1\]"),
        ([[np.inf, 2], [-np.inf, 1]], 1, "NaN or infinity"),
        (np.empty((0, 3)), 1, "at least one row"),
        ([1, 2, 3], 1, r"shape \(3,\)"),
        ([[1, 2], [3, 4], [5, 7]], 3, "from 1 to 2 components, not 3"),
        ([[1, 2], [3, 4]], 0, "not 0"),
        ([[1j, 2], [3, 4]], 1, "real"),
        ([[1e200, 0], [-1e200, 1]], 1, "too large"),
    ],
)
def test_bad_data_get_a_clear_error(data, count, message):
    with pytest.raises(ValueError, match=message):
        pca(data, components=count)


def test_encode_and_decode_check_the_width():
    model = pca(DIGITS, components=2)
    with pytest.raises(ValueError, match="64 features"):
        model.encode(DIGITS[:, :1])
    with pytest.raises(ValueError, match="2 coordinates"):
        model.decode(DIGITS)


class Frame:
    """As much of a data frame as the PCA looks at."""

    def __init__(self, **columns):
        self.columns, self._values = list(columns), np.array(list(columns.values()), dtype=object).T

    def __array__(self, dtype=None, copy=None):
        return self._values

    def isna(self):
        return np.equal(self._values, None)


@pytest.mark.parametrize(
    ("other", "complaint"),
    [
        (Frame(b=[1], a=[2]), r"order \['a', 'b'\]"),
        (Frame(a=[1], c=[2]), r"missing \['b'\], unexpected \['c'\]"),
        (Frame(a=[1], b=[None]), r"missing values in the columns \['b'\]"),
        (np.ma.masked_equal([[1, 9]], 9), "missing values"),
    ],
)
def test_a_frame_must_be_complete_and_have_the_fitted_columns(other, complaint):
    model = pca(Frame(a=[0, 1, 5], b=[1, 3, 2]), 1)
    assert np.array_equal(model.encode(Frame(a=[1], b=[2])), model.encode([[1, 2]]))
    with pytest.raises(ValueError, match=complaint):
        model.encode(other)

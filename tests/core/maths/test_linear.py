import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import sqrtm
from sklearn.decomposition import PCA

from chalkplot.core import InputError
from chalkplot.core.maths.linear import determinant, eigen, power_iteration, svd, turn_between
from chalkplot.core.models.whitening import correlation, covariance, standardising, whitening

MATRICES = st.lists(st.integers(-5, 5), min_size=4, max_size=4).map(
    lambda v: np.reshape(v, (2, 2)) / 2
)


@given(MATRICES)
def test_eigenvalues_equal_numpys_and_the_vectors_are_only_stretched(M):
    found = eigen(M)
    np.testing.assert_allclose(np.poly(found.values), np.poly(M), atol=1e-9)
    for value, v in zip(found.values, found.vectors, strict=False):
        np.testing.assert_allclose(M @ v, value * v, atol=1e-9)
        assert v @ v == pytest.approx(1)


@pytest.mark.parametrize(
    ("M", "kind"),
    [
        ([[0, -1], [1, 0]], "none"),
        ([[1, 1], [0, 1]], "one"),
        ([[0, 0], [0, 0]], "all"),
        ([[1, 2], [2, 4]], "two"),
    ],
)
def test_the_degenerate_kinds(M, kind):
    assert eigen(np.array(M, float)).kind == kind


@given(MATRICES)
def test_turn_stretch_turn_is_the_matrix(M):
    parts = svd(M)
    np.testing.assert_allclose(
        [parts.after(0), parts.after(3 + parts.flips)], [np.eye(2), M], atol=1e-9
    )
    np.testing.assert_allclose(parts.stretches**2, np.linalg.eigvalsh(M.T @ M)[::-1], atol=1e-9)


def test_powers_point_as_matrix_powers_do():
    M, v = np.array([[1, 2], [0.5, -2]]), np.array([[1.0, 1]])
    assert turn_between(
        power_iteration(M, v, 7)[0][7, 0], np.linalg.matrix_power(M, 7) @ v[0]
    ) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_whitening_against_scikit_learn_and_the_matrix_root(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(50, 2)) @ rng.normal(size=(2, 2)) + 3
    pca, zca = (whitening(X).after(X, moves) for moves in (3, 4))
    np.testing.assert_allclose([np.cov(pca.T), np.cov(zca.T)], [np.eye(2)] * 2, atol=1e-9)
    np.testing.assert_allclose(np.abs(pca), np.abs(PCA(whiten=True).fit_transform(X)), atol=1e-8)
    np.testing.assert_allclose(
        zca, (X - X.mean(axis=0)) @ np.linalg.inv(sqrtm(np.cov(X.T))), atol=1e-8
    )
    np.testing.assert_allclose(np.cov(standardising(X).after(X, 4).T), np.corrcoef(X.T))


def test_a_singular_covariance_needs_an_epsilon():
    X = np.outer(np.arange(5.0), [1, 2])
    with pytest.raises(InputError, match="Raise epsilon"):
        whitening(X)
    assert whitening(X, 0.01).scales[1] == pytest.approx(10)


def test_covariances_correlations_and_determinants_equal_numpys():
    clouds = np.random.default_rng(0).normal(3, 2, (5, 20, 2))
    S = covariance(clouds)
    np.testing.assert_allclose(S, [np.cov(X.T) for X in clouds])
    np.testing.assert_allclose(correlation(S), [np.corrcoef(X.T)[0, 1] for X in clouds])
    np.testing.assert_allclose(determinant(S), np.linalg.det(S))

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.svm import SVC

from chalkplot.core import InputError
from chalkplot.core.data import make_shape
from chalkplot.core.models import kernels

ROWS = make_shape("moons", 80, 1.5)
X, Y = ROWS[["x1", "x2"]].to_numpy(), (ROWS["class"] == "B").to_numpy(int)
PLACES = np.random.default_rng(0).normal(size=(20, 2))


@pytest.mark.parametrize("shape", ["bowl", "saddle"])
def test_the_kernel_is_the_inner_product_of_the_lift(shape):
    lifted = kernels.lift(X, shape, 0.7) @ kernels.lift(PLACES, shape, 0.7).T
    assert kernels.lift_kernel(X, PLACES, shape, 0.7) == pytest.approx(lifted)


@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (lambda A, B: kernels.rbf(A, B, 0.8), {"kernel": "rbf"}),
        (lambda A, B: kernels.polynomial(A, B, 0.8, 2), {"kernel": "poly", "degree": 2}),
    ],
)
def test_the_terms_add_up_to_scikit_learns_decision(kernel, theirs):
    fit = kernels.kernel_svm(kernel(X, X), Y, 3)
    total = fit.terms(kernel(PLACES, X[fit.support])).sum(axis=1) + fit.b
    model = SVC(C=3, gamma=0.8, coef0=1, **theirs).fit(X, Y)
    assert total == pytest.approx(model.decision_function(PLACES), abs=1e-6)


def test_the_map_is_scikit_learns_cross_validation():
    errors = kernels.error_map(X, Y, np.array([0.1, 10]), np.array([0.1, 1, 10]))
    folds = PredefinedSplit(kernels.even_folds(Y))
    assert errors[:, 1, 2] == pytest.approx(
        1 - cross_val_score(SVC(C=10, gamma=10), X, Y, cv=folds)
    )


def test_overflow_and_a_solver_that_does_not_settle():
    with pytest.raises(InputError, match="overflow"):
        kernels.kernel_svm(kernels.polynomial(10 * X, 10 * X, 100, 9), Y, 1)
    assert not kernels.kernel_svm(
        kernels.polynomial(X, X, 100, 3), Y[::-1] ^ (X[:, 0] > 0), 1e3
    ).converged

"""LightGBM, in a process of its own.

It and torch each bring their own OpenMP, and on macOS a process that loads both can crash. So
this process never imports LightGBM, and the other never imports torch.
"""

import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import cache
from importlib import import_module
from typing import Any, Self, TypeVar

from joblib.externals.loky import ProcessPoolExecutor
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from ..errors import InputError

IDLE = 300  # seconds, after which the process ends until it is needed again
T = TypeVar("T")


@cache
def _process() -> Any:
    """Unlike the standard library's, it does not run the caller's main script again."""
    return ProcessPoolExecutor(1, timeout=IDLE)


def apart(function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, worked out in the other process."""
    try:
        return _process().submit(function, *arguments).result()
    except BrokenExecutor:
        _process.cache_clear()
        raise InputError("LightGBM's process ended before it answered. Try again.") from None


def _fit(
    kind: str, settings: dict[str, Any], X: Any, y: Any, weights: Any
) -> tuple[bytes, dict[str, Any]]:
    model = getattr(import_module("lightgbm"), kind)(**settings).fit(X, y, sample_weight=weights)
    names = ("classes_", "n_features_in_", "feature_importances_")
    return pickle.dumps(model), {n: getattr(model, n) for n in names if hasattr(model, n)}


def _ask(fitted: bytes, method: str, X: Any) -> Any:
    return getattr(pickle.loads(fitted), method)(X)


class _StandIn(BaseEstimator):
    """It stands for LightGBM's class of the same name, and keeps the fitted model as bytes."""

    def __init__(self, **settings: Any) -> None:
        self.settings = settings

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({listed})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return dict(self.settings)

    def set_params(self, **settings: Any) -> Self:
        self.settings |= settings
        return self

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.fitted_, learned = apart(_fit, type(self).__name__, self.settings, X, y, sample_weight)
        self.__dict__.update(learned)
        return self

    def predict(self, X: Any) -> Any:
        return apart(_ask, self.fitted_, "predict", X)


class LGBMRegressor(RegressorMixin, _StandIn):
    pass


class LGBMClassifier(ClassifierMixin, _StandIn):
    def predict_proba(self, X: Any) -> Any:
        return apart(_ask, self.fitted_, "predict_proba", X)

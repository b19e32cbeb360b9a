"""Our loop beside three libraries, on a table with categories. Each uses one thread."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor

from ..arrays import Floats
from ..progress import Progress, unwatched
from .apart import apart
from .gradient import LOSSES, boost

TREES = 120
Staged = Callable[[pd.DataFrame], Any]  # from rows to their predictions (TREES, m)


def _ours(X: pd.DataFrame, y: Floats, rate: float, depth: int) -> Staged:
    model = boost(pd.get_dummies(X).to_numpy(np.float32), y, LOSSES["squared"], TREES, rate, depth)
    return lambda new: model.staged(pd.get_dummies(new).to_numpy(np.float32))[1:]


def _scikit_learn(X: pd.DataFrame, y: Floats, rate: float, depth: int) -> Staged:
    model = HistGradientBoostingRegressor(
        learning_rate=rate, max_iter=TREES, max_depth=depth, early_stopping=False
    ).fit(X, y)
    return lambda new: list(model.staged_predict(new))


def _lightgbm(X: pd.DataFrame, y: Floats, rate: float, depth: int) -> Staged:
    model = (
        import_module("lightgbm")
        .LGBMRegressor(
            n_estimators=TREES, learning_rate=rate, max_depth=depth, n_jobs=1, verbose=-1
        )
        .fit(X, y)
    )

    def staged(new: pd.DataFrame) -> Floats:
        codes = new.apply(lambda c: c.cat.codes if c.dtype == "category" else c).to_numpy(float)
        trees = model.booster_
        steps = np.zeros((TREES, len(new)))  # it stops adding trees if none can split
        for t in range(trees.num_trees()):
            steps[t] = trees.predict(codes, start_iteration=t, num_iteration=1, num_threads=1)
        return steps.cumsum(axis=0)

    return staged


def _catboost(X: pd.DataFrame, y: Floats, rate: float, depth: int) -> Staged:
    model = (
        import_module("catboost")
        .CatBoostRegressor(
            TREES,
            rate,
            depth,
            cat_features=list(X.select_dtypes("category")),
            boosting_type="Ordered",
            thread_count=1,
            verbose=False,
            allow_writing_files=False,
        )
        .fit(X, y)
    )
    return lambda new: list(model.staged_predict(new, thread_count=1))


RUNNERS = {
    "Ours": _ours,
    "scikit-learn": _scikit_learn,
    "LightGBM": _lightgbm,
    "CatBoost": _catboost,
}
EXTRAS = {"LightGBM": "lightgbm", "CatBoost": "catboost"}


class Result(NamedTuple):
    errors: Floats  # (TREES,): the held-out root mean squared error after each tree
    seconds: float  # to fit


def absent_libraries() -> list[str]:
    return [name for name, module in EXTRAS.items() if find_spec(module) is None]


def run_one(name: str, frame: pd.DataFrame, target: str, rate: float, depth: int) -> Result:
    """Two rows in three are for training."""
    X = frame.drop(columns=target)
    X = X.astype(dict.fromkeys(X.select_dtypes(exclude="number"), "category"))
    y, held = frame[target].to_numpy(float), np.random.default_rng(0).permutation(len(X)) % 3 == 0
    if name in EXTRAS:
        import_module(EXTRAS[name])  # before the clock starts
    began = perf_counter()
    staged = RUNNERS[name](X[~held], y[~held], rate, depth)
    seconds = perf_counter() - began
    return Result(np.sqrt(((np.array(staged(X[held])) - y[held]) ** 2).mean(axis=1)), seconds)


def race(
    frame: pd.DataFrame, target: str, rate: float, depth: int, progress: Progress = unwatched
) -> dict[str, Result]:
    absent = absent_libraries()
    names = [name for name in RUNNERS if name not in absent]
    results: dict[str, Result] = {}
    for name in names:
        progress(len(results) / len(names))
        entry = name, frame, target, rate, depth
        results[name] = apart(run_one, *entry) if name == "LightGBM" else run_one(*entry)
    return results

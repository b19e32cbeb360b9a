"""Fit the chosen model, score it once on the held-out rows, and look into how it does."""

import time
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from ..arrays import Floats, Ints
from ..errors import InputError
from ..evaluation.importance import join_correlated, permutation_importance
from ..notes import Note
from .compare import PATIENCE, reason
from .metrics import Predictions, goodness, metrics_for, predict, score, witnesses
from .models import BASELINE, MODELS, estimator, fit, innermost, preparation
from .regression import Regression, regression_of
from .study import Study

IMPORTANCE_ROWS = 1000


@dataclass(frozen=True)
class LearningCurve:
    sizes: Ints  # (S,)
    training: Floats  # (folds, S)
    validation: Floats  # (folds, S)


@dataclass(eq=False)
class Explanation:
    """The chosen model, fitted on all the training rows."""

    study: Study
    key: str
    metric: str
    steps: Any  # the fitted preparation
    model: Any  # the fitted model
    X_train: Floats
    X_test: Floats
    said: Predictions  # for the held-out rows
    baseline: Predictions

    @property
    def y(self) -> Floats:
        return self.study.y[self.study.test]

    @cached_property
    def regression(self) -> Regression | InputError:
        """The table of coefficients, from a fit of its own, or the reason why there is none."""
        try:
            return regression_of(self.study)
        except InputError as error:
            return error

    @property
    def notes(self) -> list[Note]:
        """All that was done or noticed, by the study and by the fit of the coefficients."""
        study, fit = self.study, self.regression
        own = fit.notes if isinstance(fit, Regression) else [Note(f"No coefficients. {fit}")]
        return [*study.warnings, *study.routine, *map(Note, study.plan()), *own]

    def scores(self, of_baseline: bool = False) -> dict[str, float]:
        said = self.baseline if of_baseline else self.said
        weights = self.study.weights(self.study.test)
        return {name: score(name, self.y, said, weights) for name in metrics_for(self.study)}

    @property
    def tuned(self) -> dict[str, Any]:
        best: dict[str, Any] = getattr(self.model, "best_params_", {})
        return {name.removeprefix("regressor__"): value for name, value in best.items()}

    def intervals(self) -> tuple[Floats, bool]:
        """The held-out score's 95% interval (2,), and whether its lead on the baseline is clear.

        Both come from the bootstrap. Where rows were split by group, whole groups are drawn.
        """
        rng, group = np.random.default_rng(0), self.study.question.by_group
        held_out = self.study.rows.iloc[self.study.test]
        units = pd.factorize(
            np.arange(len(held_out)) if group is None else held_out[group], use_na_sentinel=False
        )[0]
        n, names, draws = units.max() + 1, witnesses(self.metric), []
        for _ in range(400):
            rows = np.repeat(
                np.arange(len(units)), np.bincount(rng.integers(0, n, n), minlength=n)[units]
            )
            weights = self.study.weights(self.study.test[rows])
            draws.append(
                [
                    [goodness(m, score(m, self.y[rows], p.rows(rows), weights)) for m in names]
                    for p in (self.said, self.baseline)
                ]
            )
        own, base = np.array(draws).transpose(1, 2, 0)
        ends = np.nanquantile(goodness(self.metric, own[0]), [0.025, 0.975])
        return ends, bool(n >= 5 and (np.nanquantile(own - base, 0.025, axis=1) > 0).all())

    def encoded(self) -> list[tuple[str, str]]:
        """For each prepared column: the feature that it comes from, and a name for it."""
        features = self.study.features
        (_, _, numbers), (_, encoder, categories) = self.steps[0].transformers_[:2]
        found = [(features[j], features[j]) for j in numbers]
        if categories:
            numbered = copy(encoder)  # with numbers for names, "3_red" can be taken apart safely
            numbered.feature_names_in_ = np.array([str(j) for j in categories], object)
            for name in numbered.get_feature_names_out():
                j, level = name.split("_", 1)
                level = level.replace("infrequent_sklearn", "(a rare value)")
                found.append((features[int(j)], f"{features[int(j)]} = {level}"))
        return found

    def importance(self, joined: bool = False) -> pd.DataFrame:
        """How much the held-out score worsens when a feature is shuffled: a column for each try.

        With `joined`, it is only for sets of correlated features, each shuffled together.
        """
        owners = np.array([own for own, _ in self.encoded()])
        groups = {name: np.flatnonzero(owners == name) for name in self.study.features}
        if joined:
            sets = join_correlated(self.X_train[:IMPORTANCE_ROWS], groups)
            groups = {name: own for name, own in sets.items() if name not in groups}
        X, y = self.X_test[:IMPORTANCE_ROWS], self.y[:IMPORTANCE_ROWS]
        weights = self.study.weights(self.study.test[:IMPORTANCE_ROWS])

        def good(rows: Floats) -> float:
            said = predict(self.model, rows, len(self.study.classes))
            return float(goodness(self.metric, score(self.metric, y, said, weights)))

        began = time.monotonic()
        good(X)
        if (time.monotonic() - began) * 5 * len(groups) > PATIENCE:
            raise InputError(
                "Shuffling so many columns would take too long for this model. Leave some out."
            )
        falls = permutation_importance(good, X, list(groups.values()), np.random.default_rng(0))
        order = np.argsort(-falls.mean(axis=1), kind="stable")
        return pd.DataFrame(falls, list(groups)).iloc[order]

    def coefficients(self) -> pd.Series | None:
        """A linear model's weight for each standardised column, the largest first.

        With more than two classes, they are those of the positive class.
        """
        inner = innermost(self.model)
        if not hasattr(inner, "coef_") or (
            self.key == "svm-linear" and len(self.study.classes) > 2
        ):
            return None
        weights = np.atleast_2d(inner.coef_)
        if len(self.study.classes) > 2 and (
            self.study.positive not in inner.classes_ or len(weights) == 1
        ):
            return None
        own = (
            weights[list(inner.classes_).index(self.study.positive)]
            if len(weights) > 1
            else weights[0]
        )
        if self.key == "svm-linear" and not self.study.classify:
            own = own * self.study.y[self.study.train].std()  # back into the target's units
        return pd.Series(own, [name for _, name in self.encoded()]).sort_values(
            key=abs, ascending=False
        )

    def learning_curve(self) -> LearningCurve:
        """The model, as it was tuned, on more and more of the training rows of three folds."""
        study, folds = self.study, self.study.folds[-3:]
        most = min(5000, *(len(learn) for learn, _ in folds))
        sizes = np.unique(
            np.geomspace(min(max(most // 16, 20), most // 2), most, 5).round().astype(int)
        )
        found = np.full((2, len(folds), len(sizes)), np.nan)
        for f, (learn, check) in enumerate(folds):
            order = study.train[np.random.default_rng(f).permutation(learn)]
            for s, size in enumerate(sizes):
                parts = order[:size], study.train[check[:2000]]
                try:
                    steps = preparation(study).fit(study.X.iloc[parts[0]])
                    inputs = [steps.transform(study.X.iloc[part]) for part in parts]
                    tuned = clone(getattr(self.model, "best_estimator_", self.model))
                    model, K = fit(tuned, study, inputs[0], parts[0]), len(study.classes)
                    found[:, f, s] = [
                        score(self.metric, study.y[part], predict(model, X, K), study.weights(part))
                        for part, X in zip(parts, inputs, strict=True)
                    ]
                except Exception:  # too few rows for this model, which leaves a gap in the curve
                    continue
        return LearningCurve(sizes, found[0], found[1])

    def worst(self, count: int = 15) -> Ints:
        """Positions among the held-out rows of the largest, or most confident, mistakes."""
        if self.said.scores is None:
            badness = np.abs(self.said.values - self.y)
        else:
            badness = (
                self.said.scores.max(axis=1) - self.said.scores[np.arange(len(self.y)), self.y]
            )
        order = np.argsort(-badness, kind="stable")
        again = self.study.rows.index[self.study.test].duplicated()  # a counted row is listed once
        return order[((self.said.values != self.y) & ~again)[order]][:count]


def explain(
    study: Study, key: str, metric: str, fixed: Mapping[str, Any] | None = None
) -> Explanation:
    model, steps, K = estimator(study, key, fixed or {}), preparation(study), len(study.classes)
    try:
        X_train = steps.fit_transform(study.X.iloc[study.train])
        X_test = steps.transform(study.X.iloc[study.test])
        said = predict(fit(model, study, X_train, study.train), X_test, K)
    except Exception as error:
        raise InputError(
            f"{MODELS[key].title} failed: {reason(error)} Choose another model."
        ) from None
    baseline = predict(fit(estimator(study, BASELINE, {}), study, X_train, study.train), X_test, K)
    return Explanation(study, key, metric, steps, model, X_train, X_test, said, baseline)

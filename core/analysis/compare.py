"""Cross-validate models on the training rows. The held-out rows play no part here."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from scipy import stats

from ..arrays import Floats
from ..errors import InputError
from .metrics import goodness, metrics_for, predict, score, witnesses
from .models import BASELINE, MODELS, estimator, fit, lacks_weights, models_for, preparation
from .study import Study

PATIENCE = 60  # seconds that one model may be expected to take, unless it was asked for by name


@dataclass(frozen=True)
class Result:
    key: str
    scores: dict[str, Floats] = field(default_factory=dict)  # by metric, one for each fold
    seconds: float = 0
    problem: str = ""  # why there are no scores

    def mean(self, metric: str) -> float:
        known = self.scores[metric][np.isfinite(self.scores[metric])]
        return float(known.mean()) if len(known) else np.nan

    def spread(self, metric: str) -> float:
        known = self.scores[metric][np.isfinite(self.scores[metric])]
        return float(known.std(ddof=1)) if len(known) > 1 else np.nan


@dataclass(frozen=True)
class Progress:
    key: str  # the model in hand
    share: float  # of all the work


def compare(
    study: Study, only: str | None = None, fixed: Mapping[str, Any] | None = None
) -> Iterator[Result | Progress]:
    """Each model's result as it is finished, and progress before each fold.

    `only` names one model to set beside the baseline, with the `fixed` settings.
    """
    keys = models_for(study) if only is None else list(dict.fromkeys([BASELINE, only]))
    if only is not None:
        estimator(study, only, fixed or {})  # a mistake should be found before any work is done

    @cache
    def prepared(fold: int) -> tuple[Floats, Floats]:
        """Every model gets the same preparation, fitted on the fold's training rows alone."""
        learn, check = (study.X.iloc[study.train[part]] for part in study.folds[fold])
        steps = preparation(study)
        return steps.fit_transform(learn), steps.transform(check)

    for i, key in enumerate(keys):
        folds, found, seconds, problem = len(study.folds), list[dict[str, float]](), 0.0, ""
        if only is None and len(study.train) > MODELS[key].most_rows:
            problem = f"Too slow for more than {MODELS[key].most_rows:,} training rows."
        if lacks_weights(study, key):
            problem = "It cannot use sampling weights."
        while len(found) < folds and not problem:
            yield Progress(key, (i + len(found) / folds) / len(keys))
            learn, check = (study.train[part] for part in study.folds[len(found)])
            try:
                X, X_check = prepared(len(found))
                model, began = (
                    estimator(study, key, (fixed or {}) if key == only else {}),
                    time.monotonic(),
                )
                said = predict(fit(model, study, X, learn), X_check, len(study.classes))
                y, weights = study.y[check], study.weights(check)
                found.append({name: score(name, y, said, weights) for name in metrics_for(study)})
            except Exception as error:  # each library has errors of its own, and the others go on
                problem = f"It failed: {reason(error)}"
                break
            seconds += time.monotonic() - began
            if (
                only is None
                and len(found) < folds
                and (whole := seconds / len(found) * folds) > PATIENCE
            ):
                problem = f"Too slow for this table: it would take about {whole:.0f} seconds."
        scores = (
            {} if problem else {name: np.array([fold[name] for fold in found]) for name in found[0]}
        )
        yield Result(key, scores, seconds, problem)


def reason(error: Exception) -> str:
    """The last line of a library's message, which is where it names the cause."""
    lines = str(error).strip().splitlines() or [type(error).__name__]
    return lines[-1][:240].rstrip(".") + "."


def ranked(results: Sequence[Result], metric: str) -> list[Result]:
    """Those with scores, the best first. A tie goes to the earlier, simpler model."""
    scored = [result for result in results if result.scores]
    return sorted(
        scored, key=lambda r: -np.nan_to_num(goodness(metric, r.mean(metric)), nan=-np.inf)
    )


def best_of(results: Sequence[Result], metric: str) -> Result:
    """The best real model, whether or not it beats the baseline."""
    real = [result for result in ranked(results, metric) if result.key != BASELINE]
    if not real:
        problems = [f"{MODELS[r.key].title}: {r.problem}" for r in results if r.problem]
        raise InputError(" ".join(["No model has a score.", *problems[:2]]))
    return real[0]


def clearly_better(result: Result, other: Result, metric: str) -> bool:
    """Whether the lead over the folds is more than sampling error.

    Folds share training rows, so the plain t-test is too eager. This is Nadeau and Bengio's
    corrected one, one-sided at 1%, since many models are tried.
    """
    if not (result.scores and other.scores):
        return False
    leads = goodness(metric, result.scores[metric] - other.scores[metric])
    leads = leads[np.isfinite(leads)]
    if (k := len(leads)) < 2:
        return False
    error = leads.std(ddof=1) * np.sqrt(1 / k + 1 / (k - 1))
    return bool(leads.mean() > stats.t.ppf(0.99, k - 1) * error + 1e-12)


def beats_baseline(result: Result, results: Sequence[Result], metric: str) -> bool:
    baseline = next((other for other in results if other.key == BASELINE), result)
    return all(clearly_better(result, baseline, name) for name in witnesses(metric))

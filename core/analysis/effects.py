"""Which way, and how much, a model's prediction moves with one column: its partial dependence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from ..arrays import Floats, Ints
from ..data.dataset import MAX_LEVELS
from .columns import commonest_labels, kind_of, written
from .differences.rates import wilson
from .differences.words import apart, percent
from .explain import Explanation
from .metrics import predict

ROWS, STOPS, BINS = 200, 15, 8
MAX_EFFECTS = 4  # columns whose effect is worked out unasked


@dataclass(frozen=True)
class Effect:
    """`model` (G,) is the mean prediction if every row had the value `grid` (G,) in this column.

    `raw` (B, 4) is what the training rows show: a place, the mean target there, and its interval.
    """

    column: str
    kind: str  # with "category", places are positions in `labels`; with "date", days
    labels: list[str]
    grid: Floats
    model: Floats
    raw: Floats
    counts: Ints  # (B,)


def outcome_of(found: Explanation, X: Floats, scored: bool = False) -> Floats:
    """One number for each prepared row: the prediction, or the positive class's probability.

    A model without probabilities gives 1 where it calls the class, or if `scored` its score.
    """
    study = found.study
    if study.classify and found.said.probabilities:
        own = np.asarray(found.model.classes_) == study.positive
        return found.model.predict_proba(X) @ own
    said = predict(found.model, X, len(study.classes))
    if said.scores is None:
        return said.values
    return said.scores[:, study.positive] if scored else (said.values == study.positive) * 1.0


def effect_of(found: Explanation, name: str) -> Effect:
    study = found.study
    seen, y = study.X[name].iloc[study.train].reset_index(drop=True), study.y[study.train]
    y = (y == study.positive) * 1.0 if study.classify else y
    values: pd.Series
    labels, kind = list[str](), kind_of(study.rows[name])
    if kind == "category":
        labels = commonest_labels(seen, MAX_LEVELS)
        values, places = pd.Series(labels), seen.map({v: i for i, v in enumerate(labels)})
        grid, groups = np.arange(len(labels), dtype=float), places
    elif seen.nunique() <= MAX_LEVELS:
        grid, places, groups = np.sort(seen.dropna().unique()), seen, seen
        values = pd.Series(grid)
    else:
        places, groups = seen, pd.qcut(seen, BINS, labels=False, duplicates="drop")
        if (commonest := seen == seen.mode()[0]).mean() > 1 / BINS:  # such as a pile of zeros
            rest = pd.qcut(seen[~commonest], BINS - 1, labels=False, duplicates="drop")
            groups = rest.reindex(seen.index).mask(commonest, -1)
        ends = seen.quantile([0.02, 0.98]).to_numpy()
        first, last = ends if np.ptp(ends) else (seen.min(), seen.max())
        grid = np.linspace(first, last, STOPS)
        values = pd.Series(grid)

    chosen = np.random.default_rng(0).permutation(len(seen))[:ROWS]
    rows = study.X.iloc[study.train[chosen]]
    trials = found.steps.transform(
        rows.iloc[[0] * max(len(grid), 1)].assign(
            **{name: values.to_numpy() if len(grid) else np.nan}
        )
    )
    own = np.array([owner == name for owner, _ in found.encoded()])
    X = np.vstack([np.where(own, trial, found.X_train[chosen]) for trial in trials])
    outcomes = outcome_of(found, X).reshape(len(trials), -1)
    model = np.average(outcomes, 1, study.weights(study.train[chosen]))[: len(grid)]

    weights = study.weights(study.train)
    w = pd.Series(1.0 if weights is None else weights, seen.index)
    total, by = w.groupby(groups).sum(), places.astype(float).groupby(groups)
    means = (w * y).groupby(groups).sum() / total
    n = total**2 / (w**2).groupby(groups).sum()  # Kish's effective size: the rows, if unweighted
    if study.classify:
        low, high = wilson((means * n).to_numpy(), n.to_numpy())
    else:
        spread = (w * (y - groups.map(means)) ** 2).groupby(groups).sum() / total
        reach = stats.t.isf(0.025, n - 1) * np.sqrt(spread / (n - 1))
        low, high = means - reach, means + reach
    raw = np.column_stack([by.median(), means, low, high])
    return Effect(name, kind, labels, grid, model, raw, by.size().to_numpy())


def place_words(effect: Effect, place: float) -> str:
    if effect.kind == "category":
        return f"“{effect.labels[round(place)]}”"
    if effect.kind == "date":
        return written(pd.Timestamp(round(place), unit="D"))
    digits = 2 + max(int(np.log10(np.abs(effect.grid).max() / (np.ptp(effect.grid) or 1) + 1)), 0)
    return written(float(f"{place:.{digits + 1}g}"))


def effect_sentence(found: Explanation, effect: Effect) -> str:
    study, grid, model, raw = found.study, effect.grid, effect.model, effect.raw
    if len(grid) < 2:
        return f"“{effect.column}” does not vary in the training rows."
    what = (
        f"the share with “{study.question.target}” = “{study.classes[study.positive]}”"
        if study.classify
        else f"the mean of “{study.question.target}”"
    )

    def told(places: Floats, values: Floats, binned: bool = False) -> str:
        if effect.kind == "category":
            order = np.argsort(-values, kind="stable")
            shown = list(order if len(order) <= 4 else order[[0, -1]])
        else:  # both ends, and any turn between them that matters
            ends, room = values[[0, -1]], np.ptp(values) / 4
            turns = [values.argmin()] * bool(values.min() < ends.min() - room)
            turns += [values.argmax()] * bool(values.max() > ends.max() + room)
            shown = sorted({0, *turns, len(values) - 1})
        texts = map(percent, values[shown]) if study.classify else apart(*values[shown])
        word = "for" if effect.kind == "category" else "around" if binned else "at"
        *firsts, last = (
            f"{text} {word} {place_words(effect, places[i])}"
            for text, i in zip(texts, shown, strict=True)
        )
        return f"{', '.join(firsts)} and {last}" if firsts else last

    order = np.argsort(raw[:, 0])
    seen = told(raw[order, 0], raw[order, 1], binned=len(grid) == STOPS)
    return (
        f"By “{effect.column}”, {what} in the training rows is {seen}. "
        f"With the other columns held still, the model gives {told(grid, model)}."
    )

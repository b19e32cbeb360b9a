"""An analysis as plain data, ready to be written as JSON."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..data.reading import warnings_in
from ..errors import InputError
from .clusters import Clusters
from .compare import Result
from .differences import Comparison, words
from .effects import MAX_EFFECTS, effect_of, effect_sentence
from .explain import Explanation
from .profiles import portraits, profiles, verdict
from .regression import Regression
from .shaping import Shaped
from .summary import summarise


def sorted_out(notes: Sequence[str]) -> dict[str, Sequence[str]]:
    warnings = warnings_in(notes)
    return {"warnings": warnings, "notes": [note for note in notes if note not in warnings]}


def outcome(found: Explanation, results: Sequence[Result]) -> dict[str, Any]:
    study = found.study
    return {
        "target": study.question.target,
        "task": "classification" if study.classify else "regression",
        "classes": study.classes,
        "positive": study.classes[study.positive] if study.classify else None,
        "rows_used": len(study.y),
        "rows_held_out": len(study.test),
        "features": study.features,
        "encoded_columns": found.X_train.shape[1],
        "metric": found.metric,
        "cross_validation": {
            result.key: {"problem": result.problem}
            if result.problem
            else {"mean": result.mean(found.metric), "spread": result.spread(found.metric)}
            for result in results
        },
        "model": found.key,
        "tuned": found.tuned,
        "test": found.scores(),
        "baseline": found.scores(of_baseline=True),
        "summary": summarise(found, results),
    }


def understanding(found: Explanation) -> dict[str, Any]:
    """Which way the key columns push, and a regression's coefficients, where there are any."""
    data: dict[str, Any] = {}
    with suppress(InputError):
        important = found.importance().index[:MAX_EFFECTS]
        data["effects"] = [effect_sentence(found, effect_of(found, name)) for name in important]
    if isinstance(found.regression, Regression):
        data["coefficients"] = found.regression.table.to_dict("records")
    return data


def comparison_outcome(found: Comparison) -> dict[str, Any]:
    return {
        "target": found.contrast.target,
        "rows_used": found.sample.n,
        "comparison": words.comparison_data(found),
        "summary": [words.answer(found), words.verdict(found), *words.details(found)],
    }


def cluster_outcome(found: Clusters, shaped: Shaped) -> dict[str, Any]:
    means, gaps = profiles(found, shaped.frame, shaped.columns)
    return {
        "rows_used": int(found.sizes.sum()),
        "features": found.columns,
        "clusters": {
            "clear": bool(found.clear),
            "silhouette": found.silhouettes[found.count],
            "sizes": found.sizes.tolist(),
            "profiles": means.to_dict(),
        },
        "summary": [verdict(found), *portraits(found, means, gaps)],
    }

"""An analysis as plain data, ready to be written as JSON."""

from collections.abc import Sequence
from typing import Any

from ..data.reading import doubts
from .compare import Result
from .explain import Explanation
from .summary import summarise


def outcome(found: Explanation, results: Sequence[Result], notes: Sequence[str]) -> dict[str, Any]:
    """`notes` are the reader's."""
    study, doubted = found.study, doubts(notes)
    return {
        "target": study.question.target,
        "task": "classification" if study.classify else "regression",
        "classes": study.classes,
        "positive": study.classes[study.positive] if study.classify else None,
        "rows_used": len(study.y),
        "rows_held_out": len(study.test),
        "features": study.features,
        "encoded_columns": found.X_train.shape[1],
        "warnings": [*doubted, *study.warnings],
        "notes": [
            *(note for note in notes if note not in doubted),
            *study.routine,
            *study.plan(),
        ],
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

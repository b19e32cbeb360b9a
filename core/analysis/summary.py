"""A few computed sentences that sum an analysis up."""

from collections.abc import Sequence

import pandas as pd

from .compare import Result, beats_baseline, clearly_better, ranked
from .explain import Explanation
from .metrics import TITLES
from .models import BASELINE, MODELS


def number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:z#.3g}".rstrip(".")


def comparison_sentence(results: Sequence[Result], metric: str) -> str:
    real = [result for result in ranked(results, metric) if result.key != BASELINE]
    if not real:
        return "No model has a score yet."
    if not any(beats_baseline(result, results, metric) for result in real):
        return "In cross-validation, nothing beats the baseline by more than sampling error."
    close = sum(not clearly_better(real[0], other, metric) for other in real[1:])
    leader, score = MODELS[real[0].key].title, number(real[0].mean(metric))
    words = f"In cross-validation, {leader} leads, with {TITLES[metric]} {score}."
    return words + (
        f" Its lead over {close} of the other models is within sampling error." if close else ""
    )


def summarise(
    found: Explanation, results: Sequence[Result], falls: pd.DataFrame | None = None, way: str = ""
) -> list[str]:
    """`falls` is `found.importance()`, if that is known. `way` is about its first column."""
    study, metric, title = found.study, found.metric, TITLES[found.metric]
    own, base = found.scores(), found.scores(of_baseline=True)
    (low, high), believed = found.intervals()
    guess = "the commonest class" if study.classify else "the mean"
    sentences = [
        f"On {len(found.y):,} held-out rows, {MODELS[found.key].title} has {title} "
        f"{number(own[metric])}. Its 95% interval runs from {number(low)} to {number(high)}.",
        f"Always guessing {guess} gives {number(base[metric])}. "
        + (
            "The model beats that by more than sampling error."
            if believed
            else "The model does not beat that by more than sampling error, so do not rely on it."
        ),
    ]
    if len(study.classes) == 2:
        flags = (
            f"{own['precision']:.0%} of the rows that it calls so really are"
            if found.said.values.any()
            else "it calls no row so"
        )
        sentences.append(
            f"It finds {own['recall']:.0%} of the “{study.classes[1]}” rows, and {flags}."
        )
    elif study.classify:
        sentences.append(
            f"It names the right class for {own['accuracy']:.0%} of those rows, and the baseline "
            f"for {base['accuracy']:.0%}."
        )
    else:
        sentences.append(
            f"On average, it misses “{study.question.target}” by {number(own['mae'])}."
        )
    if own.get("r2", 0) > 0.999 or own.get("auc", 0) > 0.999:
        sentences.append(
            "A score so near perfect is rare. Check that the target was not worked out from the "
            "other columns, and that no person or thing has rows on both sides of the split."
        )
    if believed and falls is not None and len(clear := falls.index[falls.min(axis=1) > 0][:3]):
        listed = ", then ".join(f"“{name}”" for name in clear)
        sentences.append(
            f"It leans most on {listed}. That shows what it uses, not what causes what."
        )
        sentences += [way] if way else []
    return [*sentences, comparison_sentence(results, metric)]

"""All that is found out about the chosen model, for the page and for the report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from core import InputError
from core.analysis import Explanation, Result
from core.analysis.effects import MOST_EFFECTS, effect_of, effect_sentence
from core.analysis.reasons import background_of, reasons_for, usual_row
from core.analysis.regression import regression_of
from core.analysis.summary import summarise

from ..scene import Scene
from ..stage.wire import Staged, stage_ready
from . import results as draw
from .coefficients import coefficient_scene, coefficient_table
from .explanations import effect_scene, reasons_scene

TITLES = {
    "scores": "Held-out scores",
    "effects": "Which way, how much",
    "row": "Why this row",
    "threshold": "Threshold and ROC",
    "importance": "Which columns matter",
    "coefficients": "Coefficients",
    "mistakes": "Worst mistakes",
    "projection": "PCA and LDA",
    "learning": "Learning curve",
}


@dataclass(frozen=True)
class Finding:
    """A key such as "effects/age" is a further part of the finding "effects"."""

    key: str
    content: Staged | pd.DataFrame | list[str]  # a picture, a table, or sentences


def picture(make: Callable[[], Scene]) -> Staged:
    """The scene, or a sentence that says why there is none."""
    try:
        return stage_ready(make())
    except InputError as error:
        return stage_ready(Scene(caption=str(error)))


def findings(found: Explanation, results: Sequence[Result]) -> Iterator[Finding]:
    """The quick ones first. The summary comes twice: the second time it names the key columns."""
    study = found.study
    scores = draw.confusion_scene if study.classify else draw.residual_scene
    yield Finding("scores", picture(lambda: scores(found)))
    yield Finding("summary", summarise(found, results))
    if study.classify:
        yield Finding("threshold", picture(lambda: draw.threshold_of(found)))
    try:
        yield Finding("mistakes", draw.mistakes_table(found))
    except InputError as error:
        yield Finding("mistakes", [str(error)])

    try:
        falls = found.importance()
    except InputError as error:
        falls = None
        yield Finding("importance", stage_ready(Scene(caption=str(error))))
    ranked = study.features if falls is None else list(falls.index)
    yield Finding("ranked", ranked)
    effects = [effect_of(found, name) for name in ranked[:MOST_EFFECTS]]
    ways = [effect_sentence(found, effect) for effect in effects]
    for effect in effects:
        yield Finding(f"effects/{effect.column}", picture(partial(effect_scene, found, effect)))
    yield Finding("effects", ways)
    yield Finding("summary", summarise(found, results, falls, ways[0]))
    if falls is not None:
        yield Finding("importance", picture(lambda: draw.importance_scene(found, falls)))

    try:
        regression = regression_of(study)
        yield Finding("coefficients", picture(lambda: coefficient_scene(found, regression)))
        yield Finding("coefficients/table", coefficient_table(regression))
    except InputError as error:
        yield Finding("coefficients", stage_ready(Scene(caption=str(error))))
    row = study.rows.loc[[usual_row(found)]]
    reasons = reasons_for(found, row, background_of(found), ranked)
    yield Finding("row", picture(lambda: reasons_scene(found, row, reasons)))
    yield Finding("projection", picture(lambda: draw.projection_scene(found)))
    yield Finding("learning", picture(lambda: draw.learning_scene(found)))

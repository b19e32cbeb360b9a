"""All that is found out about the chosen model, for the page and for the report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from chalkplot.core import InputError
from chalkplot.core.analysis import Explanation, Result
from chalkplot.core.analysis.effects import MAX_EFFECTS, effect_of, effect_sentence
from chalkplot.core.analysis.reasons import background_of, reasons_for, usual_row
from chalkplot.core.analysis.regression import Regression
from chalkplot.core.analysis.summary import summarise
from chalkplot.ui.protocol.encoding import EncodedScene, encode_scene
from chalkplot.ui.scene import Scene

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
    content: EncodedScene | pd.DataFrame | list[str]  # a picture, a table, or sentences


def picture(make: Callable[[], Scene]) -> EncodedScene:
    """The scene, or a sentence that says why there is none."""
    try:
        return encode_scene(make())
    except InputError as error:
        return encode_scene(Scene(caption=str(error)))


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
        yield Finding("importance", encode_scene(Scene(caption=str(error))))
    ranked = study.features if falls is None else list(falls.index)
    yield Finding("ranked", ranked)
    effects = [effect_of(found, name) for name in ranked[:MAX_EFFECTS]]
    ways = [effect_sentence(found, effect) for effect in effects]
    for effect in effects:
        yield Finding(f"effects/{effect.column}", picture(partial(effect_scene, found, effect)))
    yield Finding("effects", ways)
    yield Finding("summary", summarise(found, results, falls, ways[0]))
    if falls is not None:
        yield Finding("importance", picture(lambda: draw.importance_scene(found, falls)))

    if isinstance(regression := found.regression, Regression):
        yield Finding("coefficients", picture(partial(coefficient_scene, found, regression)))
        yield Finding("coefficients/table", coefficient_table(regression))
    else:
        yield Finding("coefficients", encode_scene(Scene(caption=str(regression))))
    row = study.rows.loc[[usual_row(found)]][:1]  # a counted row is there many times
    reasons = reasons_for(found, row, background_of(found), ranked)
    yield Finding("row", picture(lambda: reasons_scene(found, row, reasons)))
    yield Finding("projection", picture(lambda: draw.projection_scene(found)))
    yield Finding("learning", picture(lambda: draw.learning_scene(found)))

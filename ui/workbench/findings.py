"""All that is found out about the chosen model, for the page and for the report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import pandas as pd

from core import InputError
from core.analysis import Explanation, Result
from core.analysis.summary import summarise

from ..scene import Scene
from ..stage.wire import Staged, stage_ready
from . import results as draw

TITLES = {
    "scores": "Held-out scores",
    "threshold": "Threshold and ROC",
    "importance": "Which columns matter",
    "coefficients": "Coefficients",
    "mistakes": "Worst mistakes",
    "projection": "PCA and LDA",
    "learning": "Learning curve",
}


@dataclass(frozen=True)
class Finding:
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
    classify, falls = found.study.classify, cache(found.importance)
    yield Finding(
        "scores",
        picture(lambda: draw.confusion_scene(found) if classify else draw.residual_scene(found)),
    )
    yield Finding("summary", summarise(found, results))
    if classify:
        yield Finding("threshold", picture(lambda: draw.threshold_of(found)))
    yield Finding("coefficients", picture(lambda: draw.coefficient_scene(found)))
    try:
        yield Finding("mistakes", draw.mistakes_table(found))
    except InputError as error:
        yield Finding("mistakes", [str(error)])
    yield Finding("projection", picture(lambda: draw.projection_scene(found)))
    yield Finding("importance", picture(lambda: draw.importance_scene(found, falls())))
    if falls.cache_info().currsize:
        yield Finding("summary", summarise(found, results, falls()))
    yield Finding("learning", picture(lambda: draw.learning_scene(found)))

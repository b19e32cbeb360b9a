"""The steps, and the path through them for each goal."""

from collections.abc import Callable
from dataclasses import dataclass

from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.bench import Bench

from . import grouping, looking, predicting, taking, understanding


@dataclass(frozen=True)
class Step:
    title: str
    show: Callable[[Bench, Settings], None]
    own: tuple[str, ...] = ()  # the controls that its Reset resets
    borrowed: tuple[str, ...] = ()  # those of other steps that it shows too
    picks_table: bool = False
    above: tuple[str, ...] = ()  # those of its own that stand above the picture, even on a phone


QUESTION = ("target", "task", "positive", "spellings", "leave_out", "duplicates")
SPLIT = ("split", "by", "test_size", "seed", "most_rows")
COMPARED = ("value", "across", "against", "fixed")
CONTRAST = (*COMPARED, "versus", "value_as", "rate_of", "across_as", "pair", "adjust", "adjust_as")
STEPS = {
    "read": Step("Read", looking.read, picks_table=True),
    "look": Step("Look", looking.look, ("look", "x", "y"), ("target",), picks_table=True),
    "target": Step("Target", predicting.target, QUESTION + SPLIT),
    "compare": Step("Compare", predicting.compare, ("metric", "model"), ("target", "positive")),
    "understand": Step(
        "Understand",
        understanding.understand,
        ("model", "metric", "show", "about", "row"),
        ("positive",),
    ),
    "differences": Step("Differences", grouping.differences, CONTRAST, above=COMPARED),
    "clusters": Step("Groups", grouping.clusters, ("measures", "k")),
    "take": Step("Take away", taking.take_away, ("model",)),
}
PATHS = {
    "predict": ("read", "look", "target", "compare", "understand", "take"),
    "compare": ("read", "look", "differences", "take"),
    "cluster": ("read", "look", "clusters", "take"),
}


def go(bench: Bench, step: str) -> None:
    bench.step = step
    if step not in PATHS[bench.goal]:
        bench.goal = next(goal for goal, path in PATHS.items() if step in path)

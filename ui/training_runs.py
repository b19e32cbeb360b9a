"""Runs of training for the lessons on networks. Each is worked out once."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.neural.plan import Plan
from chalkplot.core.progress import part

from .cache import kept
from .recipe import Recipe
from .settings import Settings
from .snippet import Snippet
from .turns import progress

if TYPE_CHECKING:
    from chalkplot.core.neural.training import Run


def checkpoints(epochs: int, most: int = 45) -> Ints:
    """The epochs that get a frame. Early ones are closer, since most happens then."""
    return np.unique((epochs * np.linspace(0, 1, most) ** 1.7).round().astype(int))


def training_runs(
    s: Settings, recipe: Recipe, plans: Mapping[str, Plan], epochs: Ints
) -> "dict[str, Run]":
    """`recipe` gives the training rows and the held-out rows."""
    from chalkplot.core.neural.training import train  # torch takes seconds to import

    (training, held_out), stops = recipe.run(), tuple(epochs.tolist())
    return {
        name: kept(
            s,
            ("run", recipe.code, plan, stops),
            partial(train, plan, training, held_out, stops, part(progress, i, len(plans))),
        )
        for i, (name, plan) in enumerate(plans.items())
    }


def history(run: "Run", epochs: Ints) -> Floats:
    """The training loss, the held-out loss and the held-out accuracy: (3, epochs)."""
    return np.array([(m.training, m.held_out, m.accuracy) for m in run.at(epochs)]).T


def failures(runs: "Mapping[str, Run]") -> list[str]:
    return [f"The {name} run {run.failure}" for name, run in runs.items() if run.failure]


def run_snippet(
    setup: Sequence[str], plan: Plan, run: "Run", shows: str, extra: str = ""
) -> Snippet:
    """The held-out loss at the bar's epoch. `setup` leaves the two sets of rows in `data`."""
    changed = [f.name for f in fields(plan) if getattr(plan, f.name) != f.default]
    settings = ", ".join(f"{name}={getattr(plan, name)!r}" for name in changed)
    stop = f"min(epoch, {run.moments[-1].epoch})" if run.failure else "epoch"
    code = f"""
        from chalkplot.core.neural.plan import Plan
        from chalkplot.core.neural.training import train
        plan = Plan({settings})
        run = train(plan, *data, stops=[{stop}]{extra})
        """
    return Snippet((*setup, code), "run.moments[-1].held_out", shows, "epoch")

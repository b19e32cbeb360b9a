"""Gradient boosting: fit a small tree to the negative gradient, add a little of it, and repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

from ..arrays import Floats
from ..models.trees import grow, leaves_of
from ..progress import Progress, unwatched


class Loss(NamedTuple):
    """`y` is the target and `F` is the model's output, both (n,)."""

    value: Callable[[Floats, Floats], Floats]
    residual: Callable[[Floats, Floats], Floats]  # the negative gradient, −∂L/∂F
    start: Callable[[Floats], float]  # the best constant
    step: Callable[[Floats, Floats], float]  # the best change of F for the rows of one leaf


def _newton_step(y: Floats, F: Floats) -> float:
    p = expit(F)
    curvature = (p * (1 - p)).sum()
    return float((y - p).sum() / curvature) if curvature > 1e-150 else 0.0


LOSSES = {
    "squared": Loss(
        value=lambda y, F: (y - F) ** 2 / 2,
        residual=lambda y, F: y - F,
        start=lambda y: float(y.mean()),
        step=lambda y, F: float((y - F).mean()),
    ),
    "absolute": Loss(
        value=lambda y, F: np.abs(y - F),
        residual=lambda y, F: np.sign(y - F),
        start=lambda y: float(np.median(y)),
        step=lambda y, F: float(np.median(y - F)),
    ),
    "log": Loss(
        value=lambda y, F: np.logaddexp(0, F) - y * F,
        residual=lambda y, F: y - expit(F),
        start=lambda y: float(logit(y.mean())),
        step=_newton_step,
    ),
}


@dataclass(frozen=True)
class Stage:
    residuals: Floats  # (n,): what the tree was fitted to
    nodes: Any  # scikit-learn's tree
    steps: Floats  # for each node that is a leaf, its step before shrinkage

    def predict(self, X: Floats) -> Floats:
        return self.steps[leaves_of(self.nodes, X)]


@dataclass(frozen=True)
class Ensemble:
    start: float
    rate: float
    stages: list[Stage]

    def staged(self, X: Floats) -> Floats:
        """The output (trees + 1, m) after each number of trees. For log loss it is the log-odds."""
        added = [self.rate * stage.predict(X) for stage in self.stages]
        return np.cumsum([np.full(len(X), self.start), *added], axis=0)


def boost(
    X: Floats,
    y: Floats,
    loss: Loss,
    trees: int,
    rate: float,
    depth: int,
    subsample: float = 1.0,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Ensemble:
    """X: (n, p). y: (n,). Each tree sees a random share `subsample` of the rows."""
    rng, ensemble = np.random.default_rng(seed), Ensemble(loss.start(y), rate, [])
    F = np.full(len(y), ensemble.start)
    for t in range(trees):
        progress(t / trees)
        residuals = loss.residual(y, F)
        rows = np.sort(rng.permutation(len(y))[: max(int(subsample * len(y)), 1)])
        nodes = grow(X[rows], residuals[rows], depth)
        leaves, steps = leaves_of(nodes, X), np.zeros(nodes.node_count)
        for leaf in np.unique(leaves[rows]):
            own = rows[leaves[rows] == leaf]
            steps[leaf] = loss.step(y[own], F[own])
        F = F + rate * steps[leaves]
        ensemble.stages.append(Stage(residuals, nodes, steps))
    return ensemble

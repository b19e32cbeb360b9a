"""Activation functions, each beside its derivative; and softmax."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtr

from ..arrays import Floats, Ints

LEAK = 0.1


class Activation(NamedTuple):
    title: str
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]


def activations() -> dict[str, Activation]:
    """At its corner, ReLU takes the slope from the left, as it does in torch."""
    return {
        "sigmoid": Activation("Sigmoid", expit, lambda z: expit(z) * expit(-z)),
        "tanh": Activation("tanh", np.tanh, lambda z: 1 - np.tanh(z) ** 2),
        "relu": Activation("ReLU", lambda z: np.maximum(z, 0), lambda z: 1.0 * (z > 0)),
        "leaky": Activation(
            "Leaky ReLU", lambda z: np.maximum(z, LEAK * z), lambda z: np.where(z > 0, 1, LEAK)
        ),
        "gelu": Activation(
            "GELU",
            lambda z: z * ndtr(z),
            lambda z: ndtr(z) + z * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi),
        ),
        "linear": Activation("None (linear)", lambda z: z, np.ones_like),
    }


ACTIVATIONS = activations()


def softmax(logits: Floats) -> Floats:
    """Probabilities along the last axis. Taking off the largest logit changes none of them."""
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)


def cross_entropy(logits: Floats, y: Ints) -> tuple[float, Floats]:
    """The mean loss for logits (n, K) and classes (n,), and its gradient (n, K)."""
    truth = np.eye(logits.shape[1])[y]
    losses = np.logaddexp.reduce(logits, axis=1) - (logits * truth).sum(axis=1)
    return float(losses.mean()), (softmax(logits) - truth) / len(y)


def fit_units(
    x: Floats, y: Floats, units: int, activation: str, layers: int = 1
) -> tuple[float, Floats, Floats]:
    """The first layer's units bend at evenly spaced places along x (n,). Later ones mix them.

    Returns the best bias, the places (units,), and each last unit's weighted output (units, n).
    """
    f, bends = ACTIVATIONS[activation].value, np.linspace(x.min(), x.max(), units, endpoint=False)
    outputs = f(4 * units * (x - bends[:, None]) / np.ptp(x))
    for W in np.random.default_rng(0).normal(size=(layers - 1, units, units)):
        outputs = f(W @ outputs / units**0.5)
    bias, *weights = np.linalg.lstsq(np.vstack([np.ones(len(x)), outputs]).T, y, rcond=1e-10)[0]
    return float(bias), bends, np.array(weights)[:, None] * outputs

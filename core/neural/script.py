"""A run of training as a program of its own, which needs only NumPy and torch."""

import inspect
from textwrap import fill

from ..arrays import Floats
from ..data.dataset import Dataset
from . import network
from .plan import Plan, outputs_for
from .training import accuracy_of

HEAD = '''"""A network from Chalkplot. This file holds its data, and trains it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
'''
LOOP = """
network = Network({plan}, inputs={inputs}, outputs={outputs})
optimizer = optimizer_of(network)
for number in range(1, {epochs} + 1):
    for _ in epoch(network, optimizer, X, y):
        pass  # each turn is one step, on one batch

with torch.no_grad():  # as on the page: after the last step, with no dropout and no penalty
    network.eval()
    print("Epoch:", {epochs})
    print("Training loss:", f"{{loss_of(network(X), y).item():.3f}}")
    print("Validation loss:", f"{{loss_of(network(X_held), y_held).item():.3f}}")
    print("Validation {score}:", f"{{accuracy_of(network(X_held), y_held):{form}}}")
"""


def _rows(name: str, values: Floats) -> str:
    listed = fill(repr(values.tolist()), 96, initial_indent="    ", subsequent_indent="    ")
    return f"{name} = torch.tensor(\n{listed}\n)"


def torch_script(plan: Plan, training: Dataset, held_out: Dataset, epochs: int) -> str:
    """It is made from the very source that the page runs, and so gives the same numbers."""
    parts = (Plan, network.activation_of, network.Network, network.loss_of, network.optimizer_of)
    more = (network.hold_back, network.epoch, accuracy_of)
    sources = [inspect.getsource(part) for part in (*parts, *more)]
    score, form = ("accuracy", ".0%") if training.classes else ("R²", ".2f")
    rows = {"X": training.X, "y": training.y, "X_held": held_out.X, "y_held": held_out.y}
    loop = LOOP.format(
        plan=plan,
        inputs=training.X.shape[1],
        outputs=outputs_for(training),
        epochs=epochs,
        score=score,
        form=form,
    )
    return "\n\n".join([HEAD, *sources, *(_rows(*each) for each in rows.items())]) + "\n" + loop

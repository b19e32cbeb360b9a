"""A network in torch, and one epoch of its training. All randomness comes from the plan's seed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .plan import Plan


def activation_of(name: str) -> nn.Module:
    kinds = {"sigmoid": nn.Sigmoid, "tanh": nn.Tanh, "relu": nn.ReLU, "gelu": nn.GELU}
    return nn.LeakyReLU(0.1) if name == "leaky" else kinds.get(name, nn.Identity)()


class Network(nn.Module):
    def __init__(self, plan: Plan, inputs: int, outputs: int) -> None:
        super().__init__()
        self.plan, self.activation = plan, activation_of(plan.activation)
        start, self.order, self.masks = np.random.default_rng(plan.seed).spawn(3)
        self.layers = [nn.Linear(*pair) for pair in pairwise([inputs, *plan.widths, outputs])]
        self.norms = [nn.BatchNorm1d(width) for width in plan.widths if plan.normalise]
        self.parts = nn.ModuleList([*self.layers, *self.norms])  # so that torch finds them
        for layer in self.layers:
            spread = plan.scale / layer.in_features**0.5
            layer.weight.data[:] = torch.tensor(start.normal(0, spread, layer.weight.shape))
            layer.bias.data[:] = torch.tensor(start.normal(0, 0.1, layer.out_features))

    def outputs(self, x: Tensor) -> Iterator[Tensor]:
        """What each layer gives, in turn. The last gives logits, or the predicted number."""
        plan = self.plan
        for i, layer in enumerate(self.layers[:-1]):
            z = layer(x)
            h = self.activation(self.norms[i](z) if plan.normalise else z)
            yield h
            if plan.dropout and self.training:
                mask = (self.masks.random(h.shape) >= plan.dropout) / (1 - plan.dropout)
                h = h * torch.from_numpy(mask.astype(np.float32))
            x = x + h if plan.residual and i > 0 and h.shape == x.shape else h
        yield self.layers[-1](x)

    def forward(self, x: Tensor) -> Tensor:
        return list(self.outputs(x))[-1]


def loss_of(output: Tensor, y: Tensor) -> Tensor:
    """Squared error for a number, and cross-entropy for classes. Two classes need one output."""
    if y.is_floating_point():
        return functional.mse_loss(output[:, 0], y)
    if output.shape[1] == 1:
        return functional.binary_cross_entropy_with_logits(output[:, 0], y.float())
    return functional.cross_entropy(output, y)


def optimizer_of(network: Network) -> torch.optim.Optimizer:
    plan, parameters = network.plan, network.parameters()
    if plan.optimizer == "adam":
        return torch.optim.Adam(parameters, plan.rate, fused=True)
    if plan.optimizer == "rmsprop":
        return torch.optim.RMSprop(parameters, plan.rate, foreach=True)
    return torch.optim.SGD(parameters, plan.rate, 0.9 * (plan.optimizer == "momentum"), fused=True)


def hold_back(weights: Sequence[Tensor], plan: Plan) -> None:
    """A penalty adds its slope to the gradient. Decay shrinks the weights themselves."""
    for w in weights:
        if plan.l2 and w.grad is not None:
            w.grad.add_(w.data, alpha=plan.l2)
        if plan.l1 and w.grad is not None:
            w.grad.add_(w.data.sign(), alpha=plan.l1)
        if plan.decay:
            w.data.mul_(1 - plan.rate * plan.decay)


def epoch(
    network: Network, optimizer: torch.optim.Optimizer, X: Tensor, y: Tensor
) -> Iterator[float]:
    """Go once through the rows in a random order, and yield each batch's loss before its step.

    Rows that do not fill a batch sit this epoch out.
    """
    plan, order = network.plan, torch.tensor(network.order.permutation(len(y)))
    if not network.training:
        network.train()
    weights = [layer.weight for layer in network.layers]
    for rows in torch.split(order, plan.batch)[: max(len(y) // plan.batch, 1)]:
        loss = loss_of(network(X[rows]), y[rows])
        yield loss.item()
        optimizer.zero_grad()
        loss.backward()
        hold_back(weights, plan)
        optimizer.step()


def graph_gradients(given: dict[str, float], activation: str) -> dict[str, float]:
    """torch's answer for the small network of graph.py."""
    t = {k: torch.tensor(v, dtype=torch.float64, requires_grad=True) for k, v in given.items()}
    f = activation_of(activation)
    h1, h2 = f(t["w1"] * t["x1"] + t["w2"] * t["x2"]), f(t["w3"] * t["x1"] + t["w4"] * t["x2"])
    found = torch.autograd.grad((t["v1"] * h1 + t["v2"] * h2 - t["y"]) ** 2 / 2, list(t.values()))
    return {name: slope.item() for name, slope in zip(t, found, strict=True)}

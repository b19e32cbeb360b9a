"""Each NumPy part against torch's autograd, and against finite differences."""

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from chalkplot.core.neural import graph, layers
from chalkplot.core.neural.activations import ACTIVATIONS, cross_entropy, fit_units, softmax
from chalkplot.core.neural.augment import jostle
from chalkplot.core.neural.network import activation_of, graph_gradients
from chalkplot.core.neural.plan import stop_early

RNG = np.random.default_rng(0)
X, G = RNG.normal(size=(2, 6, 4))
W, (B, GAMMA) = RNG.normal(size=(4, 4)), RNG.normal(size=(2, 4))
RUNNING = B, GAMMA**2 + 0.5
MASK = torch.tensor(np.random.default_rng(1).random(X.shape) >= 0.3)
CASES = {
    "linear": (layers.linear, lambda x, w, b: x @ w + b, (X, W, B)),
    **{
        f"dense {name}": (
            lambda *a, name=name: layers.dense(*a, name),
            lambda x, w, b, name=name: activation_of(name)(x @ w + b),
            (X, W, B),
        )
        for name in ACTIVATIONS
    },
    "residual": (
        lambda *a: layers.residual(*a, "tanh"),
        lambda x, w, b: x + (x @ w + b).tanh(),
        (X, W, B),
    ),
    "batch norm": (
        layers.batch_norm,
        lambda x, g, b: F.batch_norm(x, None, None, g, b, True),
        (X, GAMMA, B),
    ),
    "batch norm in evaluation": (
        lambda *a: layers.batch_norm(*a, RUNNING),
        lambda x, g, b: F.batch_norm(x, *map(torch.tensor, RUNNING), g, b),
        (X, GAMMA, B),
    ),
    "dropout": (
        lambda x: layers.dropout(x, 0.3, np.random.default_rng(1)),
        lambda x: x * MASK / 0.7,
        (X,),
    ),
}


@pytest.mark.parametrize(("ours", "theirs", "given"), CASES.values(), ids=CASES)
def test_a_layer_and_its_gradients(ours, theirs, given):
    tensors = [torch.tensor(each, requires_grad=True) for each in given]
    out, back = ours(*given)
    assert out == pytest.approx(theirs(*tensors).detach().numpy())
    autograd = torch.autograd.grad(theirs(*tensors), tensors, torch.tensor(G))
    for k, (mine, truth) in enumerate(zip(back(G), autograd, strict=True)):
        assert mine == pytest.approx(truth.numpy())
        way = np.random.default_rng(k).normal(size=mine.shape)
        up, down = (ours(*given[:k], given[k] + e * way, *given[k + 1 :])[0] for e in (1e-6, -1e-6))
        assert (mine * way).sum() == pytest.approx((G * (up - down)).sum() / 2e-6, rel=1e-5)


def test_softmax_with_cross_entropy():
    y, logits = np.arange(6) % 4, torch.tensor(X, requires_grad=True)
    loss, gradient = cross_entropy(X, y)
    theirs = F.cross_entropy(logits, torch.tensor(y))
    assert loss == pytest.approx(theirs.item())
    assert gradient == pytest.approx(torch.autograd.grad(theirs, logits)[0].numpy())
    assert (gradient * G).sum() == pytest.approx(
        (cross_entropy(X + 1e-7 * G, y)[0] - loss) / 1e-7, rel=1e-4
    )
    assert softmax(X + 1000) == pytest.approx(logits.softmax(1).detach().numpy())


def test_running_statistics_are_torchs():
    batches, norm = RNG.normal(2, 3, (9, 5, 4)), torch.nn.BatchNorm1d(4).double()
    for x in batches:
        norm(torch.tensor(x))
    mean, variance = layers.running_statistics(batches)
    assert mean == pytest.approx(norm.running_mean.numpy())
    assert variance == pytest.approx(norm.running_var.numpy())


def test_dropout_keeps_the_mean_and_rests_in_evaluation():
    assert layers.dropout(np.ones(40_000), 0.75, RNG)[0].mean() == pytest.approx(
        1, abs=4 * 3**0.5 / 200
    )
    assert (layers.dropout(X, 0.75, None)[0] == X).all()


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("seed", range(4))
def test_the_graphs_gradients(activation, seed):
    values = np.random.default_rng(seed).normal(size=9).tolist()
    given = dict(zip(("x1", "x2", "y", *graph.WEIGHTS), values, strict=True))
    ours, theirs = (
        graph.gradients(graph.forward(given, activation)),
        graph_gradients(given, activation),
    )
    for name in ("x1", "x2", *graph.WEIGHTS):  # an input has two paths to the loss
        assert ours[name] == pytest.approx(theirs[name])
        assert ours[name] == pytest.approx(
            graph.finite_difference(given, activation, name), abs=1e-6
        )


def test_linear_units_add_up_to_the_least_squares_line():
    x = np.linspace(-1, 1, 50)
    bias, _, parts = fit_units(x, np.exp(x), 7, "linear")
    assert bias + parts.sum(axis=0) == pytest.approx(np.polyval(np.polyfit(x, np.exp(x), 1), x))


def test_early_stopping_waits_for_its_patience():
    losses = np.array([5, 3, 4, 4, 2, 3, 3, 3, 1.0])
    assert [stop_early(losses, patience) for patience in (2, 3, 9)] == [(1, 3), (4, 7), (8, 8)]


def test_a_jostle_moves_a_picture_by_no_more_than_it_may():
    dot = np.tile(np.eye(64)[27], (200, 1))
    assert jostle(dot, 0, 0, RNG) == pytest.approx(dot)
    rows = jostle(dot, 0, 1.5, RNG) @ (np.arange(64) // 8)
    assert 1.3 < np.abs(rows - 3).max() <= 1.5

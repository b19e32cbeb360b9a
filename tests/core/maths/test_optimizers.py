import numpy as np
import pytest
import torch

from chalkplot.core.maths import optimizers
from chalkplot.core.maths.optimizers import Tuning, descend
from chalkplot.core.maths.sgd import SCHEDULES, line_loss, sgd
from chalkplot.core.maths.surfaces import SURFACES, largest_stable_rate, tuning_map

TWINS = {
    optimizers.gradient_descent: lambda p, rate: torch.optim.SGD(p, rate),
    optimizers.momentum: lambda p, rate: torch.optim.SGD(p, rate, momentum=0.9),
    optimizers.nesterov: lambda p, rate: torch.optim.SGD(p, rate, momentum=0.9, nesterov=True),
    optimizers.adagrad: lambda p, rate: torch.optim.Adagrad(p, rate, eps=1e-8),
    optimizers.rmsprop: lambda p, rate: torch.optim.RMSprop(p, rate, alpha=0.9),
    optimizers.adam: lambda p, rate: torch.optim.Adam(p, rate),
}
LOSSES = {
    "rosenbrock": (lambda x, y: (1 - x) ** 2 + 100 * (y - x**2) ** 2, 3e-4),
    "minima": (lambda x, y: 0.1 * (x**2 + y**2) - torch.cos(2 * x) - torch.cos(2 * y) + 2, 0.05),
}
RAVINE = SURFACES["ravine"]


@pytest.mark.parametrize("surface", LOSSES)
@pytest.mark.parametrize("optimizer", TWINS, ids=lambda f: f.__name__)
def test_each_step_equals_torchs(optimizer, surface):
    loss, rate = LOSSES[surface]
    path = descend(SURFACES[surface].formula.gradient, [-1.2, 1.0], optimizer, Tuning(rate), 40)
    point = torch.tensor([-1.2, 1.0], dtype=torch.float64, requires_grad=True)
    twin = TWINS[optimizer]([point], rate)
    for ours in path.points:
        np.testing.assert_allclose(ours, point.detach(), rtol=1e-8, atol=1e-10)
        twin.zero_grad()
        loss(*point).backward()
        twin.step()
    np.testing.assert_allclose(path.steps, -rate * path.scales * path.directions)


def test_uncorrected_adam_first_overshoots_by_the_root_of_ten():
    tuning = Tuning(0.1, correct_bias=False)
    path = descend(RAVINE.formula.gradient, [1.0, 1.0], optimizers.adam, tuning, 1)
    np.testing.assert_allclose(path.steps[0], -0.1 * np.sqrt(10), rtol=1e-5)


@pytest.mark.parametrize("beta", [0, 0.3, 0.8])
def test_the_stable_rate_parts_convergence_from_divergence(beta):
    assert RAVINE.curvature() == pytest.approx(10)
    rates = largest_stable_rate(10, beta) * np.array([0.99, 1.01])
    below, above = tuning_map(RAVINE, [1.0, 1.0], rates, np.array([beta]), 2000)[0]
    assert below < 1e-10
    assert np.isnan(above)


def test_a_diverging_run_keeps_its_early_steps():
    path = descend(RAVINE.formula.gradient, [1.0, 1.0], optimizers.gradient_descent, Tuning(5), 50)
    assert path.last == 3  # y is multiplied by -49 at each step, and 49^4 is past a million
    assert np.isnan(path.points[4:]).all()


def _line_data():
    rng = np.random.default_rng(0)
    x = rng.normal(size=50)
    return x, 1 + 2 * x + rng.normal(size=50), rng


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_sgd_equals_torch_on_the_same_batches(schedule):
    x, y, rng = _line_data()
    how = {"rate": 0.1, "batch_size": 8, "epochs": 3, "shuffle": True, "schedule": schedule}
    run = sgd(x, y, [0, 0], **how, rng=rng)
    w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    twin = torch.optim.SGD([w], 0.1)
    scheduler = {
        "constant": lambda: torch.optim.lr_scheduler.ConstantLR(twin, 1),
        "step": lambda: torch.optim.lr_scheduler.StepLR(twin, 7),
        "cosine": lambda: torch.optim.lr_scheduler.CosineAnnealingLR(twin, 21),
    }[schedule]()
    for batch, ours in zip(run.batches[1:], run.weights[1:], strict=True):
        twin.zero_grad()
        ((w[0] + w[1] * torch.tensor(x[batch]) - torch.tensor(y[batch])) ** 2 / 2).mean().backward()
        twin.step()
        scheduler.step()
        np.testing.assert_allclose(ours, w.detach(), rtol=1e-9)
    assert sorted(np.concatenate(run.batches[1:8])) == list(range(50))


def test_full_batches_reach_the_least_squares_line():
    x, y, rng = _line_data()
    how = {"rate": 0.3, "batch_size": 50, "epochs": 200, "shuffle": False, "schedule": "constant"}
    run = sgd(x, y, [0, 0], **how, rng=rng)
    np.testing.assert_allclose(run.weights[-1], np.polyfit(x, y, 1)[::-1])
    assert line_loss(np.array([0.5, 1]), x, y) == pytest.approx(np.mean((0.5 + x - y) ** 2) / 2)

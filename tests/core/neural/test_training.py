from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch

from chalkplot.core.data import as_classes, make_shape, select
from chalkplot.core.data.dataset import hold_out
from chalkplot.core.neural.plan import Plan
from chalkplot.core.neural.script import torch_script
from chalkplot.core.neural.training import Run, train

DATA = hold_out(as_classes(select(make_shape("unlike", 90), ["x1", "x2"], "class")))
PLAN = Plan((5, 5), batch=20, dropout=0.2, normalise=True, residual=True, l1=0.001)


def end(run):
    return run.moments[-1].state.tolist()


def test_visitors_who_train_at_once_get_what_each_would_get_alone():
    plans = [replace(PLAN, seed=seed % 3) for seed in range(4)]
    alone = [end(train(plan, *DATA, [20])) for plan in plans]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda plan: end(train(plan, *DATA, [20])), plans)) == alone
    assert alone[0] == alone[3] != alone[1]


def test_twins_share_their_start_and_their_batches():
    first, second = Run(PLAN, *DATA), Run(Plan((5, 5), batch=20), *DATA)
    for one, other in zip(first.network.layers, second.network.layers, strict=True):
        assert torch.equal(one.weight, other.weight)
    assert (
        first.trained_on([3]).network.order.random()
        == second.trained_on([3]).network.order.random()
    )


def test_training_on_is_the_same_as_never_stopping_and_leaves_the_first_run_alone():
    half = train(PLAN, *DATA, [5])
    before = end(half)
    assert end(half.trained_on([10])) == end(train(PLAN, *DATA, [10]))
    assert (end(half), half.epochs) == (before, 5)


def test_a_past_moment_is_replayed_exactly():
    long, short = train(PLAN, *DATA, [3, 9]), train(PLAN, *DATA, [3])
    then = short.network.eval()(short.held[0]).detach().numpy()
    assert long.predict(long.at([3]), DATA[1].X)[0] == pytest.approx(then)


def test_weight_decay_is_adamws():
    plan = Plan((4,), batch=99, decay=0.5)
    run = Run(plan, *DATA)
    groups = [
        {"params": [layer.weight for layer in run.network.layers], "weight_decay": 0.5},
        {"params": [layer.bias for layer in run.network.layers], "weight_decay": 0},
    ]
    adamw = torch.optim.AdamW(groups, plan.rate)
    for _ in range(10):
        adamw.zero_grad()
        torch.nn.functional.cross_entropy(run.network(run.rows[0]), run.rows[1]).backward()
        adamw.step()
    theirs = torch.nn.utils.parameters_to_vector(run.network.parameters()).tolist()
    assert end(train(plan, *DATA, [10])) == pytest.approx(theirs, abs=1e-5)


def test_a_run_that_diverges_says_when_and_keeps_its_past():
    run = train(Plan((8, 8), "linear", "sgd", rate=2, batch=99), *DATA, range(1, 50))
    assert f"diverged at step {run.steps}" in run.failure
    assert 1 < len(run.moments) < 50
    assert np.isfinite([moment.training for moment in run.at(range(50))]).all()


def test_the_listener_can_abandon_a_run():
    heard = []

    def listener(share):
        heard.append(share)
        if share >= 0.002:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(PLAN, *DATA, [1000], listener)
    assert heard == [0, 0.001, 0.002]


def test_the_script_needs_only_torch_and_gives_the_same_loss():
    script, printed = torch_script(PLAN, *DATA, 12), []
    assert "core" not in script
    exec(script, names := {"print": lambda *words: printed.append(words), "__name__": "__main__"})
    last = train(PLAN, *DATA, [12]).moments[-1]
    loss = names["loss_of"](names["network"](names["X_held"]), names["y_held"])
    assert loss.item() == last.held_out
    assert dict(printed)["Training loss:"] == f"{last.training:.3f}"


def test_the_penalties_slopes_are_those_of_the_penalised_loss():
    plan = Plan((4,), optimizer="sgd", rate=0.1, batch=99, l1=0.05, l2=0.3)
    run = Run(plan, *DATA)
    sgd = torch.optim.SGD(run.network.parameters(), plan.rate)
    for _ in range(5):
        sgd.zero_grad()
        w = torch.cat([layer.weight.ravel() for layer in run.network.layers])
        loss = torch.nn.functional.cross_entropy(run.network(run.rows[0]), run.rows[1])
        (loss + plan.l1 * w.abs().sum() + plan.l2 * w.square().sum() / 2).backward()
        sgd.step()
    ours = train(plan, *DATA, [4, 5])
    theirs = torch.nn.utils.parameters_to_vector(run.network.parameters()).tolist()
    assert end(ours) == pytest.approx(theirs, abs=1e-5)
    assert ours.weight_lengths(ours.at([4])) == pytest.approx([w.norm().item()])

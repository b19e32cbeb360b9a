"""A finding about networks must not rest on one lucky seed."""

import pytest

from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.settings import Settings

VIEWS = {
    f"{entry.slug}/{view.key}": view
    for entry in LESSONS
    if entry.slug in ("neural-network", "deep-networks", "regularization")
    for view in entry.lesson().views
}
BUILD = VIEWS["neural-network/build"]


@pytest.fixture
def scene_of(drawn):
    def draw(view, **texts):
        return drawn(view, Settings(view.controls, {k: str(text) for k, text in texts.items()}))

    return draw


@pytest.mark.sweep
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_each_finding_holds_on_four_of_five_seeds(view, scene_of, numbers_at, subtests):
    for experiment in view.experiments:
        failed = []
        for seed in range(5):
            a, b = (
                numbers_at(scene_of(view, seed=seed, **setup.texts()), setup.at)
                for setup in (experiment.before, experiment.after)
            )
            if not experiment.holds(a, b):
                failed.append((seed, a, b))
        with subtests.test(experiment.title):
            assert len(failed) <= 1, failed


@pytest.mark.sweep
def test_the_preset_solves_the_spirals(scene_of, numbers_at):
    scores = [numbers_at(scene_of(BUILD, preset="spirals", seed=seed)).score for seed in range(5)]
    assert scores[0] >= 0.95
    assert sorted(scores)[1] >= 0.95


def test_training_on_keeps_the_past(scene_of, numbers_at):
    first, longer = scene_of(BUILD), scene_of(BUILD, more=1)
    assert numbers_at(longer).bar == 200
    assert numbers_at(longer, 100).held_out == numbers_at(first).held_out


def test_divergence_and_dead_units_are_told(scene_of, numbers_at, check_scene):
    wild = scene_of(BUILD, preset="number", activation="linear", optimizer="sgd", rate=10)
    check_scene(wild)
    assert "diverged at step" in wild.caption[-1]
    dying = scene_of(BUILD, preset="classes", layers=6, width=8, rate=0.3, more=2)
    check_scene(dying)
    assert numbers_at(dying).dead > 16
    assert "dead" in dying.caption[-1]

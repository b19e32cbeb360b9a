import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from chalkplot.core.analysis.clusters import Grouping, find_clusters
from chalkplot.core.analysis.columns import describe_all
from chalkplot.core.analysis.profiles import labelled_rows, portraits, profiles, verdict
from chalkplot.core.data import load_table

CLOUDS = {
    "bell": lambda rng: rng.normal(size=(400, 2)),
    "small and wide": lambda rng: rng.normal(size=(40, 20)),
    "even": lambda rng: rng.random((1500, 2)),
    "long": lambda rng: rng.normal(size=(500, 1)) + 0.2 * rng.normal(size=(500, 4)),
    "skewed": lambda rng: rng.lognormal(size=(800, 3)),
    "ratings": lambda rng: rng.integers(1, 6, (800, 2)),
    "labels": lambda rng: rng.choice(list("abc"), (400, 3)),
}


@pytest.mark.parametrize("cloud", CLOUDS.values(), ids=CLOUDS)
@pytest.mark.parametrize("seed", range(2))
def test_one_cloud_has_no_clear_grouping(cloud, seed):
    frame = pd.DataFrame(cloud(np.random.default_rng(seed))).rename(columns=str)
    assert verdict(find_clusters(frame, Grouping())).startswith("There is no clear grouping")


@pytest.mark.parametrize(("k", "n"), [(2, 60), (3, 150), (5, 5000)])
def test_real_groups_are_counted_and_every_row_is_labelled(k, n):
    X, truth = make_blobs(n, centers=8 * np.eye(k), random_state=k)
    found = find_clusters(frame := pd.DataFrame(X).rename(columns=str), Grouping())
    assert (found.count, found.clear) == (k, True)
    assert adjusted_rand_score(truth, labelled_rows(found, frame).group) > 0.99
    assert "run into each other" in verdict(find_clusters(frame, Grouping(count=k + 1)))


def test_groups_of_answers_are_found():
    rng = np.random.default_rng(0)
    yes = (np.arange(300) % 2 == 1)[:, None] ^ (rng.random((300, 8)) < 0.1)
    found = find_clusters(pd.DataFrame(np.where(yes, "yes", "no")).rename(columns=str), Grouping())
    assert (found.count, found.clear) == (2, True)


def test_profiles_are_in_the_tables_own_terms():
    found = find_clusters(penguins := load_table("penguins"), Grouping(count=2))
    means, gaps = profiles(found, penguins, describe_all(penguins))
    mass = penguins.body_mass_g[found.labels == 1].mean()
    assert labelled_rows(found, penguins).group.isna().equals(penguins.body_mass_g.isna())
    assert means["Group 2"]["body_mass_g"] == f"{mass:,.0f}"
    assert "more “species = Gentoo” (" in portraits(found, means, gaps)[1]

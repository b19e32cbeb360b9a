import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkplot.core import InputError
from chalkplot.core.data import (
    Dataset,
    as_classes,
    as_two_classes,
    load_table,
    roles,
    sample_rows,
    select,
    standardise,
)
from chalkplot.core.data.dataset import class_shares, split_by_class
from chalkplot.core.data.plane import FIRST_ADDED, move_means, on_plane
from chalkplot.core.data.tables import TABLES

TABLE = pd.DataFrame(
    {
        "a": [1, 2, np.nan, np.inf, 5],
        "flat": 3,
        "yes": list("ynyny"),
        "kind": list("uvwuv"),
        "t": list("pqrst"),
    }
)


def _classes(y):
    y = np.asarray(y)
    X = np.arange(2.0 * len(y)).reshape(-1, 2)
    return Dataset(X, y, ("a", "b"), "y", tuple("ABCD")[: y.max() + 1])


def test_select_says_what_it_did():
    data = select(TABLE, ["a", "flat", "yes"], "kind")
    assert data.X.tolist() == [[1, 3, 1], [2, 3, 0], [5, 3, 1]]
    notes = " ".join(data.notes)
    assert all(words in notes for words in ("2 rows", "“flat”", "“yes” is 1 for y"))
    assert standardise(data).X[:, 1].tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("columns", "cause"), [([], "No column"), (["z"], "“z”"), (["t"], "holds text")]
)
def test_select_refuses_with_the_cause(columns, cause):
    with pytest.raises(InputError, match=cause):
        select(TABLE, columns)


def test_two_classes_from_several():
    data = select(TABLE, ["flat"], "kind")
    assert as_two_classes(data, "v").y.tolist() == [0, 1, 0, 0, 1]
    assert as_two_classes(data, "v", "w").classes == ("w", "v")
    with pytest.raises(InputError, match="only one class"):
        as_two_classes(select(TABLE, ["a"], "flat"), "3")
    assert "fewer than 2 rows: w" in as_classes(data, fewest_rows=2).notes[-1]


@given(st.lists(st.integers(1, 300), min_size=1, max_size=4), st.integers(20, 100))
def test_a_sample_has_the_right_size_and_every_class(sizes, most):
    data = _classes(np.repeat(np.arange(len(sizes)), sizes))
    sample = sample_rows(data, most)
    assert len(np.unique(sample.X[:, 0])) == min(most, sum(sizes))
    assert set(sample.y) == set(data.y)
    assert bool(sample.notes) == (sum(sizes) > most)


def test_an_edit_touches_no_other_point():
    data = _classes([0, 1, 0])
    plane = on_plane(data, {0: None, 1: (9, 9, 0), FIRST_ADDED: (7, 8, 1), 50: (0, 0, 0)})
    assert plane.X.tolist() == [[9, 9], [4, 5], [7, 8]]
    assert (plane.y.tolist(), plane.ids.tolist()) == ([1, 0, 1], [1, 2, FIRST_ADDED])


def test_a_split_and_a_moved_mean():
    data = _classes([0] * 9 + [1] * 3)
    train, test = split_by_class(data, 4)
    assert np.bincount(train.y).tolist() == [4, 2]
    assert sorted([*train.X[:, 0], *test.X[:, 0]]) == data.X[:, 0].tolist()
    moved, _ = move_means(train, test, {1: (5, -5, 0)})
    np.testing.assert_allclose(moved.X[moved.y == 1].mean(axis=0), [5, -5])
    np.testing.assert_allclose(class_shares(_classes([0, 1, 1, 1, 2]), 0, 0.6), [0.6, 0.3, 0.1])


@pytest.mark.parametrize("name", TABLES)
def test_each_built_in_table_has_the_columns_it_names(name):
    table = TABLES[name]
    assert {table.label, *table.pair, *(table.curve or ())} <= set(load_table(name))


def test_guesses_pass_over_row_numbers():
    table = pd.DataFrame({"id": range(8), "Label": [0, 1] * 4, "prob": np.arange(8) ** 2 / 64})
    levels = roles.levels_of(table)
    assert roles.guess_label(table, levels) == "Label"
    assert roles.guess_score(roles.telling_columns(table, levels)) == "prob"
    assert "id" not in roles.telling_columns(table, levels)

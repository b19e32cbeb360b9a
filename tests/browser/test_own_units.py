"""Points and knobs on axes in a table's own units land where they are dropped."""

import pytest
from playwright.sync_api import expect

from chalkplot.pages.foundations.spread.common import chosen_rows
from chalkplot.pages.foundations.spread.values import DATA, VALUES
from chalkplot.ui.settings import Settings


def number(me, name):
    return float(me.readout(name).inner_text().replace(",", "").replace("−", "-"))


def test_a_dragged_value_moves_the_mean_and_leaves_the_median(visitor):
    x = chosen_rows(DATA, Settings(VALUES.controls, {})).run().X[:, 0]
    me = visitor().open("spread")
    mean, median = me.readout("mean").inner_text(), number(me, "median")
    me.drag("line", (x.max(), 0.075), (x.max() + 1800, 0.075))
    expect(me.readout("mean")).not_to_have_text(mean)
    me.page.wait_for_timeout(1000)
    assert number(me, "mean") == pytest.approx(x.mean() + 1800 / len(x), abs=3)
    assert number(me, "median") == median


def test_a_click_sends_that_point_down_the_tree(visitor):
    me = visitor().open("trees?view=grow&task=number")
    expect(me.readout("answer")).to_have_text("6.00")
    me.click("plane", (21, 215))
    expect(me.readout("answer")).to_have_text("6.74")

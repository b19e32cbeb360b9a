"""What the views of this lesson share."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.data import sample_rows
from chalkplot.ui.controls import Scale
from chalkplot.ui.numbers import Quantity, digits_for
from chalkplot.ui.picker import EDITS, Picker
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.settings import Settings

MAX_ROWS = 2000
SEED = 74  # its first penguins stand apart, and so do their mean and median
R_MEANS = "How closely the points follow a straight line: 1 if it rises, −1 if it falls."


def rows_control(s: Settings, few: int) -> list[Scale]:
    """A lesson opens on a few rows, so that each can be seen. A visitor's table is used whole."""
    if "n" in s.controls:
        return []
    stops = tuple(sorted({3, 5, few, 15, 30, 100, 300, MAX_ROWS}))
    about = "The most rows that are used. They are drawn at random."
    return [Scale("rows", "Rows", MAX_ROWS if s.private else few, about, stops, resets=EDITS)]


def chosen_rows(picker: Picker, s: Settings) -> Recipe:
    recipe = picker.recipe(s, scale=False)
    return recipe.then(sample_rows, s.rows, SEED) if "rows" in s.controls else recipe


def amount(
    value: float | Floats, size: float, label: str = "", colour: str = "", help: str = ""
) -> Quantity:
    """A number in the data's own units, with as many figures as `size` calls for."""
    return Quantity(value, digits_for(size, np.max(np.abs(value))), label, colour=colour, help=help)

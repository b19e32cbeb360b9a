"""What the views of this lesson share."""

from chalkplot.core.data.categories import Encoded
from chalkplot.core.data.dataset import need_two_classes
from chalkplot.ui.controls import Number
from chalkplot.ui.picker import Picker
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.settings import Settings

DATA = Picker("titanic", (), "classes", "any", 1100, fewest_rows=4, usual_columns=8)
TREES = 30
DRAW = Number("draw", "Random draw", 0, "Another split, forest and shuffle.", 0, 99)
SETUP = """
    import numpy as np
    from chalkplot.core.models.forest import grow_forest, halves
    train, test = halves(data, {0})
    forest = grow_forest(train.X, train.y, {1}, {0})
    """


def recipe_of(s: Settings) -> Recipe:
    return DATA.recipe(s, scale=False).then(need_two_classes)


def tree_notes(data: Encoded) -> list[str]:
    """A tree has no use for a category's baseline."""
    return [note for note in data.notes if "baseline" not in note]

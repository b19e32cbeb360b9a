"""What the views of this lesson share."""

from chalkplot.core.arrays import Floats
from chalkplot.core.data.plane import Measured, hold_out_in_own_units
from chalkplot.core.models.trees import fit_for_trees
from chalkplot.ui.figures.marks import layer, wash
from chalkplot.ui.figures.palette import BLUE, ORANGE, PAPER
from chalkplot.ui.picker import Picker
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.scene import Spec
from chalkplot.ui.settings import Settings

SHAPES = ("moons", "circles", "quarters", "overlap", "cigars")
FINE = 48


def split_recipe(picker: Picker, s: Settings) -> Recipe:
    return picker.recipe(s, scale=False).then(fit_for_trees).then(hold_out_in_own_units, s.points)


def places(data: Measured) -> Floats:
    return data.box.grid(FINE).reshape(-1, 2)


def shading(name: str, shares: Floats, data: Measured, opacity: float = 0.35) -> list[Spec]:
    """Orange's share (frames, places) of the vote."""
    return layer(
        name, wash(shares.reshape(-1, FINE, FINE), data.box, (BLUE, PAPER, ORANGE), opacity)
    )

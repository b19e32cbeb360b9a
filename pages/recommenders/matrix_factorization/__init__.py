"""Matrix factorization: a small grid by hand, then MovieLens with a sigmoid output."""

from chalkplot.ui.lesson import Lesson

from .grid import GRID
from .movielens import MOVIELENS

LESSON = Lesson(
    "Most people have not rated most films. Matrix factorization fills the holes. It learns a few "
    "numbers for each person and each film, and a prediction is how well those match.",
    [GRID, MOVIELENS],
)

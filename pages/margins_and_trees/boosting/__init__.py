"""Boosting: the loop itself, LightGBM's two shortcuts, CatBoost's two remedies, and a race."""

from chalkplot.ui.lesson import Lesson

from .catboost import CATBOOST
from .lightgbm import LIGHTGBM
from .race import RACE
from .trees import LOOP

LESSON = Lesson(
    "Boosting builds a strong model from weak trees. Each new tree is fitted to what the trees "
    "before it still get wrong.",
    [LOOP, LIGHTGBM, CATBOOST, RACE],
)

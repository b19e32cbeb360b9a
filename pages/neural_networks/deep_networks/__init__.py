"""Deep networks: vanishing gradients, residual connections and batch normalisation."""

from chalkplot.ui.lesson import Lesson

from .batch import BATCH
from .curves import CURVES
from .gradients import GRADIENTS
from .layers import SIGNALS

LESSON = Lesson(
    "In a deep network, signals and gradients cross many layers, and tend to die out or blow up. "
    "Two tricks help to keep them alive.",
    [GRADIENTS, BATCH, SIGNALS, CURVES],
)

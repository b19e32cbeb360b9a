"""Regularization: weight decay, dropout, early stopping and data augmentation."""

from chalkplot.ui.lesson import Lesson

from .augmentation import AUGMENTATION
from .decay import DECAY
from .dropout import DROPOUT
from .stopping import STOPPING

LESSON = Lesson(
    "A large network can memorise a few points, noise and all. Here are four ways to hold it back.",
    [DECAY, DROPOUT, STOPPING, AUGMENTATION],
)

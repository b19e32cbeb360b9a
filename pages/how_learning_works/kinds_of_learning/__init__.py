"""Kinds of learning, told apart by where the labels come from."""

from chalkplot.ui.lesson import Lesson

from .classification import CLASSIFICATION
from .clustering import CLUSTERING
from .regression import REGRESSION
from .text import TEXT

LESSON = Lesson(
    "Kinds of learning differ in where the answers, or labels, come from: from people, from "
    "nowhere, or from the data itself.",
    [REGRESSION, CLASSIFICATION, CLUSTERING, TEXT],
)

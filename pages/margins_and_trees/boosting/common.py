"""What the views of this lesson share."""

from chalkplot.ui.controls import Scale

RATE = Scale(
    "rate",
    "Learning rate",
    0.2,
    "The share of each tree that is added.",
    (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0),
)

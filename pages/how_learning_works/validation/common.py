"""What the views of this lesson share."""

from chalkplot.ui.controls import Number

FOLDS = Number("folds", "Folds, k", 5, "How many parts the rows are dealt into.", 2, 12)

"""What the views of this lesson share."""

from chalkplot.core.neural.activations import ACTIVATIONS

TITLES = {name: each.title for name, each in ACTIVATIONS.items()}

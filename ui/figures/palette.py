"""What each colour means. assets/src/render/theme.js gives each name a shade for each theme."""

from chalkplot.ui.scene import Spec

INK = "black"  # the model: a boundary, a fitted curve. It is near white in the dark theme.
PAPER = "white"
GREY = "grey"  # guides, and whatever is only there for comparison
BLUE, ORANGE, GREEN, PURPLE, RED, TEAL = "blue", "orange", "green", "purple", "red", "teal"

TRAINING = TEAL
HELD_OUT = PURPLE  # validation, cross-validation and test
MISTAKE = RED  # wrong answers, and whatever is lost

CLASS_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, "brown", TEAL, "pink", "olive", RED, GREY)
CLASS_SYMBOLS = (
    "circle",
    "diamond",
    "square",
    "triangle-up",
    "cross",
    "triangle-down",
    "x",
    "triangle-left",
    "star",
    "triangle-right",
)


def class_marker(k: int) -> Spec:
    return {"color": CLASS_COLOURS[k], "symbol": CLASS_SYMBOLS[k]}

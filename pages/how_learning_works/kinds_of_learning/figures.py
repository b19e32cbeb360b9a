"""Pictures of a model that guesses a text's next character."""

from collections import Counter
from collections.abc import Sequence
from textwrap import wrap
from unicodedata import east_asian_width

import numpy as np

from chalkplot.core.arrays import Ints
from chalkplot.core.maths.geometry import Box
from chalkplot.ui.figures.axes import axis, bare, blank, chart
from chalkplot.ui.figures.marks import area, boxes, label, line, xy
from chalkplot.ui.figures.palette import GREY, INK, ORANGE, PURPLE, TRAINING
from chalkplot.ui.scene import Moving, Panel

WIDTH, LINES, SHOWN, CHOICES = 44, 3, 13, 6


def visible(character: str) -> str:
    return "␣" if character == " " else character


def example_panel(text: str, places: Ints, contexts: Sequence[int]) -> Panel:
    """The text slides past a window. What is inside is the input, and what follows is the label."""
    x, padded = np.arange(-SHOWN, 1), " " * SHOWN + text
    traces = [
        area(Moving([boxes(-n - 0.5, -0.5, -0.5, 0.5) for n in contexts]), TRAINING, 0.3),
        area(boxes(-0.5, 0.5, -0.5, 0.5), ORANGE, 0.55),
        line(boxes(x - 0.5, x + 0.5, -0.5, 0.5), "silver", 1),
        label(xy(x, 0), Moving([list(padded[k : k + SHOWN + 1]) for k in places]), size=28),
        label(
            xy(-0.4, 0.8),
            Moving([["input" * bool(n)] for n in contexts]),
            TRAINING,
            "middle left",
            15,
        ),
        label(xy(0, -0.8), "label", ORANGE, size=15),
    ]
    alt = "The last few characters, with the context and the next character marked."
    return Panel("example", "One example", alt, blank(Box(-SHOWN - 0.6, 0.9, -1.1, 1.1)), traces)


def prose_panel(text: str, places: Ints, written: Sequence[str]) -> Panel:
    """The lines that lead up to each place, and under them what the model then writes."""
    width = 26 if any(east_asian_width(c) in "WF" for c in set(text)) else WIDTH
    read = [wrap(text[: place + 1], width)[-LINES:] for place in places]
    rows = -np.arange(LINES)
    traces = [
        label(
            xy(0, [1, -LINES - 0.4]),
            ["It has read", "From its counts, it writes"],
            GREY,
            "middle right",
        ),
        label(xy(0, rows), Moving(read), INK, "middle right", 16),
        label(
            xy(0, rows - LINES - 1.4),
            Moving([wrap(own, width)[:LINES] for own in written]),
            PURPLE,
            "middle right",
            16,
        ),
    ]
    alt = "The text that was read, and text that the model writes."
    return Panel("page", "The text", alt, blank(Box(0, 1, -2 * LINES - 1, 1.6), width=460), traces)


def choices_panel(counts: Sequence[Counter[str]], truths: Sequence[str]) -> Panel:
    """The likeliest next characters. The true one's bar is orange."""
    rows, tops = -np.arange(CHOICES), [own.most_common(CHOICES) for own in counts]
    names = [[visible(c) for c, _ in top] for top in tops]

    def drawn(true: bool) -> Moving:
        shares = [
            [n / own.total() if (c == truth) == true else 0 for c, n in top]
            + [0] * (CHOICES - len(top))
            for top, own, truth in zip(tops, counts, truths, strict=True)
        ]
        return Moving([boxes(0, share, rows - 0.35, rows + 0.35) for share in shares])

    traces = [
        area(drawn(False), GREY, 0.5),
        area(drawn(True), ORANGE, 0.8, "the label"),
        label(xy(-0.05, rows), Moving(names), INK, size=16),
    ]
    layout = chart(axis("Probability", -0.1, 1.02, ".0%"), bare(0.4 - CHOICES, 0.6))
    return Panel(
        "choices", "What came next before", "The likeliest next characters.", layout, traces
    )

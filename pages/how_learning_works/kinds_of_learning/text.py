"""Self-supervised learning: guess the next character of a text, from counts."""

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.models.next_character import CharacterCounts, right_guesses
from chalkplot.ui.controls import Number, Text
from chalkplot.ui.figures.axes import axis, steps_axis
from chalkplot.ui.figures.palette import (
    HELD_OUT,
)
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .figures import choices_panel, example_panel, prose_panel, visible

LONGEST = 5000
STORY = (
    "The teacher draws a line on the board. The class looks at the line and at the points. "
    "Some of the points are above the line and some of the points are below the line. "
    "The teacher moves the line up, and the class says that the line is too high. "
    "The teacher moves the line down, and the class says that the line is too low. "
    "Then the teacher draws a new point on the board. The new point is far from the line, "
    "and the class wants to move the line to the new point. The teacher asks the class to look "
    "at all of the points. The class looks at all of the points, and moves the line a little. "
    "Then the teacher draws another point, and another point, and the line moves less and less. "
    "At the end the teacher hides a point and asks the class where the point is. "
    "The class looks at the line and makes a guess. The guess is near the point. "
    "The class has learned the line from the points."
)


def draw_text(s: Settings) -> Scene:
    whole = " ".join(s.text.split())
    text = whole[:LONGEST]
    if len(text) < 2:
        raise InputError("There is no text to learn from. Type or paste a few sentences.")
    stops = np.linspace(0, len(text) - 1, 70).round()
    places = s.frames(np.union1d(stops, np.arange(min(30, len(text)))).astype(int))
    model, known, written = CharacterCounts(s.context), [], []
    for place in range(len(text)):
        if place in places:
            context, counts = model.predict(text, place)
            known.append((context, counts.copy()))
            written.append(model.write("", 152, np.random.default_rng(s.seed)))
        model.learn(text, place)
    right = (np.cumsum(right_guesses(text, s.context)) / np.arange(1, len(text) + 1))[places]
    notes = (
        [f"Only the first {LONGEST:,} of {len(whole):,} characters are read."]
        if len(whole) > LONGEST
        else []
    )
    return Scene(
        caption=[
            f"The label is “{visible(text[place])}”. Nobody wrote it down: it is just the next "
            "character of the text."
            for place in places
        ],
        panels=[
            example_panel(text, places, [len(context) for context, _ in known]),
            prose_panel(text, places, written),
            choices_panel([counts for _, counts in known], [text[place] for place in places]),
            trend(
                "right",
                "Guessed right so far",
                places,
                steps_axis("Characters read", places[-1]),
                axis("Share", 0, 1, ".0%"),
                [Series(right, HELD_OUT)],
            ),
        ],
        grid=Grid(("example choices", "page right"), (3, 2), (1, 1.15)),
        bar=Bar(
            "Characters read",
            places,
            ",.0f",
            max(
                range(len(places) // 2, len(places)),
                key=lambda t: (known[t][1][text[places[t]]] > 2, len(known[t][1])),
            ),
        ),
        numbers={
            "labels": Quantity(
                places,
                ",.0f",
                "Labels, for free",
                help="Each character that it has read was one example.",
            ),
            "right": Quantity(
                right,
                ".0%",
                "Guessed right",
                colour=HELD_OUT,
                help="The share of characters that it guessed before seeing them.",
            ),
            "seen": Quantity(
                [counts.total() for _, counts in known],
                ".0f",
                "Context seen before",
                help="How often it has already met these last few characters.",
            ),
            "hits": Quantity(
                [counts[text[place]] for (_, counts), place in zip(known, places, strict=True)],
                ".0f",
            ),
        },
        notes=[
            *notes,
            "A context that has not been seen gives way to a shorter one. ␣ is a space.",
        ],
        snippet=Snippet(
            (
                f"""
                from chalkplot.core.models.next_character import right_guesses
                text = {text!r}
                right = right_guesses(text[: read + 1], length={s.context})
                """,
            ),
            "sum(right) / len(right)",
            shows="right",
            bar="read",
        ),
    )


TEXT = View(
    key="text",
    title="Self-supervised",
    hint=(
        "Self-supervised learning hides part of its input, and guesses it. Paste a text of your "
        "own."
    ),
    controls=(
        Number("context", "Characters of context", 3, "How far back the model looks.", 0, 8),
        Text(
            "text",
            "Text",
            STORY,
            "Any text, in any language. Press Ctrl+Enter to use it.",
            LONGEST,
            prose=True,
        ),
        seed_control(),
    ),
    draw=draw_text,
    drafts=True,
    experiments=[
        Experiment(
            title="Look further back",
            question=(
                "The model sees no context. Then it sees the last 4 characters. Who supplies the "
                "extra labels, and what happens?"
            ),
            answers=(
                "None are needed, and it guesses far better",
                "A person must, or it stays the same",
            ),
            right=0,
            before=Setup({"context": 0}, at=LONGEST),
            after=Setup({"context": 4}, at=LONGEST),
            holds=lambda a, b: a.labels == b.labels and b.right > 2 * a.right,
            because=(
                "From the same {b.labels} free labels, it goes from {a.right} right to {b.right}. "
                "Large language models play this game with far more text, and a network in place "
                "of the counts."
            ),
        )
    ],
    maths=[
        Equation(
            r"P(c \mid \text{context}) = \frac{\text{times } c \text{ followed the "
            r"context}}{\text{times the context was seen}}",
            "In **self-supervised** learning the label is cut from the input itself. Here it is "
            "the next character, $c$. Each guess is made before that character is counted, so it "
            "is a fair test.",
            "The true next character had followed in {hits} of {seen} cases",
        )
    ],
    code=[CharacterCounts, right_guesses],
)

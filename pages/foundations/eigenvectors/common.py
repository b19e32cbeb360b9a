"""What the views of this lesson share."""

from collections.abc import Iterator

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.linear import Eigen, determinant, turn_between
from chalkplot.ui.controls import Choice, Control, Number
from chalkplot.ui.figures.palette import GREEN
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

MATRICES = {
    "lopsided": ("Lopsided", (1.75, 1.0, 0.25, 0.85)),
    "symmetric": ("Symmetric", (1.75, 0.6, 0.6, 0.85)),
    "rotation": ("Rotation", (0.8, -0.6, 0.6, 0.8)),
    "shear": ("Shear", (1.0, 1.0, 0.0, 1.0)),
    "mirror": ("Mirror and stretch", (0.5, 1.25, 1.25, -0.25)),
    "flat": ("Flattening", (1.5, 0.75, 0.5, 0.25)),
}
KINDS = {
    "two": "",
    "one": "This matrix has only one such line, so it has no eigendecomposition.",
    "none": "This matrix turns every vector: it has no real eigenvector.",
    "all": "This matrix stretches evenly, so every vector is an eigenvector.",
}


def matrix_controls(s: Settings) -> Iterator[Control]:
    titles = {key: title for key, (title, _) in MATRICES.items()}
    yield Choice(
        "matrix",
        "Start from",
        "lopsided",
        "Then drag the rings, or slide.",
        titles,
        resets=tuple("abcd"),
    )
    places = ("top left", "top right", "bottom left", "bottom right")
    for name, place, value in zip("abcd", places, MATRICES[s.matrix][1], strict=True):
        yield Number(name, f"{name}, {place}", value, "One entry of the matrix.", -2, 2, 0.05)


def matrix_of(s: Settings) -> Floats:
    return np.array([[s.a, s.b], [s.c, s.d]])


def eigen_numbers(M: Floats, found: Eigen) -> dict[str, Quantity]:
    first, second = found.values
    both = (
        f"{show(first.real, '.2f')} ± {first.imag:.2f}i"
        if found.kind == "none"
        else f"{show(first, '.2f')}, {show(second, '.2f')}"
    )
    apart = abs(turn_between(*found.vectors)) if found.kind == "two" else np.nan
    return {
        "values": Quantity(
            both,
            label="Eigenvalues",
            colour=GREEN,
            help="How much each eigenvector is stretched. With an i, the matrix spins.",
        ),
        "lines": Quantity(
            {"two": 2, "one": 1, "none": 0, "all": np.inf}[found.kind],
            "g",
            "Eigenvector lines",
            help="How many lines the matrix leaves pointing the same way.",
        ),
        "apart": Quantity(
            float(apart),
            ".0f°",
            "Angle between them",
            help="The angle at which the two eigenvector lines meet.",
        ),
        "largest": Quantity(float(abs(first)), ".2f"),
        "trace": Quantity(np.trace(M), ".2f"),
        "det": Quantity(float(determinant(M)), ".2f"),
    }


def matrix_snippet(M: Floats, names: str, code: str, result: str, shows: str, bar: str) -> Snippet:
    head = f"import numpy as np\nfrom chalkplot.core.maths.linear import {names}"
    return Snippet((head, f"M = np.array({M.tolist()})", code), result, shows, bar)

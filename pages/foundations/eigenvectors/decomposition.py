"""A matrix taken apart along its eigenvectors."""

import numpy as np

from chalkplot.core.maths.linear import determinant, eigen, part_way
from chalkplot.ui.figures.marks import area, arrow, line
from chalkplot.ui.figures.palette import GREEN, PURPLE
from chalkplot.ui.figures.plane_map import eigen_marks, from_origin, lattice, mapped, matrix_panel
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Scene
from chalkplot.ui.settings import Settings

from .common import KINDS, eigen_numbers, matrix_controls, matrix_of, matrix_snippet


def draw_decomposition(s: Settings) -> Scene:
    found, done = eigen(M := matrix_of(s)), np.linspace(0, 1, 26).round(2)
    steps, own = part_way(M, done), found.kind in ("two", "all")
    axes = found.vectors if own else np.eye(2)
    cell = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) @ axes
    traces = [
        line(mapped(lattice(axes), steps), "silver", 1),
        area(mapped(cell, steps), PURPLE, 0.25),
        *eigen_marks(found),
        arrow(mapped(from_origin(found.vectors), steps), GREEN, 3.5),
    ]
    story = (
        "The grid is ruled along the eigenvectors. Its lines stretch, and never turn."
        if own
        else f"{KINDS[found.kind]} No grid keeps its directions."
    )
    return Scene(
        caption=story,
        panels=[matrix_panel("The plane, part of the way to M", M, traces)],
        bar=Bar("Applied", done, ".0%", len(done) - 1),
        numbers={
            **eigen_numbers(M, found),
            "area": Quantity(
                determinant(np.array(steps)),
                ".2f",
                "Area is multiplied by",
                colour=PURPLE,
                help="How much larger a patch of the plane has become.",
            ),
        },
        notes=["A negative area means that the plane has been flipped over."],
        snippet=matrix_snippet(
            M,
            "part_way",
            "step = part_way(M, np.array([done]))[0]",
            "np.linalg.det(step)",
            "area",
            "done",
        ),
    )


DECOMPOSITION = View(
    key="decomposition",
    title="Eigendecomposition",
    hint="Press play, and watch a grid that is ruled along the eigenvectors.",
    controls=(matrix_controls,),
    draw=draw_decomposition,
    experiments=[
        Experiment(
            title="A shear",
            question=(
                "A shear slides the plane sideways. Is there a grid whose lines it only stretches?"
            ),
            answers=("Yes, there always is", "No"),
            right=1,
            before=Setup(at=0),
            after=Setup({"matrix": "shear"}, at=1),
            holds=lambda a, b: (a.lines, b.lines) == (2, 1),
            because=(
                "Its eigenvalues are {b.values}, but it has only {b.lines} line of eigenvectors. "
                "A grid needs two, so a shear cannot be diagonalised."
            ),
        ),
    ],
    maths=[
        Equation(
            r"M = P D P^{-1} \qquad D = \begin{pmatrix} \lambda_1 & 0 \\ 0 & \lambda_2 "
            r"\end{pmatrix}",
            "In the **eigendecomposition**, the columns of $P$ are two eigenvectors. $P^{-1}$ "
            "reads a point's place on their grid, $D$ stretches by the eigenvalues $\\lambda$, and "
            "$P$ puts it back.",
            "The eigenvalues are {values}. Their product is the determinant, {det}",
        ),
    ],
    code=[eigen, part_way],
)

"""Eigenvectors, the eigendecomposition, powers of a matrix, and the SVD."""

from chalkplot.ui.lesson import Lesson

from .decomposition import DECOMPOSITION
from .find import FIND
from .powers import POWERS
from .svd import SVD

LESSON = Lesson(
    "A matrix moves every point of the plane. Most vectors get turned. An eigenvector does not: it "
    "is only stretched, and its eigenvalue says how much.",
    [FIND, DECOMPOSITION, POWERS, SVD],
)

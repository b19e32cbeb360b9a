"""What a 2 x 2 matrix does to the plane. Vectors are rows, so M acts on them as `points @ M.T`."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

CLOSE = 1e-9


@dataclass(frozen=True)
class Eigen:
    """`kind` is "two" directions, "one" (a shear), "none" (a turn), or "all" (an even stretch)."""

    kind: str
    values: Floats  # (2,), the larger in size first; complex if there is no direction
    vectors: Floats  # (directions, 2), of length 1

    @property
    def leads(self) -> bool:
        """Whether repeating the matrix draws other directions towards the first vector."""
        larger = bool(abs(self.values[0]) > abs(self.values[1]) + CLOSE)
        return self.kind == "one" or (self.kind == "two" and larger)


def determinant(M: Floats) -> Floats:
    """What matrices (..., 2, 2) multiply an area by. It is negative if they flip the plane."""
    return M[..., 0, 0] * M[..., 1, 1] - M[..., 0, 1] * M[..., 1, 0]


def eigen(M: Floats) -> Eigen:
    """Mv = λv needs det(M - λI) = 0, which is λ² - trace × λ + det = 0."""
    (a, b), (c, d) = M
    discriminant = (a - d) ** 2 + 4 * b * c
    if discriminant < -CLOSE:
        return Eigen(
            "none", (a + d + np.array([1j, -1j]) * np.sqrt(-discriminant)) / 2, np.empty((0, 2))
        )
    root = np.sqrt(discriminant) if discriminant > CLOSE else 0
    values = np.array(sorted([(a + d + root) / 2, (a + d - root) / 2], key=abs, reverse=True))
    if root == 0 and max(abs(b), abs(c)) < CLOSE:
        return Eigen("all", values, np.eye(2))
    vectors = []
    for value in values[: 2 if root else 1]:  # v stands square to the rows of M - λI
        v = max(np.array([b, value - a]), np.array([value - d, c]), key=lambda v: v @ v)
        vectors.append(v / np.linalg.norm(v) * (1 if (v[1], v[0]) > (0, 0) else -1))
    return Eigen("two" if root else "one", values, np.array(vectors))


def turn_between(u: Floats, v: Floats) -> Floats:
    """Degrees (...) from the line of u to the line of v, from -90 to 90. NaN if one is zero."""
    cross, dot = u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0], (u * v).sum(axis=-1)
    turn = (np.degrees(np.arctan2(cross, dot)) + 90) % 180 - 90
    return np.where(np.hypot(cross, dot) > CLOSE, turn, np.nan)


def part_way(M: Floats, done: Floats) -> Floats:
    """Matrices (T, 2, 2) on the straight way from I to M. They all have M's eigenvectors."""
    return np.eye(2) + done[:, None, None] * (M - np.eye(2))


def power_iteration(M: Floats, vectors: Floats, times: int) -> tuple[Floats, Floats]:
    """Apply M again and again to vectors (n, 2), and shrink them back to length 1 each time.

    Returns the directions (times + 1, n, 2), and each step's stretch (times + 1, n).
    """
    directions, stretches = [], []
    for _ in range(times + 1):
        lengths = np.linalg.norm(vectors, axis=1)
        directions.append(vectors / np.where(lengths > CLOSE, lengths, np.inf)[:, None])
        vectors = directions[-1] @ M.T
        stretches.append(np.linalg.norm(vectors, axis=1))
    return np.array(directions), np.array(stretches)


def rotation(degrees: float) -> Floats:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


@dataclass(frozen=True)
class TurnStretchTurn:
    """The SVD: M = rotation(last) × flip × diag(stretches) × rotation(first)."""

    first: float
    stretches: Floats  # (2,): the singular values
    flips: bool
    last: float

    def after(self, moves: float) -> Floats:
        """The matrix after so many moves: turn, stretch, flip if it must, and turn."""
        shares = np.clip(moves - np.arange(4), 0, 1)
        scales = (1 + shares[1] * (self.stretches - 1)) * [1, 1 - 2 * shares[2] * self.flips]
        return (
            rotation(shares[2 + self.flips] * self.last) * scales @ rotation(shares[0] * self.first)
        )


def svd(M: Floats) -> TurnStretchTurn:
    U, stretches, Vt = np.linalg.svd(M)
    sign = 1 if Vt[0, 0] >= 0 else -1  # of two half turns apart, take the shorter
    first = -np.degrees(np.arctan2(sign * Vt[0, 1], sign * Vt[0, 0]))
    last = np.degrees(np.arctan2(sign * U[1, 0], sign * U[0, 0]))
    return TurnStretchTurn(float(first), stretches, bool(determinant(M) < -CLOSE), float(last))

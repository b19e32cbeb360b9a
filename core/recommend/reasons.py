"""Why a film is on a list, found by taking ratings away and making the list again."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from .ratings import Method, Sparse, holding, one_person

RANKED = 500  # items that an order holds
MAX_TRIED = 20  # ratings. Of more than these, the method's own estimate makes a shortlist.
Order = Callable[[Floats], Ints]  # from every item's score to the items, best first


@dataclass(frozen=True)
class Pick:
    item: int  # a place in the catalogue
    because: tuple[int, ...]  # rated items. Without any one of them, or all, the pick is lower.
    for_anyone: bool = False  # someone with no ratings would be shown it too
    usual: int | None = None  # its place with no ratings, from 0, if that is near the top
    # For each of `because`: 1 if it works by being liked, -1 by being disliked, 0 if neither.
    leanings: tuple[int, ...] = ()


def explained(
    method: Method,
    row: Sparse,
    order: Order,
    picks: Ints,
    leanings: Ints,
    scale: Floats,
) -> list[Pick]:
    """`leanings` marks the likings (1) and dislikings (-1). `scale` has the extreme ratings."""
    if not len(picks):
        return []

    def without(gone: Collection[int]) -> Sparse:
        kept = np.delete(np.arange(row.nnz), list(gone))
        return one_person(row.indices[kept], row.data[kept], row.shape[1])

    def tried(rows: Sequence[Sparse]) -> tuple[Floats, Ints]:
        """The picks' scores and places (rows, picks)."""
        scores, places = np.zeros((len(rows), len(picks))), np.zeros((len(rows), len(picks)), int)
        size = max(2_000_000 // row.shape[1], 1)
        for start in range(0, len(rows), size):
            batch = method.scores(sparse.vstack(rows[start : start + size], "csr"))
            for t, own in enumerate(batch, start):
                found = np.append(order(own), picks)[:, None] == picks  # or else, past the end
                scores[t], places[t] = own[picks], found.argmax(axis=0)
        return scores, places

    suspects = _shortlist(method, row, picks)
    scores, places = tried([row, without(range(row.nnz)), *(without([j]) for j in suspects)])
    now, at, usual = scores[0], places[0], places[1]
    for_anyone = usual < len(picks)
    lost = np.where((places[2:] > at) & ~for_anyone, now - scores[2:], 0)  # (suspects, picks)
    named = [
        tuple(int(suspects[j]) for j in np.argsort(-own)[:2] if own[j] > max(own.max() / 3, 1e-6))
        for own in lost.T
    ]

    pairs: list[tuple[int, ...]] = sorted({pair for pair in named if len(pair) == 2})
    scores, places = tried([without(pair) for pair in pairs])
    lower = dict(zip(pairs, (places > at) & (scores < now), strict=True))
    named = [own if len(own) < 2 or lower[own][p] else own[:1] for p, own in enumerate(named)]

    # Merely having seen a film can raise a pick. A liking must do more than a disliking would.
    used = sorted({j for own in named for j in own})
    turned = [
        np.where(np.arange(row.nnz) == j, scale[int(leanings[j] < 0)], row.data) for j in used
    ]
    matters = dict(zip(used, tried([holding(row, each) for each in turned])[0] < now, strict=True))
    return [
        Pick(
            int(picks[p]),
            tuple(int(row.indices[j]) for j in own),
            bool(for_anyone[p]),
            int(usual[p]) if usual[p] < RANKED else None,
            tuple(int(leanings[j] * matters[j][p]) for j in own),
        )
        for p, own in enumerate(named)
    ]


def _shortlist(method: Method, row: Sparse, picks: Ints) -> Ints:
    if row.nnz <= MAX_TRIED:
        return np.arange(row.nnz)
    return np.unique(np.argsort(-method.reasons(row, picks), axis=0)[:2])

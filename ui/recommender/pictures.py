"""The map of films in latent space, and how each method does for a newcomer."""

from collections.abc import Mapping

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.maths.geometry import Box, tight_box
from chalkplot.core.recommend.library import KNOWN, Library
from chalkplot.core.recommend.ratings import best_first
from chalkplot.ui.figures.axes import axis, plane
from chalkplot.ui.figures.bars import shortened
from chalkplot.ui.figures.marks import dots, each_point, label, line
from chalkplot.ui.figures.palette import BLUE, CLASS_SYMBOLS, GREEN, GREY, INK, ORANGE, PURPLE
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Growing, Panel, Scene

from .viewer import METHODS

MAGNIFIED = 3
COLOURS = {"best": INK, "popular": GREY, "items": BLUE, "factors": PURPLE, "content": GREEN}


def _spaced(places: Floats, box: Box) -> Ints:
    """Which of the places (n, 2), taken in order, leave room for a label each."""
    room, chosen = np.array([(box.right - box.left) / 3.3, (box.top - box.bottom) / 9]), list[int]()
    for i, place in enumerate(places):
        inside = box.left + room[0] / 2 < place[0] < box.right - room[0] / 2
        if inside and not (np.abs(places[chosen] - place) < room).all(axis=1).any():
            chosen.append(i)
    return np.array(chosen, int)


def map_scene(library: Library, stars: Mapping[int, float], factor: int) -> Scene:
    """The factor chosen runs across, and the first of the others runs up."""
    axes = [factor - 1, int(factor == 1)]
    places, trail = library.latent()[0][:, axes], MAGNIFIED * library.trail(stars)[:, axes]
    known, titles = best_first(library.counts, 400), library.films["title"].to_numpy()
    rated, leanings = np.array(list(stars), int), library.leanings(stars)
    box = tight_box(np.vstack([places[known], places[rated], trail]), 1.45)
    named = known[_spaced(places[known], box)]
    steps = np.arange(len(trail))
    traces = [
        dots(places[known], GREY, 5, opacity=0.35),
        dots(places[named], GREY, 6),
        label(
            places[named], [shortened(title, 24) for title in titles[named]], GREY, "top center", 12
        ),
        *(
            dots(Growing(places[rated[own]], np.append(0, own.cumsum())), *style)
            for own, style in [
                (leanings > 0, (ORANGE, 11, "diamond", "liked")),
                (leanings < 0, (BLUE, 11, "circle", "disliked")),
                (leanings == 0, (GREEN, 9, "square", "neither")),
            ]
            if own.any()
        ),
        line(Growing(trail, steps + 1), INK, 2),
        dots(each_point(trail), INK, 20, "star", "you"),
    ]
    layout = plane(box, tuple(f"Factor {k + 1}" for k in axes))
    moves = [f"You gave {titles[place]} {number:g} of 5 stars." for place, number in stars.items()]
    return Scene(
        caption=["With no ratings you stand in the middle, and no direction is yours.", *moves],
        panels=[
            Panel(
                "map",
                library.worded("Films and you"),
                library.worded("Films placed by two of their factors, and your path among them."),
                layout,
                traces,
            )
        ],
        bar=Bar(f"Ratings (of {len(stars)})", steps, start=len(stars)),
        notes=[
            library.worded(
                "Films that lie in your direction from the middle get higher predictions. "
                f"Your moves are drawn {MAGNIFIED} times as large. "
                f"The {len(known)} most rated films are shown."
            )
        ],
    )


def _standing(scores: Mapping[str, Floats], step: int) -> str:
    if not KNOWN[step]:
        return "With no ratings, no method can be personal. Each lists what most people like."
    now = {METHODS[key]: np.nan_to_num(own[step]) for key, own in scores.items()}
    behind = [name for name, score in now.items() if score < now[METHODS["popular"]]]
    return (
        f"With {KNOWN[step]} known, the best lists come from: {max(now, key=now.__getitem__)}. "
        f"Behind plain popularity: {', '.join(behind) or 'none'}."
    )


def cold_start_scene(library: Library) -> Scene:
    scores = library.cold_start()
    series = [
        Series(own, COLOURS[key], METHODS[key], symbol=CLASS_SYMBOLS[i])
        for i, (key, own) in enumerate(scores.items())
    ]
    steps = np.arange(len(KNOWN))
    across = axis(
        "Ratings that the newcomer has given",
        -0.1,
        steps[-1] + 0.1,
        ticks=dict(enumerate(map(str, KNOWN))),
    )
    up = axis("NDCG@10", 0, 1.1 * np.nanmax([0.01, *np.concatenate(list(scores.values()))]))
    return Scene(
        caption=[_standing(scores, t) for t in range(len(KNOWN))],
        panels=[trend("cold", "A new person", steps, across, up, series)],
        bar=Bar("Ratings known", KNOWN, start=2),
        numbers={
            key: Quantity(own, ".3f", METHODS[key], colour=COLOURS[key])
            for key, own in scores.items()
        },
        notes=[
            library.worded(
                f"Measured on {len(library.newcomers())} people who were left out of the fitting. "
                "Each told a few of their ratings, drawn at random, and the rest were hidden. "
                "NDCG@10 is 1 for a top ten that holds only hidden films that they liked."
            )
        ],
    )

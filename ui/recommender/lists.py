"""Lists of films with stars. The component's code is assets/stage/films.js."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from core.recommend.library import Library, Pick

from ..shell.component import show_component
from .viewer import Viewer

Listed = dict[str, Any]


def _film(
    library: Library, place: int, stars: float = 0, action: str = "", why: str = ""
) -> Listed:
    title, year, genres = library.films.iloc[place]
    name = title if np.isnan(year) else f"{title} ({year:.0f})"
    about = ", ".join(genres[:4]) or f"Rated by {library.counts[place]:,}"
    return {
        "id": int(place),
        "title": name,
        "about": about,
        "why": why,
        "stars": stars,
        "action": action,
    }


def listed(
    key: str,
    title: str,
    films: Sequence[Listed],
    note: str = "",
    rate: bool = False,
    search: bool = False,
) -> Listed:
    return {
        "key": key,
        "title": title,
        "note": note,
        "films": films,
        "rate": rate,
        "search": search,
    }


def plain_list(
    key: str, title: str, library: Library, places: Iterable[int], note: str = ""
) -> Listed:
    return listed(key, title, [_film(library, place) for place in places], note)


def rating_lists(viewer: Viewer) -> list[Listed]:
    """Films to rate, and those that have been."""
    library, stars = viewer.library, viewer.stars()
    places = library.search(viewer.search, 6).tolist() if viewer.search.strip() else viewer.offers()
    offers = [
        _film(library, p, stars.get(p, 0), "Remove" if p in stars else "Not seen") for p in places
    ]
    mine = [_film(library, place, given, "Remove") for place, given in reversed(stars.items())]
    return [
        listed(
            "offers",
            "Rate some films",
            offers,
            "" if offers else "No more films were found.",
            True,
            True,
        ),
        listed(
            "mine",
            f"Your ratings: {len(mine)}",
            mine,
            "" if mine else "Three or four are enough to begin.",
            True,
        ),
    ]


def top_list(library: Library, picks: Sequence[Pick], stars: dict[int, float], note: str) -> Listed:
    def because(place: int) -> str:
        return (
            f"{'liked' if stars[place] >= 3 else 'disliked'} {library.films['title'].iloc[place]}"
        )

    films = [
        _film(
            library,
            pick.item,
            why=f"Because you {', and '.join(map(because, pick.because))}"
            if pick.because
            else f"Rated by {library.counts[pick.item]:,} people",
        )
        for pick in picks
    ]
    return listed(
        "top",
        "Your top ten",
        films,
        note if films else "No film passes these filters. Widen them.",
        True,
    )


def show_lists(key: str, viewer: Viewer, columns: Sequence[Sequence[Listed]]) -> None:
    show_component("films", key, {"columns": columns, "handled": viewer.handled}, viewer.heard)

"""Lists of films with stars. The component's code is assets/src/hosts/films.js."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from chalkplot.core.data.dataset import count
from chalkplot.core.recommend.library import Library
from chalkplot.core.recommend.reasons import RANKED, Pick
from chalkplot.ui.hosts.server.classroom import PUBLIC_URL
from chalkplot.ui.hosts.streamlit.component import show_component

from .viewer import Viewer

Listed = dict[str, Any]
WIDELY = 10  # fans, at the least


def _following(library: Library, place: int) -> str:
    fans, raters = int(library.fans[place]), int(library.counts[place])
    if library.is_log:
        return f"Chosen by {count(raters, 'user')}"
    return f"Liked by {fans:,} of the {raters:,} who rated it" if raters else "Nobody has rated it"


def reason(library: Library, pick: Pick, stars: Mapping[int, float]) -> str:
    def deed(place: int, leaning: int) -> str:
        title = library.films["title"].iat[place].partition(" (")[0]
        if leaning:
            return f"{'liked' if leaning > 0 else 'disliked'} {title}"
        return f"gave {title} {stars[place]:g} of 5 stars"

    if pick.because:
        return f"Because you {', and '.join(map(deed, pick.because, pick.leanings))}"
    if not pick.for_anyone:
        place = f"below number {RANKED}" if pick.usual is None else f"number {pick.usual + 1}"
        return f"Your ratings together lift it from {place}"
    fans, raters = library.fans[pick.item], library.counts[pick.item]
    if library.is_log or fans < WIDELY or fans <= raters / 2:
        return _following(library, pick.item)
    return f"Widely liked, by {fans:,} of the {raters:,} who rated it"


def _film(
    library: Library, place: int, stars: float = 0, action: str = "", why: str = ""
) -> Listed:
    about = ", ".join(library.films["genres"].iat[place][:4]) or _following(library, place)
    return {
        "id": int(place),
        "title": library.name(place),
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
        _film(
            library,
            p,
            stars.get(p, 0),
            "Remove" if p in stars else library.worded("Haven't seen it"),
        )
        for p in places
    ]
    note = "Your answers to these would say most about your taste."
    if viewer.search.strip() or not offers:
        note = (
            "The best matches come first."
            if offers
            else library.worded("No more films were found.")
        )
    mine = [_film(library, place, given, "Remove") for place, given in reversed(stars.items())]
    return [
        listed("offers", library.worded("Rate some films"), offers, note, True, True),
        listed(
            "mine",
            f"Your ratings: {len(mine)}",
            mine,
            "" if mine else "Three or four are enough to begin.",
            True,
        ),
    ]


def top_list(library: Library, picks: Sequence[Pick], stars: dict[int, float], note: str) -> Listed:
    films = [_film(library, pick.item, why=reason(library, pick, stars)) for pick in picks]
    return listed(
        "top",
        "Your top ten",
        films,
        note if films else library.worded("No film passes these filters. Widen them."),
        True,
    )


def show_lists(key: str, viewer: Viewer, columns: Sequence[Sequence[Listed]]) -> None:
    show_component("films", key, {"columns": columns, "received": viewer.received}, viewer.heard)


def show_share(title: str, query: str, private: bool) -> None:
    """Show the lessons' Share button. See `Shared` in assets/src/hosts/share.js."""
    shared = {"page": "recommender", "title": title, "query": query, "private": private}
    show_component("sharing", "recommender", shared | {"address": os.environ.get(PUBLIC_URL, "")})

"""One visitor's ratings and settings.

In a link, a rating is 4 characters of URL-safe base 64: the film's MovieLens id (20 bits), then
its half-stars (4 bits). No stars means that the film was skipped.
"""

from collections.abc import Iterator, Mapping
from threading import Condition
from typing import Any
from urllib.parse import urlencode

from cachetools import cached

from core.recommend.library import Library

from ..controls import Choice, Control, Number, Several
from ..packing import from_digits, to_digits
from ..settings import Declared, Settings
from ..state.form import Form

MOST_IN_LINK = 400
KEPT = "kept."  # stands in a link for ratings that are too many for it
OFFERED = 6
METHODS = {
    "best": "Best ranker (EASE)",
    "popular": "Popularity",
    "items": "Item to item",
    "factors": "Matrix factorization",
    "content": "Content-based",
}
TASTES = {  # MovieLens ids
    "Animation": (1, 4886, 6377, 364, 8961),
    "Science fiction": (260, 2571, 1240, 541, 1200),
    "Romance": (597, 2671, 539, 17, 1307),
    "Crime": (858, 1213, 296, 1089, 16),
    "Horror": (1258, 1219, 1997, 1407, 1387),
}


@cached({}, condition=Condition())
def movielens() -> Library:
    """One for all visitors. It holds nothing of theirs."""
    return Library.movielens()


def pack_ratings(ratings: Mapping[int, float]) -> str:
    return "".join(to_digits(item << 4 | round(2 * stars), 4) for item, stars in ratings.items())


def unpack_ratings(text: str) -> dict[int, float]:
    """Raises ValueError for text that `pack_ratings` cannot have written."""
    numbers = from_digits(text, 4)
    if any(number % 16 > 10 for number in numbers):
        raise ValueError(text)
    return {number >> 4: number % 16 / 2 for number in numbers}


class Viewer(Form):
    def __init__(self) -> None:
        super().__init__()
        self.view = "rate"
        self.own: Library | None = None  # made from the visitor's upload
        self.use_own = False
        self.of_movielens: dict[Any, float] = {}  # stars by item id
        self.of_own: dict[Any, float] = {}
        self.undone: dict[Any, float] | None = None
        self.search = ""
        self.offered: list[int] = []
        self.handled = 0
        self.awaiting = False  # the browser has been asked for the ratings that it kept

    @property
    def library(self) -> Library:
        return self.own if self.use_own and self.own else movielens()

    @property
    def ratings(self) -> dict[Any, float]:
        return self.of_own if self.use_own else self.of_movielens

    @ratings.setter
    def ratings(self, ratings: dict[Any, float]) -> None:
        if self.use_own:
            self.of_own = ratings
        else:
            self.of_movielens = ratings

    def stars(self, skipped_too: bool = False) -> dict[int, float]:
        """By place in the catalogue, in the order they were given."""
        places = self.library.films.index.get_indexer(list(self.ratings))  # type: ignore[arg-type]
        pairs = zip(places.tolist(), self.ratings.values(), strict=True)
        return {place: stars for place, stars in pairs if place >= 0 and (stars or skipped_too)}

    def declared(self) -> Declared:
        return [self._controls]

    def _controls(self, _: Settings) -> Iterator[Control]:
        library = self.library
        methods = {key: METHODS[key] for key in library.methods}
        yield Choice("method", "Method", "best", "How the list is made.", methods)
        yield Number(
            "fame",
            "Obscure ↔ popular",
            0.0,
            "Lean towards little-known or well-known films.",
            -1,
            1,
            0.1,
        )
        genres = {genre: genre for genre in library.genres}
        if genres:
            yield Several("genres", "Genres", (), "Only films of any of these.", genres)
            yield Several(
                "new",
                "Its genres",
                tuple(library.genres[2:4]),
                "All that is known about the new film.",
                genres,
            )
        if len(years := library.films["year"].dropna()) and (first := int(years.min())) < (
            last := int(years.max())
        ):
            yield Number(
                "since",
                "From the year",
                first,
                "Only films from this year on.",
                first,
                last,
                more=True,
            )
            yield Number(
                "until", "To the year", last, "Only films up to this year.", first, last, more=True
            )
        yield Number(
            "factor",
            "Factor",
            1,
            "Each factor is one axis of taste. The first matters most.",
            1,
            library.latent_size,
        )

    def rate(self, stars: Mapping[int, float]) -> None:
        """By place in the catalogue. No stars skips a film, and fewer forgets it."""
        for place, given in stars.items():
            item = self.library.films.index[[place]].tolist()[0]
            if given < 0:
                self.ratings.pop(item, None)
            else:
                self.ratings[item] = min(round(2 * given) / 2, 5)
        self.notices, self.undone = [], None

    def heard(self, report: Mapping[str, Any]) -> None:
        values, self.handled = dict(report["values"]), report["number"]
        self.search = str(values.pop("query", self.search))
        if values:
            self.rate({int(place): stars for place, stars in values.items()})

    def start_over(self, liked: tuple[int, ...] = ()) -> None:
        self.undone, self.ratings = (
            self.ratings or self.undone,
            dict.fromkeys(liked, 5.0),
        )

    def undo(self) -> None:
        self.ratings, self.undone = self.undone or {}, None

    def switch_library(self, use_own: bool) -> None:
        self.use_own, self.offered, self.undone, self.texts = use_own, [], None, {}

    def offers(self) -> list[int]:
        """Films to rate. One that is dealt with gives up its place, so the rest stay put."""
        done = self.stars(skipped_too=True)
        fresh = (int(p) for p in self.library.starters() if p not in done and p not in self.offered)
        kept = [next(fresh, None) if place in done else place for place in self.offered]
        kept += [next(fresh, None) for _ in range(OFFERED - len(kept))]
        self.offered = [place for place in kept if place is not None]
        return self.offered

    def query(self, settings: Settings) -> str:
        """Nothing about an uploaded table goes in a link."""
        mine = self.of_movielens
        ratings = KEPT if len(mine) > MOST_IN_LINK or self.awaiting else pack_ratings(mine)
        parts = {"view": self.view, **({} if self.use_own else settings.link()), "ratings": ratings}
        return urlencode({name: text for name, text in parts.items() if text}, safe=",")

    def open_link(self, query: Mapping[str, str]) -> None:
        self.notices = []
        if not self.use_own:
            self.texts = self.checked(self.declared(), query, None).link()
        if (text := query.get("ratings")) == KEPT:
            self.awaiting = len(self.of_movielens) <= MOST_IN_LINK
        elif text:
            self.restore(text)

    def restore(self, text: str | None) -> None:
        self.awaiting = False
        if not text:
            self.notices.append(
                "That link's ratings were too many to travel in it. Ask for them as a file."
            )
            return
        try:
            ratings = unpack_ratings(text)
        except ValueError:
            self.notices.append("The link's ratings are damaged, so they were not used.")
            return
        if unknown := sum(item not in movielens().films.index for item in ratings):
            self.notices.append(
                f"Films in the link that the catalogue lacks are passed over: {unknown}."
            )
        if ratings != self.of_movielens:
            self.undone, self.of_movielens = (
                (None if self.use_own else self.of_movielens or None),
                ratings,
            )

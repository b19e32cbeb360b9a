"""One visitor's ratings and settings.

In a link, a rating is 4 characters of URL-safe base 64: the film's MovieLens id (20 bits), then
its half-stars (4 bits). No stars means that the film was skipped.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from threading import Condition
from typing import Any
from urllib.parse import urlencode

from cachetools import cached

from chalkplot.core.recommend.diary import Diary, read_diary
from chalkplot.core.recommend.library import Library
from chalkplot.ui.controls import Choice, Control, Number, Several
from chalkplot.ui.form import Form
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.packing import from_digits, to_digits
from chalkplot.ui.settings import Declared, Settings

from .own_table import OwnTable
from .taste import Stars, Taste

MAX_IN_LINK = 400
KEPT = "kept."  # stands in a link for ratings that are too many for it
OFFERED = 6
METHODS = {
    "best": "Blend",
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


@dataclass
class Brought:
    """A file of the visitor's own ratings."""

    file: TableFile
    options: str  # that it was read with
    diary: Diary
    before: Stars  # the ratings that it was added to


class Viewer(Form):
    def __init__(self) -> None:
        super().__init__()
        self.view = "rate"
        self.own = OwnTable()
        self.use_own = False
        self.of_movielens = Taste()
        self.other_texts: dict[str, str] = {}  # the settings for the library that is not in use
        self.brought: Brought | None = None
        self.search = ""
        self.offered: list[int] = []
        self.received = 0
        self.awaiting = False  # the browser has been asked for the ratings that it kept
        self.stopped = False  # long work, until the visitor asks for it again

    @property
    def library(self) -> Library:
        return self.own.library if self.use_own and self.own.library else movielens()

    @property
    def taste(self) -> Taste:
        return self.own.taste if self.use_own else self.of_movielens

    @property
    def ratings(self) -> Stars:
        return self.taste.stars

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
            library.worded("Lean towards little-known or well-known films."),
            -1,
            1,
            0.1,
        )
        genres = {genre: genre for genre in library.genres}
        if genres:
            yield Several(
                "genres", "Genres", (), library.worded("Only films of any of these."), genres
            )
            yield Several(
                "new",
                "Its genres",
                tuple(library.genres[2:4]),
                library.worded("All that is known about the new film."),
                genres,
            )
        if len(years := library.films["year"].dropna()) and (first := int(years.min())) < (
            last := int(years.max())
        ):
            yield Number(
                "since",
                "From the year",
                first,
                library.worded("Only films from this year on."),
                first,
                last,
                more=True,
            )
            yield Number(
                "until",
                "To the year",
                last,
                library.worded("Only films up to this year."),
                first,
                last,
                more=True,
            )
        yield Number(
            "factor",
            "Factor",
            1,
            "Each factor is one axis of taste. The first matters most.",
            1,
            library.latent_size,
        )

    def _ids(self, places: Iterable[int]) -> list[Any]:
        return self.library.films.index[list(places)].tolist()

    def rate(self, stars: Mapping[int, float]) -> None:
        """By place in the catalogue. No stars skips a film, and fewer forgets it."""
        for item, given in zip(self._ids(stars), stars.values(), strict=True):
            if given < 0:
                self.ratings.pop(item, None)
            else:
                self.ratings[item] = min(round(2 * given) / 2, 5)
        self.notices = []

    def heard(self, report: Mapping[str, Any]) -> None:
        values, self.received = dict(report["values"]), report["number"]
        self.search = str(values.pop("query", self.search))
        if values:
            self.rate({int(place): stars for place, stars in values.items()})

    def start_over(self, liked: tuple[int, ...] = ()) -> None:
        self.taste.replace(dict.fromkeys(liked, 5.0), preset=True)
        self.offered, self.brought = [], None

    def undo(self) -> None:
        self.taste.undo()
        self.offered, self.brought = [], None

    def take_diary(self, file: TableFile) -> None:
        diary = read_diary(self.library, file.table.frame)
        self.brought = Brought(file, repr(file.options), diary, dict(self.ratings))
        self.rate(diary.stars())

    def _change_diary(self, change: Callable[[Brought], None]) -> None:
        """A film that the file no longer rates gets back the stars that it had before."""
        if (brought := self.brought) is None:
            return
        old = brought.diary.stars()
        change(brought)
        new = brought.diary.stars()
        gone = [place for place in old if place not in new]
        items = zip(gone, self._ids(gone), strict=True)
        self.rate({place: brought.before.get(item, -1) for place, item in items})
        self.rate({place: stars for place, stars in new.items() if old.get(place) != stars})

    def settle_diary(self, row: int, film: int | None) -> None:
        self._change_diary(lambda brought: brought.diary.settle(row, film))

    def rescale_diary(self, out_of: int) -> None:
        self._change_diary(lambda brought: setattr(brought.diary, "out_of", out_of))

    def drop_diary(self) -> None:
        self._change_diary(lambda brought: brought.diary.entries.clear())
        self.brought = None

    def refresh_diary(self) -> None:
        """Match the file's rows again, if it has since been read in another way."""

        def match_again(brought: Brought) -> None:
            brought.options = repr(brought.file.options)
            brought.diary = read_diary(self.library, brought.file.table.frame)

        if self.brought and self.brought.options != repr(self.brought.file.options):
            self._change_diary(match_again)

    def switch_library(self, use_own: bool) -> None:
        if use_own != self.use_own:
            self.texts, self.other_texts = self.other_texts, self.texts
        self.use_own, self.offered, self.brought, self.stopped = use_own, [], None, False

    def refresh_own(self) -> bool:
        """True if the visitor's files have just made a new library, which is then in use."""
        if made := self.own.refresh():
            self.switch_library(True)
            self.texts = Settings(self.declared(), self.texts).link()
        return made

    def remove_own(self) -> None:
        self.switch_library(False)
        self.own.remove_ratings()

    def offers(self) -> list[int]:
        """Films to rate. One that is dealt with gives up its place, so the rest stay put."""
        done = self.stars(skipped_too=True)
        staying = [place for place in self.offered if place not in done]
        if len(staying) < OFFERED:
            fresh = iter(self.library.to_ask(done, OFFERED - len(staying), staying))
            kept = [next(fresh, None) if place in done else place for place in self.offered]
            self.offered = [place for place in (*kept, *fresh) if place is not None]
        return self.offered

    def query(self, settings: Settings) -> str:
        """Nothing about an uploaded table goes in a link."""
        mine = self.of_movielens.stars
        ratings = KEPT if len(mine) > MAX_IN_LINK or self.awaiting else pack_ratings(mine)
        parts = {"view": self.view, **({} if self.use_own else settings.link()), "ratings": ratings}
        return urlencode({name: text for name, text in parts.items() if text}, safe=",")

    def open_link(self, query: Mapping[str, str]) -> None:
        self.notices = []
        if not self.use_own:
            self.texts = self.checked(self.declared(), query, None).link()
        if (text := query.get("ratings")) == KEPT:
            self.awaiting = len(self.of_movielens.stars) <= MAX_IN_LINK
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
        self.of_movielens.replace(ratings)
        self.offered, self.brought = [], None

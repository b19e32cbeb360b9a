"""Find the film that a written title and year mean, and say how sure that is."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..progress import Progress
from .films import ARTICLES, plain

NUMERALS = {"ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8"}
LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})
MAX_OPTIONS = 5


@dataclass(frozen=True)
class Match:
    film: int | None = None  # a place in the catalogue
    options: tuple[int, ...] = ()  # all that it may be, the likeliest first
    doubt: str = ""


def key_of(title: str) -> str:
    """The same for "Matrix, The" and "the matrix", and for "Rocky II" and "Rocky 2"."""
    turned = re.sub(rf"(?i)^(.*), ({ARTICLES}|L'|Un|Une|Lo|De|Det|Den)$", r"\2 \1", title.strip())
    return "".join(NUMERALS.get(word, word) for word in plain(turned).translate(LETTERS).split())


def names_of(title: str) -> list[str]:
    """The whole title, the first title alone, and each second title from its brackets."""
    others = re.findall(r"\((?:a\.k\.a\.? )?([^()]*)\)", title)
    first = re.sub(r" \(.*", "", title)
    return list(filter(None, dict.fromkeys(map(key_of, dict.fromkeys([title, first, *others])))))


def parts_of(title: str) -> list[str]:
    """What stands before or after a colon or a dash, as "Star Wars" does."""
    parts = re.split(": | [-–] ", re.sub(r" \(.*", "", title))
    return list(filter(None, map(key_of, parts))) if len(parts) > 1 else []


class Titles:
    """Only a film with that very title is taken, unless the year bears a part of it out."""

    def __init__(self, films: pd.DataFrame, counts: Ints, progress: Progress) -> None:
        self.years, titles = films["year"].to_numpy(float), films["title"].tolist()
        self.named: dict[str, list[int]] = defaultdict(list)
        self.parted: dict[str, list[int]] = defaultdict(list)
        self.of_year: dict[float, list[str]] = defaultdict(list)
        for done, place in enumerate(np.argsort(-counts, kind="stable").tolist()):
            if done % 10_000 == 0:
                progress(done / len(titles))
            for name in names_of(titles[place]):
                self.named[name].append(place)
                if self.years[place] > 0:
                    self.of_year[self.years[place]].append(name)
            for part in parts_of(titles[place]):
                self.parted[part].append(place)
        self.best_known = list(self.named)[:3000]

    def _found(self, index: dict[str, list[int]], keys: list[str]) -> list[int]:
        return list(dict.fromkeys(place for key in keys for place in index.get(key, ())))

    def _near(self, places: list[int], year: float, within: int) -> list[int]:
        """A year that is not known rules nothing out."""
        return [place for place in places if not abs(self.years[place] - year) > within]

    def match(self, written: list[str], year: float, spelling: bool = True) -> Match:
        """`written` holds a film's titles. With `spelling`, a slip of the pen gets suggestions."""
        names = [name for title in written for name in names_of(title)]
        same = self._found(self.named, names)
        for within, doubt in ((0, ""), (1, "The year differs by one.")):
            if len(near := self._near(same, year, within)) == 1:
                return Match(near[0], _first(near, same), doubt)
            if near:
                return Match(None, _first(near, same), "Several films have this title.")

        partly = self._found(self.parted, names)
        if len(exact := [place for place in partly if self.years[place] == year]) == 1:
            return Match(
                exact[0], _first(exact, same), "Only the year and part of the title agree."
            )
        # A written subtitle that the catalogue lacks mostly means another film.
        parts = [part for title in written for part in parts_of(title)]
        alike = self._near(partly + self._found(self.named, parts), year, 1)
        if spelling and names and not (alike or same):
            of_then = [name for k in (0, -1, 1) for name in self.of_year.get(year + k, ())[:1000]]
            spelt = get_close_matches(names[0][:100], of_then or self.best_known, 3, 0.82)
            alike = self._near(self._found(self.named, spelt), year, 1)
        if alike:
            return Match(None, _first(alike, same), "No title is quite the same.")
        return Match(None, _first(same, []))


def _first(likely: list[int], others: list[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys([*likely[:MAX_OPTIONS], *others[:MAX_OPTIONS]]))[:MAX_OPTIONS]

"""From files that people bring to a library, or to one visitor's own ratings."""

import re
from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from ..data.dataset import count
from ..errors import InputError
from .films import plain
from .library import Library
from .ratings import Ratings

NAMES = {
    "rating": "rating|score|stars?$|grade|vote|note",
    "user": "user|customer|person|member|reviewer|reader|client|who",
    "item": "item|movie|film|product|book|song|isbn|asin|game|title",
}


def _named(table: pd.DataFrame, pattern: str, taken: Collection[str] = ()) -> str | None:
    fitting = (name for name in table.columns if re.search(pattern, name, re.IGNORECASE))
    return next((name for name in fitting if name not in taken), None)


def guess_roles(table: pd.DataFrame) -> dict[str, str]:
    """The user, item and rating columns: by their names, or else by their order and values."""
    if table.shape[1] < 3:
        raise InputError("A table of ratings needs three columns: user, item and rating.")
    roles: dict[str, str] = {}
    for role, pattern in NAMES.items():
        if name := _named(table, pattern, list(roles.values())):
            roles[role] = name
    rest = [name for name in table.columns if name not in (*roles.values(), "row name")]
    if "rating" not in roles:
        roles["rating"] = min(
            reversed(rest or list(table.columns)),
            key=lambda name: (
                not is_numeric_dtype(table[name]),
                table[name].nunique() > 21,
                name != table.columns[2],
            ),
        )
    rest = [name for name in (*rest, *table.columns) if name not in roles.values()]
    return {role: roles.get(role) or rest.pop(0) for role in ("user", "item", "rating")}


def _ids(values: pd.Series) -> pd.Series:
    """Identifiers as text, so that 7, 7.0 and "7" are one."""
    return (
        values.astype("str").str.removesuffix(".0")
        if is_numeric_dtype(values)
        else values.astype("str")
    )


def library_from(
    table: pd.DataFrame, roles: Mapping[str, str], titles: pd.DataFrame | None
) -> tuple[Library, list[str]]:
    if len(set(roles.values())) < 3:
        raise InputError(
            "The user, the item and the rating must be three different columns. Choose again."
        )
    columns = {
        "user": table[roles["user"]],
        "item": _ids(table[roles["item"]]),
        "rating": table[roles["rating"]],
    }
    ratings = Ratings.of(pd.DataFrame(columns))
    source = table if titles is None else titles

    def matches(name: str) -> int:
        return int(_ids(source[name]).drop_duplicates().isin(ratings.items).sum())

    key: str = (
        roles["item"]
        if titles is None
        else max(
            source.columns,
            key=matches,
        )
    )
    found = {
        "title": _named(source, "title|^name$"),
        "year": _named(source, "^year$"),
        "genres": _named(source, "genre|categor"),
    }
    if titles is not None and found["title"] is None:
        found["title"] = next(
            (name for name in source.columns if name != key and not is_numeric_dtype(source[name])),
            None,
        )
    about = pd.DataFrame(
        {"item": _ids(source[key]), **{role: source[name] for role, name in found.items() if name}}
    )
    lacking = int((~ratings.items.isin(about["item"])).sum())
    if lacking == len(ratings.items):
        raise InputError(
            "No column of the titles file holds the items that were rated. "
            "Check that the files belong together."
        )
    notes = [
        f"{len(ratings.r):,} ratings, from {ratings.r.min():g} to {ratings.r.max():g}, by "
        f"{count(len(ratings.users), 'user')} of {count(len(ratings.items), 'item')}.",
        *ratings.notes,
    ]
    if lacking:
        notes.append(
            f"The titles file lacks {count(lacking, 'rated item')}, which go by their identifiers."
        )
    return Library(ratings, about), notes


def stars_table(library: Library, stars: Mapping[int, float]) -> pd.DataFrame:
    """One visitor's ratings, in the form that `stars_from` reads."""
    films = library.films.iloc[list(stars)]
    return pd.DataFrame(
        {"item": films.index, "title": films["title"].to_numpy(), "rating": list(stars.values())}
    )


def stars_from(library: Library, table: pd.DataFrame) -> tuple[dict[int, float], list[str]]:
    """Stars by place in the catalogue. Films are matched by identifier, or else by title."""
    rating, item = _named(table, NAMES["rating"]), _named(table, r"^(item|movie|film)[ _]?(id)?$")
    title = _named(table, "title|^name$")
    if rating is None or (item or title) is None:
        raise InputError("The file needs a column called rating, and one called item or title.")
    places = np.full(len(table), -1)
    if item:
        known = pd.Index(_ids(library.films.index.to_series()))
        places = known.get_indexer(pd.Index(_ids(table[item]).str.removeprefix("'")))
    if (title := title or item) and (places < 0).any():
        order = np.argsort(
            library.counts, kind="stable"
        )  # of two films with one title, the better known
        by_title = dict(zip(map(plain, library.films["title"].iloc[order]), order, strict=True))
        written = (
            table[title].astype("str").fillna("").str.replace(r"\s*\(\d{4}\)$", "", regex=True)
        )
        places = np.where(places < 0, [by_title.get(plain(text), -1) for text in written], places)
    stars = pd.to_numeric(table[rating], errors="coerce").to_numpy(float)
    valid = (stars >= 0.5) & (stars <= 5)
    used = valid & (places >= 0)
    found = dict(zip(places[used].tolist(), (np.round(2 * stars[used]) / 2).tolist(), strict=True))
    problems = {
        "whose film is not in the catalogue": int((places < 0).sum()),
        "without a rating from 0.5 to 5": int((~valid & (places >= 0)).sum()),
        "that a later row for the same film replaces": int(used.sum()) - len(found),
    }
    notes = [f"Left out {count(n, 'row')} {why}." for why, n in problems.items() if n]
    return found, [f"Took {count(len(found), 'rating')} from the file.", *notes]

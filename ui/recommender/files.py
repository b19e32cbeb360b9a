"""Ratings in and out as files: the visitor's own, and a whole table of other people's."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.data.dataset import count
from chalkplot.core.data.writing import safe_csv
from chalkplot.core.recommend.diary import SCALES, Diary
from chalkplot.core.recommend.importing import stars_table
from chalkplot.ui.hosts.streamlit.file_warnings import show_file_warnings
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.hosts.streamlit.widgets import held
from chalkplot.ui.settings import Settings

from .viewer import Viewer

DOUBTS_AT_ONCE = 5
NONE = -1
WANTED = {"my-ratings": "ratings.csv", "ratings-file": "ratings.", "titles-file": "movies."}


def _upload(key: str, label: str, take: Callable[[TableFile], None]) -> None:
    """The box is emptied once its file is taken, since another view would empty it anyway."""
    round_ = st.session_state.get(f"{key} round", 0)
    with st.container(key=key):
        sent = st.file_uploader(label, key=f"{key}-{round_}")
    if sent is None:
        return
    file = TableFile(sent.name, sent.getvalue())
    with st.spinner("Waiting for another visitor's large file" if file.must_wait() else "Reading"):
        file.read()
        # Letterboxd and MovieLens each send a zip, whose largest file may not be the one.
        sheets = file.table.sheets if file.source else ()
        usual = [name for name in sheets if name.rpartition("/")[2].startswith(WANTED[key])]
        if usual and len(sheets) > 1 and (name := min(usual, key=len)) != file.table.used.sheet:
            file.change(Settings(file.declared(), file.texts), "sheet", name)
    try:
        if file.source is None:
            raise InputError(file.problem)
        take(file)
    except InputError as error:
        say(f"{sent.name}: {error} Nothing was changed.", "problem")
        return
    st.session_state[f"{key} round"] = round_ + 1
    st.rerun()


def own_ratings(viewer: Viewer) -> None:
    st.subheader("Your ratings", anchor=False)
    _upload(
        "my-ratings",
        "Add an export from IMDb or Letterboxd, or any file of titles and ratings",
        viewer.take_diary,
    )
    viewer.refresh_diary()
    library, stars = viewer.library, viewer.stars()
    with st.container(horizontal=True, gap="xsmall"):
        st.download_button(
            f"Download my {count(len(stars), 'rating')}",
            lambda: safe_csv(stars_table(library, stars)),
            "ratings.csv",
            on_click="ignore",
            disabled=not stars,
        )
        if viewer.brought:
            st.button("Take this file's ratings out", on_click=viewer.drop_diary)
    if brought := viewer.brought:
        say_all(brought.diary.notes(), "notice")
        show_file_warnings(brought.file, "my-ratings")
        _check_matches(viewer, brought.diary, f"{id(brought.diary):x}")


def _check_matches(viewer: Viewer, diary: Diary, key: str) -> None:
    library = viewer.library
    if diary.column:
        st.segmented_control(
            "The file's ratings are out of",
            SCALES,
            required=True,
            **held(f"out-of-{key}", diary.out_of, viewer.rescale_diary, default=diary.out_of),
        )
    doubtful = [
        row for row, each in enumerate(diary.entries) if each.match.doubt and diary.stars_of(each)
    ]
    starts, start = range(0, len(doubtful), DOUBTS_AT_ONCE), 0
    if len(starts) > 1:
        start = st.selectbox(
            f"Matches to check: {len(doubtful):,}",
            starts,
            format_func=lambda n: f"{n + 1} to {min(n + DOUBTS_AT_ONCE, len(doubtful))}",
            key=f"matches-{key}",
        )
    for row in doubtful[start : start + DOUBTS_AT_ONCE]:
        entry = diary.entries[row]
        names = {place: library.name(place) for place in entry.match.options}
        names[NONE] = f"Left out. Is it {names[entry.match.options[0]]}? Choose here."
        film = NONE if entry.match.film is None else entry.match.film
        if film != NONE:
            names[NONE] = "None of these"
        box = st.container(gap="xxsmall")
        with box:
            say(f"Which is “{entry.written}”? {library.worded(entry.match.doubt)}")
        box.selectbox(
            f"The match for row {row + 1}",
            list(names),
            format_func=names.__getitem__,
            label_visibility="collapsed",
            **held(
                f"match-{key}-{row}-{film == NONE}",
                film,
                partial(_settle, viewer, row),
                index=list(names).index(film),
            ),
        )

    def taken_as(row: int) -> str:
        match = diary.entries[row].match
        if match.film is not None:
            return library.name(match.film)
        other = f" It has {library.name(match.options[0])}." if match.options else ""
        return "(in doubt)" if match.doubt else f"(not in the catalogue){other}"

    rows = sorted(range(len(diary.entries)), key=lambda r: diary.entries[r].match.film is not None)
    entries = [diary.entries[row] for row in rows]
    shown = {
        "In the file": [entry.written for entry in entries],
        "Taken as": [taken_as(row) for row in rows],
        "Stars": [diary.stars_of(entry) for entry in entries],
    }
    st.dataframe(pd.DataFrame(shown), hide_index=True, height=min(38 + 35 * len(rows), 283))


def _settle(viewer: Viewer, row: int, film: int) -> None:
    viewer.settle_diary(row, None if film == NONE else film)


def _in_use(file: TableFile, key: str, remove: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        say(f"In use: {file.name}, with {count(len(file.table.frame), 'row')}.")
        st.button(f"Remove the {key}", on_click=remove)
    if len(file.table.sheets) > 1:
        with st.container(key=f"sheet-of-{key}"):
            names, now = list(file.table.sheets), file.table.used.sheet
            change = partial(file.change, Settings(file.declared(), file.texts), "sheet")
            st.selectbox(
                "Sheet or file",
                names,
                **held(f"{key}-{id(file)}", now, change, index=names.index(str(now))),
            )
    show_file_warnings(file, key)


def own_library(viewer: Viewer) -> None:
    own = viewer.own
    st.subheader("A ratings table of your own", anchor=False)
    _upload(
        "ratings-file",
        "A user and an item on each row, with a rating on any scale or with none",
        own.take_ratings,
    )
    if own.ratings:
        _in_use(own.ratings, "table", viewer.remove_own)
        _columns(viewer, own.ratings)
        if own.problem:
            kept = " The last table that worked is still in use." if own.library else ""
            say(f"{own.problem}{kept}", "problem")
        else:
            say_all(own.notes)
    else:
        say("The table stays in this visit's memory. It is never saved or put in a link.", "small")
    _upload(
        "titles-file",
        "Titles, if you have them: the item, its title, and perhaps genres and year",
        own.take_titles,
    )
    if own.titles:
        _in_use(own.titles, "titles", own.remove_titles)
    elif own.set_aside:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"The titles in {own.set_aside.name} are not in use.", "notice")
            st.button("Use those titles", on_click=own.take_titles, args=(own.set_aside,))


def _columns(viewer: Viewer, file: TableFile) -> None:
    try:
        roles = viewer.own.roles()
    except InputError:
        return  # it is the table's problem, which is shown
    for role, column in zip(("user", "item", "rating"), st.columns(3), strict=True):
        names, now = [*file.table.frame.columns, *[""] * (role == "rating")], roles.get(role, "")
        column.selectbox(
            role.title(),
            names,
            format_func=lambda name: name or "(none: it is a log)",
            **held(
                f"{role}-{hash(tuple(names)):x}",
                now,
                partial(viewer.own.choose, role),
                index=names.index(now),
            ),
        )

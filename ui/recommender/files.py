"""Ratings in and out as files: the visitor's own, and a whole table of other people's."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core import InputError
from core.data import Table, read_table
from core.data.reading import doubts
from core.data.writing import safe_csv
from core.recommend.importing import guess_roles, library_from, stars_from, stars_table

from ..shell.text import say, say_all
from .viewer import Viewer


def _read(sent: UploadedFile) -> Table:
    try:
        with st.spinner("Reading"):
            return read_table(sent.getvalue())
    except InputError as error:
        raise InputError(f"{sent.name}: {error}") from None


def own_ratings(viewer: Viewer) -> None:
    st.subheader("Your ratings", anchor=False)
    library, stars = viewer.library, viewer.stars()
    sent = st.file_uploader(
        "Add ratings from a file, with the columns item or title, and rating", key="my-ratings"
    )
    if sent is not None:
        taken = st.session_state.get("ratings taken")
        if taken is None or taken[0] != sent.file_id:
            try:
                found, notes = stars_from(library, _read(sent).frame)
            except InputError as error:
                found, notes = {}, [str(error), "Your ratings are as they were."]
            viewer.rate(found)
            stars = viewer.stars()
            st.session_state["ratings taken"] = taken = sent.file_id, notes
        say_all(taken[1], "notice")
    label = f"Download my {len(stars)} ratings"
    st.download_button(
        label,
        lambda: safe_csv(stars_table(library, stars)),
        "ratings.csv",
        on_click="ignore",
        disabled=not stars,
    )


def _kept_table(role: str, label: str) -> tuple[str, Table] | None:
    """The last file that could be read for this role. It outlasts a visit to another view."""
    sent, kept = st.file_uploader(label, key=f"{role}-file"), st.session_state.get(f"{role} table")
    if sent is not None and (kept is None or kept[0] != sent.file_id):
        try:
            st.session_state[f"{role} table"] = kept = sent.file_id, _read(sent)
        except InputError as error:
            say(str(error), "problem")
    return kept


def own_library(viewer: Viewer) -> None:
    st.subheader("A ratings table of your own", anchor=False)
    ratings = _kept_table(
        "ratings", "Ratings: a user, an item and a rating on each row, on any scale"
    )
    titles = _kept_table(
        "titles", "Titles, if you have them: the item, its title, and perhaps genres and year"
    )
    if ratings is None:
        say("The table stays in this visit's memory. It is never saved or put in a link.", "small")
        return
    frame = ratings[1].frame
    try:
        names, roles = list(frame.columns), {}
        for (role, guess), column in zip(guess_roles(frame).items(), st.columns(3), strict=True):
            roles[role] = column.selectbox(
                role.title(), names, names.index(guess), key=f"{role}-{ratings[0]}"
            )
        recipe = ratings[0], titles and titles[0], roles
        if st.session_state.get("library made", [None])[0] != recipe:
            viewer.own, notes = library_from(frame, roles, titles[1].frame if titles else None)
            viewer.switch_library(True)
            st.session_state["library made"] = recipe, [*notes, *doubts(ratings[1].notes)]
            st.rerun()
        say_all(st.session_state["library made"][1])
    except InputError as error:
        say(str(error), "problem")

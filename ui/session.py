"""What is remembered about one visitor, from page to page."""

from typing import TYPE_CHECKING

import streamlit as st

if TYPE_CHECKING:
    from .shell.visit import Visit


def visits() -> dict[str, "Visit"]:
    """The lessons that have been opened, by slug."""
    opened: dict[str, Visit] = st.session_state.setdefault("visits", {})
    return opened


def arriving_at(slug: str) -> bool:
    """True on the first run after the visitor has come to this page."""
    arriving: bool = st.session_state.get("page") != slug
    st.session_state["page"] = slug
    return arriving


def forget_columns() -> None:
    for visit in visits().values():
        visit.forget_columns()

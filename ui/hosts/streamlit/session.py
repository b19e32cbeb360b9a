"""What is remembered about one visitor, from page to page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar
from uuid import uuid4

import streamlit as st

if TYPE_CHECKING:
    from chalkplot.ui.form import Form

F = TypeVar("F", bound="Form")


def form_of(slug: str, make: Callable[[], F]) -> F:
    """The visitor's settings for a page."""
    forms: dict[str, F] = st.session_state.setdefault("forms", {})
    if slug not in forms:
        forms[slug] = make()
    return forms[slug]


def arriving_at(slug: str) -> bool:
    """True on the first run after the visitor has come to this page."""
    arriving: bool = st.session_state.get("page") != slug
    st.session_state["page"] = slug
    return arriving


def of_this_visit(key: str) -> str:
    """A key for an uploader. With a fixed one, it would list a file that the server has lost."""
    return f"{key}-{st.session_state.setdefault('visit id', uuid4().hex)}"


def workbench_choices() -> dict[str, str]:
    """What the workbench has chosen about the upload, for a link to a lesson."""
    bench = st.session_state.get("forms", {}).get("analyze")
    return bench.for_lessons(st.session_state.get("upload")) if bench else {}


def forget_columns() -> None:
    for form in st.session_state.get("forms", {}).values():
        form.forget_columns()

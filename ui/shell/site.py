"""The frame around every page: styles, sidebar, and the way to the previous and next lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from ..stage.assets import ASSETS

if TYPE_CHECKING:
    from ..lesson import Lesson


@dataclass(frozen=True)
class Entry:
    """A row of the catalog. Its module is imported only when the lesson is first opened."""

    slug: str
    title: str
    section: str
    blurb: str
    table_view: str | None = None  # the view to open for someone who brings their own table
    trains: bool = False  # it may take seconds, or import torch
    is_lesson: bool = True  # or else its module has `show_page` and `warm_up`

    def module(self) -> ModuleType:
        folder, file = self.section.lower().replace(" ", "_"), self.slug.replace("-", "_")
        return import_module(f"pages.{folder}.{file}")

    def lesson(self) -> "Lesson":
        lesson: Lesson = self.module().LESSON
        return lesson


def page_of(catalog: Sequence[Entry], entry: Entry) -> StreamlitPage:
    return st.Page(partial(_lesson_page, catalog, entry), title=entry.title, url_path=entry.slug)


def _lesson_page(catalog: Sequence[Entry], entry: Entry) -> None:
    from .page import show_lesson  # the home page can do without the shell

    if entry.is_lesson:
        show_lesson(entry.slug, entry.title, entry.lesson())
    else:
        entry.module().show_page()
    i = catalog.index(entry)
    with st.container(horizontal=True, horizontal_alignment="distribute", key="neighbours"):
        for word, j in (("Previous", i - 1), ("Next", i + 1)):
            if 0 <= j < len(catalog):
                st.page_link(page_of(catalog, catalog[j]), label=f"{word}: {catalog[j].title}")


def lesson_link(
    catalog: Sequence[Entry], slug: str, query: Mapping[str, str], lead: str = "Learn more"
) -> None:
    """A link to a lesson, if the catalog has it."""
    for entry in catalog:
        if entry.slug == slug:
            st.page_link(
                page_of(catalog, entry),
                label=f"{lead}: {entry.title} →",
                query_params=dict(query),
            )


def show_site(catalog: Sequence[Entry], start: Sequence[StreamlitPage]) -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=212)
    sections = {"Start": list(start)}
    for entry in catalog:
        sections.setdefault(entry.section, []).append(page_of(catalog, entry))
    page = st.navigation(sections, expanded=True)
    st.set_page_config(page_title=f"{page.title} · Chalkplot" if page.url_path else "Chalkplot")
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"))
    st.html(ASSETS / "page.css")
    page.run()

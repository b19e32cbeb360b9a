"""The frame around every page: styles, sidebar, and the ways from one page to another."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from ..catalog import Entry, load_libraries
from ..stage.assets import ASSETS

HOME, START = "home", "Start"  # the first page, and the section that is no part of the course


def entries() -> dict[str, Entry]:
    """Every page, by slug, as `show_site` was handed them."""
    found: dict[str, Entry] = st.session_state["entries"]
    return found


def course() -> list[Entry]:
    return [entry for entry in entries().values() if entry.section != START]


def page_of(slug: str) -> StreamlitPage:
    entry = entries()[slug]
    return st.Page(partial(_show, entry), title=entry.title, url_path=slug, default=slug == HOME)


def _show(entry: Entry) -> None:
    if entry.is_lesson:
        load_libraries()
        from .page import show_lesson

        show_lesson(entry)
    else:
        entry.module().show_page()
    if entry in (order := course()):
        i = order.index(entry)
        with st.container(horizontal=True, horizontal_alignment="distribute", key="neighbours"):
            for word, j in (("Previous", i - 1), ("Next", i + 1)):
                if 0 <= j < len(order):
                    st.page_link(page_of(order[j].slug), label=f"{word}: {order[j].title}")


def lesson_link(slug: str, query: Mapping[str, str], lead: str = "Learn more") -> None:
    """The link opens just what `query` says, unless that holds `ADD`."""
    label = f"{lead}: {entries()[slug].title} →"
    st.page_link(page_of(slug), label=label, query_params=dict(query))


def show_site(pages: Sequence[Entry]) -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=212)
    st.session_state["entries"] = {entry.slug: entry for entry in pages}
    sections: dict[str, list[StreamlitPage]] = {}
    for entry in pages:
        sections.setdefault(entry.section, []).append(page_of(entry.slug))
    page = st.navigation(sections, expanded=True)
    st.set_page_config(page_title=f"{page.title} · Chalkplot" if page.url_path else "Chalkplot")
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"))
    st.html(ASSETS / "page.css")
    page.run()

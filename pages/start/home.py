"""The home page: a gallery of the lessons, paths through them, and a place for a table."""

from itertools import groupby

import streamlit as st

from chalkplot.ui.assets import versioned_path
from chalkplot.ui.catalog import Entry
from chalkplot.ui.hosts.streamlit.component import show_component
from chalkplot.ui.hosts.streamlit.session import arriving_at, of_this_visit, workbench_choices
from chalkplot.ui.hosts.streamlit.site import course, described_stop, page_of, stop, trails
from chalkplot.ui.hosts.streamlit.text import say
from chalkplot.ui.hosts.streamlit.uploads import current_upload, upload_box
from chalkplot.ui.links import ADD


def show_page() -> None:
    arriving_at("home")
    st.container(key="welcome").title("Chalkplot", anchor=False)
    say(
        "Statistics and machine learning, in pictures that you can move. "
        "Drag a point or slide a bar, and the model answers at once.",
        "idea",
    )
    _progress()
    with st.container(horizontal=True, key="workspace", gap="medium"):
        with st.container(gap="xsmall"):
            for i, (section, own) in enumerate(groupby(course(), lambda entry: entry.section)):
                st.subheader(section, anchor=False)
                with st.container(key=f"gallery-{i}"):
                    for entry in own:
                        _card(entry)
        with st.container(key="ways-in", width=248, gap="xsmall"):
            _own_table()
            _paths()


def _card(entry: Entry) -> None:
    """The whole card is one link, since each further element slows the first page."""
    label = f"![]({versioned_path()}/gallery/{entry.slug}.webp)**{entry.title}** {entry.blurb}"
    st.page_link(
        page_of(entry.slug), label=label, width="stretch", query_params=stop(entry.slug)[2]
    )


def _own_table() -> None:
    st.subheader("Bring your own table", anchor=False)
    upload_box(of_this_visit("home-upload"))
    upload = current_upload()
    show_component("lostTable", "home", [upload.title if upload else ""], bundle="home")
    query = {"data": upload.key, ADD: "1"} if upload else None
    label = "**Analyze it** →" if query else "Or analyze a sample table →"
    st.page_link(page_of("analyze"), label=label, query_params=query)
    if upload:
        chosen = workbench_choices()
        with st.container(key="table-links", gap=None):
            st.markdown("Or see it in a lesson:")
            for entry in course():
                if entry.table_view:
                    query = {"view": entry.table_view, "data": upload.key, **chosen, ADD: "1"}
                    st.page_link(page_of(entry.slug), query_params=query)


def _progress() -> None:
    """The browser alone knows it, so a component there writes it out."""
    paths = {
        key: [described_stop(name, trail) for name in (*trail.slugs, key)]
        for key, trail in trails().items()
    }
    tours = [described_stop(entry.slug) for entry in course() if entry.tour()]
    # Streamlit would import pandas to look through a dict for tables.
    show_component("progress", "home", [{"paths": paths, "tours": tours}], bundle="home")


def _paths() -> None:
    for key, trail in trails().items():
        after = f", after {trails()[trail.after].title}" if trail.after else ""
        st.markdown(f"**A path: {trail.title.lower()}**{after}")
        with st.container(gap=None, key=f"path-{key}"):
            for step, name in enumerate((*trail.slugs, key), 1):
                slug, title, query = stop(name, trail)
                st.page_link(page_of(slug), label=f"{step}\\. {title}", query_params=query)

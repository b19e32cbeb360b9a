"""The home page: a gallery of the lessons, paths through them, and a place for a table."""

from itertools import groupby

import streamlit as st

from ui.catalog import Entry
from ui.shell.session import arriving_at
from ui.shell.site import course, entries, page_of
from ui.shell.text import say
from ui.shell.uploads import current_upload, upload_box
from ui.stage.assets import edition

PATHS = {
    "First steps": ("kinds-of-learning", "least-squares", "losses", "bias-variance", "validation"),
    "Classical models": ("logistic-regression", "roc", "pca", "svm", "boosting"),
    "Deep learning": (
        "gradient-descent",
        "activations",
        "backpropagation",
        "neural-network",
        "regularization",
        "deep-networks",
    ),
}


def show_page() -> None:
    arriving_at("home")
    st.container(key="welcome").title("Chalkplot", anchor=False)
    say(
        "Statistics and machine learning, in pictures that you can move. "
        "Drag a point or slide a bar, and the model answers at once.",
        "idea",
    )
    with st.container(horizontal=True, key="workspace", gap="medium"):
        with st.container(gap="xsmall"):
            for i, (section, own) in enumerate(groupby(course(), lambda entry: entry.section)):
                st.subheader(section, anchor=False)
                with st.container(key=f"gallery-{i}"):
                    for entry in own:
                        _card(entry)
        with st.container(key="controls", width=248, gap="xsmall"):
            _own_table()
            _paths()


def _card(entry: Entry) -> None:
    """The whole card is one link, since each further element slows the first page."""
    label = f"![]({edition()}/gallery/{entry.slug}.webp)**{entry.title}** {entry.blurb}"
    st.page_link(page_of(entry.slug), label=label, width="stretch")


def _own_table() -> None:
    st.subheader("Bring your own table", anchor=False)
    upload_box("home-upload")
    upload = current_upload()
    query = {"view": "read", "data": upload.key} if upload else None
    label = "**Analyze it** →" if query else "Or analyze a sample table →"
    st.page_link(page_of("analyze"), label=label, query_params=query)
    if upload:
        with st.container(key="table-links", gap=None):
            st.markdown("Or see it in a lesson:")
            for entry in course():
                if entry.table_view:
                    query = {"view": entry.table_view, "data": upload.key}
                    st.page_link(page_of(entry.slug), query_params=query)


def _paths() -> None:
    for name, slugs in PATHS.items():
        with st.container(gap=None):
            st.markdown(f"**A path: {name.lower()}**")
            for step, slug in enumerate(slugs, 1):
                label = f"{step}\\. {entries()[slug].title}"
                st.page_link(page_of(slug), label=label)

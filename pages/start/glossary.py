"""The glossary: every term, its formula, and the picture that shows it."""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from chalkplot.ui.hosts.streamlit.component import set_address
from chalkplot.ui.hosts.streamlit.session import arriving_at
from chalkplot.ui.hosts.streamlit.site import course, lesson_link
from chalkplot.ui.hosts.streamlit.text import say
from chalkplot.ui.tours.terms import lessons_called, search

LONGEST = 60


def show_page() -> None:
    if arriving_at("glossary"):
        st.session_state["term"] = st.query_params.get("q", "")[:LONGEST]
    st.container(key="welcome").title("Glossary", anchor=False)
    hint = "A word, a symbol or a lesson, such as “margin” or “λ”"
    words = st.text_input(
        "Search", key="term", placeholder=hint, max_chars=LONGEST, live=True, width=420
    )
    set_address("glossary", urlencode({"q": words} if words else {}))
    found, lessons = search(words), lessons_called(words, course())
    if lessons:
        with st.container(horizontal=True):
            for entry in lessons:
                lesson_link(entry.slug, {}, "Lesson")
    elif not found:
        say(f"No term matches “{words}”. Try a part of the word.", "notice")
    with st.container(key="terms"):
        for term in found:
            also = f" · {', '.join(others)}" if (others := [*term.also, *term.symbols]) else ""
            slug, _, query = term.link.partition("?")
            with st.container(border=True, height="stretch", gap="xsmall"):
                st.markdown(f"**{term.name}**{also}\n\n{term.says}\n\n$$\n{term.formula}\n$$")
                lesson_link(slug, dict(parse_qsl(query)), "See it")

"""The lecture page. Its editor is in assets/src/classroom/, as the browser keeps the draft."""

import streamlit as st

from chalkplot.ui.hosts.streamlit.component import show_component
from chalkplot.ui.hosts.streamlit.session import arriving_at
from chalkplot.ui.hosts.streamlit.text import say_idea


def show_page() -> None:
    arriving_at("lecture")
    st.container(key="welcome").title("Make a lecture", anchor=False)
    say_idea(
        "Put pictures, words and questions in order. In class, every phone follows one QR code.",
        "In any lesson, press Teacher's tools and then Add to lecture.",
    )
    show_component("editor", "lecture", {})

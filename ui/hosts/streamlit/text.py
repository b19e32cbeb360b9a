"""Show text as it is. Markdown would turn a visitor's `a*b*c` or `$5 to $9` into something else."""

from collections.abc import Sequence
from html import escape
from typing import Literal

import streamlit as st

Style = Literal["idea", "notice", "problem", "small", "plain"]


def say(text: str, style: Style = "plain") -> None:
    role = ' role="alert"' if style in ("notice", "problem") else ""
    st.html(f'<p class="chalk-{style}"{role}>{escape(text)}</p>')


def say_idea(idea: str, hint: str) -> None:
    """The hint stands out, since it says what to do."""
    st.html(f'<p class="chalk-idea">{escape(idea)} <span>{escape(hint)}</span></p>')


def say_all(sentences: Sequence[str], style: Style = "plain") -> None:
    """A list of sentences, which scrolls if it is long."""
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    if items:
        st.html(f'<ul class="chalk-list chalk-{style}" tabindex="0">{items}</ul>')

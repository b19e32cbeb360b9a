"""Show text as it is. Markdown would turn a visitor's `a*b*c` or `$5 to $9` into something else."""

from html import escape
from typing import Literal

import streamlit as st


def say(text: str, style: Literal["idea", "notice", "problem", "small", "plain"] = "plain") -> None:
    role = ' role="alert"' if style in ("notice", "problem") else ""
    st.html(f'<p class="chalk-{style}"{role}>{escape(text)}</p>')

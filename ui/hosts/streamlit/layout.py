"""The parts that the workbench and the recommender are laid out with."""

from collections.abc import Callable, Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from .widgets import held


def show_heading(
    title: str, views: Mapping[str, str], present: str, switch: Callable[[str], None]
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(title, anchor=False, width="content")
        if len(views) > 1:
            st.segmented_control(
                "View",
                list(views),
                format_func=views.__getitem__,
                required=True,
                label_visibility="collapsed",
                wrap=True,
                **held("view", present, switch, default=present),
            )


def workspace(width: int = 248) -> tuple[DeltaGenerator, DeltaGenerator]:
    """A wide column for the picture, and one of this width beside it. On a phone they stack."""
    with st.container(horizontal=True, key="workspace", gap="medium"):
        main = st.container(key="stage-column", gap="xsmall")
        return main, st.container(key="controls", gap="xsmall", width=width)

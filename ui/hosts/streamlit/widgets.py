"""A Streamlit widget for each control of the workbench and the recommender.

The form holds the values; a widget only shows one.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import streamlit as st

from chalkplot.ui.controls import (
    Choice,
    Control,
    Number,
    Scale,
    Several,
    Text,
    Toggle,
)
from chalkplot.ui.form import Form
from chalkplot.ui.numbers import show
from chalkplot.ui.picker import DataChoice
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import UPLOAD

from .session import of_this_visit
from .text import say
from .uploads import upload_box


def show_controls(form: Form, settings: Settings, only: Collection[str] | None = None) -> None:
    controls = [
        c for c in settings.controls.values() if not c.hidden and (only is None or c.name in only)
    ]
    for control in controls:
        if not control.more:
            _widget(form, settings, control)
    if folded := [control for control in controls if control.more]:
        with st.expander("More settings", key=f"more-{type(form).__name__}"):
            for control in folded:
                _widget(form, settings, control)


def held(
    key: str, value: Any, on_change: Callable[[Any], None], /, **default: Any
) -> dict[str, Any]:
    """The arguments that make a widget show `value` and report a new one.

    `default` says the same in the widget's own words. A widget that loads late shows only that.
    """
    if key in st.session_state and st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key]), **default}


def _default(control: Control, value: Any) -> dict[str, Any]:
    match control:
        case Several() | Choice(buttons=True):
            return {"default": value}
        case Choice(options=options):
            return {"index": list(options).index(value)}
        case Number(step=float()):
            return {"value": float(value)}
    return {"value": value}


def _widget(form: Form, settings: Settings, control: Control) -> None:
    value, label = settings.values[control.name], control.label
    # A control with other options is another widget, which must not inherit this one's value.
    key = f"{control.name}--{hash(repr(control)):x}"
    shown = list(value) if isinstance(control, Several) else value
    common = held(
        key, shown, partial(form.change, settings, control.name), **_default(control, shown)
    )
    common |= {"help": control.help, "disabled": bool(control.off)}
    match control:
        case Number(step=int()):
            st.slider(label, int(control.low), int(control.high), step=control.step, **common)
        case Number():
            low, high = float(control.low), float(control.high)
            st.slider(label, low, high, step=control.step, format="%g", **common)
        case Scale():
            stops = sorted({*control.stops, value})
            st.select_slider(label, stops, format_func=lambda stop: show(stop, "g"), **common)
        case Choice(options=options, buttons=True):
            common |= {"required": True, "width": "stretch"}
            st.segmented_control(label, list(options), format_func=options.__getitem__, **common)
        case Choice(options=options, listed=True):
            st.radio(label, list(options), format_func=options.__getitem__, **common)
        case Choice(options=options):
            st.selectbox(label, list(options), format_func=options.__getitem__, **common)
        case Several(options=options, buttons=True):
            common |= {"selection_mode": "multi", "wrap": True}
            st.pills(label, list(options), format_func=options.__getitem__, **common)
        case Several(options=options):
            common |= {"max_selections": control.most}
            st.multiselect(label, list(options), format_func=options.__getitem__, **common)
        case Toggle():
            st.toggle(label, **common)
        case Text():
            st.text_input(label, max_chars=control.longest, **common)
    if control.off:
        say(control.off, "small")
    if isinstance(control, DataChoice) and settings.source:
        if value == UPLOAD:
            upload_box(of_this_visit("lesson-upload"))
        else:
            say(settings.source.about, "small")

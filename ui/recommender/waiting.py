"""Show how far the work on a large table has come, with a button that stops it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from chalkplot.core.data.dataset import count
from chalkplot.ui.turns import watched

QUIET = 0.5  # seconds before anything is said


@contextmanager
def stoppable(on_stop: Callable[[], None], at_once: bool) -> Iterator[None]:
    """A press starts a new run, and Streamlit ends this one when it next writes to the page."""
    place, start, bar = st.empty(), monotonic(), None

    def tell(share: float, ahead: int) -> None:
        nonlocal bar
        if bar is None and (at_once or monotonic() - start > QUIET):
            row = place.container(horizontal=True, vertical_alignment="bottom")
            bar = row.container().empty()
            row.button("Stop", on_click=on_stop, key="stop-recommender")
        if bar is not None:
            waiting = f"Waiting for a turn, behind {count(ahead, 'other')}"
            bar.progress(share, waiting if ahead else f"Working on your table: {share:.0%}")

    with watched(tell):
        yield
    place.empty()

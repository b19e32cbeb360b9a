"""Tell a visitor who has to wait how far the work has come."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from core.data.dataset import count

from ..turns import watched

QUIET = 0.5  # seconds before anything is said


@contextmanager
def showing_progress() -> Iterator[None]:
    """Writing to the page is also how Streamlit ends a run that a newer one has replaced."""
    place, start = st.container(key="waiting").empty(), monotonic()

    def tell(share: float, ahead: int) -> None:
        if monotonic() - start > QUIET:
            waiting = f"Waiting for a turn, behind {count(ahead, 'other')}"
            place.progress(share, waiting if ahead else f"Working: {share:.0%}")

    with watched(tell):
        yield
    place.empty()

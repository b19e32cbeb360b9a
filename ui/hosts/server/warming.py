"""Load what the pages need, so that visitors need not wait. It gives way to any who come.

The home page must not wait for pandas or scikit-learn, so they are imported only here.
"""

import gc
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import get_ident

from chalkplot.ui.catalog import Entry, load_libraries

from .files import pack_the_largest
from .housekeeping import has_visitors

WARM_UP = "CHALKPLOT_WARM_UP"  # with this variable at 0, a server loads only what is asked for
_pages_in_hand: set[int] = set()  # the threads that are making one


@contextmanager
def making_a_page() -> Iterator[None]:
    _pages_in_hand.add(get_ident())
    try:
        yield
    finally:
        _pages_in_hand.discard(get_ident())


def _open(entry: Entry) -> None:
    from chalkplot.ui.settings import Settings

    from .scenes import cached_scene

    if entry.is_lesson:
        view = entry.lesson().views[0]
        cached_scene(entry, view, Settings(view.controls, {}))
    elif own := getattr(entry.module(), "warm_up", None):
        own()


def prepare_a_worker(lessons: Sequence[Entry]) -> None:
    from .scenes import draw_link

    for entry in lessons:
        if not entry.trains:
            draw_link(entry, None, {})
    _load_tables()
    gc.freeze()


def _load_tables() -> None:
    from chalkplot.core.data.tables import TABLES, load_table

    for name in TABLES:
        load_table(name)


def warm_up(catalog: Sequence[Entry]) -> None:
    """Each lesson's opening view. Those that train come last, since torch is slow to import."""
    if os.environ.get(WARM_UP) == "0":
        return
    chores: list[Callable[[], object]] = [pack_the_largest, load_libraries]
    chores += [partial(_open, entry) for entry in catalog if not entry.trains]
    chores += [_load_tables]
    chores += [partial(_open, entry) for entry in catalog if entry.trains]
    for chore in chores:
        while _pages_in_hand:
            time.sleep(0.2)
        chore()
    if not has_visitors():
        gc.freeze()  # the libraries are here to stay, so later collections need not walk them

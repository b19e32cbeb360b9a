"""The Chalkplot app. Start it with `streamlit run app.py`, or with the `chalkplot` command."""

import os
import warnings

# Fits are small, and many visitors may fit at once: one thread each is faster.
# The numerical libraries read these when they are first imported.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Timer

import streamlit as st

from core.data.tables import TABLES, load_table
from pages.catalog import CATALOG, analyze_page
from pages.start.home import show_home
from ui.routes import asset_routes
from ui.site import show_site
from ui.uploads import keep_uploads_off_the_disk


def main() -> None:
    show_site(CATALOG, [st.Page(show_home, title="Home", default=True), analyze_page()])


def warm_up() -> None:
    """Import each lesson and draw its opening view, so that the first visitor need not wait."""
    from ui.cache import staged
    from ui.settings import Settings

    for entry in CATALOG:
        if entry.is_lesson:
            view = entry.lesson().views[0]
            staged(entry.slug, view, Settings(view.controls, {}))
        else:
            entry.module().warm_up()
    for name in TABLES:
        load_table(name)
    import_module("pages.start.analyze")


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    keep_uploads_off_the_disk()
    warnings.simplefilter("ignore")  # a library's warning can quote a visitor's data into the log
    later = Timer(1.0, warm_up)  # once the server is answering
    later.daemon = True
    later.start()
    yield
    later.cancel()


app = st.App(main, routes=asset_routes(), lifespan=lifespan)

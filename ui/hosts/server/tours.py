"""Routes for the steps of the built-in tours, and for the glossary's definitions."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from chalkplot.core import InputError
from chalkplot.ui.assets import ASSET_PATH
from chalkplot.ui.catalog import Entry, Trail, load_libraries, tour_files
from chalkplot.ui.tours.format import Tour, read_tour
from chalkplot.ui.tours.terms import named
from chalkplot.ui.turns import watched

from .files import ASK_AGAIN, Packed, pack
from .routes import base_path

if TYPE_CHECKING:
    from chalkplot.ui.tours.steps import Script


@cache
def _read(file: Path, _changed: int) -> Tour:
    return read_tour(file.read_bytes())


def script_of(tour: Tour | Path, pages: Mapping[str, Entry]) -> "Script":
    """Its scenes come from the server's cache and workers."""
    load_libraries()
    from chalkplot.ui.tours.steps import Script

    from .scenes import cached_scene

    return Script(
        _read(tour, tour.stat().st_mtime_ns) if isinstance(tour, Path) else tour,
        pages,
        cached_scene,
    )


def _definition(request: Request) -> Response:
    from chalkplot.ui.tours.words import definition

    if not (found := named(name := request.query_params.get("q", "")[:80])):
        return JSONResponse(
            {"name": name, "says": "It is not in the glossary.", "formula": []}, 404
        )
    return JSONResponse(definition(found[0]))


def tour_routes(pages: Sequence[Entry], trails: Sequence[Trail]) -> list[BaseRoute]:
    entries, files = {entry.slug: entry for entry in pages}, tour_files(pages, trails)

    def packed(file: Path, number: int) -> Packed:
        script = script_of(file, entries)
        if not 1 <= number <= len(script.tour.steps):
            raise InputError(f"This tour has no step {number}.")
        from chalkplot.ui.cache import shared

        key = "step", file, file.stat().st_mtime_ns, number
        return shared.get(
            key, lambda: pack(json.dumps(script.step(number)).encode(), "application/json")
        )

    def step(request: Request) -> Response:
        name, number = request.path_params["name"], request.path_params["number"]
        try:
            if name not in files:
                raise InputError("There is no such tour.")
            with watched(lambda *_: None):  # so that a step that trains takes its turns
                return packed(files[name], number).response(request.headers, ASK_AGAIN)
        except InputError as error:
            return PlainTextResponse(str(error), 404)

    root = f"{base_path()}/{ASSET_PATH}"
    return [Route(f"{root}/tour/{{name}}/{{number:int}}", step), Route(f"{root}/term", _definition)]

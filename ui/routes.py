"""Serve the stage's scripts and Plotly from this server, so that the page needs no other."""

from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

ASSETS = Path(__file__).parents[1] / "assets"
ASSET_PATH = "chalk"


class Revalidated(StaticFiles):
    """The browser may keep these files, but asks each time whether they have changed."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _plotly_folder() -> Path:
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Chalkplot needs the plotly package. Install it with pip.")
    return Path(spec.origin).parent / "package_data"


def asset_routes() -> list[Mount]:
    base = st.get_option("server.baseUrlPath").strip("/")  # Streamlit leaves this to us
    root = "/" + "/".join(filter(None, [base, ASSET_PATH]))
    packed = [Middleware(GZipMiddleware, compresslevel=3)]
    return [
        Mount(f"{root}/plotly", Revalidated(directory=_plotly_folder()), middleware=packed),
        Mount(root, Revalidated(directory=ASSETS)),
    ]

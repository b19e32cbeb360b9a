"""Serve the stage's scripts and Plotly from this server, so that the page needs no other."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from .assets import ASSET_PATH, ASSETS, plotly_folder


class Revalidated(StaticFiles):
    """The browser may keep these files, but asks each time whether they have changed."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def asset_routes() -> list[Mount]:
    base = st.get_option("server.baseUrlPath").strip("/")  # Streamlit leaves this to us
    root = "/" + "/".join(filter(None, [base, ASSET_PATH]))
    packed = [Middleware(GZipMiddleware, compresslevel=3)]
    return [
        Mount(f"{root}/plotly", Revalidated(directory=plotly_folder()), middleware=packed),
        Mount(root, Revalidated(directory=ASSETS)),
    ]

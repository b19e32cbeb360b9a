"""Serve the stage's scripts, Plotly and QR codes from this server, so that it needs no other."""

import segno
import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from ..export.document import document
from ..stage.assets import ASSET_PATH, ASSETS, plotly_folder


class Revalidated(StaticFiles):
    """The browser may keep these files, but asks each time whether they have changed."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _qr_code(request: Request) -> Response:
    """The rows of a link's QR code, as 0 and 1. They are drawn in the browser."""
    link = request.query_params.get("link", "")
    try:
        rows = segno.make_qr(link, mask=0).matrix if 0 < len(link) < 2950 else ()
    except segno.DataOverflowError:
        rows = ()
    return JSONResponse(["".join(map(str, row)) for row in rows])


def _offline_page(_: Request) -> Response:
    """The browser fills it in with the scene that it has, so an upload is not sent again."""
    return PlainTextResponse(document("{title}", "{body}"))


def asset_routes() -> list[BaseRoute]:
    base = st.get_option("server.baseUrlPath").strip("/")  # Streamlit leaves this to us
    root = "/" + "/".join(filter(None, [base, ASSET_PATH]))
    packed = [Middleware(GZipMiddleware, compresslevel=3)]
    return [
        Route(f"{root}/qr", _qr_code),
        Route(f"{root}/offline", _offline_page, middleware=packed),
        Mount(f"{root}/plotly", Revalidated(directory=plotly_folder()), middleware=packed),
        Mount(root, Revalidated(directory=ASSETS)),
    ]

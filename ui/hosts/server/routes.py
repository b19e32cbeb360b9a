"""Our own routes beside Streamlit's: the protocol, QR codes, and the page for an offline copy."""

from collections.abc import Sequence
from functools import cache

import segno
import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from chalkplot.ui.assets import ASSET_PATH
from chalkplot.ui.catalog import Entry
from chalkplot.ui.hosts.site.document import document

from .endpoint import Endpoint
from .files import ASK_AGAIN, Packed, PackedFiles, pack
from .housekeeping import NoteDepartures


def base_path() -> str:
    """Such as /course, or nothing. Streamlit leaves it to our routes to add."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _qr_code(request: Request) -> Response:
    """The rows of a link's QR code, as 0 and 1. They are drawn in the browser."""
    link = request.query_params.get("link", "")
    try:
        rows = segno.make_qr(link, mask=0).matrix if 0 < len(link) < 2950 else ()
    except segno.DataOverflowError:
        rows = ()
    return JSONResponse(["".join(map(str, row)) for row in rows])


@cache
def _empty_page() -> Packed:
    return pack(document("{title}", "{body}").encode(), "text/plain")


def _offline_page(request: Request) -> Response:
    """The browser fills it in with the scene that it has, so an upload is not sent again."""
    return _empty_page().response(request.headers, ASK_AGAIN)


def routes(lessons: Sequence[Entry]) -> list[BaseRoute]:
    root, endpoint = f"{base_path()}/{ASSET_PATH}", Endpoint(lessons)
    return [
        WebSocketRoute(f"{root}/line", endpoint.socket),
        Route(f"{root}/line", endpoint.post, methods=["POST"]),
        Route(f"{root}/qr", _qr_code),
        Route(f"{root}/offline", _offline_page),
    ]


def middleware(lessons: Sequence[Entry]) -> list[Middleware]:
    slugs = frozenset(entry.slug for entry in lessons)
    return [Middleware(NoteDepartures), Middleware(PackedFiles, base_path(), slugs)]

"""What all our WebSockets share: the origin check, and limits on size, rate and number.

A class is often behind one router, so no limit is for an address.
"""

import json
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from chalkplot.core import InputError

MAX_CONNECTIONS = 2000
RATE, BURST = 120, 240  # messages a second on one connection, and at once
REFUSED, BUSY = 1008, 1013  # the codes that a socket is closed with
_open: set[int] = set()


def is_our_own(connection: HTTPConnection) -> bool:
    """The very check that Streamlit makes of its own socket, so that one setting serves both."""
    return _is_origin_allowed(connection.headers.get("origin"), connection.headers.get("host"))


@contextmanager
def counted(connection: HTTPConnection) -> Iterator[None]:
    if len(_open) >= MAX_CONNECTIONS:
        raise InputError(f"The server is full, at {MAX_CONNECTIONS:,} connections. Try later.")
    _open.add(id(connection))
    try:
        yield
    finally:
        _open.discard(id(connection))


def parsed(text: str | bytes, max_bytes: int) -> dict[str, Any]:
    if len(text) > max_bytes:
        raise InputError(f"The message is too long. The limit is {max_bytes:,} bytes.")
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text), dict):
            return message
    raise InputError("The message must be a JSON object.")


def refusal(error: Exception) -> str:
    return json.dumps({"error": str(error)})


async def tell(socket: WebSocket, text: str) -> None:
    """Send, unless the visitor has gone."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(text)


async def messages(socket: WebSocket, max_bytes: int) -> AsyncGenerator[dict[str, Any]]:
    """Accept the socket, and yield each sound message until it closes. Refuse the others."""
    if not is_our_own(socket):
        await socket.close(REFUSED)
        return
    await socket.accept()
    allowance, then = float(BURST), monotonic()
    try:
        with counted(socket):
            while (event := await socket.receive())["type"] == "websocket.receive":
                now = monotonic()
                allowance, then = min(allowance + RATE * (now - then), BURST) - 1, now
                if allowance < 0:
                    raise InputError(f"Too many messages. The limit is {RATE} a second.")
                try:
                    message = parsed(event.get("text") or event.get("bytes") or "", max_bytes)
                except InputError as error:
                    await tell(socket, refusal(error))
                else:
                    yield message
    except InputError as error:
        await tell(socket, refusal(error))
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(BUSY)

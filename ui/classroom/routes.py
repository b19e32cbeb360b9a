"""The routes of a class. Each holds its code, by which a proxy can keep a class on one process."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from ..catalog import Entry, load_libraries
from ..server.routes import base_path
from ..server.sockets import messages, tell
from ..stage.assets import ASSET_PATH
from ..tours.format import MOST_BYTES
from .gathering import on_a_thread
from .pages import joining, teaching
from .rooms import Rooms


def room_routes(rooms: Rooms, shelf: Mapping[str, Path]) -> Sequence[BaseRoute]:
    """`shelf` has the lectures and tours that a teacher can start from."""

    async def picture(request: Request) -> Response:
        gathering = rooms.open.get(request.path_params["code"])
        packed = gathering and gathering.room.wires.get(request.path_params["name"])
        return packed.response(request.headers, "no-store") if packed else Response(status_code=404)

    async def desk(socket: WebSocket) -> None:
        own = None
        async for request in messages(socket, 3 * MOST_BYTES):
            own = own or await on_a_thread(_new_desk, rooms.pages, shelf)
            await tell(socket, await on_a_thread(own.reply, request))

    base = base_path()
    room = f"{base}/{ASSET_PATH}/room/{{code}}"
    return [
        Route(f"{base}/join", joining),
        Route(f"{base}/join/{{code}}", joining),
        Route(f"{room}/teacher", teaching),
        Route(f"{room}/picture/{{name}}", picture),
        WebSocketRoute(f"{room}/teacher", rooms.teacher),
        WebSocketRoute(f"{room}/phone", rooms.phone),
        WebSocketRoute(f"{base}/{ASSET_PATH}/lecture", desk),
    ]


def _new_desk(pages: Mapping[str, Entry], shelf: Mapping[str, Path]) -> Any:
    load_libraries()
    from .drafts import Desk

    return Desk(pages, shelf)

"""Every class of this process, and the sockets of their teachers and phones."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import replace
from hmac import compare_digest
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from chalkplot.core import InputError
from chalkplot.ui.catalog import Entry
from chalkplot.ui.hosts.server.sockets import messages, refusal, tell
from chalkplot.ui.hosts.server.tours import script_of
from chalkplot.ui.tours.format import MAX_BYTES, Tour, read_tour, write_tour

from .codes import code_of
from .connections import Connection, Connections, on_a_thread

MAX_ROOMS = 50
AWAY, IDLE = 30 * 60, 6 * 3600  # seconds that a room lasts with no teacher, and with a silent one
NO_CLASS = "No class has this code just now. Check the code, or wait for your teacher."


async def _turn_away(socket: WebSocket, error: InputError) -> None:
    await tell(socket, refusal(error))
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close()


class Rooms:
    def __init__(self, pages: Mapping[str, Entry], given: Mapping[str, Tour]) -> None:
        """`given` holds the lecture that the command named, under its secret."""
        self.pages, self.given = pages, given
        self.open: dict[str, Connections] = {}
        self._hashing = asyncio.Lock()  # one at a time, since a hash takes 16 MB

    def _room_for(self, secret: str, hello: Mapping[str, Any]) -> Connections:
        if not isinstance(text := hello.get("lecture"), str) and secret not in self.given:
            raise InputError("This browser does not hold the lecture. Start the class again.")
        script = script_of(
            read_tour(text) if isinstance(text, str) else self.given[secret], self.pages
        )
        from .room import Room

        room = Room(script)
        if hello.get("kept"):
            room.restore(hello["kept"])
        return Connections(room, secret)

    async def _opened(self, code: str, hello: Mapping[str, Any]) -> Connections:
        secret = str(hello.get("secret"))[:100]
        if code not in self.open:
            async with self._hashing:
                owned = await asyncio.to_thread(code_of, secret) == code
            if owned and len(self.open) >= MAX_ROOMS:
                raise InputError(f"This server has {MAX_ROOMS} classes, which is the limit.")
            if owned:
                await (made := await on_a_thread(self._room_for, secret, hello)).begin()
                self._keep(code, self.open.setdefault(code, made), AWAY)
        found = self.open.get(code)
        if not (found and compare_digest(found.secret.encode(), secret.encode(errors="replace"))):
            raise InputError("Only the teacher's own address opens this page.")
        return found

    def _keep(self, code: str, connections: Connections, seconds: float) -> None:
        if connections.expiry:
            connections.expiry.cancel()
        if self.open.get(code) is connections:
            connections.expiry = asyncio.get_running_loop().call_later(seconds, self._free, code)

    def _free(self, code: str) -> None:
        if connections := self.open.pop(code, None):
            self._keep(code, connections, 0)
            connections.to_all("ended", True)

    @staticmethod
    def _hand_over(connection: Connection, tour: Tour, hello: Mapping[str, Any]) -> None:
        """The projector is given the lecture to keep, and only the notes window its notes."""
        if not hello.get("lecture"):
            steps = [replace(step, note="") for step in tour.steps]
            connection.post(
                "lecture", write_tour(tour if hello.get("notes") else replace(tour, steps=steps))
            )
        if hello.get("notes"):
            connection.post(
                "notes", [{"title": step.title, "note": step.note} for step in tour.steps]
            )

    async def teacher(self, socket: WebSocket) -> None:
        code, connections = socket.path_params["code"], None
        try:
            async with aclosing(messages(socket, 8 * MAX_BYTES)) as heard:
                if (hello := await anext(heard, None)) is None:
                    return
                connections = await self._opened(code, hello)
                async with connections.connected(socket, None) as connection:
                    self._hand_over(connection, connections.room.script.tour, hello)
                    self._keep(code, connections, IDLE)
                    async for order in heard:
                        self._keep(code, connections, IDLE)
                        try:
                            if order.get("do") == "end":
                                self._free(code)
                            else:
                                await connections.obey(order)
                        except InputError as error:
                            connection.post("error", str(error))
        except InputError as error:
            await _turn_away(socket, error)
        finally:
            if connections and not connections.teachers:
                self._keep(code, connections, AWAY)

    async def phone(self, socket: WebSocket) -> None:
        try:
            async with aclosing(messages(socket, 1000)) as heard:
                if (hello := await anext(heard, None)) is None:
                    return
                if not isinstance(token := hello.get("phone"), str) or not token:
                    raise InputError("The first message must hold the “phone”'s token.")
                if (connections := self.open.get(socket.path_params["code"])) is None:
                    raise InputError(NO_CLASS)
                async with connections.connected(socket, token) as connection:
                    async for message in heard:
                        try:
                            connections.room.hear(connection.phone, message)
                            connections.count()
                        except InputError as error:
                            connection.post("error", str(error))
                        connection.post("mine", connections.room.vote_of(connection.phone))
        except InputError as error:
            await _turn_away(socket, error)

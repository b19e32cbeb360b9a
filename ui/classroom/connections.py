"""A room with its connections. No phone, however slow, holds up another."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, TypeVar

from starlette.websockets import WebSocket, WebSocketDisconnect

from chalkplot.core import InputError
from chalkplot.ui.hosts.server.sockets import tell
from chalkplot.ui.turns import watched

from .polls import MAX_PHONES, REVEALED

if TYPE_CHECKING:
    from .room import Room

MAX_TEACHERS = 8  # windows
COUNTING = 0.1  # seconds between the teacher's counts of phones and votes
T = TypeVar("T")
_threads = ThreadPoolExecutor(128, "room")  # a lecture that is being checked must not stall a class


async def on_a_thread(work: Callable[..., T], *arguments: Any) -> T:
    def run() -> T:
        with watched(lambda *_: None):  # so that training takes its turns
            return work(*arguments)

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


class Connection:
    """One connection. Of the messages of one kind that wait for it, only the newest is sent."""

    def __init__(self, socket: WebSocket, phone: str = "") -> None:
        self.socket, self.phone = socket, phone
        self._waiting: dict[str, str] = {}
        self._wake = asyncio.Event()

    def post(self, kind: str, content: Any, text: str = "") -> None:
        self._waiting.pop(kind, None)
        self._waiting[kind] = text or json.dumps({kind: content})
        self._wake.set()

    async def deliver(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            while self._waiting:
                kind = next(iter(self._waiting))
                await tell(self.socket, self._waiting.pop(kind))
                if kind == "ended":
                    with suppress(WebSocketDisconnect, RuntimeError):
                        await self.socket.close()


class Connections:
    def __init__(self, room: "Room", secret: str) -> None:
        self.room, self.secret = room, secret
        self.phones: set[Connection] = set()
        self.teachers: set[Connection] = set()
        self.expiry: asyncio.TimerHandle | None = None
        self._orders = asyncio.Lock()
        self._counting: asyncio.TimerHandle | None = None
        self._ahead: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def connected(self, socket: WebSocket, token: str | None) -> AsyncIterator[Connection]:
        """A phone has a token of its own making. The teacher's browser gets only its hash."""
        group, most = (self.teachers, MAX_TEACHERS) if token is None else (self.phones, MAX_PHONES)
        if len(group) >= most:
            raise InputError(
                f"This class is full, at {most} {'windows' if token is None else 'phones'}."
            )
        connection = Connection(
            socket,
            blake2b(token.encode(errors="replace"), digest_size=6).hexdigest() if token else "",
        )
        delivering = asyncio.create_task(connection.deliver())
        group.add(connection)
        if token is None:
            connection.post("kept", self.room.to_keep(whole=True))
        connection.post("showing", self.room.showing())
        if token:
            connection.post("mine", self.room.vote_of(connection.phone))
        self.count()
        try:
            yield connection
        finally:
            group.discard(connection)
            delivering.cancel()
            self.count()

    def to_all(self, kind: str, content: Any) -> None:
        text = json.dumps({kind: content})
        for connection in (*self.teachers, *self.phones):
            connection.post(kind, content, text)

    def count(self) -> None:
        """Tell the teacher soon, and once however much happens meanwhile."""
        self._counting = self._counting or asyncio.get_running_loop().call_later(
            COUNTING, self._count
        )

    def _count(self) -> None:
        self._counting = None
        phones = len({connection.phone for connection in self.phones})
        text = json.dumps({"counts": self.room.to_keep(whole=False) | {"phones": phones}})
        for connection in self.teachers:
            connection.post(f"counts of step {self.room.place.number}", None, text)

    async def begin(self) -> None:
        room, poll = self.room, self.room.poll
        revealed = poll is not None and poll.phase == REVEALED
        room.move_to(room.place, None, await on_a_thread(room.drawn, room.place, revealed))
        self._look_ahead()

    async def obey(self, order: Mapping[str, Any]) -> None:
        async with self._orders:
            room, was = self.room, self.room.place
            place, poll = room.after(order)
            drawn = None
            if (place.turn, place.query) != (was.turn, was.query):
                revealed = poll is not None and poll.phase == REVEALED
                drawn = await on_a_thread(room.drawn, place, revealed)
                if order["do"] == "move" and "problem" in drawn:
                    return  # the phones keep the last settings that gave a picture
            if place.number != was.number:
                self._count()  # the last votes on the step that is being left
            room.move_to(place, poll, drawn)
            if order["do"] == "move" and drawn is None:
                self.to_all("moved", {"turn": place.turn, "frame": place.frame, "look": place.look})
            else:
                self.to_all("showing", room.showing())
            if order["do"] in ("step", "again"):
                for connection in self.phones:
                    connection.post("mine", room.vote_of(connection.phone))
                self._look_ahead()
            self.count()

    def _look_ahead(self) -> None:
        """Have the next step's scenes in the cache before they are asked for."""

        async def draw(number: int) -> None:
            await asyncio.sleep(1)
            with suppress(InputError):
                await on_a_thread(self.room.script.scenes, number)

        if self._ahead:
            self._ahead.cancel()
        if (number := self.room.place.number + 1) <= len(self.room.script.tour.steps):
            self._ahead = asyncio.create_task(draw(number))

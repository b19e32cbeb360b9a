"""The stage's own line to the server. It carries a link one way, and a scene the other.

It keeps no state. One request is worked on at a time, and of those that wait, the newest wins.
Where a WebSocket cannot get through, the same request can be posted.
"""

import asyncio
import json
import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.websockets import WebSocket

from core import InputError

from ..catalog import Entry, load_libraries
from ..turns import Watcher, watched
from .housekeeping import without_its_message
from .sockets import MOST_BYTES, counted, is_our_own, messages, parsed, refusal, tell

_threads = ThreadPoolExecutor(256, "line")  # nearly all of them are waiting, for a helper or a turn
_log = logging.getLogger(__name__)
_log.addFilter(without_its_message)


class Line:
    def __init__(self, lessons: Sequence[Entry]) -> None:
        self.entries = {entry.slug: entry for entry in lessons}

    def _work(self, message: Mapping[str, Any], watcher: Watcher) -> str:
        load_libraries()
        from .answers import answer, request_in

        try:
            with watched(watcher):
                return answer(self.entries, request_in(message))
        except InputError as error:
            return refusal(error)
        except CancelledError:
            return ""
        except Exception as error:
            _log.error("A scene could not be drawn.", exc_info=error)
            return refusal(InputError("This picture could not be drawn. Choose other settings."))

    async def answer(self, message: Mapping[str, Any], watcher: Watcher = lambda *_: None) -> str:
        """The answer carries the request's `number`. It is empty if the watcher gave up."""
        loop = asyncio.get_running_loop()
        text = await loop.run_in_executor(_threads, self._work, message, watcher)
        number = message.get("number")
        return text and f'{{"number":{number if type(number) is int else "null"},{text[1:]}'

    async def socket(self, socket: WebSocket) -> None:
        loop, waiting = asyncio.get_running_loop(), list[Mapping[str, Any]]()
        working: asyncio.Task[None] | None = None
        gone = False

        def watcher(share: float, ahead: int) -> None:
            if waiting or gone:
                raise CancelledError
            report = json.dumps({"progress": share, "ahead": ahead})
            asyncio.run_coroutine_threadsafe(tell(socket, report), loop)

        async def work() -> None:
            while waiting and not gone:
                if text := await self.answer(waiting.pop(), watcher):
                    await tell(socket, text)

        try:
            async for message in messages(socket):
                waiting[:] = [message]
                if working is None or working.done():
                    working = asyncio.create_task(work())
        finally:
            gone = True

    async def post(self, request: Request) -> Response:
        if not is_our_own(request):
            return PlainTextResponse(refusal(InputError("This is another site's page.")), 403)
        try:
            with counted(request):
                body = b""
                async for piece in request.stream():
                    if len(body := body + piece) > MOST_BYTES:
                        break
                return PlainTextResponse(await self.answer(parsed(body)))
        except InputError as error:
            return PlainTextResponse(refusal(error), 400)

"""What Streamlit would not do, or would do unasked, in a server that holds visitors' tables."""

import gc
import logging
import time
import traceback
import warnings
from asyncio import sleep
from collections.abc import Callable, Mapping
from functools import partial

from starlette import status
from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config, net_util
from streamlit.runtime import exists as runtime_exists
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

SWEEP, GRACE = 2, 120  # seconds


def keep_uploads_off_the_disk() -> None:
    """Starlette would otherwise move any upload over 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = 2**40


def without_its_message(record: logging.LogRecord) -> bool:
    """A log filter. An error's message may quote a table, so only its kind and place are kept."""
    if record.exc_info and (kind := record.exc_info[0]):
        place = "".join(traceback.format_tb(record.exc_info[2]))
        record.msg, record.args = f"{record.msg}\nTraceback:\n{place}{kind.__name__}", ()
        record.exc_info = None
    return True


def keep_uploads_out_of_the_log() -> None:
    warnings.simplefilter("ignore")  # a library's warning can quote them too
    logging.getLogger("streamlit.error_util").addFilter(without_its_message)


def look_up_no_address() -> None:
    """Streamlit asks outside hosts for its own address: at the start, and for a strange origin."""
    for name in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, name, lambda: None)


def has_visitors() -> bool:
    return get_instance()._session_mgr.num_sessions() > 0


def presence() -> Callable[[], bool]:
    """Call it while making a page. It then tells, on any thread, if that visitor is connected."""
    if (context := get_script_run_ctx()) is None or not runtime_exists():
        return lambda: True
    return partial(get_instance().is_active_session, context.session_id)


def how_long_a_table_is_kept() -> str:
    minutes = max(round(config.get_option("server.disconnectedSessionTTL") / 60), 1)
    return f"If your connection drops, as when a laptop sleeps, a table is kept for {minutes} min."


class NoteDepartures:
    """A browser says "going away" when a tab is closed or reloaded, but not when it is cut off."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def listening() -> Message:
            if (message := await receive()).get("code") == status.WS_1001_GOING_AWAY:
                departure["closed"] = True
            return message

        if scope["type"] != "websocket":
            return await self.app(scope, receive, send)
        departure = scope["departure"] = {}
        return await self.app(scope, listening, send)


def _let_go(last_seen: dict[str, tuple[float, Mapping[str, bool]]]) -> set[str]:
    """End the sessions that nobody will come back to. Gives those that are left."""
    runtime, now = get_instance(), time.monotonic()
    for info in runtime._session_mgr.list_sessions():
        session, socket = info.session, getattr(info.client, "_websocket", None)
        if socket is not None:
            last_seen[session.id] = now, socket.scope.get("departure", {})
        seen, departure = last_seen.setdefault(session.id, (now, {}))
        if now - seen > GRACE and (departure or "upload" not in session.session_state):
            runtime.close_session(session.id)
    return {info.session.id for info in runtime._session_mgr.list_sessions()}


async def free_departed_visitors() -> None:
    """Only a visitor who was cut off, and has a table here, is waited for beyond `GRACE`."""
    last_seen: dict[str, tuple[float, Mapping[str, bool]]] = {}
    while True:
        await sleep(SWEEP)
        present = _let_go(last_seen)
        if departed := last_seen.keys() - present:
            for session in departed:
                get_instance().uploaded_file_mgr.remove_session_files(session)
                del last_seen[session]
            gc.collect()  # a session refers to itself

"""What Streamlit would not do, or would do unasked, in a server that holds visitors' tables."""

import gc
import logging
import traceback
import warnings
from asyncio import sleep

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import get_instance

SWEEP = 5  # seconds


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


async def free_departed_visitors() -> None:
    """A closed tab's session lapses after two minutes, but is dropped only when next looked at."""
    known: set[str] = set()
    while True:
        await sleep(SWEEP)
        runtime = get_instance()
        present = {info.session.id for info in runtime._session_mgr.list_sessions()}
        for departed in known - present:
            runtime.uploaded_file_mgr.remove_session_files(departed)
        if known - present:
            gc.collect()  # a session refers to itself
        known = present

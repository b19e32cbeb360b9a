"""The visitor's own table. It lives in their session's memory, and nowhere else."""

import streamlit as st
from starlette.formparsers import MultiPartParser

from core import InputError
from core.data import read_table

from .session import forget_columns
from .sources import Source, upload_source
from .text import say


def keep_uploads_off_the_disk() -> None:
    """Starlette would otherwise move any upload over 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = 2**40


def current_upload() -> Source | None:
    upload: Source | None = st.session_state.get("upload")
    return upload


def _take(key: str) -> None:
    st.session_state.pop("upload problem", None)
    if (file := st.session_state[key]) is None:
        return
    try:
        st.session_state["upload"] = upload_source(file.name, read_table(file.getvalue()))
    except InputError as error:
        kept = " Your earlier table is still here." if current_upload() else ""
        st.session_state["upload problem"] = f"{file.name}: {error}{kept}"
    else:
        forget_columns()


def upload_box(key: str) -> None:
    """The place to drop a file, and what came of the last one."""
    st.file_uploader(
        "A CSV file",
        key=key,
        on_change=_take,
        args=(key,),
        label_visibility="collapsed",
    )
    if st.session_state[key] is not None and "upload problem" in st.session_state:
        say(st.session_state["upload problem"], "problem")
    if upload := current_upload():
        say(upload.about, "small")
        with st.expander("How the file was read"):
            for note in upload.notes[:40]:
                say(note, "small")
            if len(upload.notes) > 40:
                say(f"There are {len(upload.notes) - 40} more notes like these.", "small")
    else:
        say("Your file stays in this visit's memory. It is never saved or put in a link.", "small")

"""The stage, as a Streamlit component. Its code is in assets/stage/."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from .assets import ASSET_PATH
from .cache import Staged

# The URL is relative, so it holds under any base path.
LOADER = f"""
export default function (component) {{
  const loaded = import(new URL("{ASSET_PATH}/stage/component.js", location.href));
  loaded.then((module) => module.show(component));
  return () => loaded.then((module) => module.hide(component));
}}
"""


def show_stage(
    key: str,
    staged: Staged,
    situation: Mapping[str, Any],
    on_report: Callable[[Mapping[str, Any]], None],
) -> None:
    """`situation` is the rest of `Delivery` in assets/stage/types.js."""
    stage = st.components.v2.component("stage", js=LOADER, isolate_styles=False)
    stage(
        key=key,
        data={"wire": staged.wire, "digest": staged.digest, **situation},
        on_report_change=lambda: on_report(st.session_state[key]["report"]),
    )


def show_still(page: str, view: str, staged: Staged) -> None:
    """A stage on a page that is not a lesson. It has no handles, and leaves the address alone."""
    seek = {"token": page, "frame": None, "glide": False, "afresh": False, "scroll": False}
    situation = {
        "lesson": page,
        "view": view,
        "query": None,
        "seek": seek,
        "handled": 0,
        "edits": {},
    }
    show_stage(f"stage-{page}", staged, situation, lambda _: None)


def set_address(page: str, query: str) -> None:
    """Put settings in the address, without the step that `st.query_params` adds to Back."""
    script = """export default function ({ data: { page, query } }) {
      if (!location.pathname.endsWith(`/${page}`)) return;
      history.replaceState(history.state, "", `?${query}`);
    }"""
    st.components.v2.component("address", js=script)(
        key="address", data={"page": page, "query": query}
    )

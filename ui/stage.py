"""The stage, as a Streamlit component. Its code is in assets/stage/."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from .cache import Staged
from .routes import ASSET_PATH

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

"""The stage, as a Streamlit component. Its code is in assets/stage/."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ..stage.assets import edition
from ..stage.wire import Staged

# The URL is relative, so it holds under any base path.
LOADER = """
export default function (component) {
  const loaded = import(new URL("MODULE", location.href));
  loaded.then((module) => module.show(component));
  return () => loaded.then((module) => module.hide(component));
}
"""
ADDRESS = """
export default function ({ data: { page, query, keep, recall }, setTriggerValue }) {
  if (!location.pathname.endsWith(`/${page}`)) return;
  history.replaceState(history.state, "", `?${query}`);
  if (recall) setTriggerValue("recalled", { text: sessionStorage.getItem(page) });
  else if (keep) sessionStorage.setItem(page, keep);
  // Streamlit does not run the page on reconnecting, though it may have forgotten the visit.
  const state = "data-test-connection-state";
  const watch = new MutationObserver(([{ target }]) => {
    if (target.getAttribute(state) === "CONNECTED") setTriggerValue("back", true);
  });
  window.chalkAddress?.disconnect();
  (window.chalkAddress = watch).observe(document.body, { subtree: true, attributeFilter: [state] });
  return () => watch.disconnect();
}
"""
Report = Callable[[Mapping[str, Any]], None]


def show_component(
    module: str, key: str, data: dict[str, Any] | list[Any], on_report: Report = lambda _: None
) -> None:
    """Mount a module that exports `show` and `hide`: one in assets/stage/, or `folder/name`."""
    folder, _, module = module.rpartition("/")
    loader = LOADER.replace("MODULE", f"{edition()}/{folder or 'stage'}/{module}.js")
    component = st.components.v2.component(module, js=loader, isolate_styles=False)
    key = f"{module}-{key}"
    component(
        key=key,
        data=data,
        on_report_change=lambda: on_report(st.session_state[key]["report"]),
    )


def show_stage(key: str, staged: Staged, situation: Mapping[str, Any], on_report: Report) -> None:
    """`situation` is the rest of `Delivery` in assets/stage/types.js."""
    show_component(
        "component", key, {"wire": staged.wire, "digest": staged.digest, **situation}, on_report
    )


def show_still(page: str, view: str, staged: Staged) -> None:
    """A stage on a page that is not a lesson. It has no handles, and leaves the address alone."""
    seek = {
        "token": page,
        "frame": None,
        "look": "",
        "glide": False,
        "afresh": False,
        "scroll": False,
    }
    situation: dict[str, Any] = {
        "lesson": page,
        "view": view,
        "query": None,
        "seek": seek,
        "handled": 0,
        "controls": [],
    }
    show_stage(f"stage-{page}", staged, situation, lambda _: None)


def set_address(
    page: str,
    query: str,
    keep: str | None = None,
    on_recall: Callable[[str | None], None] | None = None,
) -> None:
    """Put settings in the address, without the step that `st.query_params` adds to Back.

    Text that is too long for a link can be kept in the browser tab, and recalled after a reload.
    """

    def recalled() -> None:
        if on_recall:
            on_recall(st.session_state["address"]["recalled"]["text"])

    data = {"page": page, "query": query, "keep": keep, "recall": on_recall is not None}
    st.components.v2.component("address", js=ADDRESS)(
        key="address", data=data, on_recalled_change=recalled, on_back_change=lambda: None
    )

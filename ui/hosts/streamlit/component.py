"""Streamlit components. Their code is in assets/src/hosts/."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from chalkplot.ui.assets import versioned_path
from chalkplot.ui.protocol.encoding import EncodedScene

# The URL is relative, so it holds under any base path.
LOADER = """
export default function (component) {
  const loaded = import(new URL("BUNDLE", location.href)).then((bundle) => bundle.NAME);
  loaded.then(({ show }) => show(component));
  return () => loaded.then(({ hide }) => hide(component));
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


def show_component(
    name: str,
    key: str,
    data: dict[str, Any] | list[Any],
    on_report: Callable[[Mapping[str, Any]], None] = lambda _: None,
    bundle: str = "app",
) -> Mapping[str, Any] | None:
    """Mount a component that a bundle in assets/dist exports, and give its last report."""
    loader = LOADER.replace("BUNDLE", f"{versioned_path()}/dist/{bundle}.js").replace("NAME", name)
    component = st.components.v2.component(name, js=loader, isolate_styles=False)
    key = f"{name}-{key}"
    return component(
        key=key,
        data=data,
        on_report_change=lambda: on_report(st.session_state[key]["report"]),
    ).get("report")


def show_still(page: str, view: str, encoded: EncodedScene) -> None:
    """Show a scene on a page that is not a lesson. Only its bar moves."""
    data = {"page": page, "view": view, "scene": encoded.json, "digest": encoded.digest}
    show_component("still", page, data)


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

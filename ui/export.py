"""One HTML file that holds its stages and all that they need, and asks no server for anything."""

import json
import re
from base64 import b64encode
from functools import cache
from html import escape

from .assets import ASSETS, plotly_folder

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' "
    "'unsafe-eval' data:; style-src 'unsafe-inline'; img-src data: blob:"
)


def _module_url(source: str) -> str:
    """A module inside a URL cannot import by a relative path, so it imports by name."""
    named = re.sub(r'from "\./', 'from "stage/', source)
    return f"data:text/javascript;base64,{b64encode(named.encode()).decode()}"


@cache
def _head() -> str:
    stage = ASSETS / "stage"
    modules = {
        f"stage/{path.name}": _module_url(path.read_text("utf-8")) for path in stage.glob("*.js")
    }
    styles = "".join(
        path.read_text("utf-8") for path in (ASSETS / "document.css", stage / "stage.css")
    )
    plotly = (
        (plotly_folder() / "plotly.min.js").read_text("utf-8").replace("</script", r"<\/script")
    )
    return (
        f"<style>{styles}</style><script>{plotly}</script>"
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
        '<script type="module">import "stage/standalone.js";</script>'
    )


def stage_html(wire: str) -> str:
    """JSON may write < as an escape, which keeps a visitor's text from closing the script."""
    safe = wire.replace("<", "\\u003c")
    return f'<div><script type="application/json" data-scene>{safe}</script></div>'


def document(title: str, body: str) -> str:
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{escape(title)}</title>{_head()}</head><body><main>{body}</main></body></html>"
    )

"""HTML pages that hold their stages, and ask no server for anything."""

import json
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from html import escape
from typing import Any

from ..stage.assets import ASSETS, IMPORT, imported_by, modules_for
from ..stage.plotly_script import plotly_script

STARTS = ("stage/standalone.js", "tours/offline.js")
POLICY = (
    "default-src 'none'; script-src 'self' file: 'unsafe-inline' "
    "'unsafe-eval' data:; style-src 'unsafe-inline'; img-src data: blob:"
)
# A page that is opened from a file may not fetch modules, so a plain script carries them.
LOADER = """
for (const [tag, type, textContent] of PARTS) {
  document.head.append(Object.assign(document.createElement(tag), { type, textContent }));
}
"""


def _module_url(name: str) -> str:
    """A module inside a URL cannot import by a relative path, so it imports by name."""
    source = (ASSETS / name).read_text("utf-8")
    named = IMPORT.sub(lambda found: f'from "{imported_by(name, found)}"', source)
    named = named.replace("import.meta.url", "location.href")
    return f"data:text/javascript;base64,{b64encode(named.encode()).decode()}"


@cache
def scripts() -> str:
    """Plotly, the stage, the player and the styles, as one script. It goes after the scenes."""
    modules = {name: _module_url(name) for name in modules_for(*STARTS)}
    sheets = [ASSETS / name for name in ("document.css", "stage/stage.css", "tours/tour.css")]
    parts = [
        ("style", "text/css", "".join(path.read_text("utf-8") for path in sheets)),
        ("script", "importmap", json.dumps({"imports": modules})),
        ("script", "module", "".join(f'import "{name}";' for name in STARTS)),
    ]
    return f"{plotly_script()};{LOADER.replace('PARTS', json.dumps(parts))}".replace(
        "</script", r"<\/script"
    )


def stage_html(wire: str, frame: int | str | None = None, look: str = "") -> str:
    """JSON may write < as an escape, which keeps a visitor's text from closing the script."""
    safe, at = wire.replace("<", "\\u003c"), "" if frame is None else frame
    data = f'data-scene="{at}" data-look="{escape(look)}"'
    return f'<div><script type="application/json" {data}>{safe}</script></div>'


def walk_html(walk: Mapping[str, Any]) -> str:
    """A tour's outline, steps and scenes, for assets/tours/offline.js."""
    safe = json.dumps(walk).replace("<", "\\u003c")
    return f'<div class="walk"><script type="application/json" data-walk>{safe}</script></div>'


def document(title: str, body: str, shared_script: str = "") -> str:
    """The page holds `scripts()` itself, unless it is told of a file beside it that does."""
    script = f'<script src="{shared_script}">' if shared_script else f"<script>{scripts()}"
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{escape(title)}</title></head><body><main>{body}</main>{script}</script>"
        "</body></html>"
    )

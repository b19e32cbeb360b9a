"""Plotly's script, from the Python package, with two edits that make it quick to start.

As shipped, it keeps a phone busy for seconds. A build that the edits do not fit is left as it is.
"""

import re
from importlib.util import find_spec
from pathlib import Path

# A wrapper for module loaders. Inside it, browsers parse all the code a second time.
WRAPPED = re.compile(
    r'\A(.*?)\(\s*function\(root, factory\).*?("use strict";var Plotly=.*)'
    r"return Plotly;\s*\}\)\);\s*\Z",
    re.DOTALL,
)
# The last statement sets up some fifty kinds of trace, maps and WebGL among them. It becomes a
# list, `Plotly.kinds`, from which `learn` in assets/src/render/plotly.js takes what a scene needs.
REGISTER_ALL = re.compile(r"\.register\((\[(?:[\w$]+\(\),){20,}[\w$]+\(\)\])\)")


def plotly_file() -> Path:
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Chalkplot needs the plotly package. Install it with pip.")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def plotly_script() -> str:
    bare = WRAPPED.sub(r"\1\2", plotly_file().read_text("utf-8"))
    return REGISTER_ALL.sub(lambda found: f".kinds={found[1].replace('()', '')}", bare)

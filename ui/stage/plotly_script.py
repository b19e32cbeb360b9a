"""Plotly's script, from the Python package, made quick to start.

As shipped, it sets up some fifty kinds of trace, maps and WebGL among them, which keeps a phone
busy for seconds. Here its last statement lists them in `Plotly.kinds` and sets none up.
`learn` in assets/stage/plotly.js takes from that list what a scene needs.
"""

import re
from importlib.util import find_spec
from pathlib import Path

REGISTER_ALL = re.compile(r"\.register\((\[(?:[\w$]+\(\),){20,}[\w$]+\(\)\])\)")


def plotly_file() -> Path:
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Chalkplot needs the plotly package. Install it with pip.")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def plotly_script() -> str:
    """A build that ends in some other way is left as it is, and only starts more slowly."""
    shipped = plotly_file().read_text("utf-8")
    return REGISTER_ALL.sub(lambda found: f".kinds={found[1].replace('()', '')}", shipped)

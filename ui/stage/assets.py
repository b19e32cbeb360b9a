"""Where the browser's files are."""

from importlib.util import find_spec
from pathlib import Path

ASSETS = Path(__file__).parents[2] / "assets"
ASSET_PATH = "chalk"  # in URLs


def plotly_folder() -> Path:
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Chalkplot needs the plotly package. Install it with pip.")
    return Path(spec.origin).parent / "package_data"

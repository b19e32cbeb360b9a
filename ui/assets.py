"""Where the browser's files are."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from .plotly_script import plotly_file

ASSETS = Path(__file__).parents[1] / "assets"
ASSET_PATH = "chalk"  # in URLs


@cache
def served_files() -> dict[str, Path]:
    """List our files that a browser may ask for, by their names in URLs."""
    paths = [p for pattern in ("*.*", "dist/*", "gallery/*") for p in sorted(ASSETS.glob(pattern))]
    ours = {path.relative_to(ASSETS).as_posix(): path for path in paths}
    return ours | {"plotly/plotly.min.js": plotly_file()}


@cache
def versioned_path() -> str:
    """Give a folder in URLs whose name changes with the files, so that browsers can keep them."""
    contents = b"".join(path.read_bytes() for path in served_files().values())
    return f"{ASSET_PATH}/{blake2b(contents, digest_size=5).hexdigest()}"

"""Where the browser's files are."""

import posixpath
import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

from .plotly_script import plotly_file

ASSETS = Path(__file__).parents[2] / "assets"
ASSET_PATH = "chalk"  # in URLs
IMPORT = re.compile(r'from "(\.\.?/.+?)"')


@cache
def edition() -> str:
    """A folder in URLs whose name changes with the files, so that browsers can keep them."""
    paths = [*sorted(ASSETS.rglob("*.*")), plotly_file()]
    digest = blake2b(b"".join(path.read_bytes() for path in paths), digest_size=5)
    return f"{ASSET_PATH}/{digest.hexdigest()}"


def modules_for(*first: str) -> list[str]:
    """These modules, named as stage/stage.js is, and all that they import."""
    names = list(first)
    for name in names:  # grows as it goes
        for found in IMPORT.finditer((ASSETS / name).read_text("utf-8")):
            if (new := imported_by(name, found)) not in names:
                names.append(new)
    return names


def imported_by(name: str, found: re.Match[str]) -> str:
    return posixpath.normpath(f"{posixpath.dirname(name)}/{found[1]}")

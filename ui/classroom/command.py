"""`chalkplot serve --lecture FILE`: check the file, and make its teacher's address."""

import sys
from collections.abc import Sequence
from pathlib import Path

from chalkplot.core import InputError
from chalkplot.ui.assets import ASSET_PATH
from chalkplot.ui.catalog import Entry
from chalkplot.ui.hosts.server.tours import script_of
from chalkplot.ui.tours.format import Tour, read_tour_file

from .codes import code_of, new_secret

GIVEN: dict[str, Tour] = {}  # by secret. The server runs in the command's own process.


def teachers_path(file: str, pages: Sequence[Entry]) -> str:
    """The secret follows the #, so that it reaches no log. The page takes it out of the address."""
    try:
        script = script_of(read_tour_file(Path(file)), {entry.slug: entry for entry in pages})
        script.check()
    except InputError as error:
        print(f"chalkplot serve: {error}", file=sys.stderr)
        sys.exit(2)
    GIVEN[secret := new_secret()] = script.tour
    return f"/{ASSET_PATH}/room/{code_of(secret)}/teacher#{secret}"

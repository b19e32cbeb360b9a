"""A view's program in standard libraries. assets/src/hosts/page_clicks.js makes its downloads."""

from html import escape

from chalkplot.ui.cache import kept
from chalkplot.ui.catalog import Entry
from chalkplot.ui.lesson import View
from chalkplot.ui.programs import Program, programs_of
from chalkplot.ui.programs.program import LIVE
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .code_text import coloured, live


def _cell(cell: str, texts: dict[str, str]) -> str:
    """Every second piece is the name of a number."""
    pieces = cell.split(LIVE)
    marked = (live(p, texts[p]) if i % 2 else coloured(p) for i, p in enumerate(pieces))
    return f"<span data-cell>{''.join(marked)}</span>"


def program_html(program: Program, scene: Scene, file_name: str) -> str:
    frame = scene.frame()
    texts = scene.texts(frame) | {"exact": repr(scene.values(frame)["bar"])}
    cells = "\n\n".join(_cell(cell, texts) for cell in program.cells(scene))
    return (
        f'<section class="chalk-program" data-program="{escape(file_name)}">'
        f"<h3>The same thing in {escape(program.library)}</h3>"
        "<p>This one uses standard libraries, so you can take it to your own work. "
        "It follows your settings too, and draws the picture.</p>"
        '<p><button type="button" data-save="py">Download .py</button> '
        '<button type="button" data-save="ipynb">Download notebook</button></p>'
        '<div class="chalk-code"><button type="button" data-copy>Copy</button>'
        f'<pre tabindex="0">{cells}</pre></div></section>'
    )


def program_for(entry: Entry, view: View, settings: Settings, scene: Scene) -> str:
    """It is written for the page alone, so a drag never waits for it."""
    if (write := programs_of(entry).get(view.key)) is None:
        return ""
    name = f"{entry.slug}_{view.key}".replace("-", "_")
    key = ("program", name, *settings.link().items())
    return kept(settings, key, lambda: program_html(write(settings, scene), scene, name))

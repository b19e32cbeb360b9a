"""`chalkplot export`: one view as a file, or every view as a static site."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit

from core import InputError
from core.errors import no_such

from ..catalog import Entry
from ..stage.assets import ASSETS
from ..stage.wire import to_wire
from ..state.visit import Visit
from .document import document, scripts, stage_html
from .words import view_title, words_around

SCRIPT = "chalkplot.js"


def _page(lessons: Sequence[Entry], link: str, in_site: bool = False) -> str:
    try:
        parts = urlsplit(link)
    except ValueError:
        raise InputError("The link cannot be read. Copy it again from the Share button.") from None
    slug, entries = parts.path.rstrip("/").rpartition("/")[2], {e.slug: e for e in lessons}
    if slug not in entries:
        raise no_such("lesson", slug, entries)
    entry, visit = entries[slug], Visit(entries[slug].lesson())
    visit.open_link(dict(parse_qsl(parts.query, keep_blank_values=True)), None)
    if visit.notices:
        causes = " ".join(notice.split(". ")[0].rstrip(".") + "." for notice in visit.notices)
        raise InputError(f"{causes} Mend the link, or use Save on the page itself.")
    settings = visit.settings(None)
    scene = visit.view.scene(settings)
    if not scene.panels:
        raise InputError(f"The link gives no picture. {scene.caption}")
    frame = visit.seek.frame if visit.seek.at is None else scene.frame(visit.seek.at)
    if (frame or 0) >= scene.frames:
        raise InputError(f"The link asks for frame {frame}, but the last is {scene.frames - 1}.")
    before, after = words_around(entry.title, visit.lesson, visit.view, settings)
    body = '<a href="index.html">All lessons</a>' * in_site + before
    body += stage_html(to_wire(scene), frame, visit.seek.look) + after
    return document(view_title(entry.title, visit.lesson, visit.view), body, SCRIPT * in_site)


def _site(lessons: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    index = f"<style>{(ASSETS / 'document.css').read_text('utf-8')}</style><h1>Chalkplot</h1>"
    for section, entries in groupby(lessons, lambda entry: entry.section):
        index += f"<h2>{escape(section)}</h2>"
        for entry in entries:
            links = []
            for view in entry.lesson().views:
                name = f"{entry.slug}--{view.key}.html"
                yield name, _page(lessons, f"{entry.slug}?view={view.key}", in_site=True)
                links.append(f'<a href="{name}">{escape(view.title)}</a>')
            index += (
                f"<p><b>{escape(entry.title)}.</b> {escape(entry.blurb)}<br>{' · '.join(links)}</p>"
            )
    yield SCRIPT, scripts()
    yield "index.html", document("Chalkplot", index, SCRIPT)


def _write(target: Path, files: Iterator[tuple[str, str]], as_folder: bool) -> None:
    """All is written beside the target first, and moved there only when it is whole."""
    if target.exists() and target.is_dir() != as_folder:
        raise InputError(f"{target} is a {'file' if as_folder else 'folder'}. Choose another name.")
    folder = target if as_folder else target.parent
    try:
        with TemporaryDirectory(dir=folder if folder.exists() else target.parent) as draft:
            for name, text in files:
                (Path(draft) / name).write_text(text, "utf-8")
            folder.mkdir(exist_ok=True)
            for path in Path(draft).iterdir():
                path.replace(folder / path.name)
    except OSError as error:
        raise InputError(
            f"Cannot write {target}: {error.strerror}. Choose another place."
        ) from None


def export(lessons: Sequence[Entry], arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        "chalkplot export", description="Write pages that work offline."
    )
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("link", nargs="?", metavar="LINK_OR_SLUG", help="such as svm, or 'svm?at=3'")
    what.add_argument("--all", action="store_true", help="every view, with an index")
    parser.add_argument(
        "-o", "--out", type=Path, required=True, help="the file, or with --all the folder"
    )
    flags = parser.parse_args(arguments)
    try:
        files = (
            _site(lessons) if flags.all else iter([(flags.out.name, _page(lessons, flags.link))])
        )
        _write(flags.out, files, flags.all)
    except InputError as error:
        print(f"chalkplot export: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {flags.out}", file=sys.stderr)
    return 0

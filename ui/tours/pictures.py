"""From a link to its picture. A link that cannot be used is an error, not a notice."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias
from urllib.parse import urlencode, urlsplit

from core import InputError
from core.errors import no_such

from ..catalog import Entry
from ..lesson import Setup, View
from ..settings import Settings
from ..sources import Source
from ..stage.wire import Staged, stage_ready
from ..state.visit import RESERVED, Visit, texts_of
from .goals import names_at

Draw: TypeAlias = Callable[[Entry, View, Settings], Staged]


def drawn_afresh(_: Entry, view: View, settings: Settings) -> Staged:
    return stage_ready(view.scene(settings))


def remembering(draw: Draw) -> Draw:
    """For one tour, whose steps often share a scene."""
    made: dict[str, Staged] = {}

    def remembered(entry: Entry, view: View, settings: Settings) -> Staged:
        if (key := repr((entry.slug, view.key, settings.link()))) not in made:
            made[key] = draw(entry, view, settings)
        return made[key]

    return remembered


@dataclass(frozen=True, eq=False)
class Picture:
    entry: Entry
    visit: Visit
    settings: Settings
    staged: Staged
    frame: int

    @cached_property
    def sent(self) -> dict[str, Any]:
        """The scene as the browser gets it."""
        return json.loads(self.staged.wire)

    @property
    def query(self) -> str:
        return urlencode({"view": self.visit.view.key, **self.settings.link()}, safe=",*()")

    @property
    def texts(self) -> dict[str, str]:
        return self.staged.scene.texts(self.frame)

    @property
    def names(self) -> dict[str, Any]:
        return names_at(self.staged.scene, self.settings, self.frame)


@dataclass(frozen=True)
class Pictures:
    entries: Mapping[str, Entry]
    draw: Draw = drawn_afresh
    table: Source | None = None  # what `data=upload` means

    def of(self, link: str) -> Picture:
        """The link may be a whole address, or begin at the lesson's name."""
        try:
            parts = urlsplit(link)
        except ValueError:
            raise InputError("The link cannot be read. Copy it again from Share.") from None
        slug = parts.path.rstrip("/").rpartition("/")[2]
        if slug not in self.entries:
            raise no_such("lesson", slug[:60], self.entries)
        return self._opened(self.entries[slug], texts_of(parts.query))

    def changed(self, picture: Picture, changes: str) -> Picture:
        """`changes` are settings to go on top of the picture's, or a link of their own."""
        if "?" in changes.lstrip("?") or "=" not in changes:
            return self.of(changes)
        texts = texts_of(picture.query) | {"at": str(picture.frame)} | texts_of(changes.lstrip("?"))
        return self._opened(picture.entry, texts)

    def set_up(self, picture: Picture, setup: Setup) -> Picture:
        (visit := Visit(picture.visit.lesson)).view = picture.visit.view
        visit.texts = setup.texts()
        return self._drawn(picture.entry, visit, None, setup.at)

    def _opened(self, entry: Entry, texts: Mapping[str, str]) -> Picture:
        (visit := Visit(entry.lesson())).open_link(texts, self.table)
        if visit.notices:
            raise InputError(" ".join(f"{n.split('. ')[0].rstrip('.')}." for n in visit.notices))
        return self._drawn(entry, visit, visit.seek.frame, visit.seek.at)

    def _drawn(
        self, entry: Entry, visit: Visit, frame: int | None, at: float | str | None
    ) -> Picture:
        staged = self.draw(entry, visit.view, settings := visit.settings(self.table))
        frame, last = staged.scene.frame(at) if frame is None else frame, staged.scene.frames - 1
        picture = Picture(entry, visit, settings, staged, frame)
        if not picture.sent["panels"]:
            raise InputError(f"The link gives no picture. {picture.sent['caption']}")
        if frame > last:
            raise InputError(f"The link asks for frame {frame}, but the last is {last}.")
        return picture


def strays(link: str, picture: Picture) -> list[str]:
    """The settings in a link that mean nothing to its picture."""
    known = {*RESERVED, *picture.settings.controls}
    return [name for name in texts_of(link.rpartition("?")[2]) if name not in known and "=" in link]

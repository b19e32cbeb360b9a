"""Where a scene comes from: the cache, a helper process, or this thread."""

from collections.abc import Mapping

from ..cache import kept
from ..catalog import Entry
from ..lesson import View
from ..settings import Settings
from ..stage.wire import Staged, stage_ready
from .pool import helpers


def drawn_here(entry: Entry, key: str | None, texts: Mapping[str, str]) -> Staged:
    view = entry.lesson().view(key)
    return stage_ready(view.scene(Settings(view.controls, texts)))


def is_for_a_helper(entry: Entry) -> bool:
    """The lessons that train stay in the server, which holds torch and their earlier runs."""
    return helpers.ready and not entry.trains


def staged(entry: Entry, view: View, settings: Settings) -> Staged:
    """Only built-in data goes to a helper."""

    def make() -> Staged:
        if is_for_a_helper(entry) and not (settings.private or settings.too_long()):
            return helpers.run(entry.slug, drawn_here, entry, view.key, settings.link())
        return stage_ready(view.scene(settings))

    return kept(settings, repr((entry.slug, view.key, settings.link())), make)

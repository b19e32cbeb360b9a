"""Where a scene comes from: the cache, a helper process, or this thread."""

from ..cache import kept
from ..lesson import View
from ..settings import Settings
from ..stage.wire import Staged, stage_ready
from .pool import helpers


def staged(slug: str, view: View, settings: Settings) -> Staged:
    key = repr((slug, view.key, settings.link()))
    return kept(
        settings,
        key,
        lambda: helpers.draw(slug, view.key, settings) or stage_ready(view.scene(settings)),
    )

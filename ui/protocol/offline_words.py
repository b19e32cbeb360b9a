"""A lesson's view as a page of its own: the words that go around its stage."""

from html import escape

from chalkplot.ui.controls import Choice, Points, Several, Toggle
from chalkplot.ui.lesson import Lesson, View
from chalkplot.ui.settings import Settings


def view_title(title: str, lesson: Lesson, view: View) -> str:
    return f"{title}: {view.title}" if len(lesson.views) > 1 else title


def _described(settings: Settings) -> str:
    parts = []
    for name, control in settings.controls.items():
        value = settings.values[name]
        if (
            control.hidden
            or isinstance(control, Points)
            or (control.more and value == control.default)
        ):
            continue
        match control:
            case Choice(options=options):
                value = options[value]
            case Several(options=options):
                value = ", ".join(options[key] for key in value) or "none"
            case Toggle():
                value = "on" if value else "off"
        parts.append(
            f"{control.label}: {value:.100}"
            if isinstance(value, str)
            else f"{control.label}: {value:g}"
        )
    return "; ".join(parts)


def words_around(title: str, lesson: Lesson, view: View, settings: Settings) -> tuple[str, str]:
    """The HTML that goes before the stage, and after it."""
    before = f"<h1>{escape(view_title(title, lesson, view))}</h1><p>{escape(lesson.idea)}</p>"
    if settings.private and settings.upload:
        before += (
            f'<p class="warnings">This file contains data from {escape(settings.upload.title)}. '
            "Whoever has the file can read it.</p>"
        )
    after = (
        '<p class="small">A copy from Chalkplot. The bar works, but the points and settings are '
        f"fixed. {escape(_described(settings))}.</p>"
    )
    return before, after

"""A whole tour or lecture as one page that works offline. It holds no private note."""

from html import escape

from chalkplot.ui.tours.steps import Script

from .document import document, tour_html


def tour_page(script: Script, shared_script: str = "") -> str:
    tour, scenes = script.tour, dict[str, str]()
    steps = [script.step(number) for number in range(1, len(tour.steps) + 1)]
    for step in steps:
        scenes |= step.pop("scenes")
    body = f"<h1>{escape(tour.title)}</h1>"
    body += tour_html({"outline": script.outline(), "steps": steps, "scenes": scenes})
    body += '<p class="small">A copy from Chalkplot. The bar works, but the settings are fixed.'
    if tour.table:
        body += f" This file contains data from {escape(tour.table['name'])}."
    body += ' <a href="index.html">All lessons</a>' * bool(shared_script)
    return document(tour.title, f"{body}</p>", shared_script)

"""A whole tour or lecture as one page that works offline. It holds no private note."""

from html import escape

from ..tours.steps import Script
from .document import document, walk_html


def walk_page(script: Script, shared_script: str = "") -> str:
    tour, wires = script.tour, dict[str, str]()
    steps = [script.step(number) for number in range(1, len(tour.steps) + 1)]
    for step in steps:
        wires |= step.pop("wires")
    body = f"<h1>{escape(tour.title)}</h1>"
    body += walk_html({"outline": script.outline(), "steps": steps, "wires": wires})
    body += '<p class="small">A copy from Chalkplot. The bar works, but the settings are fixed.'
    if tour.table:
        body += f" This file contains data from {escape(tour.table['name'])}."
    body += ' <a href="index.html">All lessons</a>' * bool(shared_script)
    return document(tour.title, f"{body}</p>", shared_script)

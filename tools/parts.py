"""For whoever writes a tour: what a link's picture is made of, and pictures of a tour's steps.

python -m tools.parts 'svm?view=hard' [NUMBER ...]   its parts; and these numbers, frame by frame
python -m tools.parts --points 3:1.5,0.2 2000:0,1,1 7   move point 3, add one of class 1, remove 7
python -m tools.parts --look FOLDER svm [TOUR ...]   each step as it opens and as it ends
"""

import sys
from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from chalkplot.pages.catalog import LESSONS, PAGES, TRAILS
from chalkplot.ui.catalog import tour_files
from chalkplot.ui.packing import pack_edits
from chalkplot.ui.tours.format import read_tour_file
from chalkplot.ui.tours.parts import parts_of
from chalkplot.ui.tours.pictures import Pictures

from .harness import chromium, finish_step, new_page, serving, step_shown


def describe(link: str, names: Sequence[str]) -> None:
    picture = Pictures({entry.slug: entry for entry in LESSONS}).of(link)
    scene = picture.encoded.scene
    for kind, own in groupby(parts_of(picture), lambda part: part[0]):
        print(f"{kind}: {', '.join(name for _, name in own)}")
    print(f"settings: {picture.settings.values}\nframe {picture.frame}: {picture.texts}")
    print(f"{scene.frames} frames, marks {scene.bar and scene.bar.marks}")
    for frame in range(scene.frames * bool(names)):
        texts = scene.texts(frame)
        print(frame, *(texts.get(name) for name in ("bar", *names)))


def packed(edits: Sequence[str]) -> str:
    places = {}
    for number, _, place in (edit.partition(":") for edit in edits):
        x, y, kind, *_ = [*map(float, place.split(",")), 0] if place else [0, 0, 0]
        places[int(number)] = (x, y, int(kind)) if place else None
    return pack_edits(places)


def _sheet(shots: Sequence[bytes], columns: int, scale: float, path: Path) -> None:
    pictures = [Image.open(BytesIO(shot)) for shot in shots]
    width, height = (side + 6 for side in pictures[0].size)
    sheet = Image.new("RGB", (width * columns, height * -(-len(shots) // columns)), "grey")
    for i, picture in enumerate(pictures):
        sheet.paste(picture, (i % columns * width, i // columns * height))
    sheet.resize((round(sheet.width * scale), round(sheet.height * scale))).save(path)


def _both_sizes(page: Page, wide: list[bytes], narrow: list[bytes]) -> None:
    page.mouse.move(0, 0)
    for shots, width, height in ((narrow, 390, 760), (wide, 1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(450)
        page.evaluate("document.querySelector('.tour-activity').scrollIntoView({block: 'nearest'})")
        left = 212 * (width > 390)  # the sidebar
        shots.append(
            page.screenshot(clip={"x": left, "y": 0, "width": width - left, "height": height})
        )


def look(folder: Path, names: Sequence[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with serving() as server, chromium() as browser:
        page = new_page(browser, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        for name in names:
            wide, narrow = list[bytes](), list[bytes]()
            address = f"?path={name}&" if name in [trail.key for trail in TRAILS] else f"{name}?"
            page.goto(f"{server.url}/{address}tour=1")
            steps = read_tour_file(tour_files(PAGES, TRAILS)[name]).steps
            for number in range(1, len(steps) + 1):
                step_shown(page, number)
                _both_sizes(page, wide, narrow)
                if finish_step(page):
                    _both_sizes(page, wide, narrow)
                page.get_by_role("button", name="Next", exact=True).click()
            for i in range(0, len(wide), 6):
                _sheet(wide[i : i + 6], 2, 0.62, folder / f"{name}-wide-{i // 6 + 1}.png")
            for i in range(0, len(narrow), 10):
                _sheet(narrow[i : i + 10], 5, 0.75, folder / f"{name}-phone-{i // 10 + 1}.png")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--points", *edits]:
            print(f"points={packed(edits)}")
        case ["--look", folder, *names]:
            look(Path(folder), names)
        case [link, *names]:
            describe(link, names)
        case _:
            print(__doc__)

"""How fast each view scrubs and answers, beside the stock baseline; and the server's memory."""

import sys
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

import psutil
from playwright.sync_api import Browser, Error, Page

from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.cache import SHARED_BYTES
from chalkplot.ui.controls import Choice, Number, Scale
from chalkplot.ui.lesson import View
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import UPLOAD
from tools.harness import Server, chromium, new_page, serving, settled, streamlit_run

from .timing import frame_time, response_time, slider, wait_for_the_warm_up

HERE = Path(__file__).parent
OTHERS = (
    "gradient-descent?solid=1",
    "pca?view=table&solid=1",
    "neural-network?preset=spirals",
    "neural-network?layers=6&width=8",
    "svm?present=1",
)
RUNS = {
    "the spirals preset": "preset=spirals&seed=1",
    "the same, from the cache": "preset=spirals&seed=1",
    "the longest run that a link can ask for": (
        "preset=features&n=600&layers=6&width=8&batch=10&more=4"
        "&optimizer=rmsprop&penalty=l1&dropout=0.1&residual=1"
    ),
}
SIZES = ("n", "size", "rows", "batch", "epochs")  # these stay at their defaults
MB = 2**20


def stock_step(browser: Browser) -> float:
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with serving([*streamlit_run(HERE / "baseline_app.py"), *flags], folder=HERE) as server:
        page = new_page(browser)
        page.goto(server.url)
        page.wait_for_selector(".gtitle")
        step = response_time(page, lambda _: slider(page, "Power").press("ArrowRight"), 15)
        page.context.close()
    return step


def sliders_of(view: View) -> list[Number | Scale]:
    """Those on show, less any that sets the size of the data."""
    return [
        control
        for control in Settings(view.controls, {}).controls.values()
        if isinstance(control, Number | Scale)
        and not (control.more or control.off or control.hidden or control.name in SIZES)
    ]


def _room(control: Number | Scale) -> tuple[int, str]:
    """How many steps a slider can take from its default, and the key that takes them."""
    if isinstance(control, Scale):
        left = sum(stop < control.default for stop in control.stops)
        right = sum(stop > control.default for stop in control.stops)
    else:
        left, right = (round(abs(control.default - end) / control.step) for end in control.ends())
    return (left, "ArrowLeft") if left >= min(right, 6) else (right, "ArrowRight")


def change_time(page: Page, view: View) -> float | None:
    """Step a slider, or failing that go through the tables. No picture comes from the cache."""
    # Trees seldom grow deeper than 10, so the next depth would give the same picture.
    sliders = [each for each in sliders_of(view) if each.name != "depth" or each.default <= 10]
    if sliders:
        control = max(sliders, key=lambda each: min(_room(each)[0], 6))
        (room, key), knob = _room(control), slider(page, control.label)
        return response_time(page, lambda _: knob.press(key), min(room, 6) - 1)

    options = page.locator(".chalk-radio fieldset:not(.chalk-buttons) input")
    if options.count():
        return response_time(page, lambda i: options.nth((0, 1, 3, 4)[i]).click(), 3)

    if not isinstance(data := Settings(view.controls, {}).controls.get("data"), Choice):
        return None
    others = [key for key in data.options if key not in (data.default, UPLOAD)][:4]

    def next_table(i: int) -> None:
        page.get_by_role("combobox", name="Data").select_option(others[i])

    return response_time(page, next_table, len(others) - 1)


def open_page(page: Page, server: Server, path: str) -> None:
    page.goto(f"{server.url}/{path}")
    settled(page)
    page.wait_for_timeout(700)


def report_speed(page: Page, server: Server, stock: float, slugs: Sequence[str]) -> None:
    print("| view | frames | scrub / idle | stock / scrub | setting / stock |")
    print("|---|---|---|---|---|")

    open_page(page, server, "svm")
    idle = frame_time(page, scrubbing=False)

    def scrubbing(path: str) -> str:
        open_page(page, server, path)
        scrub = frame_time(page, scrubbing=True)
        frames = page.get_attribute("[data-stage]", "data-frames")
        return f"| {path} | {frames} | {scrub / idle:.2f} | {stock / scrub:.1f} |"

    for entry in (entry for entry in LESSONS if entry.slug in slugs):
        for view in entry.lesson().views:
            row = scrubbing(f"{entry.slug}?view={view.key}")
            try:
                changed = f"{time / stock:.2f}" if (time := change_time(page, view)) else ""
            except Error as error:
                changed = f"failed: {error.message:.60}"
            print(f"{row} {changed} |", flush=True)
    for path in OTHERS:
        print(f"{scrubbing(path)} |", flush=True)


def report_training(page: Page, server: Server) -> None:
    print("\nSeconds from a link to a trained network, with the page's loading:")
    for name, query in RUNS.items():
        start = perf_counter()
        page.goto(f"{server.url}/neural-network?{query}")
        page.wait_for_selector("[data-frames]", timeout=90_000)
        print(f"  {name}: {perf_counter() - start:.1f}", flush=True)


def report_memory(page: Page, server: Server, changes: int = 500) -> None:
    """Change the view with the largest scenes, so that the cache fills several times over."""
    process = psutil.Process(server.pid)
    for entry in LESSONS:
        open_page(page, server, entry.slug)
    wait_for_the_warm_up()
    visited = process.memory_info().rss
    for seed in range(changes // 25):
        open_page(page, server, f"bias-variance?seed={seed + 1}&model=ridge&noise=0")
        for change in range(25):
            before = page.get_attribute("[data-stage]", "data-digest")
            slider(page, "Noise" if change < 20 else "Training points").press(
                "ArrowRight" if change < 24 else "Home"
            )
            page.wait_for_selector(f"[data-stage]:not([data-digest='{before}'])")
    grown = process.memory_info().rss - visited
    print(f"\nWith every lesson visited, the server holds {visited / MB:.0f} MB.")
    print(
        f"{changes} more changes add {grown / MB:.0f} MB: "
        f"{grown / SHARED_BYTES:.2f} times the cache's bound of {SHARED_BYTES // MB} MB."
    )


def main() -> None:
    """The arguments may name lessons, `training` and `memory`. With none, all is measured."""
    wanted = sys.argv[1:] or [*(entry.slug for entry in LESSONS), "training", "memory"]
    with chromium() as browser:
        if slugs := [name for name in wanted if name not in ("training", "memory")]:
            stock = stock_step(browser)
            print(f"The stock baseline takes {stock:.0f} ms for a step.\n")
        with serving() as server:
            wait_for_the_warm_up()
            if slugs:
                report_speed(new_page(browser), server, stock, slugs)
            if "training" in wanted:
                report_training(new_page(browser), server)
        if "memory" in wanted:
            with serving() as server:
                report_memory(new_page(browser), server)


if __name__ == "__main__":
    main()

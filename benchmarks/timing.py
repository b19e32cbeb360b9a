"""Clocks that run inside the page, so that the time to talk to the browser is not counted."""

import time
from collections.abc import Callable
from statistics import median

import psutil
from playwright.sync_api import Locator, Page

# The mean time between animation frames, while `step` runs once in each.
FRAME_TIME = """async (scrubbing) => {
    const slider = document.querySelector("[data-stage] input[type=range]");
    const next = () => new Promise(requestAnimationFrame);
    const count = 90;
    await next();
    const start = performance.now();
    for (let i = 0; i < count && performance.now() - start < 6000; i++) {
        if (scrubbing) {
            slider.value = i % (Number(slider.max) + 1);
            slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
        await next();
        window.framesTimed = i + 1;
    }
    return (performance.now() - start) / window.framesTimed;
}"""

# From the last key, pointer or menu event until the picture has changed and been painted.
WATCH = """() => {
    const state = () => document.querySelector("[data-stage]")?.dataset.digest
        ?? document.querySelector("[data-list=top]")?.textContent
        ?? document.querySelector(".gtitle")?.textContent;
    const before = state();
    let acted;
    for (const type of ["keydown", "pointerup", "change"]) {
        addEventListener(type, (event) => (acted = event.timeStamp), true);
    }
    window.answered = (async () => {
        const start = performance.now();
        while ((state() ?? before) === before) {
            if (performance.now() - start > 30000) throw new Error("The picture did not change.");
            await new Promise(requestAnimationFrame);
        }
        await new Promise((painted) => setTimeout(painted));
        return performance.now() - acted;
    })();
}"""


def frame_time(page: Page, scrubbing: bool) -> float:
    return float(page.evaluate(FRAME_TIME, scrubbing))


def response_time(page: Page, act: Callable[[int], None], repeats: int = 7) -> float:
    """The median milliseconds from `act(i)` to its new picture. The first try only warms up."""
    times = []
    for i in range(repeats + 1):
        page.wait_for_selector("[data-test-script-state=notRunning]")
        page.wait_for_timeout(250)
        page.evaluate(WATCH)
        act(i)
        times.append(float(page.evaluate("window.answered")))
    return median(times[1:])


def slider(page: Page, label: str) -> Locator:
    return page.get_by_role("slider", name=label).first


def wait_for_the_warm_up() -> None:
    time.sleep(5)
    for _ in range(120):
        if psutil.cpu_percent(1.5) < 15:
            return

"""How fast the workbench filters, compares and explains, beside the stock baseline."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from chalkplot.core.analysis import Question, explain, prepare
from chalkplot.core.analysis.columns import describe_all
from chalkplot.core.analysis.differences import Contrast, compare_groups
from chalkplot.core.analysis.reasons import background_of, reasons_for
from chalkplot.core.analysis.weights import COUNT, SAMPLING, Weight
from tools.harness import chromium, new_page, serving, settled

from .lessons import stock_step
from .tables import made_up
from .timing import response_time

CONTRASTS = {
    "a number by group": Contrast("x0", "town"),
    "a class by group": Contrast("outcome", "town"),
    "two numbers": Contrast("x0", "x1"),
    "against a column": Contrast("x0", against="x1"),
    "against a rate": Contrast("outcome", fixed="50%"),
    "paired, 250,000 subjects": Contrast("x0", "visit", "person"),
    "two-way ANOVA": Contrast("x0", "town", adjust="visit"),
    "ANCOVA": Contrast("x0", "town", adjust="x1"),
    "a slope within groups": Contrast("x0", "x1", adjust="town"),
    "a pooled odds ratio": Contrast("outcome", "arm", adjust="town"),
    "rates, allowing for a number": Contrast("outcome", "town", adjust="x0"),
}
WEIGHTS = (None, Weight("count", COUNT), Weight("count", SAMPLING))


def least_seconds(
    work: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> float:
    times = []
    for _ in range(3):
        began = clock()
        work()
        times.append(clock() - began)
    return min(times)


def report_comparisons(rows: pd.DataFrame) -> None:
    place = np.arange(len(rows))
    rows = rows.assign(person=place // 4, visit=place % 4, arm=place % 2)
    columns = describe_all(rows)
    print(f"| CPU seconds, {len(rows):,} rows | plain | counts | sampling weights |")
    print("|---|---|---|---|")
    for name, contrast in CONTRASTS.items():
        seconds = [
            least_seconds(partial(compare_groups, rows, contrast, columns, own), time.process_time)
            for own in (WEIGHTS[:2] if contrast.paired else WEIGHTS)
        ]
        print(f"| {name} | {' | '.join(f'{own:.2f}' for own in seconds)} |", flush=True)


def report_core() -> None:
    report_comparisons(million := made_up(1_000_000, labels=True))
    print("\n| work | seconds |\n|---|---|")
    study = prepare(rows := million[:20_000], Question("outcome"))
    for key in ("logistic", "boosting", "knn", "forest"):
        found = explain(study, key, "auc")
        seconds = least_seconds(lambda f=found: reasons_for(f, rows[:1], background_of(f)))  # type: ignore[misc]
        print(f"| one row's reasons, {key}, 20,000 rows | {seconds:.2f} |", flush=True)


def _choose(page: Page, label: str, option: str) -> None:
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()


def report_page(page: Page, url: str, path: Path, stock: float) -> None:
    def report(name: str, act: Callable[[int], None]) -> None:
        print(f"| {name} | {response_time(page, act, 5) / stock:.1f} |", flush=True)

    def enter(label: str, text: str) -> None:
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")

    page.set_default_timeout(600_000)
    page.goto(f"{url}/analyze")
    page.get_by_text("Double-click a type").wait_for()
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name="Compare groups").click()
    settled(page)
    print("\n| on 20,000 rows | baseline steps |\n|---|---|")
    report("another comparison", lambda i: _choose(page, "Compare", f"x{i}"))
    report("allowing for a column", lambda i: _choose(page, "Allow for", ("count", "x4")[i % 2]))
    _choose(page, "Allow for", "Nothing")
    page.get_by_text("Shape the table").click()
    report("a filter, and the comparison again", lambda i: enter("Keep rows where", f"count > {i}"))
    page.get_by_role("radio", name="Predict a column").click()
    page.get_by_role("radio", name="5 Understand").click()
    page.get_by_text("Why this row").click()
    _choose(page, "Chosen model", "Random forest")
    page.get_by_text("moves it most").wait_for()
    page.get_by_text("Still looking into").wait_for(state="detached")
    report("a what-if, for a random forest", lambda i: enter("What if x0 is", f"{i / 3:.2f}"))


def main() -> None:
    report_core()
    with TemporaryDirectory() as folder, chromium() as browser:
        made_up(20_000, labels=True).to_csv(path := Path(folder) / "rows.csv", index=False)
        stock = stock_step(browser)
        print(f"\nThe stock baseline takes {stock:.0f} ms for a step.")
        with serving() as server:
            report_page(new_page(browser), server.url, path, stock)


if __name__ == "__main__":
    main()

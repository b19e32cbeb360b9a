"""How fast tables are read and analysed, beside pandas in the same run."""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from chalkplot.core.data.reading.options import TABLE_MB
from chalkplot.ui.limits import CLASSROOM_TABLE_MB
from tools.harness import ROOT, chromium, new_page, serving
from tools.swelling import FILES, read_under_caps

TELCO = ROOT.parent / "shared" / "data" / "tables" / "Telco-Customer-Churn.csv"

# Each read has a process of its own, so that its peak memory is its own. Imports are not counted.
READ = """
import json, sys, time
import pandas, psutil
from chalkplot.core.data import read_table
read = {"pandas": pandas.read_csv, "ours": read_table}[sys.argv[1]]
before, began = psutil.Process().memory_info().rss, time.perf_counter()
read(sys.argv[2])
seconds = time.perf_counter() - began
status = dict(line.split(":") for line in open("/proc/self/status"))
print(json.dumps([seconds, int(status["VmHWM"].split()[0]) * 1024 - before]))
"""


def made_up(rows: int, labels: bool) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({f"x{j}": rng.normal(size=rows).round(4) for j in range(6)})
    frame["count"] = rng.integers(0, 5000, rows)
    if labels:
        frame["town"] = rng.choice(["north", "south", "east", "west"], rows)
        frame["outcome"] = np.where(frame["x0"] + rng.normal(size=rows) > 0, "yes", "no")
    return frame


def cost(reader: str, path: Path) -> tuple[float, float]:
    """The least seconds and bytes of three reads."""
    command = [sys.executable, "-c", READ, reader, str(path)]
    seconds, memory = np.min(
        [json.loads(subprocess.check_output(command, cwd=ROOT)) for _ in range(3)], axis=0
    )
    return seconds, memory


def report_reading(folder: Path) -> None:
    print("| file | time / pandas | memory / pandas | time / that of a tenth of the rows |")
    print("|---|---|---|---|")
    for name, rows, labels in (
        ("numbers", 1_070_000, False),
        ("numbers and labels", 900_000, True),
    ):
        frame, whole, tenth = made_up(rows, labels), folder / "whole.csv", folder / "tenth.csv"
        frame.to_csv(whole, index=False)
        frame[: rows // 10].to_csv(tenth, index=False)
        ours, theirs, small = cost("ours", whole), cost("pandas", whole), cost("ours", tenth)
        ratios = f"{ours[0] / theirs[0]:.2f} | {ours[1] / theirs[1]:.2f} | {ours[0] / small[0]:.1f}"
        print(f"| {name}, {whole.stat().st_size / 2**20:.0f} MB | {ratios} |", flush=True)


def report_refusals(folder: Path) -> None:
    print("\n| file | KB | seconds | peak MB | seconds in a classroom | peak MB there |")
    print("|---|---|---|---|---|---|")
    for name, make in FILES.items():
        size = (path := folder / "swelling").write_bytes(make())
        costs = [read_under_caps(path, max_mb) for max_mb in (TABLE_MB, CLASSROOM_TABLE_MB)]
        cells = [f"{s:.1f} | {peak / 2**20:.0f}" if why else "read | " for why, s, peak in costs]
        print(f"| {name} | {size / 1024:.0f} | {' | '.join(cells)} |", flush=True)


def _until(page: Page, text: str) -> float:
    began = time.perf_counter()
    page.get_by_text(text).first.wait_for(timeout=300_000)
    return time.perf_counter() - began


def report_workbench(page: Page, url: str, path: Path) -> None:
    page.goto(f"{url}/analyze")
    _until(page, "Double-click a type")
    page.locator("input[type=file]").set_input_files(path)
    times = [_until(page, f"{path.name}: ")]
    for step, shown in (
        ("2 Look", "Double-click a type"),
        ("3 Target", "rows are held out"),
        ("4 Compare", "In cross-validation"),
    ):
        page.get_by_role("radio", name=step).click()
        times.append(_until(page, shown))
    began = time.perf_counter()
    page.get_by_role("button", name="Stop").wait_for(state="detached", timeout=600_000)
    times.append(times[-1] + time.perf_counter() - began)
    print(f"| {path.name} | {' | '.join(f'{seconds:.1f}' for seconds in times)} |", flush=True)


def main() -> None:
    with TemporaryDirectory() as name:
        report_reading(folder := Path(name))
        report_refusals(folder)
        made_up(1_000_000, labels=True).to_csv(million := folder / "million.csv", index=False)
        print("\n| seconds for | upload | look | target | first model | all models |")
        print("|---|---|---|---|---|---|")
        with serving() as server, chromium() as browser:
            for path in (TELCO, million):
                if path.exists():
                    report_workbench(new_page(browser), server.url, path)


if __name__ == "__main__":
    main()

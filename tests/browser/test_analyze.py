import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tools.harness import serving

NASTY = "<img src=x onerror=alert(1)> $a$ **b** </script>"


def table(rows, target):
    rng = np.random.default_rng(0)
    x = rng.normal(size=rows)
    y = np.where(x + rng.normal(size=rows) > 0, "=yes", "no")
    columns = {
        NASTY: x.round(3),
        "kind": rng.choice(["u", "v"], rows),
        "extra": rng.normal(size=rows),
        target: y,
    }
    return pd.DataFrame(columns).to_csv(index=False).encode()


def step(me, name):
    me.page.get_by_role("radio", name=name).click()
    expect(me.page).to_have_url(re.compile(f"view={name.split()[1].lower()}"))


def download(me, name):
    with me.page.expect_download() as started:
        me.page.get_by_role("button", name=name, exact=True).click()
    return started.value


def test_from_a_file_to_a_report_that_needs_no_server(visitor, browser, tmp_path):
    me = visitor()
    me.page.goto(f"{me.url}/analyze")
    expect(me.page.get_by_text("Double-click a type")).to_be_visible()
    me.upload("mine.csv", table(200, "class"))
    expect(me.page.get_by_text("The start of 200 rows and 4 columns")).to_be_visible()
    me.upload("junk.png", b"\x89PNG\x00\x01")
    expect(me.page.get_by_role("alert").filter(has_text="still here")).to_contain_text(
        "not plain text"
    )
    step(me, "3 Target")
    expect(me.page.get_by_text("The positive class is “no”")).to_be_visible()
    step(me, "4 Compare")
    expect(me.stage).to_contain_text("Logistic regression")
    step(me, "5 Understand")
    expect(me.page.get_by_text(f"It leans most on “{NASTY}”")).to_be_visible()
    auc = me.readout("auc").inner_text()
    me.page.get_by_text("Threshold and ROC", exact=True).click()
    expect(me.readout("fpr")).to_be_visible()
    me.scrub(0)
    expect(me.readout("recall")).to_have_text("100.0%")
    step(me, "6 Take away")
    assert ",'=yes" in download(me, "Predictions").path().read_text()
    assert "pipeline.fit" in download(me, "Script").path().read_text()
    download(me, "Report").save_as(tmp_path / "report.html")

    reader, asked, errors = browser.new_page(), [], []
    reader.on("request", lambda request: asked.append(request.url))
    reader.on("pageerror", lambda error: errors.append(error))
    reader.goto((tmp_path / "report.html").as_uri())
    expect(reader.locator("[data-readout=auc]").first).to_have_text(auc)
    expect(reader.locator("[data-stage][data-frames]")).to_have_count(11)
    expect(reader.locator("main > ul").first).to_contain_text(NASTY)
    assert (reader.locator("img").count(), errors) == (0, [])
    assert [url for url in asked if not url.startswith("data:")] == [reader.url]
    reader.close()


def test_a_comparison_can_be_stopped_and_keeps_what_it_has(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/analyze")
    me.upload("slow.csv", table(4500, "class"))
    expect(me.page.get_by_text("The start of 4,500 rows")).to_be_visible()
    step(me, "4 Compare")
    expect(me.stage).to_contain_text("Logistic regression")
    expect(me.page.get_by_text("Trying:")).to_be_visible()
    me.press("Stop")
    expect(me.page.get_by_text("You stopped the comparison")).to_be_visible()
    expect(me.stage).not_to_contain_text("RBF SVM")
    step(me, "5 Understand")
    expect(me.readout("auc")).to_be_visible()


def test_two_visitors_large_uploads_stay_apart_and_off_the_disk(visitor, tmp_path, monkeypatch):
    """The server notes every file that it opens for writing, named or not."""
    spy = tmp_path / "spy"
    spy.mkdir()
    (spy / "sitecustomize.py").write_text(
        "import os, sys\n"
        f"log = os.open({str(tmp_path / 'written')!r}, os.O_WRONLY | os.O_CREAT | os.O_APPEND)\n"
        "def watch(event, given):\n"
        "    if event == 'open' and given[2] & (os.O_WRONLY | os.O_RDWR):\n"
        "        os.write(log, f'{given[0]}\\n'.encode())\n"
        "sys.addaudithook(watch)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(spy))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    with serving() as server:
        pair = {"mine": visitor(server.url), "yours": visitor(server.url)}
        for each in pair.values():
            each.page.goto(f"{server.url}/analyze")
            expect(each.page.get_by_text("Double-click a type")).to_be_visible()
        written = (tmp_path / "written").read_text()
        for owner, each in pair.items():
            raw = table(50_000, f"secret of {owner}")
            assert len(raw) > 2**20
            each.upload("same name.csv", raw)
        for (owner, each), other in zip(pair.items(), reversed(pair), strict=True):
            expect(each.page.get_by_text("The start of 50,000 rows")).to_be_visible()
            step(each, "3 Target")
            expect(each.page.get_by_text("A random 20,000 of the 50,000")).to_be_visible()
            expect(each.page.get_by_text(f"“secret of {owner}” is predicted")).to_be_visible()
            assert f"secret of {other}" not in each.page.content()
            assert "secret" not in each.page.url
            expect(each.stage).to_be_visible()
        assert (tmp_path / "written").read_text() == written
        assert "secret" not in server.log()


def test_a_table_of_counts_is_asked_about_and_the_answer_can_be_changed(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/analyze")
    expect(me.page.get_by_text("Each row is one case, and counts once")).to_be_visible()
    me.upload("seeds.csv", b"soil,up,count\nclay,yes,30\nclay,no,70\nloam,yes,65\nloam,no,35\n")
    expect(me.page.get_by_text("“count” may count its cases")).to_be_visible()
    step(me, "3 Target")
    me.page.get_by_role("button", name="Count each once").click()
    expect(me.page.get_by_text("counts once: 4 in all")).to_be_visible()
    me.page.get_by_role("button", name="Undo", exact=True).click()
    expect(me.page.get_by_role("button", name="Weigh by it")).to_be_visible()
    me.page.get_by_role("button", name="Change", exact=True).click()
    me.page.get_by_role("button", name="Apply", exact=True).click()
    expect(me.page.get_by_text("from 1 column and 200 rows")).to_be_visible()

"""What a release left in a browser's storage opens whole."""

import json
import tomllib

from playwright.sync_api import expect

from tools import harness

STORED = harness.ROOT / "tests" / "released" / "1606b1d"
STORE = "all => { for (const key in all) localStorage.setItem(key, JSON.stringify(all[key])) }"


def test_the_progress_the_draft_and_the_class_of_1606b1d(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/_stcore/health")
    me.page.evaluate(STORE, json.loads((STORED / "browser.json").read_text("utf-8")))
    me.page.goto(me.url)
    expect(me.page.locator(".chalk-progress")).to_contain_text("machines, step 3 of 9")

    me.follow("Make a lecture")
    expect(me.page.locator(".lecture-steps li")).to_have_count(6)
    with me.page.expect_download() as download:
        me.press("Download")
    written, stored = (
        tomllib.loads(path.read_text("utf-8"))
        for path in (download.value.path(), STORED / "lecture.toml")
    )
    assert written == stored

    me.page.goto(me.page.get_by_role("link", name="Q6DBN5: Seeds and lines").get_attribute("href"))
    harness.step_shown(me.page, 1)
    expect(me.page.locator("[data-votes]")).to_have_attribute("data-votes", "3")
    me.press("Reveal")
    expect(me.page.locator("[data-tally]")).to_have_text(["1 (33%)", "2 (67%)"])

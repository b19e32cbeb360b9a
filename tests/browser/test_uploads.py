import re

import numpy as np
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from tools.harness import settled

RNG = np.random.default_rng(0)
SICK = np.arange(80) % 2
SCORE, OTHER = (SICK + RNG.normal(size=80)).round(3), RNG.normal(size=80).round(3)
NAMES = ("Price ($) vs score ($)", "a*b*c<br>:smile:", "outcome")
CSV = "\n".join(
    [
        ";".join(NAMES),
        *(
            f"{a};{b};{['<b>no</b>', '_yes_'][k]}"
            for a, b, k in zip(SCORE, OTHER, SICK, strict=True)
        ),
        ";1;_yes_",
    ]
).encode()


def test_an_upload_is_fitted_on_every_page_and_its_text_stays_text(visitor):
    me = visitor().open("svm")
    me.choose("Data", "Your own table")
    me.upload("mine.csv", CSV)
    expect(me.page.locator("[data-caption]")).to_contain_text("of the 80 points")
    expect(me.stage).to_contain_text("Left out 1 row")
    expect(me.page.locator("[data-panel=plane] .xtitle")).to_have_text(NAMES[0])
    expect(me.page.locator("[data-panel=plane] .ytitle")).to_have_text(NAMES[1])
    expect(me.page.locator("[data-panel=plane] figcaption")).to_contain_text("<b>no</b>")
    expect(me.page).to_have_url(re.compile(r"svm\?view=soft&data=upload$"))

    you = visitor().open(me.page.url)
    expect(you.page.get_by_role("alert")).to_contain_text("uploaded table")
    expect(you.stage).not_to_contain_text("Price")

    me.follow("Thresholds and ROC")
    expect(me.readout("auc")).to_be_visible()
    settled(me.page)
    me.choose("Data", "Your own table")
    expect(me.readout("auc")).to_have_text(f"{roc_auc_score(SICK, SCORE):.3f}")


def test_from_the_home_page_and_a_bad_file_loses_nothing(visitor):
    me = visitor()
    me.page.goto(me.url)
    me.upload("mine.csv", CSV)
    me.page.locator(".st-key-table-links").get_by_role("link", name="Principal").click()
    expect(me.readout("columns")).to_have_text("2")
    settled(me.page)
    me.upload("empty.csv", b"")
    expect(me.page.get_by_role("alert").filter(has_text="empty.csv")).to_contain_text("is empty")
    expect(me.readout("columns")).to_have_text("2")
    me.follow("Home")
    expect(me.page.get_by_role("link", name="Analyze it")).to_be_visible()
    me.page.wait_for_function("sessionStorage['chalkplot table']")
    expect(me.page.get_by_text("no longer here")).to_have_count(0)
    me.page.reload()
    expect(me.page.get_by_role("alert")).to_contain_text("mine.csv is no longer here")

"""Journeys with one's own table, on which no work may be lost."""

import re
import sys
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from chalkplot.core.data import load_table
from tools import harness

PENGUINS = load_table("penguins").dropna()[:200]
BIRDS = PENGUINS.assign(name=[f"<b>bird {i}" for i in range(200)])[["name", *PENGUINS]]
RAW = BIRDS.to_csv(index=False).encode()


def text(me, words):
    return me.page.get_by_text(words).first


def step(me, name):
    me.page.get_by_role("radio", name=name).click()
    expect(me.page.get_by_role("radio", name=name)).to_be_checked()


def with_a_target(me):
    me.page.goto(me.url)
    expect(text(me, "Bring your own table")).to_be_visible()
    me.upload("birds.csv", RAW)
    me.page.get_by_role("link", name="Analyze it").click()
    me.page.get_by_role("button", name="Predict a column").click()
    me.choose("Predict", "sex")
    expect(text(me, "“sex” is predicted as one of 2 classes, from 6 columns")).to_be_visible()
    me.choose("Leave out", "island")
    me.page.keyboard.press("Escape")
    expect(text(me, "from 5 columns")).to_be_visible()
    return me


def test_choices_outlast_home_lessons_reset_and_a_reload(visitor):
    me = with_a_target(visitor())
    mine = text(me, "“sex” is predicted as one of 2 classes, from 5 columns")
    me.follow("Home")
    me.page.locator(".st-key-table-links").get_by_role("link", name="Support vector").click()
    expect(me.stage).to_contain_text("female")
    me.choose("Across", "body_mass_g")
    expect(me.page).to_have_url(re.compile("x=5"))
    me.follow("Home")
    me.page.locator(".st-key-table-links").get_by_role("link", name="Support vector").click()
    expect(me.stage).to_contain_text("body_mass_g")
    me.follow("Home")
    me.page.get_by_role("link", name="Analyze it").click()
    expect(mine).to_be_visible()

    me.page.get_by_role("link", name="Learn more: Validation").click()
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Validation")
    me.page.go_back()
    expect(mine).to_be_visible()
    me.press("Reset")
    expect(text(me, "“species” is predicted")).to_be_visible()
    expect(text(me, "birds.csv: 200 rows")).to_be_visible()
    me.press("Undo the reset")
    expect(mine).to_be_visible()

    harness.settled(me.page)
    me.page.reload()
    expect(text(me, "birds.csv is no longer here. Upload it again")).to_be_visible()
    me.upload("birds.csv", RAW)
    expect(text(me, "The start of 200 rows")).to_be_visible()
    expect(me.page.get_by_role("alert")).to_have_count(0)
    step(me, "3 Target")
    expect(mine).to_be_visible()


def test_a_lesson_drops_its_notice_when_the_table_is_back(visitor):
    me = visitor().open("svm?view=soft&data=upload")
    expect(text(me, "you are seeing the built-in data")).to_be_visible()
    me.use_own_table("birds.csv", RAW)
    expect(me.page.get_by_text("built-in data")).to_have_count(0)


def test_shape_compare_point_and_come_back_with_the_project(visitor):
    me = with_a_target(visitor())
    step(me, "Compare groups")
    text(me, "Shape the table").click()
    me.page.get_by_label("Keep rows where").fill("species = Adelei")
    me.press("Add the step")
    expect(me.page.get_by_role("alert")).to_contain_text("Did you mean “Adelie”")
    me.page.get_by_label("Keep rows where").fill("species = Adelie")
    me.press("Add the step")
    expect(text(me, "kept 146 of 200 rows")).to_be_visible()
    text(me, "Shape the table").click()
    me.choose("Compare", "body_mass_g")
    expect(me.stage).to_contain_text("The mean of “body_mass_g”")
    me.choose("Across", "bill_length_mm")
    expect(me.stage).to_contain_text("Their correlation is 0.54")
    harness.settled(me.page)
    longest = BIRDS.query("species == 'Adelie'").nlargest(1, "bill_length_mm").iloc[0]
    me.page.mouse.move(*me.pixel("scatter", (longest.bill_length_mm, longest.body_mass_g)))
    expect(me.page.locator(".stage-name")).to_contain_text(f"{longest['name']} (row")
    step(me, "4 Take away")
    with me.page.expect_download() as started:
        me.press("Project")

    tomorrow = visitor()
    tomorrow.page.goto(f"{me.url}/analyze?view=read")
    text(tomorrow, "Open a project file").click()
    expect(tomorrow.page.locator("input[type=file]")).to_have_count(2)
    tomorrow.upload("project.json", started.value.path().read_bytes())
    expect(text(tomorrow, "Now upload its table")).to_be_visible()
    expect(tomorrow.page.locator("input[type=file]")).to_have_count(1)
    tomorrow.upload("june.csv", BIRDS.drop(columns="island").to_csv(index=False).encode())
    expect(text(tomorrow, "this table lacks: “island”")).to_be_visible()
    expect(tomorrow.stage).to_contain_text("Their correlation is 0.54")


def test_a_rows_prediction_moves_with_its_values(visitor):
    me = visitor().open("analyze?view=understand&model=logistic&show=row&row=1")
    before = me.readout("prediction").inner_text()
    me.page.get_by_label("What if body_mass_g is").fill("2700")
    me.changing(lambda: me.page.keyboard.press("Enter"))
    expect(me.readout("before")).to_have_text(before)
    assert float(me.readout("prediction").inner_text()[:-1]) < float(before[:-1]) - 20
    me.changing(lambda: me.press("Its real values"))
    expect(me.readout("prediction")).to_have_text(before)
    me.press("More columns")
    expect(me.page.get_by_test_id("stPopoverBody")).to_contain_text("What if")


@pytest.mark.parametrize("lapsed", [False, True])
def test_a_table_outlasts_a_lost_connection_or_is_asked_for_again(visitor, lapsed, tmp_path):
    """Here the server waits one second, and not two minutes, for a tab that was closed."""
    (tmp_path / "impatient.py").write_text(
        "from chalkplot import launch\n"
        "from chalkplot.ui.hosts.server import housekeeping\n"
        "housekeeping.SWEEP, housekeeping.GRACE = 0.2, 1\n"
        "launch.main()\n"
    )
    command = [
        sys.executable,
        str(tmp_path / "impatient.py"),
        f"--server.disconnectedSessionTTL={2 if lapsed else 3600}",
    ]
    with harness.serving(command) as server:

        def holds_an_upload():
            with urlopen(f"{server.url}/_stcore/metrics") as answer:
                return b"UploadedFileManager" in answer.read()

        me = visitor(server.url, locale="en-GB")
        me.page.add_init_script(
            "window.WebSocket = class extends WebSocket { constructor(...given) {"
            " super(...given); if (`${given[0]}`.includes(`_stcore`)) window.socket = this; } }"
        )
        with_a_target(me)
        me.page.context.set_offline(True)
        me.page.evaluate("socket.close(4000)")
        time.sleep(3.5)
        assert holds_an_upload() != lapsed
        me.page.context.set_offline(False)
        if lapsed:
            expect(text(me, "birds.csv is no longer here. Upload it again")).to_be_visible()
            expect(me.page.get_by_test_id("stFileUploader")).not_to_contain_text("birds.csv")
            return
        expect(me.page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
        step(me, "1 Read")
        expect(text(me, "The start of 200 rows")).to_be_visible()
        me.page.goto("about:blank")
        assert any(time.sleep(0.5) or not holds_an_upload() for _ in range(60))

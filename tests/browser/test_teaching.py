"""Presenting, pinning, saving and sharing."""

import csv
import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from chalkplot.ui.packing import pack_edits

RANGES = "all => all.map(({_fullLayout: l}) => [l.xaxis.range, l.yaxis.range])"


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_the_stage_fills_the_screen_and_the_clicker_steps_it(visitor, width, height):
    me = visitor(width=width, height=height).open("svm?at=3&present=1")
    box = me.stage.bounding_box()
    assert list(box.values()) == pytest.approx([0, 0, width, height], abs=1)
    caption = me.page.locator(".stage-caption").bounding_box()
    assert caption["height"] > height / 30
    assert me.stage.evaluate("e => e.scrollHeight <= e.clientHeight")
    assert me.page.evaluate("!!document.elementFromPoint(60, 300).closest('[data-stage]')")
    me.page.keyboard.press("PageDown")
    me.at(4)
    me.page.keyboard.press("Escape")
    expect(me.page).to_have_url(re.compile("at=4$"))
    me.page.keyboard.press("p")
    expect(me.page).to_have_url(re.compile("at=4&present=1$"))


SLOW_SCREEN = """() => {
    let element = null;
    const waiting = [];
    const later = (to) => () => new Promise((done) => waiting.push(() => {
        element = to;
        document.dispatchEvent(new Event("fullscreenchange"));
        done();
    }));
    Object.defineProperty(document, "fullscreenElement", { get: () => element });
    document.documentElement.requestFullscreen = later(document.documentElement);
    document.exitFullscreen = later(null);
    window.catchUp = async () => { while (waiting.length) await waiting.shift()(); };
}"""


def test_the_late_end_of_one_full_screen_does_not_end_the_next(visitor):
    me = visitor().open("svm")
    me.page.evaluate(SLOW_SCREEN)
    for keys in (["p"], ["Escape", "p"]):
        for key in keys:
            me.page.keyboard.press(key)
        me.page.evaluate("catchUp()")
        assert "stage-presenting" in me.stage.get_attribute("class")
    me.page.evaluate("document.exitFullscreen(), catchUp()")  # as the browser's own Escape does
    assert "stage-presenting" not in me.stage.get_attribute("class")


def test_a_knob_is_dragged_to_the_right_place_while_presenting(visitor):
    me = visitor(width=1920, height=1080).open("activations?view=softmax&present=1")
    me.changing(lambda: me.drag("logits", (0, 2), (0, -3)))
    expect(me.page).to_have_url(re.compile("cat=-3&"))


def test_a_question_is_put_to_the_room_and_revealed(visitor):
    me = visitor().open("svm?noise=0.5")
    me.teach()
    me.press("Ask the room")
    question = me.page.locator(".experiment-large")
    expect(question).to_contain_text("It rises")
    assert question.bounding_box()["height"] > 0.95 * me.page.evaluate("innerHeight")
    expect(visitor().open(me.page.url).page.locator(".experiment-large")).to_be_visible()
    me.page.keyboard.press("PageDown")
    me.at(24)
    expect(me.page.locator(".stage .experiment")).to_contain_text(
        f"only {me.readout('support').inner_text()} "
    )
    me.page.locator(".stage .experiment").get_by_text("Back to my settings").click()
    expect(me.page).to_have_url(re.compile("noise=0.5"))


def test_a_pinned_picture_stands_beside_the_new_one_on_the_same_axes(visitor):
    me = visitor().open("svm")
    before = int(me.readout("support").inner_text())
    own = me.page.locator(".js-plotly-plot").evaluate_all(RANGES)[0]
    me.teach()
    me.press("Pin as A")
    me.changing(lambda: me.choose("Data", "Penguins"))
    me.changing(lambda: me.choose("Data", "Clouds apart"))
    after = int(me.readout("support").inner_text())
    expect(me.page.locator("[data-change=support]")).to_have_text(f"A: {before}, −{before - after}")
    a, b = me.page.locator(".js-plotly-plot").evaluate_all(RANGES)
    assert np.allclose(a, b)
    assert a[0][0] <= own[0][0] + 1e-9
    me.press("Unpin")
    expect(me.page.locator("[data-panel=pinned]")).to_have_count(0)


@pytest.mark.parametrize("path", ["neural-network?at=9", "kernels"])
def test_a_saved_picture_looks_like_the_screen(visitor, path):
    me = visitor().open(path)
    caption = me.page.locator(".stage-caption").inner_text()
    assert caption in "".join(ElementTree.fromstring(me.saved("Picture (SVG)")).itertext())
    picture = Image.open(BytesIO(me.saved("Picture (PNG)"))).convert("RGB").reduce(2)
    panels, top = (
        me.page.locator(name).bounding_box() for name in (".stage-panels", ".stage-readouts")
    )
    y = 12 + panels["y"] - top["y"]
    part = picture.crop((12, y, 12 + panels["width"], y + panels["height"]))
    screen = Image.open(BytesIO(me.page.screenshot(clip=panels))).convert("RGB")
    first, second = (np.asarray(each.resize((120, 60)), float).ravel() for each in (part, screen))
    assert np.corrcoef(first, second)[0, 1] > 0.97


def test_the_saved_numbers_are_those_of_the_frame(visitor):
    me = visitor().open("activations?at=120")
    rows = list(csv.reader(me.saved("Numbers (CSV)").decode("utf-8-sig").splitlines()))
    assert ["Readout", "Its slope", "", "", "0.25"] in rows
    x, y = np.array([row[2:4] for row in rows if row[:2] == ["Output", "tanh"]], float).T
    assert y == pytest.approx(np.tanh(x), abs=1e-6)


def test_the_qr_code_opens_the_same_picture_with_the_chosen_controls(visitor):
    me = visitor().open("svm?noise=0.7&at=5")
    me.press("Share")
    me.press("None")
    me.page.get_by_role("dialog").get_by_label("Noise").check()
    expect(me.page.locator(".stage-link")).to_contain_text("only=noise")
    code = me.page.locator(".stage-qr svg")
    small = Image.open(BytesIO(code.screenshot())).resize((160, 160))
    assert code.bounding_box()["height"] > 600
    you = visitor().open(zxingcpp.read_barcode(small).text)
    assert you.readouts() == me.readouts()
    expect(you.page.locator("[data-control]")).to_have_count(1)
    expect(you.page.get_by_role("combobox", name="Data")).to_have_count(0)
    you.press("Show every control")
    expect(you.page.get_by_role("combobox", name="Data")).to_be_visible()
    expect(me.page.get_by_role("dialog")).not_to_contain_text("too dense")


def test_a_long_link_gets_a_warning(visitor):
    points = pack_edits({2000 + i: (i / 50, 0, i % 2) for i in range(60)})
    me = visitor().open(f"svm?points={points}")
    me.press("Share")
    expect(me.page.get_by_role("dialog")).to_contain_text("too dense")


def test_the_offline_copy_of_an_upload_says_so_and_keeps_text_as_text(visitor, tmp_path):
    me = visitor().open("svm")
    me.choose("Data", "Your own table")
    rows = "".join(
        f"{i % 7}.5,{i % 5 + 3 * (i % 2)}.25,{['=1+1', '</script>'][i % 2]}\n" for i in range(40)
    )
    me.changing(lambda: me.upload("$&{body}.csv", f"a,b,kind\n{rows}".encode()))
    me.scrub(2)
    readouts = me.readouts()
    assert b"\"'=1+1" in me.saved("Numbers (CSV)")
    (tmp_path / "copy.html").write_bytes(me.saved("Page that works offline (HTML)"))
    me.page.context.set_offline(True)
    me.page.goto((tmp_path / "copy.html").as_uri())
    me.hosts.discard("")
    me.at(2)
    assert me.readouts() == readouts
    expect(me.page.locator(".warnings")).to_contain_text("contains data from $&{body}.csv")
    expect(me.page.locator("figcaption").first).to_contain_text("</script>")
    expect(me.page.locator(".stage-tools")).to_be_hidden()


def test_handles_and_units_answer_to_the_keyboard(visitor):
    me = visitor().open("svm")
    me.page.locator("[data-panel=plane] .stage-picture").focus()
    frame = me.stage.get_attribute("data-frame")
    me.page.keyboard.press("Enter")
    for key in ("Shift+ArrowRight", "Delete", "2"):
        me.changing(lambda key=key: me.page.keyboard.press(key))
    expect(me.page.locator(".stage-keys").first).to_be_visible()
    expect(me.page).to_have_url(re.compile(r"points=\S{14}$"))
    me.at(frame)

    me.open("neural-network")
    large = me.page.locator("[data-panel=plane] .stage-picture > canvas")
    seen = [large.evaluate("c => c.toDataURL()")]
    me.page.locator("[data-panel=network] .stage-picture").press("Enter")
    seen.append(large.evaluate("c => c.toDataURL()"))
    me.page.mouse.move(*me.pixel("network", (2.85, 0.6)))
    seen.append(large.evaluate("c => c.toDataURL()"))
    assert len(set(seen)) == 3


def test_a_long_run_shows_progress_and_a_change_abandons_it(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/neural-network?preset=spirals&layers=6&batch=1&seed=77")
    expect(me.page.locator(".stage-status")).to_contain_text(re.compile(r"Working: \d"))
    me.choose("Start from", "A first network")
    expect(me.readout("weights")).to_have_text("17")


def test_a_link_can_show_no_controls_at_all(visitor):
    me = visitor().open("svm?only=")
    expect(me.page.get_by_role("button", name="Show every control")).to_be_visible()
    expect(me.page.locator("[data-control]")).to_have_count(0)

"""What keeps a phone's first visit short. benchmarks/phone.py times it."""

import json
import re

from playwright.sync_api import expect

from chalkplot.ui.figures.axes import axis, chart
from chalkplot.ui.hosts.site.document import document, stage_html
from chalkplot.ui.plotly_script import plotly_script
from chalkplot.ui.protocol.encoding import scene_json
from chalkplot.ui.scene import Panel, Scene

ADD_A_MARK = """() => {
    const plot = document.querySelector(".main-svg");
    plot.appendChild(document.createElementNS(plot.namespaceURI, "text")).getBoundingClientRect();
}"""


def test_files_are_packed_and_kept(visitor):
    me, replies = visitor(service_workers="block"), []
    me.page.on("response", lambda reply: replies.append(reply))
    me.open("svm")
    assert [reply.url for reply in replies if reply.status >= 400] == []
    sizes = [reply.request.sizes()["responseBodySize"] for reply in replies]
    assert 2_000_000 < sum(sizes) < 3_000_000
    scripts = [reply for reply in replies if reply.url.endswith(".js")]
    assert all("immutable" in reply.headers["cache-control"] for reply in scripts)
    early = me.page.locator("head > link[rel=modulepreload][href*=BidiComponent]")
    expect(early.first).to_have_attribute("href", re.compile(r"^\./static/"))


def test_a_new_mark_does_not_restyle_the_page(visitor, browser):
    page = visitor().open("svm").page
    expect(page.locator(".chalk-sources")).to_be_attached()
    page.evaluate(ADD_A_MARK)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(ADD_A_MARK)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    counts = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < counts[0] < 50


def test_plotly_sets_up_only_the_kinds_of_trace_that_are_drawn(visitor):
    assert "function(root, factory)" not in plotly_script()[:1000]
    me, left = visitor(), []
    for kind in ("scatter", "bar", "violin"):
        layout = chart(axis("x", 0, 3), axis("y", 0, 3))
        panel = Panel("a", "A", "Two values", layout, [{"type": kind, "x": [1, 2], "y": [1, 2]}])
        me.page.goto(f"{me.url}/_stcore/health")
        me.page.set_content(document(kind, stage_html(scene_json(Scene("", [panel])))))
        expect(me.page.locator(f".{kind}layer .trace")).to_be_attached()
        left.append(me.page.evaluate("Plotly.kinds.length"))
    assert left[0] > left[1] > left[2] > 30

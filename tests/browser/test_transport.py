"""Pictures that follow the finger, and what happens when the server or its socket is away."""

import re

from playwright.sync_api import expect

from tools import harness

PICTURES = "[...document.querySelectorAll('.stage-picture canvas')].map((c) => c.toDataURL())"
TABLE = b"a,b,kind\n" + b"".join(
    b"%d.5,%d.25,k%d\n" % (i % 7, i % 5 + 3 * (i % 2), i % 2) for i in range(40)
)


def follow(me, places):
    """With the button down, each move brings a new picture."""
    me.page.mouse.move(*places[0])
    me.page.mouse.down()
    for place in places[1:]:
        digest = me.stage.get_attribute("data-digest")
        me.page.mouse.move(*place)
        expect(me.stage).not_to_have_attribute("data-digest", digest)


def along(me, name, shares):
    box = me.page.locator(f"[data-control={name}]").bounding_box()
    return [(box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in shares]


def all_of(me):
    harness.settled(me.page)
    me.page.wait_for_timeout(400)
    words = me.page.locator(".chalk-worked, .chalk-code pre, [data-caption]").all_text_contents()
    return me.stage.get_attribute("data-digest"), me.readouts(), words, me.page.evaluate(PICTURES)


def test_the_picture_follows_a_slider_and_ends_as_its_link_does(visitor):
    me = visitor().open("svm?at=7")
    follow(me, along(me, "noise", [0.5, 0.6, 0.8, 0.999]))
    me.page.mouse.up()
    expect(me.page).to_have_url(re.compile("noise=2&at=7$"))
    expect(me.page.locator(".chalk-code").first).to_contain_text("60, 2.0, 33")
    you = visitor().open(me.page.url)
    expect(you.page.locator(".chalk-code").first).to_be_visible()
    assert all_of(me) == all_of(you)


def test_the_picture_follows_a_point_of_an_upload(visitor):
    me = visitor().open("svm")
    me.use_own_table("mine.csv", TABLE)
    me.press("Add a point to k0")
    follow(me, [me.pixel("plane", (x, 0.3)) for x in (-1, 0, 1)])
    expect(me.page.locator("[data-caption]")).to_contain_text("of the 41 points")
    me.page.mouse.up()
    expect(me.page).to_have_url(re.compile("points="))
    me.changing(lambda: me.press("Undo the last change to the points"))
    expect(me.page.locator("[data-caption]")).to_contain_text("of the 40 points")


def test_a_late_answer_never_replaces_a_newer_one(visitor):
    me, late, holding = visitor(service_workers="block"), [], []

    def hold_one(page):
        def pass_on(message):
            late.append(lambda: page.send(message)) if holding and holding.pop() else page.send(
                message
            )

        page.connect_to_server().on_message(pass_on)

    me.page.route_web_socket("**/chalk/line", hold_one)
    me.open("svm")
    me.nudge("Noise")
    holding.append(True)
    for _ in range(2):
        me.page.get_by_role("slider", name="Noise").press("ArrowLeft")
    expect(me.page).to_have_url(re.compile("noise=0.85$"))
    before = all_of(me)
    late[0]()
    assert all_of(me) == before


def test_a_stop_that_was_seen_asks_nothing_of_the_server(visitor):
    me, asked = visitor(), []
    me.page.on(
        "websocket", lambda s: "/line" in s.url and s.on("framesent", lambda f: asked.append(f))
    )
    me.open("svm")
    first = all_of(me)
    for _ in range(2):
        me.nudge("Noise")
    assert asked
    asked.clear()
    for _ in range(2):
        me.changing(lambda: me.page.get_by_role("slider", name="Noise").press("ArrowRight"))
    assert (all_of(me), me.page.url, asked) == (first, f"{me.url}/svm?view=soft", [])


def test_a_lesson_works_with_no_socket_of_ours_and_outlasts_failed_posts(visitor):
    me = visitor(service_workers="block")
    me.page.route_web_socket("**/chalk/line", lambda socket: socket.close())
    me.open("svm")
    follow(me, along(me, "noise", [0.5, 0.001]))
    me.page.mouse.up()
    expect(me.page).to_have_url(re.compile("noise=0$"))
    expect(me.readout("wrong")).to_have_text("0")
    me.page.route("**/chalk/line", lambda request: request.abort())
    me.choose("Data", "Penguins")
    expect(me.page.locator(".stage-status")).to_contain_text("not answering")
    me.page.unroute("**/chalk/line")
    expect(me.page).to_have_url(re.compile("data=penguins"))


def test_plotly_is_asked_for_again_if_its_download_fails(visitor):
    me = visitor(service_workers="block")
    me.page.route("**/plotly.min.js", lambda request: request.abort(), times=2)
    me.open("svm")
    expect(me.page.locator("[data-panel=plane] .xtitle")).to_be_visible()


def test_after_a_restart_the_address_is_the_truth(visitor):
    port = harness.free_port()
    with harness.serving(port=port) as server:
        me = visitor(server.url).open("svm?view=soft&seed=3")
        me.changing(lambda: me.page.get_by_role("radio", name="Hard margin").check())
        me.scrub(5)
        expect(me.page).to_have_url(re.compile("view=hard&seed=3&at=5$"))
    expect(me.page.locator(".stage-status")).to_contain_text("not answering")
    me.scrub(6)
    with harness.serving(port=port):
        expect(me.page.locator(".stage-status")).to_be_empty()
        me.nudge("Noise")
        expect(me.page.locator(".chalk-code").first).to_contain_text("'apart', 60, 0.95, 3")
        expect(me.page).to_have_url(re.compile("view=hard&noise=0.95&seed=3&at=6$"))
        expect(me.page.locator(".chalk-idea")).not_to_contain_text("C is the price")
        readouts = me.readouts()
        me.page.reload()
        me.at(6)
        assert me.readouts() == readouts

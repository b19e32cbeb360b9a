import re

from playwright.sync_api import expect

from ui.recommender.viewer import movielens, pack_ratings, unpack_ratings


def titles(me, key):
    return me.page.locator(f"[data-list={key}] li b")


def rate(me, query, stars):
    me.page.get_by_role("searchbox").fill(query)
    expect(titles(me, "offers").first).to_contain_text(query, ignore_case=True)
    me.page.locator("[data-list=offers] li").first.get_by_role(
        "button", name=f"{stars} of 5"
    ).click()
    expect(titles(me, "mine").first).to_contain_text(query, ignore_case=True)


def view(me, name):
    me.page.get_by_role("radio", name=name).click()


def test_the_link_format_stays_as_links_have_it():
    assert unpack_ratings("AAAaAKCw") == {1: 5, 2571: 0}


def test_three_animated_films_bring_others_and_survive_a_reload(visitor):
    me, you = visitor(), visitor()
    me.page.goto(f"{me.url}/recommender")
    expect(titles(me, "top").first).to_contain_text("Forrest Gump")
    for title in ("toy story", "finding nemo", "monsters, inc"):
        rate(me, title, 5)
    top = me.page.locator("[data-list=top] li")
    abouts = top.evaluate_all("rows => rows.map((row) => row.title)")
    assert all("Animation" in about for about in abouts[:3])
    expect(top.first).to_contain_text("Because you liked")
    mine = titles(me, "top").all_inner_texts()
    assert "Toy Story (1995)" not in mine

    you.page.goto(f"{you.url}/recommender")
    expect(you.page.get_by_text("Your ratings: 0")).to_be_visible()
    expect(me.page).to_have_url(re.compile(r"ratings=\S{12}$"))
    me.page.reload()
    expect(titles(me, "top")).to_have_text(mine)
    me.press("Horror")
    me.press("Bring my ratings back")
    expect(titles(me, "top")).to_have_text(mine)

    view(me, "Side by side")
    expect(me.page.locator("[data-list=popular]")).to_contain_text("NDCG@10 0.146")
    view(me, "Map")
    expect(me.stage).to_have_attribute("data-frames", "4")
    me.press("Remove: Finding Nemo (2003)")
    expect(me.stage).to_have_attribute("data-frames", "3")
    view(me, "Cold start")
    expect(me.page.get_by_text("can place it: number")).to_be_visible()
    expect(me.readout("popular")).to_be_visible()

    view(me, "Files")
    with me.page.expect_download() as started:
        me.press("Download my 2 ratings")
    view(you, "Files")
    you.page.locator(".st-key-my-ratings input").set_input_files(started.value.path())
    expect(you.page.get_by_text("Took 2 ratings")).to_be_visible()
    expect(you.page).to_have_url(me.page.url)


def test_ratings_too_many_for_a_link_survive_a_reload_and_stay_put(visitor):
    me, you = visitor(), visitor()
    many = pack_ratings(dict.fromkeys(movielens().films.index[:401].tolist(), 4))
    me.page.goto(f"{me.url}/recommender?ratings={many}")
    expect(me.page).to_have_url(re.compile(r"ratings=kept\.$"))
    me.page.reload()
    expect(me.page.get_by_text("Your ratings: 401")).to_be_visible()
    you.page.goto(me.page.url)
    expect(you.page.get_by_text("too many to travel")).to_be_visible()
    expect(you.page.get_by_text("Your ratings: 0")).to_be_visible()


def test_a_table_of_ones_own_in_every_view(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/recommender?view=files&ratings=AAAa")
    rows = [
        f"p{p};<i>book</i> *{b}*;{10 * (p % 2 == b % 2)}"
        for p in range(30)
        for b in range(14)
        if (p + b) % 5
    ]
    file = {
        "name": "t.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join(["who;what;points", *rows]).encode(),
    }
    me.page.locator(".st-key-ratings-file input").set_input_files(file)
    expect(me.page.get_by_text("from 0 to 10, by 30 users of 14 items")).to_be_visible()
    view(me, "For you")
    rate(me, "<i>book</i> *2*", 5)
    expect(titles(me, "top").first).to_have_text(re.compile(r"<i>book</i> \*\d*[02468]\*"))
    for name, shown in [
        ("Side by side", "[data-list=items]"),
        ("Map", "[data-panel=map]"),
        ("Cold start", "[data-panel=cold]"),
    ]:
        view(me, name)
        expect(me.page.locator(shown).first).to_be_visible()
    assert me.page.url.endswith("?view=cold&ratings=AAAa")

import re

import pytest
from playwright.sync_api import expect

from chalkplot.ui.recommender.viewer import movielens, pack_ratings, unpack_ratings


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


def bring(me, box, name, lines):
    file = {"name": name, "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    me.page.locator(f".st-key-{box} input[type=file]").set_input_files(file)


def see(me, text):
    expect(me.page.get_by_text(text).first).to_be_visible()


def test_the_link_format_stays_as_links_have_it():
    assert unpack_ratings("AAAaAKCw") == {1: 5, 2571: 0}


def test_three_animated_films_bring_others_and_survive_a_reload(visitor):
    me, you = visitor(), visitor()
    me.page.goto(f"{me.url}/recommender")
    expect(titles(me, "top").first).to_contain_text("The Shawshank Redemption")
    for title in ("toy story", "finding nemo", "monsters, inc"):
        rate(me, title, 5)
    top = me.page.locator("[data-list=top] li")
    abouts = top.evaluate_all("rows => rows.map((row) => row.title)")
    assert all("Animation" in about for about in abouts[:3])
    expect(top.filter(has_text="Toy Story 2")).to_contain_text("Because you liked Toy Story")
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


SHOP = [f"{u},{i},{1 + u * i % 5}" for u in range(1, 25) for i in range(1, 21) if (u + i) % 3]


def test_corrected_columns_outlast_another_view(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/recommender?view=files")
    rows = [f"{row},{100 + n % 30},{n % 11}" for n, row in enumerate(SHOP)]
    bring(me, "ratings-file", "shop.csv", ["user,item,rating,buyer,marks", *rows])
    see(me, "from 1 to 5, by 24 users")
    me.choose("User", "buyer")
    see(me, "by 30 users")
    me.choose("Rating", "marks")
    see(me, "from 0 to 10, by 30 users")
    view(me, "For you")
    expect(titles(me, "top")).to_have_count(10)
    view(me, "Files")
    see(me, "from 0 to 10, by 30 users")
    see(me, "In use: shop.csv")


def test_another_table_takes_neither_the_titles_nor_my_ratings(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/recommender?view=files")
    films = ["user,movie,rating", *SHOP]
    bring(me, "ratings-file", "films.csv", films)
    see(me, "by 24 users")
    bring(me, "titles-file", "titles.dat", [f"{i}::Film {i}x (1995)::Drama" for i in range(1, 21)])
    see(me, "In use: titles.dat")
    view(me, "For you")
    rate(me, "Film 7x", 5)
    view(me, "Files")
    bring(me, "ratings-file", "shop.csv", ["customer,product,stars", *SHOP[:200]])
    see(me, "The titles in titles.dat are not in use")
    see(me, "200 ratings")
    view(me, "For you")
    see(me, "Your ratings: 0")
    expect(titles(me, "top").first).to_have_text(re.compile(r"^\d+$"))

    view(me, "Files")
    bring(me, "ratings-file", "films.csv", films)
    see(me, "Download my 1 rating")
    me.press("Use those titles")
    me.press("Remove the titles")
    see(me, "The titles in titles.dat are not in use")


def test_my_ratings_come_back_after_two_borrowed_tastes(visitor):
    me, mine = visitor(), pack_ratings({2: 4, 6: 3, 10: 1, 32: 5, 47: 2})
    me.page.goto(f"{me.url}/recommender?ratings={mine}")
    for taste, film in (("Romance", "Pretty Woman"), ("Crime", "Goodfellas")):
        me.press(taste)
        expect(me.page.locator("[data-list=mine]")).to_contain_text(film)
    me.press("Bring my ratings back")
    expect(me.page).to_have_url(re.compile(f"ratings={mine}$"))


@pytest.mark.parametrize("key", ["offers", "top"])
def test_a_double_click_rates_one_film(visitor, key):
    me = visitor()
    me.page.goto(f"{me.url}/recommender")
    expect(titles(me, key).first).to_be_visible()
    # The second click lands on the film that has slid into place, however long that takes here.
    me.page.evaluate(
        """async (key) => {
          const star = () => document.querySelector(`[data-list=${key}] .films-stars button`);
          const click = (detail, timeStamp) => {
            const event = new MouseEvent("click", { bubbles: true, detail, clientX: 9 });
            Object.defineProperty(event, "timeStamp", { value: timeStamp });
            star().dispatchEvent(event);
          };
          const film = star().title;
          click(1, 1000);
          while (star().title === film) await new Promise(requestAnimationFrame);
          click(2, 1350);
        }""",
        key,
    )
    rate(me, "jumanji", 4)
    expect(titles(me, "mine")).to_have_count(2)


def test_a_doubtful_match_is_put_right_and_the_link_is_shared(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/recommender?view=files&genres=Western")
    bring(me, "my-ratings", "mine.csv", ["Title,Rating", "Toy Story,4", "Cape Fear,5", "Zzyzx,3"])
    see(me, "Took 1 rating from")
    see(me, "not in the catalogue: Zzyzx")
    me.choose("The match for row 2", "Cape Fear (1962)")
    see(me, "Took 2 ratings")
    me.page.get_by_role("radio", name="10", exact=True).click()
    link = re.compile(f"ratings={pack_ratings({1: 2, 1344: 2.5})}$")
    expect(me.page).to_have_url(link)
    me.press("Share")
    expect(me.page.locator(".stage-link")).to_have_text(link)
    expect(me.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    me.press("Close")

    view(me, "Side by side")
    see(me, "The filters under For you do not apply here")
    expect(titles(me, "popular").first).to_have_text("Forrest Gump (1994)")


def test_long_work_on_a_large_table_can_be_stopped(visitor):
    me = visitor()
    me.page.goto(f"{me.url}/recommender?view=files")
    rows = (f"{n // 3},{n * n % 9001},{1 + n % 5}" for n in range(450_000))
    bring(me, "ratings-file", "large.csv", ["user,item,rating", *rows])
    see(me, "by 150,000 users")
    view(me, "Side by side")
    see(me, "Working on your table")
    me.press("Stop")
    see(me, "You stopped the work")
    me.press("Go on")
    see(me, "Working on your table")
    view(me, "For you")
    expect(titles(me, "top")).to_have_count(10)

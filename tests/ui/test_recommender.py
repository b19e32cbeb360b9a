import re

import pytest
from streamlit.testing.v1 import AppTest

from chalkplot.core.data import read_table
from chalkplot.core.recommend.diary import read_diary
from chalkplot.core.recommend.library import METHODS
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.recommender.lists import reason
from chalkplot.ui.recommender.viewer import TASTES, Viewer, movielens


def reasons(key, link):
    viewer, library = Viewer(), movielens()
    viewer.open_link({"ratings": link})
    picks = library.top(key, viewer.stars())
    return {library.name(pick.item): reason(library, pick, viewer.stars()) for pick in picks}


def test_a_middling_rating_is_called_neither_a_liking_nor_a_disliking():
    for key in METHODS:
        assert not any(
            "you liked" in why or "disliked" in why for why in reasons(key, "AAAV").values()
        )
    assert reasons("best", "AAAa")["Toy Story 2 (1999)"] == "Because you liked Toy Story"
    assert "Toy Story 2 (1999)" not in reasons("best", "AAAS")


def test_what_anyone_is_shown_is_called_widely_liked():
    for key in ("best", "factors"):
        mine, anyone = reasons(key, "AAAaAKC6"), reasons(key, "")
        common = mine.keys() & anyone.keys()
        assert common
        for film in common:  # one with few fans is not called widely liked
            assert re.match(r"Widely liked, by \d\d+ of|Liked by \d of", mine[film])


def test_ratings_given_after_a_borrowed_taste_are_not_lost_either():
    viewer = Viewer()
    viewer.rate({3: 4, 5: 2})
    mine = dict(viewer.ratings)
    viewer.start_over(TASTES["Romance"])
    viewer.rate({7: 1})
    later = dict(viewer.ratings)
    viewer.undo()
    assert viewer.ratings == mine
    viewer.undo()
    assert viewer.ratings == later


def test_taking_a_file_out_gives_back_the_stars_that_it_replaced():
    viewer, file = Viewer(), TableFile("mine.csv", b"title,rating\nToy Story,1\nFargo,2\n")
    viewer.open_link({"ratings": "AAAa"})
    file.read()
    viewer.take_diary(file)
    assert viewer.ratings == {1: 1, 608: 2}
    viewer.drop_diary()
    assert viewer.ratings == {1: 5}


def test_films_of_one_title_and_year_can_be_told_apart():
    library = movielens()
    names = [library.name(place) for place in range(len(library.films))]
    assert len(set(names)) == len(names)
    diary = read_diary(library, read_table(b"Name,Year,Rating\nHamlet,2000,4\nUp,2009,3").frame)
    assert library.name(diary.entries[0].match.options[0]).startswith("Hamlet (2000), id 3598, ")
    assert library.name(diary.entries[1].match.film) == "Up (2009)"


@pytest.mark.parametrize("view", ["rate", "compare", "cold"])
def test_a_shops_log_is_not_spoken_of_as_films(view):
    rows = "".join(f"u{i % 40},sock {i * i % 37}\n" for i in range(900))
    (file := TableFile("shop.csv", f"customer,product\n{rows}".encode())).read()
    viewer = Viewer()
    viewer.own.take_ratings(file)
    viewer.refresh_own()
    viewer.use_own, viewer.view = True, view

    def page():
        from streamlit import session_state

        from chalkplot.pages.catalog import PAGES
        from chalkplot.pages.recommenders.recommender import show_page

        session_state["entries"] = {entry.slug: entry for entry in PAGES}
        show_page()

    app = AppTest.from_function(page, default_timeout=120)
    app.session_state["forms"] = {"recommender": viewer}
    shown = [str(each.proto) for each in app.run().main if hasattr(each, "proto")]
    assert "sock" in "".join(shown)
    assert re.findall(r"(?i).{20}(?:[ >]film|movie|seen it).{9}", " ".join(shown)) == []

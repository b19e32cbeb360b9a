import re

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

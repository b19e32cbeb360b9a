"""Ratings as IMDb, Letterboxd, MovieLens and shops write them."""

import pytest

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from chalkplot.core.recommend.columns import guess_roles
from chalkplot.core.recommend.diary import read_diary
from chalkplot.core.recommend.importing import library_from
from chalkplot.core.recommend.library import Library


@pytest.fixture(scope="module")
def library():
    return Library.movielens()


def table(*lines):
    return read_table("\n".join(lines).encode()).frame


def by_id(library, *lines):
    diary = read_diary(library, table(*lines))
    stars, notes = diary.stars(), diary.notes()
    return {library.films.index[place]: given for place, given in stars.items()}, " ".join(notes)


TITLES, IDS = ["Toy Story", "Fargo", "Braveheart", "Jumanji", "Casper"], [1, 608, 110, 2, 158]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("5 4.5 4 2.5 2", "Took 5"),
        ("10 9 8 5 4", "out of 10,"),
        ("100 91 78 50 42", "out of 100"),
        ("100% 90% 80% 50% 40%", "out of 100"),
        ("20 18 16 10 8", "out of 20"),
        ("10/10 9/10 8/10 5/10 4/10", "out of 10,"),
        ("5/5 4.5/5 4/5 2.5/5 2/5", "Took 5"),
        ("★★★★★ ★★★★½ ★★★★ ★★½ ★★", "Took 5"),
    ],
)
def test_scales(library, written, said):
    rows = map(",".join, zip(TITLES, written.split(), strict=True))
    stars, notes = by_id(library, "Title,Your Rating", *rows)
    assert stars == dict(zip(IDS, [5, 4.5, 4, 2.5, 2], strict=True))
    assert said in notes


def test_imdb_s_export_is_out_of_ten_however_low_its_ratings(library):
    stars, notes = by_id(
        library,
        "Const,IMDb Rating,Your Rating,Date Rated,Title,Original Title,Title Type,Year,Num Votes",
        "tt1,8.3,4,2021-03-04,Toy Story,Toy Story,Movie,1995,900",
        "tt2,8.1,5,2020-03-04,Der Schweigsame,Fargo,Movie,1996,800",
        "tt3,7.0,3,2020-03-05,Jumanji,Jumanji,TV Series,1996,70",
    )
    assert stars == {1: 2, 608: 2.5}
    assert "in doubt: Jumanji (1996)" in notes


def test_remakes_are_told_apart_by_year(library):
    stars, notes = by_id(
        library,
        "Name,Year,Rating",
        *("Cape Fear,1962,5", "Dune,2021,4.5", "Parasite,2019,5"),
        *("King Kong,1933,5", "King Kong,1976,1", "King Kong (2005),,3", "Hamlet,,4"),
    )
    assert stars == {1344: 5, 2366: 5, 2367: 1, 41569: 3}
    assert "not in the catalogue: Dune (2021); Parasite (2019)." in notes
    assert "in doubt: Hamlet." in notes


@pytest.mark.parametrize(
    ("title", "year", "film", "sure"),
    [
        ("Spirited Away", 2001, 5618, True),
        ("Sen to Chihiro no kamikakushi", 2001, 5618, True),
        ("Men in Black", 1997, 1580, True),
        ("Raiders of the Lost Ark", 1981, 1198, True),
        ("Amélie", 2001, 4973, True),
        ("Le Fabuleux Destin d’Amélie Poulain", 2001, 4973, True),
        ("Se7en", 1995, 47, True),
        ("Leon: The Professional", 1994, 293, True),
        ("Rocky 2", 1979, 2409, True),
        ("WALL-E", 2008, 60069, True),
        ("Casablanca", 1943, 912, False),
        ("Star Wars", 1977, 260, False),
        ("The Empire Strikes Back", 1980, 1196, False),
    ],
)
def test_second_titles_and_accents(library, title, year, film, sure):
    stars, notes = by_id(library, "Name,Year,Rating", f"{title},{year},5", "Fargo,1996,3")
    assert stars == {film: 5, 608: 3}
    assert ("not exact" in notes) != sure


def test_a_slip_of_the_pen_is_not_taken_until_it_is_settled(library):
    diary = read_diary(
        library,
        table(
            "title,rating",
            "Pulp Ficton,5",
            "Toy Story 9,1",
            "Steve Jobs: The Man in the Machine (2015),4",
        ),
    )
    assert diary.stars() == {}
    diary.settle(0, diary.entries[0].match.options[0])
    assert list(map(library.name, diary.stars())) == ["Pulp Fiction (1994)"]


def test_numbers_are_identifiers_only_where_the_titles_agree(library):
    assert by_id(library, "item,title,rating", "1,Fargo,5", "2,My holiday,4")[0] == {608: 5}
    assert by_id(library, "movie,rating", "300,5", "Fargo,4", "Casper,3")[0] == {
        51662: 5,
        608: 4,
        158: 3,
    }
    assert by_id(library, "movieId,rating", "300,5", "1,4")[0] == {300: 5, 1: 4}


def test_the_later_entry_of_a_diary_counts(library):
    stars, notes = by_id(
        library,
        "Date,Name,Year,Letterboxd URI,Rating,Rewatch",
        "2024-05-01,Fargo,1996,https://example.org/a,5,Yes",
        "2024-06-01,Fargo,1996,https://example.org/b,,Yes",
        "2019-01-01,Fargo,1996,https://example.org/c,2,",
    )
    assert stars == {608: 5}
    assert "1 row that a later rating" in notes


def test_a_list_without_ratings_says_what_it_is_taken_for(library):
    stars, notes = by_id(library, "Name,Year,IMDb Rating", "Fargo,1996,8.1", "Casper,1995,6.2")
    assert stars == {608: 4, 158: 4}
    assert "each film gets 4 stars" in notes


def test_many_people_s_ratings_are_not_taken_for_mine(library):
    with pytest.raises(InputError, match="ratings of 2 people"):
        by_id(library, "userId,movieId,rating", "1,1,5", "2,1,3")


@pytest.mark.parametrize(
    ("column", "new", "old"),
    [
        ("timestamp", 1700000900, 1600000000),
        ("rated on", "2024-02-01", "2023-12-25"),
        ("t", 1.7e12, 1.6e12),
    ],
)
def test_the_later_rating_counts_wherever_it_stands(column, new, old):
    rows = table(
        f"user,item,rating,{column}", f"ann,tea,5,{new}", f"ann,tea,1,{old}", f"bo,jam,3,{old}"
    )
    own, notes = library_from(rows, guess_roles(rows), None)
    assert own.ratings.r.tolist() == [5, 3]
    assert f"by “{column}”" in notes[-1]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("user,item", "u{u},i{i}"),
        ("user,item,timestamp", "u{u},i{i},17000{u:03}{i:02}"),
        ("", "{u},{i},17000{u:03}{i:02}"),
        ("day,buyer,thing", "2024-03-1{q},u{u},i{i}"),
        ("InvoiceNo,StockCode,Quantity,UnitPrice,CustomerID", "5{u},i{i},{q},2.5,{u}"),
        ("order_date,product_category,product_id,customer_id,qty", "2024-03-1{q},c{q},{i},{u},{q}"),
    ],
)
def test_a_log_says_who_chose_what(header, row):
    pairs = [(u, i) for u in range(30) for i in range(12) if u % 2 == i % 2 and (u + i) % 5]
    rows = table(header, *(row.format(u=u, i=i, q=1 + u % 3) for u, i in pairs * 2))
    own, notes = library_from(rows, guess_roles(rows), None)
    assert f"{len(pairs)} choices, with no ratings, by 30 users of 12 items" in notes[0]
    assert "factors" not in own.methods

    def even(stars):
        picks = own.top("best", {int(own.search("2", 1)[0]): stars}, n=3)
        return [int(own.name(pick.item).lstrip("i")) % 2 == 0 for pick in picks]

    assert (even(5), even(1)) == ([True] * 3, [False] * 3)
    assert own.scoreboard()["best"].ndcg > own.scoreboard()["popular"].ndcg


def test_movielens_s_dat_files():
    rows = table(*(f"{u}::{i}::{1 + u * i % 5}::9000001{u}{i}" for u in range(5) for i in range(4)))
    titles = table(*(f"{i}::Film {i}, The (199{i})::War|Action|Drama" for i in range(6)))
    assert list(guess_roles(rows).values()) == ["column 1", "column 2", "column 3"]
    own, _ = library_from(rows, guess_roles(rows), titles)
    assert (own.name(2), own.genres) == ("The Film 2 (1992)", ["Action", "Drama", "War"])


def test_stopped_work_goes_on_from_where_it_was():
    rows = table("user,item,rating", *(f"{u},{i},{u * i % 5}" for u in range(20) for i in range(9)))
    heard, stop_at = [], [2.0]

    def progress(share):
        heard.append(share)
        if share >= stop_at[0]:
            raise TimeoutError

    own, stop_at[0] = library_from(rows, guess_roles(rows), None, progress)[0], 0.5
    with pytest.raises(TimeoutError):
        own.scoreboard()
    heard[:], stop_at[0] = [], 2.0
    assert list(own.scoreboard()) == own.methods
    assert min(heard) == 0.5

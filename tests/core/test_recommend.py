import numpy as np
import pandas as pd
import pytest
import torch
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.metrics import ndcg_score

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from chalkplot.core.recommend import MatrixFactorization, Recommender, ease
from chalkplot.core.recommend.als import ridge_for_each_row
from chalkplot.core.recommend.columns import guess_roles
from chalkplot.core.recommend.diary import read_diary
from chalkplot.core.recommend.embedding import EmbeddingModel, train_embedding
from chalkplot.core.recommend.films import load_movielens
from chalkplot.core.recommend.importing import library_from, stars_table
from chalkplot.core.recommend.library import METHODS, Library
from chalkplot.core.recommend.ratings import Ratings
from chalkplot.core.recommend.scoring import evaluate, ndcg
from chalkplot.core.recommend.simple import Popularity


def frame(*rows):
    return pd.DataFrame(rows, columns=["user", "item", "rating"])


def planted(users=80, items=60, seed=0):
    rng = np.random.default_rng(seed)
    whole = (
        3
        + rng.normal(size=(users, 1))
        + rng.normal(size=items)
        + rng.normal(size=(users, 2)) @ rng.normal(size=(2, items))
    )
    u, i = np.indices(whole.shape).reshape(2, -1)
    table = pd.DataFrame({"user": u, "item": i, "rating": whole.ravel()}).sample(
        frac=1, random_state=0
    )
    return table[: len(table) // 2], table[len(table) // 2 :]


@pytest.fixture(scope="module")
def library():
    return Library.movielens()


def stars_for(library, **given):
    return {
        int(library.search(title.replace("_", " "), 1)[0]): stars for title, stars in given.items()
    }


def test_planted_ratings_are_recovered_on_any_scale():
    known, hidden = planted()
    model = MatrixFactorization(2, 1e-4, 1e-4, sweeps=30).fit(known)
    np.testing.assert_allclose(model.parts(hidden).sum(axis=1), hidden.rating, atol=1e-2)
    scaled = MatrixFactorization().fit(known.assign(rating=20 * known.rating - 7)).predict(hidden)
    np.testing.assert_allclose(scaled, 20 * MatrixFactorization().fit(known).predict(hidden) - 7)


def test_each_row_is_scikit_learns_ridge():
    rng = np.random.default_rng(0)
    targets, inputs = (
        sparse.random_array((3, 40), density=0.5, rng=rng, format="csr"),
        rng.normal(size=(40, 4)),
    )
    for row, weights in zip(
        targets, ridge_for_each_row(targets, inputs, np.full(4, 2.0)), strict=True
    ):
        np.testing.assert_allclose(
            weights, Ridge(2, fit_intercept=False).fit(inputs[row.indices], row.data).coef_
        )


def test_folding_in_equals_solving_for_that_user():
    ratings = Ratings.of(planted()[0])
    model = MatrixFactorization().fit(ratings)
    np.testing.assert_allclose(model.fold_in(ratings.matrix()[[5, 9]]), model.users_[[5, 9]])


@pytest.mark.parametrize("shape", [(20, 30), (30, 20)], ids=["few users", "few items"])
def test_ease_is_a_ridge_regression_of_each_item_on_the_others(shape):
    ratings = Ratings.of(planted(*shape)[0])
    X = ratings.liking()(ratings.matrix()).toarray()
    scores = Recommender(5).fit(ratings).scores(ratings.matrix())
    for item in (0, 7):
        others = np.delete(X, item, axis=1)
        expected = Ridge(5, fit_intercept=False).fit(others, X[:, item]).predict(others)
        np.testing.assert_allclose(scores[:, item], expected, atol=1e-4)


def test_strangers_fall_back_on_biases_and_popularity(monkeypatch):
    table = frame(
        ("a", "x", 5), ("b", "x", 4), ("b", "y", 1), ("c", "x", 5), ("c", "y", 2), ("c", "z", 3)
    )
    pairs = pd.DataFrame({"user": ["new"] * 3, "item": ["x", "new", "y"]})
    good, unknown, bad = MatrixFactorization().fit(table).predict(pairs)
    assert good > unknown == pytest.approx(table.rating.mean())
    assert unknown > bad
    monkeypatch.setattr(ease, "MAX_SOLVED", 2)
    model = Recommender().fit(table)
    assert (model.recommend("new", 2), model.recommend("c", 5), model.recommend("a", 0)) == (
        ["x", "y"],
        [],
        [],
    )
    assert sorted(model.recommend("a", 5)) == ["y", "z"]


def test_metrics_against_cases_worked_by_hand():
    hits = np.array([[0, 1, 0, 1, 0, 0, 0, 0, 0, 0]], bool)
    by_hand = (1 / np.log2(3) + 1 / np.log2(5)) / (1 + 1 / np.log2(3) + 1 / 2)
    assert ndcg(hits, np.array([3]))[0] == pytest.approx(by_hand)
    assert by_hand == pytest.approx(ndcg_score([[*hits[0], 1]], [np.arange(11)[::-1]], k=10))
    # a has x. Popularity then lists y and z, and a likes only z.
    ratings = Ratings.of(
        frame(("a", "x", 4), ("b", "x", 4), ("b", "y", 4), ("a", "z", 5), ("a", "y", 1))
    )
    train, test = ratings.part(np.arange(3)), ratings.part(np.arange(3, 5))
    score = evaluate(Popularity(train), train, test)
    assert (score.ndcg, score.coverage) == pytest.approx((1 / np.log2(3), 2 / 3))
    assert evaluate(MatrixFactorization().fit(train), train, test).rmse == pytest.approx(
        np.sqrt((1 + 9) / 2)
    )


def test_the_published_split_and_our_scores_on_it(library):
    table = load_movielens().iloc[np.random.default_rng(0).permutation(100_004)]
    train, test = table[:80_003], table[80_003:]
    assert np.sqrt(((test.rating - train.rating.mean()) ** 2).mean()) == pytest.approx(
        1.0505, abs=1e-4
    )
    assert (
        np.sqrt(((MatrixFactorization().fit(train).predict(test) - test.rating) ** 2).mean())
        <= 0.870
    )
    scores = library.scoreboard()
    assert scores["popular"].ndcg == pytest.approx(0.146, abs=5e-4)
    assert max(score.ndcg for score in scores.values()) == scores["best"].ndcg >= 0.31


@pytest.mark.parametrize("key", ["ease", "popular", "items", "factors", "content"])
def test_the_reasons_of_a_linear_method_add_up_to_its_score(library, key):
    row = library.row(stars_for(library, toy_story=5, pulp_fiction=1, matrix=4))
    method = Recommender().fit(library.ratings) if key == "ease" else library.method(key)
    lift, wanted = (method.scores(row) - method.scores(library.row({})))[0], np.arange(0, 900, 30)
    np.testing.assert_allclose(method.reasons(row, wanted).sum(axis=0), lift[wanted], atol=1e-5)


@pytest.mark.parametrize("key", METHODS)
def test_rated_films_never_come(library, key):
    stars = dict.fromkeys((pick.item for pick in library.top(key, {})), 5)
    assert len({pick.item for pick in library.top(key, stars)} - set(stars)) == 10


@pytest.mark.parametrize("key", ["best", "items", "factors", "content"])
def test_a_low_rating_counts_against_similar_films(library, key):
    (sequel,) = stars_for(library, toy_story_2=0)
    loved, hated, unsaid = (
        library.row(stars)
        for stars in (stars_for(library, toy_story=5), stars_for(library, toy_story=1), {})
    )
    high, low, usual = (
        library.method(key).scores(row)[0, sequel] for row in (loved, hated, unsaid)
    )
    assert high > usual > low


def test_filters_and_fame(library):
    stars = stars_for(library, toy_story=5, matrix=5)
    films = library.films.iloc[
        [p.item for p in library.top("best", stars, library.allowed(["Western"], (1960, 1970)))]
    ]
    assert films.year.between(1960, 1970).all()
    assert all("Western" in genres for genres in films.genres)
    fame = [
        np.mean([library.counts[p.item] for p in library.top("best", stars, fame=f)])
        for f in (-1, 0, 1)
    ]
    assert fame[0] < fame[1] < fame[2]
    assert library.top("best", stars, library.allowed(years=(3000, 3001))) == []


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("matrix, the", "The Matrix"),
        ("AMÉLIE", "Amelie"),
        ("spiderman", "Spider-Man"),
        ("schindlers", "Schindler's List"),
        ("pulp ficton", "Pulp Fiction"),
        ("leon", "Léon"),
    ],
)
def test_search_forgives(library, query, title):
    assert library.films.title.iloc[library.search(query, 3)[0]].startswith(title)


def test_the_trail_ends_where_folding_in_does_and_a_new_film_is_placed_by_content(library):
    stars = stars_for(library, alien=5, shining=5, grease=1)
    trail, (places, _), factors = library.trail(stars), library.latent(), library.method("factors")
    assert not trail[0].any()
    np.testing.assert_allclose(
        places @ trail[-1],
        factors.items_[:, 1:] @ factors.fold_in(library.row(stars))[0, 1:],
        atol=1e-12,
    )
    assert (
        library.new_film(stars, ["Horror"], 1980)[0]
        < 300
        < 5000
        < library.new_film(stars, ["Musical"], 1980)[0]
    )


def test_the_torch_model_avoids_the_usual_bugs():
    ratings = Ratings.of(planted(7, 11)[0])
    for hidden in (0, 4):
        model = EmbeddingModel(ratings, 3, hidden, torch.Generator().manual_seed(0))
        u, i = torch.tensor([0, 1, 6]), torch.tensor([10, 2, 3])
        assert (model(u, i).shape, model.item_bias.shape, model.user_bias.shape) == (
            (3,),
            (11,),
            (7,),
        )
        with torch.no_grad():
            model.item_bias[10], model.item_bias[2] = 30, -30
        high, low, _ = model(u, i)
        assert low <= ratings.r.min() < ratings.r.max() <= high


def test_the_torch_model_learns_planted_ratings_without_global_randomness():
    train, test = Ratings.of(planted()[0]).split()
    state = torch.get_rng_state()
    run = train_embedding(train, test, 4, 1, epochs=80)
    assert run.held_out[-1] < run.held_out[0] / 3
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize(
    ("table", "note"),
    [
        (frame(("a", "x", 1), ("a", "x", 5), ("b", "y", 2)), "replaces"),
        (
            frame(
                ("a", "x", "good"),
                ("a", "y", None),
                ("b", "y", "2"),
                ("c", "x", np.inf),
                ("c", "z", 0),
            ),
            "3 rows whose rating",
        ),
        (frame(("a", None, 1), ("a", "y", 2), ("b", "x", 3)), "without a user or an item"),
        (frame(("a", "x", 1), ("a", "y", 5)), "only one user"),
        (frame(("a", "x", 1), ("b", "y", 1), ("b", "x", 1)), "are equal"),
    ],
)
def test_awkward_tables_are_handled_and_reported(table, note):
    own, notes = library_from(table, guess_roles(table), None)
    assert note in " ".join(notes)
    assert np.isfinite(MatrixFactorization().fit(table).predict(table)).all()
    for key in own.methods:
        assert [pick.item for pick in own.top(key, {0: 5})][:1] != [0]
    assert np.isfinite(own.trail({0: 5})).all()
    with pytest.raises(InputError, match="needs 10 users"):
        own.scoreboard()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (frame(("a", "x", "good")), "a rating that is a number"),
        (frame(("a", "x", 1)).drop(columns="item"), "no column “item”"),
        (pd.DataFrame({"user": range(400_000), "item": 1, "rating": 1}), "too many to fit"),
    ],
)
def test_unusable_tables_are_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        Recommender().fit(table)


def test_ratings_files_match_by_identifier_or_title(library):
    stars = stars_for(library, alien=4.5, grease=1)
    assert read_diary(library, stars_table(library, stars)).stars() == stars
    mine = pd.DataFrame(
        {"Title": ["Matrix, The (1999)", "No such film", "Alien"], "Stars": [5, 3, 11]}
    )
    diary = read_diary(library, mine)
    found, notes = diary.stars(), diary.notes()
    assert (found, len(notes)) == (stars_for(library, matrix=5), 3)


def test_a_whole_table_with_titles(shared):
    ratings, titles = (
        read_table(shared / "movielens" / f"{name}.csv").frame for name in ("ratings", "movies")
    )
    unnamed = ratings.set_axis(list("abcd"), axis="columns").assign(c=lambda t: 20 * t.c)
    assert guess_roles(unnamed) == {"user": "a", "item": "b", "rating": "c"}
    own, notes = library_from(unnamed, guess_roles(unnamed), titles[:-3])
    assert "lacks 3 rated items" in notes[-1]
    picks = own.top("best", stars_for(own, toy_story=5, finding_nemo=5, shrek=5), n=5)
    assert sum("Animation" in own.films.genres.iloc[pick.item] for pick in picks) >= 3

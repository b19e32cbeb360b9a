"""The default method, the questions that it asks, and the reasons that every method gives."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from chalkplot.core.recommend.asking import Questions
from chalkplot.core.recommend.library import KNOWN, METHODS, Library
from chalkplot.core.recommend.newcomers import newcomer_scores
from chalkplot.core.recommend.people import PeopleLikeYou
from chalkplot.core.recommend.ratings import Ratings, best_first, one_person


@pytest.fixture(scope="module")
def library():
    return Library.movielens()


def log_of(*baskets):
    rows = [(user, item, 1) for user, basket in enumerate(baskets) for item in basket]
    return Ratings.of(pd.DataFrame(rows, columns=["user", "item", "rating"]))


def test_the_weights_are_bayes_rule(monkeypatch):
    monkeypatch.setattr(PeopleLikeYou, "LENGTH", 1.0)
    monkeypatch.setattr(PeopleLikeYou, "AGREEMENT", 0.0)
    ratings = log_of("ab", "abcd", "cd", "a")
    lengths, m = np.array([2, 4, 2, 1]), 0.8 * 9 / 4
    likelihood = (np.array([1, 1, 0, 1]) + m * (3 + 1) / 9) / (lengths + m)
    expected = likelihood * np.array([1, 3, 2, 0]) ** 0.1  # the last has nothing more to offer
    weights = PeopleLikeYou(ratings).weights(one_person([0], [1], 4))[0]
    np.testing.assert_allclose(weights, expected / expected.sum())


def test_a_newcomer_is_judged_on_the_rest_of_their_ratings():
    ratings, told = log_of("abc", "d"), []

    def scores(rows):
        told.append(rows.nnz)
        return np.array([[1.0, 1, 1, 2]])  # d comes first, and is a miss

    gains = 1 / np.log2([2, 3, 4])
    found = newcomer_scores(scores, ratings, np.array([0]), [1, 2])
    assert told == [1, 2]
    assert found == pytest.approx([gains[1:].sum() / gains[:2].sum(), gains[1]])


def test_the_default_leads_from_the_first_star(library):
    curves = dict(library.cold_start())
    lead = dict(zip(KNOWN, curves.pop("best") / np.max(list(curves.values()), axis=0), strict=True))
    assert min(lead[k] for k in (1, 10, 20)) > 1
    assert min(lead[3], lead[5]) > 1.1


def test_the_question_that_splits_people_evenly_comes_first_and_its_twin_does_not():
    ratings = log_of("abcdz", "abcy", "abcx", "abcdw", "adv", "au", "at", "as")
    people = PeopleLikeYou(ratings)
    nobody = one_person([], [], len(ratings.items))
    asked = Questions(people, np.arange(4)).next(nobody, [], [], 9)
    assert "".join(ratings.items[asked[:2]]) in ("bd", "cd", "db", "dc")
    assert sorted(asked) == [0, 1, 2, 3]


def test_the_first_question_has_the_answer_of_most_entropy(library):
    stars, weights = library.ratings.matrix().toarray(), library.method("best").people.weights
    shares = [
        weights(library.row({}))[0] @ each
        for each in (stars >= 4, (stars > 0) & (stars < 4), stars == 0)
    ]
    assert library.starters()[0] == entropy(shares).argmax()


def test_questions_follow_the_answers(library):
    def asked(title):
        films = library.to_ask(dict.fromkeys(library.search(title, 4).tolist(), 5), 6)
        return library.films["year"].iloc[films].mean()

    assert asked("harry potter") > asked("godfather") + 3
    skipped = dict.fromkeys(library.starters()[:6].tolist(), 0)
    assert set(library.to_ask(skipped, 6)).isdisjoint(skipped)


@pytest.mark.parametrize("key", METHODS)
@pytest.mark.parametrize(("given", "fame"), [(1, 0), (3, 0), (10, 0), (10, -0.5), (60, 0)])
def test_a_film_is_named_only_if_the_pick_is_lower_without_it(library, key, given, fame):
    rng = np.random.default_rng(given)
    films = rng.choice(best_first(library.counts, 300), given, replace=False).tolist()
    stars = dict(zip(films, [5, *rng.choice([1, 2, 2.5, 3, 4, 5], given - 1)], strict=True))
    allowed = np.ones(len(library.films), bool)
    allowed[films] = False  # a film that is taken away must not be what pushes the pick down

    def standing(item, stars):
        order = [pick.item for pick in library.top(key, stars, allowed, fame, 500, why=False)]
        score = library.method(key).scores(library.row(stars))[0, item]
        return [*order, item].index(item), score

    picks = library.top(key, stars, fame=fame)
    for place, pick in enumerate(picks):
        score = standing(pick.item, stars)[1]
        for gone in filter(None, [*([film] for film in pick.because), pick.because]):
            lower = standing(pick.item, {k: v for k, v in stars.items() if k not in gone})
            assert lower[0] > place
            assert lower[1] < score
        for film, leaning in zip(pick.because, pick.leanings, strict=True):
            if leaning:
                assert stars[film] >= 3 if leaning > 0 else stars[film] <= 2
                assert standing(pick.item, stars | {film: 3 - 2 * leaning})[1] < score
        usual = standing(pick.item, {})[0]
        assert pick.for_anyone == (usual < 10)
        assert not (pick.for_anyone and pick.because)
        assert pick.usual == (usual if usual < 500 else None)
    if key in ("best", "items", "content") and given < 60:
        assert any(pick.because for pick in picks)


def test_the_default_s_shortlist_follows_what_taking_a_rating_away_does(library):
    stars = {int(film): 1 + i % 5 for i, film in enumerate(best_first(library.counts, 90)[::3])}
    blend, wanted = library.method("best"), best_first(library.counts, 90)[1::3]

    def scores(gone):
        return blend.scores(library.row({k: v for k, v in stars.items() if k != gone}))[0, wanted]

    lost = np.array([scores(None) - scores(film) for film in stars])
    assert np.corrcoef(lost.ravel(), blend.reasons(library.row(stars), wanted).ravel())[0, 1] > 0.8

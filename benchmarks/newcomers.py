"""A newcomer's top ten: people left out of training tell 1 to 20 ratings, and the rest are hidden.

A third of MovieLens's people are for tuning. The others are reported, a fifth of them at a time.
With --tune, each setting is moved down and up, and tried on the tuning people alone.
"""

import os

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"  # as in the app

import sys
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import numpy as np
from implicit.als import AlternatingLeastSquares
from scipy import sparse

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.recommend import Recommender
from chalkplot.core.recommend.blend import Blend
from chalkplot.core.recommend.library import Library
from chalkplot.core.recommend.newcomers import newcomer_scores, without_people
from chalkplot.core.recommend.people import PeopleLikeYou
from chalkplot.core.recommend.ratings import Ratings, Sparse, best_first
from chalkplot.core.recommend.scoring import liked, top_ten_score
from chalkplot.core.recommend.simple import ItemToItem, Popularity

COUNTS, TUNING, DRAWS = (1, 3, 5, 10, 20), 221, 3
Fit = Callable[[Ratings], Callable[[Sparse], Floats]]


def implicit_als(
    train: Ratings, factors: int = 32, penalty: float = 10, alpha: float = 2
) -> Callable[[Sparse], Floats]:
    def chosen(rows: Sparse) -> Sparse:
        return sparse.csr_matrix(rows > 0, dtype=np.float32)

    als = AlternatingLeastSquares(factors, penalty, alpha, random_state=0, num_threads=1)
    als.fit(chosen(train.matrix()), show_progress=False)
    return lambda rows: (
        als.recalculate_user(np.arange(rows.shape[0]), chosen(rows)) @ als.item_factors.T
    )


def curve(fit: Fit, ratings: Ratings, splits: list[Ints], draws: int = DRAWS) -> Floats:
    """NDCG@10 (splits, counts)."""
    found = []
    for people in splits:
        scores = fit(without_people(ratings, people))
        each = [newcomer_scores(scores, ratings, people, COUNTS, seed) for seed in range(draws)]
        found.append(np.mean(each, axis=0))
    return np.array(found)


def with_whole_histories(
    scores: Callable[[Sparse], Floats], train: Ratings, check: Ratings, people: Ints
) -> float:
    seen = train.matrix()
    return top_ten_score(lambda batch: scores(seen[batch]), seen, liked(train, check), people)[0]


def show(name: str, values: Floats, form: str = ".3f") -> None:
    print(f"| {name} | {' | '.join(format(value, form) for value in values)} |", flush=True)


def report(library: Library, splits: list[Ints]) -> None:
    rivals: dict[str, Fit] = {
        "popularity": lambda train: Popularity(train).scores,
        "item to item": lambda train: ItemToItem(train).scores,
        "implicit's ALS": implicit_als,
        "implicit's ALS, tuned for newcomers": partial(implicit_als, factors=64, penalty=30),
        "EASE alone": lambda train: Recommender().fit(train).scores,
    }
    theirs = {name: curve(fit, library.ratings, splits) for name, fit in rivals.items()}
    ours = curve(lambda train: Blend(train, library.films).scores, library.ratings, splits)
    for name, values in (theirs | {"the default": ours}).items():
        show(name, values.mean(axis=0))
    best = np.max([values.mean(axis=0) for values in theirs.values()], axis=0)
    show("its lead over the best of the others", ours.mean(axis=0) / best - 1, "+.0%")
    show("splits that it wins", (ours > np.max(list(theirs.values()), axis=0)).sum(axis=0), "d")


def after_questions(
    others: Library, people: Ints, answers: Sparse, wanted: Ratings, asked: int, by_entropy: bool
) -> float:
    most, rows = best_first(others.counts, asked), [others.row({})] * answers.shape[0]
    for person in people:
        own, stars = answers[[person]].toarray()[0], dict[int, float]()
        for turn in range(asked):
            film = others.to_ask(stars, 1)[0] if by_entropy else most[turn]
            stars[film] = own[film]
        rows[person] = others.row({film: given for film, given in stars.items() if given})
    told, scores = sparse.vstack(rows, "csr"), others.method("best").scores
    return top_ten_score(lambda batch: scores(told[batch]), answers, wanted, people)[0]


def report_questions(library: Library, splits: list[Ints]) -> None:
    """People answer about a few films from half of their ratings, and are judged on the rest."""
    ratings, about = library.ratings, library.films.rename_axis("item").reset_index()
    known = np.random.default_rng(0).random(len(ratings.r)) < 0.5
    answers, wanted = ratings.part(known).matrix(), liked(ratings, ratings.part(~known))
    fitted = [(Library(without_people(ratings, people), about), people) for people in splits]
    for asked in (6, 12):
        ours, usual = (
            np.mean([after_questions(*each, answers, wanted, asked, way) for each in fitted])
            for way in (True, False)
        )
        print(f"\nAfter {asked} questions: {ours:.3f}, and {usual:.3f} with the most rated films.")


def tune(library: Library, splits: list[Ints]) -> None:
    """The last column is for whole histories, on parts of the first split's training ratings."""
    checks = [library.ratings.split()[0].split(seed) for seed in range(11, 15)]

    def tried(name: str, fit: Fit) -> None:
        people = np.concatenate(splits)
        whole = [with_whole_histories(fit(train), train, check, people) for train, check in checks]
        show(name, np.append(curve(fit, library.ratings, splits, 2).mean(axis=0), np.mean(whole)))

    for factors in (16, 32, 64):
        for penalty in (10, 20, 30, 50):
            tried(
                f"ALS {factors}, {penalty}", partial(implicit_als, factors=factors, penalty=penalty)
            )
    tried("the default", lambda train: Blend(train, library.films).scores)
    for owner in (PeopleLikeYou, Blend):
        for name in filter(str.isupper, list(vars(owner))):
            for value in getattr(owner, name) * np.array([0.5, 1.5]):
                with patch.object(owner, name, value):
                    tried(f"{name} {value:g}", lambda train: Blend(train, library.films).scores)


def main() -> None:
    library = Library.movielens()
    people = np.random.default_rng(0).permutation(len(library.ratings.users))
    counts = [*map(str, COUNTS), *["all"] * ("--tune" in sys.argv)]
    print(f"| NDCG@10, given | {' | '.join(counts)} |\n|---|{'---|' * len(counts)}")
    if "--tune" in sys.argv:
        tune(library, np.array_split(people[:TUNING], 2))
    else:
        report(library, splits := np.array_split(people[TUNING:], 5))
        report_questions(library, splits)


if __name__ == "__main__":
    main()

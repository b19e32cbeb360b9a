"""The recommender's quality and speed, beside Surprise and implicit in the same run."""

import os

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"  # as in the app

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import surprise
from implicit.als import AlternatingLeastSquares
from scipy import sparse

from chalkplot.core.recommend import MatrixFactorization, Recommender
from chalkplot.core.recommend.blend import Blend
from chalkplot.core.recommend.films import load_movielens
from chalkplot.core.recommend.library import Library
from chalkplot.core.recommend.ratings import Ratings
from chalkplot.core.recommend.scoring import evaluate, liked, top_ten_score
from tools.harness import chromium, new_page, serving

from .lessons import stock_step
from .timing import response_time


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def scores_on(
    train: Ratings, test: Ratings, films: pd.DataFrame
) -> dict[str, tuple[float, float, float]]:
    """For each model: RMSE, NDCG@10 and seconds to fit."""
    found = {}
    for model in (MatrixFactorization(), Recommender()):
        seconds = timed(partial(model.fit, train))[1]
        score = evaluate(model, train, test)
        found[type(model).__name__] = score.rmse, score.ndcg, seconds
    blend, seconds = timed(partial(Blend, train, films))
    found["Blend"] = np.nan, evaluate(blend, train, test).ndcg, seconds

    table = pd.DataFrame({"u": train.u, "i": train.i, "r": train.r})
    known = surprise.Dataset.load_from_df(
        table, surprise.Reader(rating_scale=(0.5, 5))
    ).build_full_trainset()
    svd, seconds = timed(lambda: surprise.SVD(random_state=0).fit(known))
    said = np.array([svd.predict(u, i).est for u, i in zip(test.u, test.i, strict=True)])
    found["Surprise SVD"] = float(np.sqrt(((said - test.r) ** 2).mean())), np.nan, seconds

    als = AlternatingLeastSquares(32, regularization=10, alpha=2, random_state=0, num_threads=1)
    seen = train.matrix()
    seconds = timed(
        lambda: als.fit(sparse.csr_matrix(seen > 0, dtype=np.float32), show_progress=False)
    )[1]
    everyone = np.arange(len(train.users))
    gain = top_ten_score(
        lambda people: als.user_factors[people] @ als.item_factors.T,
        seen,
        liked(train, test),
        everyone,
    )[0]
    return found | {"implicit ALS": (np.nan, gain, seconds)}


def report_quality() -> None:
    library = Library.movielens()
    first, *others = (
        pd.DataFrame(scores_on(*library.ratings.split(seed), library.films)).T for seed in range(6)
    )
    mean = pd.concat(others).groupby(level=0).mean()
    seconds = pd.concat([first, *others])[2].groupby(level=0).median()
    print(
        "| model | RMSE | NDCG@10 | RMSE, five other splits | NDCG@10, five other splits | fit / "
        "Surprise's |"
    )
    print("|---|---|---|---|---|---|")
    for name in first.index:
        cells = [
            f"{part[column][name]:.4f}".replace("nan", "")
            for part in (first, mean)
            for column in (0, 1)
        ]
        print(f"| {name} | {' | '.join(cells)} | {seconds[name] / seconds['Surprise SVD']:.2f} |")


def report_growth() -> None:
    """A million ratings: ten copies of each user, each with a tenth of their films swapped."""
    small, rng = load_movielens()[["user", "item", "rating"]], np.random.default_rng(0)
    large = pd.concat(
        [small.assign(user=small["user"] + 1000 * k) for k in range(10)], ignore_index=True
    )
    large["item"] = np.where(
        rng.random(len(large)) < 0.1, rng.permutation(large["item"]), large["item"]
    )
    for model in (MatrixFactorization(), Recommender()):
        few, many = (min(timed(partial(model.fit, t))[1] for _ in range(2)) for t in (small, large))
        tracemalloc.start()
        model.fit(large)
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        print(
            f"\n{type(model).__name__}: "
            f"a million ratings take {many / few:.1f} times as long as 100,000, and {peak:.0f} MB."
        )


def report_page() -> None:
    with chromium() as browser:
        stock = stock_step(browser)
        with serving() as server:
            page, began = new_page(browser), time.perf_counter()
            page.goto(f"{server.url}/recommender")
            page.locator("[data-list=top] li").first.wait_for()
            first = time.perf_counter() - began
            page.wait_for_timeout(10_000)  # the server's warm-up
            stars = page.locator("[data-list=offers] .films-stars button")
            star = response_time(
                page,
                # A new row each time, since a quick second press in one place is a double click.
                lambda i: stars.nth(5 * (i % 6) + 4).click(),
            )
    print(
        "\nA first visit to a server that has just started shows films and a top ten in "
        f"{first:.1f} s."
    )
    print(f"A new star takes {star / stock:.2f} times the stock baseline's step.")


if __name__ == "__main__":
    report_quality()
    report_growth()
    report_page()

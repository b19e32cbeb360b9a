"""Factors for MovieLens, trained with a sigmoid output."""

from collections.abc import Callable
from functools import cache

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.recommend import Recommender
from chalkplot.core.recommend.films import load_movielens
from chalkplot.core.recommend.ratings import Method, Ratings
from chalkplot.core.recommend.scoring import liked, ndcg, some_people, top_ten_score
from chalkplot.core.recommend.simple import Popularity
from chalkplot.ui.controls import Choice, Scale
from chalkplot.ui.figures.axes import axis, axis_around
from chalkplot.ui.figures.bars import bar_panel
from chalkplot.ui.figures.marks import guide, label, xy
from chalkplot.ui.figures.palette import GREY, HELD_OUT, TRAINING
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

EPOCHS, JUDGES = 50, 100


@cache
def _movielens() -> tuple[Ratings, Ratings, float, dict[str, float]]:
    """The split, the error of biases alone, and the top tens to compare with."""
    from chalkplot.core.recommend.embedding import train_embedding

    train, test = Ratings.of(load_movielens()).split()
    seen = train.matrix()

    def judged(method: Method) -> float:
        return _top_tens(lambda people: method.scores(seen[people]), train, test)

    lists = {
        "Popularity": judged(Popularity(train)),
        "EASE": judged(Recommender().fit(train)),
    }
    return train, test, float(train_embedding(train, test, 0, 1).held_out[-1]), lists


def _top_tens(scores_of: Callable[[Ints], Floats], train: Ratings, test: Ratings) -> float:
    return top_ten_score(scores_of, train.matrix(), liked(train, test), some_people(train, JUDGES))[
        0
    ]


def draw_movielens(s: Settings) -> Scene:
    from chalkplot.core.recommend.embedding import train_embedding  # torch may be absent

    train, test, biases, rivals = _movielens()
    hidden = 16 if s.model == "deep" else 0
    run = train_embedding(train, test, int(s.size), s.strength, hidden, EPOCHS)
    lists = {"This model": _top_tens(run.model.all_items, train, test), **rivals}
    epochs, mean = np.arange(EPOCHS + 1), run.held_out[0]
    marks = [guide(xy(epochs, biases)), label(xy(EPOCHS, biases), "biases alone", GREY, "top left")]
    errors = [
        Series(run.training, TRAINING, "training", "dot"),
        Series(run.held_out, HELD_OUT, "held out"),
    ]
    up = axis_around("RMSE, in stars", np.concatenate([[0.7], run.training, run.held_out]))
    lowest = np.minimum.accumulate(run.held_out)
    code = f"""
        from chalkplot.core.recommend.embedding import train_embedding
        from chalkplot.core.recommend.films import load_movielens
        from chalkplot.core.recommend.ratings import Ratings
        train, test = Ratings.of(load_movielens()).split()
        run = train_embedding(train, test, {s.size}, {s.strength}, hidden={hidden}, epochs=epochs)
        """
    return Scene(
        caption=[
            "It starts by guessing about the mean for everything."
            if t == 0
            else "The training error has risen too: a step overshot."
            if now > low + 0.01 and run.training[t] > run.training[:t].min() + 0.005
            else "The held-out error has turned upwards, unlike the training error: the model is "
            "memorising."
            if now > low + 0.01
            else f"The held-out error is {abs(now - biases):.3f} "
            f"{'below' if now < biases else 'above'} that of biases alone."
            for t, now, low in zip(epochs, run.held_out, lowest, strict=True)
        ],
        panels=[
            trend(
                "errors", "Predicting ratings", epochs, axis("Epoch", 0, EPOCHS), up, errors, marks
            ),
            bar_panel(
                "lists",
                "Choosing ten films, at the end",
                [f"{name}: {score:.2f}" for name, score in lists.items()],
                np.array(list(lists.values())),
                "NDCG@10",
                colours=(HELD_OUT, GREY, GREY),
            ),
        ],
        grid=Grid(("errors lists",), (3, 2)),
        bar=Bar("Epoch", epochs, start=EPOCHS),
        numbers={
            "training": Quantity(
                run.training,
                ".3f",
                "Training RMSE",
                colour=TRAINING,
                help="The typical miss, in stars, on ratings that it learned from.",
            ),
            "held_out": Quantity(
                run.held_out,
                ".3f",
                "Held-out RMSE",
                colour=HELD_OUT,
                help="The typical miss, in stars, on ratings that it has not seen.",
            ),
            "biases": Quantity(
                biases, ".3f", "Biases alone", help="The held-out miss of a model with no factors."
            ),
            "mean": Quantity(
                mean,
                ".3f",
                "Before training",
                help="The held-out miss when every guess is about the mean.",
            ),
            "explained": Quantity(1 - (run.held_out / mean) ** 2, ".0%"),
            "ndcg": Quantity(
                lists["This model"],
                ".3f",
                "NDCG@10 at the end",
                help="How good its top ten is, from 0 to 1.",
            ),
            "popular": Quantity(lists["Popularity"], ".3f"),
            "low": Quantity(run.model.low, ".2f"),
            "high": Quantity(run.model.high, ".2f"),
        },
        notes=[
            f"MovieLens, from GroupLens: {len(train.r):,} ratings to train on and {len(test.r):,} "
            f"held out. Top tens are scored for a random {JUDGES} people."
        ],
        snippet=Snippet((code,), "run.held_out[-1]", "held_out", bar="epochs"),
    )


MOVIELENS = View(
    key="movielens",
    title="Real ratings",
    hint="Here it trains on real ratings, which takes a moment.",
    controls=(
        Choice(
            "model",
            "Factors meet in",
            "dot",
            "A small network can replace the dot product.",
            {"dot": "A dot product", "deep": "A network"},
            buttons=True,
        ),
        Choice(
            "size",
            "Latent factors",
            "8",
            "With none, there are only biases.",
            {n: n for n in ("0", "2", "8", "16")},
            buttons=True,
        ),
        Scale(
            "strength",
            "Penalty on the factors",
            20.0,
            "It pulls the factors towards zero.",
            (0.01, 1, 5, 10, 15, 20, 40),
        ),
    ),
    draw=draw_movielens,
    waits=True,
    experiments=[
        Experiment(
            title="What do the factors add?",
            question=(
                "Biases alone cut the held-out error. We add 8 factors. How much more do they cut?"
            ),
            answers=("Much more than the biases did", "About as much", "Much less"),
            right=2,
            before=Setup({"size": 0}),
            after=Setup(),
            holds=lambda a, b: (
                0 < a.held_out - b.held_out < (a.mean - a.held_out) / 4 and b.explained < 0.5
            ),
            because=(
                "Biases take it from {a.mean} to {a.held_out}. Factors take it only to "
                "{b.held_out}. The biases explain {a.explained} of the ratings' variance, and "
                "with factors it is {b.explained}. Most of it stays unexplained."
            ),
        ),
        Experiment(
            title="No penalty",
            question=(
                "We all but remove the penalty. The training error falls further. And the "
                "held-out error?"
            ),
            answers=("It falls too", "It ends up worse than biases alone"),
            right=1,
            before=Setup(),
            after=Setup({"strength": 0.01}),
            holds=lambda a, b: b.training < a.training and b.held_out > b.biases,
            because=(
                "Most films have only a few ratings, and their factors memorise those. Training "
                "error is {b.training}, but held-out error is {b.held_out}, against {b.biases}."
            ),
        ),
        Experiment(
            title="Good ratings, good list?",
            question=(
                "This model predicts ratings well. Is its top ten better than just the most rated "
                "films?"
            ),
            answers=("Yes, much better", "No, it is worse"),
            right=1,
            before=Setup(at=0),
            after=Setup(),
            holds=lambda a, b: b.held_out < b.biases and b.ndcg < b.popular,
            because=(
                "Its NDCG@10 is {b.ndcg}, and popularity's is {b.popular}. It learned how people "
                "rate the films that they chose, but not which films they choose."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\hat r_{ui} = \ell + (h - \ell)\, \sigma(c + b_u + b_i + p_u \cdot q_i)",
            "The sigmoid $\\sigma$ gives a number between 0 and 1, which is stretched to run from "
            "$\\ell$ to $h$. $c$ makes the first guess the mean. $b$ are the biases, and $p$ and "
            "$q$ the factors. In the deep variant, a hidden layer over $p_u$ and $q_i$ replaces "
            "their product. In code, give the biases the same shape as the product: adding a "
            "column of $B$ to a row of $B$ silently makes a $B \\times B$ table.",
            "ℓ = {low} and h = {high}. At epoch {bar}, the held-out RMSE is {held_out}",
        ),
        Equation(
            r"\text{NDCG@10} = \frac{1}{\text{best}} \sum_{k=1}^{10} \frac{\text{hit}_k}{\log_2(k "
            r"+ 1)}",
            "$\\text{hit}_k$ is 1 if the person gave the film in place $k$ four stars or more in "
            "the held-out ratings. “Best” is the same sum for a perfect list.",
            "This model has {ndcg}, and popularity has {popular}",
        ),
    ],
    code=[
        "chalkplot.core.recommend.embedding.EmbeddingModel",
        "chalkplot.core.recommend.embedding.train_embedding",
        ndcg,
    ],
)

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def people():
    """A small table with gaps, dates, categories, and three things to predict."""
    rng, n = np.random.default_rng(0), 160
    age, town = rng.normal(40, 10, n).round(1), rng.choice(["north", "south", "east"], n)
    pay = (age + 15 * (town == "south") + rng.normal(0, 6, n)).round(2)
    return pd.DataFrame(
        {
            "age": np.where(rng.random(n) < 0.1, np.nan, age),
            "town": pd.Series(town, dtype="str").mask(rng.random(n) < 0.05),
            "noise": rng.normal(size=n).round(3),
            "joined": pd.Timestamp("2020-01-13") + pd.to_timedelta(rng.integers(0, 999, n), "D"),
            "firm": rng.integers(0, 20, n),
            "pay": pay,
            "rich": np.where(pay > 47, "yes", "no"),
            "band": np.array(["low", "mid", "top"])[np.searchsorted([40, 52], pay)],
        }
    )

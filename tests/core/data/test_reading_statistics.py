"""What SPSS, Stata and SAS files declare: weights, times, periods and the order of labels."""

import struct

import pandas as pd
import pyreadstat
import pytest

from chalkplot.core.analysis.columns import ordered_labels
from chalkplot.core.data import read_table


@pytest.mark.parametrize(("record", "weight"), [(0, None), (5, "survey_weight")])
def test_spss_names_its_weight(tmp_path, record, weight):
    frame = pd.DataFrame({"age": [30, 99], "town": ["x" * 20, "y"], "survey_weight": [0.5, 2]})
    pyreadstat.write_sav(
        frame, path := tmp_path / "t", column_labels=["Age", "", ""], missing_ranges={"age": [99]}
    )
    raw = bytearray(path.read_bytes())
    struct.pack_into("<i", raw, 76, record)  # the town's 20 letters take records 2 to 4
    assert read_table(bytes(raw)).weight == weight


@pytest.mark.parametrize(
    ("form", "shown"), [("sav", "TIME8"), ("sav", "DTIME11"), ("xport", "TIME8")]
)
def test_times_go_past_24_hours(tmp_path, form, shown):
    frame = pd.DataFrame({"T": [5400.0, 30 * 3600]})
    getattr(pyreadstat, f"write_{form}")(frame, tmp_path / "t", variable_format={"T": shown})
    assert read_table(tmp_path / "t").frame["T"].tolist() == [1.5, 30]


APRIL = 13_931_308_800  # 1 April 2024, in seconds since 14 October 1582
PERIODS = {
    "dta": {"%tm": 771, "%tq": 257, "%tdnn/dd/CCYY": 23_467, "%tmMon_CCYY": 771, "%td": 23_467},
    "sav": {"MOYR8": APRIL, "QYR8": APRIL},
}


@pytest.mark.parametrize("form", PERIODS)
def test_months_and_quarters_are_dates(tmp_path, form):
    names = [f"v{j}" for j in range(len(PERIODS[form]))]
    frame = pd.DataFrame([PERIODS[form].values(), [None] * len(names)], columns=names, dtype=float)
    formats = dict(zip(names, PERIODS[form], strict=True))
    getattr(pyreadstat, f"write_{form}")(frame, tmp_path / "t", variable_format=formats)
    read = read_table(tmp_path / "t").frame
    assert read.iloc[0].tolist() == [pd.Timestamp("2024-04-01")] * len(names)
    assert read.iloc[1].isna().all()


def test_groups_come_in_the_order_of_their_value_labels(tmp_path):
    labels = {3: "agree", 1: "disagree", 2: "neutral"}
    frame = pd.DataFrame({"view": [3, 1, 2] * 4, "age": range(20, 32)})
    pyreadstat.write_sav(frame, tmp_path / "t", variable_value_labels={"view": labels})
    read = read_table(tmp_path / "t").frame
    codes, names = ordered_labels(read[read["age"] < 30]["view"])
    assert (codes[:3].tolist(), names) == ([2, 0, 1], ["disagree", "neutral", "agree"])

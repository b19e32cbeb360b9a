"""What SPSS, Stata and SAS files declare: weights, times, periods and the order of labels."""

import struct

import pandas as pd
import pyreadstat
import pytest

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

"""Tables as people really publish them, each against the facts in expected.json."""

import json

import pytest
from pandas.api.types import is_numeric_dtype

from chalkplot.core.data import read_table


def test_each_comes_out_right_with_no_options(shared, subtests):
    files = json.loads((shared / "tables" / "expected.json").read_text())["files"]
    assert files
    for name, expected in files.items():
        with subtests.test(name):
            table = read_table(shared / "tables" / name)
            frame = table.frame
            assert frame.shape == (expected["rows"], expected["columns"])
            assert sum(map(is_numeric_dtype, frame.dtypes)) == expected["numeric_columns"]
            for check in expected["checks"]:
                column = frame.iloc[:, check["index"]]
                assert check["column"] in (column.name, check["index"])
                assert is_numeric_dtype(column) == (check["kind"] == "numeric")
                assert column.isna().sum() == check["missing"]
                if "mean" in check:
                    assert column.mean() == pytest.approx(check["mean"], rel=1e-5)
                else:
                    assert column.nunique() == check["distinct"]
                if "contains" in check:
                    assert (column == check["contains"]).sum() == check["contains_count"]
                if "if_sentinel_missing" in check:
                    assert any(f"“{column.name}” holds -200" in note for note in table.notes)
                    told = read_table(shared / "tables" / name, missing=[-200]).frame[column.name]
                    facts = {"missing": told.isna().sum(), "mean": told.mean()}
                    assert facts == pytest.approx(check["if_sentinel_missing"], rel=1e-5)

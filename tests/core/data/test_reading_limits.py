"""A small file that would swell is refused, and the process that asked lives on."""

import gzip
import sys

import pandas as pd
import pytest

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from tools.swelling import FILES, MAX_MEMORY, read_under_caps


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no caps on a process")
@pytest.mark.parametrize("name", FILES)
def test_a_swelling_file_is_refused_under_a_cap_on_memory_and_time(tmp_path, name):
    (path := tmp_path / "table").write_bytes(FILES[name]())
    refusal, _, memory = read_under_caps(path, 400)
    assert "over 400 MB of memory" in refusal
    assert memory < MAX_MEMORY


FORMS = {
    "CSV": lambda rows: rows.to_csv().encode(),
    "gzip": lambda rows: gzip.compress(rows.to_csv().encode()),
    "JSON": lambda rows: rows.to_json(orient="values").encode(),
    "Parquet": lambda rows: rows.to_parquet(),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_caller_can_lower_the_limit(form):
    raw = FORMS[form](pd.DataFrame(1, range(20_000), list("abcdefgh")))
    assert len(read_table(raw, max_mb=4).frame) == 20_000
    with pytest.raises(InputError, match="over 1 MB of memory"):
        read_table(raw, max_mb=1)


@pytest.mark.parametrize("max_mb", [0, 0.5, "50"])
def test_a_limit_is_a_whole_number_above_zero(max_mb):
    with pytest.raises(InputError, match="no limit"):
        read_table(b"a,b\n1,2\n", max_mb=max_mb)


@pytest.mark.parametrize(
    "cell", [b"x" * 2**25, b'"' + b"x\n" * 2**24 + b'"'], ids=["line", "lines"]
)
def test_a_huge_cell_is_named_as_the_cause(cell):
    with pytest.raises(InputError, match=r"(?i)line 3 .*over 16 MB long"):
        read_table(b"a,b\n1,x\n2," + cell + b"\n3,y\n")

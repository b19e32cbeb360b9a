"""A small file that would swell is refused, and the process that asked lives on."""

import sys

import pytest

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from tools.swelling import FILES, MAX_MEMORY, read_under_caps


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no caps on a process")
@pytest.mark.parametrize("name", FILES)
def test_a_swelling_file_is_refused_under_a_cap_on_memory_and_time(tmp_path, name):
    (path := tmp_path / "table").write_bytes(FILES[name]())
    refusal, _, memory = read_under_caps(path, classroom=False)
    assert "over 400 MB of memory" in refusal
    assert memory < MAX_MEMORY


def test_a_classroom_has_a_lower_limit(monkeypatch):
    raw = b"a,b,c,d,e,f,g,h\n" + b"1,2,3,4,5,6,7,8\n" * 800_000
    assert read_table(raw).frame.shape == (800_000, 8)
    monkeypatch.setenv("CHALKPLOT_CLASSROOM", "1")
    with pytest.raises(InputError, match="over 50 MB of memory"):
        read_table(raw)


@pytest.mark.parametrize(
    "cell", [b"x" * 2**25, b'"' + b"x\n" * 2**24 + b'"'], ids=["line", "lines"]
)
def test_a_huge_cell_is_named_as_the_cause(cell):
    with pytest.raises(InputError, match=r"(?i)line 3 .*over 16 MB long"):
        read_table(b"a,b\n1,x\n2," + cell + b"\n3,y\n")

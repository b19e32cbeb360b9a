"""A short SciPy script that repeats a comparison. A user's text goes in only through repr."""

from collections.abc import Iterator
from inspect import getsource

from ..columns import HUGE, kind_of
from ..script import needs, program
from ..shaping import Shaped
from ..shaping.helpers import bins
from .records import Comparison


def _lines(found: Comparison) -> Iterator[str]:
    contrast = found.contrast
    yield f"target, by = {contrast.target!r}, {contrast.by!r}"
    subject = f", {contrast.paired!r}" if contrast.paired else ""
    yield f"table = table.dropna(subset=[target, by{subject}])"
    if kind_of(found.rows[contrast.by]) == "date" and found.kind == "slope":
        yield "table[by] = (table[by] - pd.Timestamp(0)) / pd.Timedelta(days=1)"
    for name, is_number in (
        ("target", found.kind != "rates"),
        ("by", not found.names or found.cuts),
    ):
        if is_number:
            yield f"table = table[table[{name}].abs() < {HUGE!r}]"
    for name, same in found.joined.items():
        yield f"table[{name!r}] = table[{name!r}].replace({same!r})"
    if found.kind == "slope":
        yield "x, y = table[by], table[target]\nprint(stats.linregress(x, y))"
        return
    if found.cuts:
        yield f"table[by] = bins(table[by], *{found.cuts!r})"
    worded = found.cuts or kind_of(found.rows[contrast.by]) == "category"
    order = f"[{found.names!r}]" if worded else ""
    if found.kind == "rates":
        yield f"counts = pd.crosstab(table[by], table[target]){'.loc' * bool(order)}{order}"
        yield "print(counts)"
    elif contrast.paired:
        whole = ".dropna()" * (found.design == "paired")
        yield f"wide = table.pivot_table(target, {contrast.paired!r}, by){order}{whole}"
        yield "print(wide.describe())\nsamples = [wide[name].dropna() for name in wide]"
    else:
        yield "groups = {name: own for name, own in table.groupby(by)[target] if len(own) > 1}"
        yield f"samples = [groups[name] for name in {found.names if worded else 'groups'}]"
        yield "print(table.groupby(by)[target].describe())"


def comparison_script(
    found: Comparison, file_name: str, reading: str, shaped: Shaped | None = None
) -> str:
    about = "A comparison, as Chalkplot made it. It takes the file's path."
    imports = ["from scipy import stats"]
    if found.cuts:
        imports.append(
            f"from itertools import pairwise\nfrom typing import Any\n\n\n{getsource(bins)}"
        )
    tests = [
        f"print({test.name!r}, {test.code})"
        if test.code
        else f"# {test.name} is not repeated here."
        for test in found.tests
    ]
    start = program(f"{about}\n\n{needs(reading, 'scipy')}", imports, file_name, reading, shaped)
    return "\n".join([start, "", *_lines(found), *tests, ""])

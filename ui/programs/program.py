"""A program, and its text. A visitor's words enter it only through `repr`."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pprint import pformat
from textwrap import dedent, indent
from typing import Any, TypeAlias

from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import gathered

USUAL = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
}
PACKAGES = {"sklearn": "scikit-learn"}
ENGINES = {"pd.read_excel(": "python-calamine", "pd.read_parquet(": "pyarrow"}
OWN_READER = "from chalkplot.core.data import read_table"
# Where the page puts what follows the bar. No `repr` holds this character.
LIVE = "\0"


def assigned(name: str, value: Any) -> str:
    """Source that sets a name to plain data, in lines that fit the page."""
    if len(line := f"{name} = {value!r}") <= 88:
        return line
    if isinstance(value, dict):
        return "\n".join([f"{name} = {{", *(f"    {k!r}: {v!r}," for k, v in value.items()), "}"])
    if not isinstance(value, list):
        return line
    items = " " + pformat(value, width=85, compact=True)[1:-1]
    return f"{name} = [\n{indent(items, '   ')},\n]"


def _joined(parts: str | Sequence[str]) -> str:
    listed = [parts] if isinstance(parts, str) else parts
    return "\n".join(dedent(part).strip() for part in listed if part)


@dataclass(frozen=True)
class Program:
    """`data`, `fit` and `picture` run in order. Each is source, or a list of pieces of source.

    `bar` names a variable that holds the bar's value, from `fit` on, or is empty. `prints` has an
    expression for each of the scene's numbers that is printed. `np`, `pd` and `plt` need no
    import.
    """

    library: str
    bar: str
    data: str | Sequence[str]
    fit: str | Sequence[str]
    prints: Mapping[str, str]
    picture: str | Sequence[str]

    def cells(self, scene: Scene) -> list[str]:
        """A notebook's cells. The name of a number that follows the bar stands between `LIVE`s."""
        printed = [
            f"print({(scene.numbers[name].label or name) + ':'!r}, {expression})"
            f"  # on the page: {LIVE}{name}{LIVE}"
            for name, expression in self.prints.items()
        ]
        start = f"{self.bar} = {LIVE}exact{LIVE}  # where the bar stands" * bool(self.bar)
        sections = [self.data, [start, _joined(self.fit), *printed], self.picture]
        cells = [_joined(section).split("\n") for section in sections]
        cells[-1].append("plt.show()")
        lines = [line for cell in cells for line in cell]
        imports = {line for line in lines if line.startswith(("import ", "from "))}
        text = "\n".join(lines)
        usual = {line for name, line in USUAL.items() if re.search(rf"\b{name}\.", text)}
        plain = sorted(line for line in imports | usual if line.startswith("import "))
        head = "\n".join([*plain, gathered(imports - set(plain))]).strip()
        bodies = ["\n".join(line for line in cell if line not in imports) for cell in cells]
        return [
            f"{_needs(head, text)}\n{head}",
            *(_spaced(body) for body in bodies if body.strip()),
        ]


def _spaced(code: str) -> str:
    """With one blank line before and after each function."""
    code = re.sub(r"(?m)^((?:@.*\n)?(?:def|class) .*\n(?:(?: .*)?\n)*)", r"\n\1\n", code + "\n")
    return re.sub(r"\n{3,}", "\n\n", code).strip()


def _needs(head: str, body: str) -> str:
    modules = set(re.findall(r"(?m)^(?:from|import) (\w+)", head)) - {"chalkplot"}
    modules -= sys.stdlib_module_names
    packages = [PACKAGES.get(module, module) for module in sorted(modules)]
    packages += [package for call, package in ENGINES.items() if f"\ntable = {call}" in body]
    ours = "\n# It also needs Chalkplot, to read this file." * (OWN_READER in head)
    return f"# pip install {' '.join(packages)}{ours}"


Writer: TypeAlias = Callable[[Settings, Scene], Program]

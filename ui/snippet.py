"""A short program that gives one of a scene's numbers."""

from dataclasses import dataclass
from textwrap import dedent


def gathered(imports: set[str]) -> str:
    """Import lines in order, with one line for each module."""
    names: dict[str, set[str]] = {}
    for line in imports:
        start, _, listed = line.rpartition("import ")
        names.setdefault(start, set()).update(listed.split(", "))
    return "\n".join(f"{start}import {', '.join(sorted(names[start]))}" for start in sorted(names))


@dataclass(frozen=True)
class Snippet:
    """`parts` run in order, and then `result` equals the scene's number called `shows`.

    `bar` names a variable that holds the bar's present value.
    """

    parts: tuple[str, ...]
    result: str
    shows: str
    bar: str

    def around_bar(self) -> tuple[str, str]:
        """The program, cut in two where the bar's value goes. Imports are gathered at the top."""
        lines = [line for part in self.parts for line in dedent(part).strip().splitlines()]
        imports = {line for line in lines if line.startswith(("import ", "from "))}
        body = "\n".join(line for line in lines if line not in imports).strip()
        head = gathered(imports)
        return f"{head}\n\n{self.bar} = ", f"  # where the bar stands\n{body}\nprint({self.result})"

    def program(self, bar_value: float) -> str:
        return repr(bar_value).join(self.around_bar())

"""Steps that prepare a table. One recipe both runs and prints, so a snippet cannot drift."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from .sources import Source, call_text


@dataclass(frozen=True)
class Recipe:
    source: Source
    steps: tuple[tuple[Callable[..., Any], tuple[Any, ...]], ...] = ()

    def then(self, function: Callable[..., Any], *arguments: Any) -> Self:
        """Add the step `data = function(data, *arguments)`."""
        return type(self)(self.source, (*self.steps, (function, arguments)))

    def run(self) -> Any:
        data: Any = self.source.frame
        for function, arguments in self.steps:
            data = function(data, *arguments)
        return data

    @property
    def code(self) -> str:
        calls = [call_text(step, *arguments, first="data") for step, arguments in self.steps]
        return "\n".join([self.source.code, *calls])

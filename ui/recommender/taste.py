"""One visitor's stars for one catalogue, with a way back from whatever replaces them."""

from typing import Any

Stars = dict[Any, float]  # by item id. No stars means that the film was not seen.
MAX_KEPT = 20


class Taste:
    def __init__(self) -> None:
        self.stars: Stars = {}
        self.earlier: list[Stars] = []
        self._given: Stars = {}  # what a button put there, and can put there again

    def _is_own_work(self) -> bool:
        return bool(self.stars) and self.stars != self._given

    def replace(self, stars: Stars, preset: bool = False) -> None:
        if self._is_own_work() and stars != self.stars:
            others = [each for each in self.earlier if each != self.stars]
            self.earlier = [*others, self.stars][-MAX_KEPT:]
        self.stars, self._given = dict(stars), dict(stars) if preset else {}

    def undo(self) -> None:
        """Ratings that were given since go to the back of the line, so they are not lost either."""
        if self.earlier:
            back = self.earlier.pop()
            if self._is_own_work() and self.stars != back:
                self.earlier.insert(0, self.stars)
            self.stars, self._given = back, {}

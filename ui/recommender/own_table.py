"""A visitor's table of other people's ratings, its titles, and the library that they make."""

from collections.abc import Hashable

from chalkplot.core import InputError
from chalkplot.core.recommend.columns import guess_roles
from chalkplot.core.recommend.importing import library_from
from chalkplot.core.recommend.library import Library
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.turns import progress

from .taste import Taste


class OwnTable:
    """If a change cannot be used, the last good library stays."""

    def __init__(self) -> None:
        self.ratings: TableFile | None = None
        self.titles: TableFile | None = None
        self.set_aside: TableFile | None = None  # titles that are not in use
        self.chosen: dict[str, str | None] = {}  # the columns that the visitor has corrected
        self.library: Library | None = None
        self.notes: list[str] = []
        self.problem = ""
        self.taste = Taste()
        self._tastes: dict[Hashable, Taste] = {}  # item 7 of one table is not item 7 of another
        self._made_from: object = None

    def is_large(self) -> bool:
        """Then even the first step of some work is long enough to need a word."""
        return any(file and len(file.table.frame) > 200_000 for file in (self.ratings, self.titles))

    def take_ratings(self, file: TableFile) -> None:
        if self.ratings is None or file.raw != self.ratings.raw:
            if self.ratings and self.library:
                self.remove_titles()
            self.ratings, self.chosen = file, {}

    def take_titles(self, file: TableFile | None) -> None:
        self.titles, self.set_aside = file, None

    def remove_titles(self) -> None:
        self.titles, self.set_aside = None, self.titles or self.set_aside

    def remove_ratings(self) -> None:
        self.remove_titles()
        self.ratings, self.library, self._made_from, self.problem = None, None, None, ""

    def choose(self, role: str, column: str | None) -> None:
        """If another role had that column, the two change places."""
        roles: dict[str, str | None] = {"rating": None, **self.roles()}
        for other, name in roles.items():
            if other != role and name and name == column and (roles[role] or other == "rating"):
                roles[other] = roles[role]
        self.chosen = roles | {role: column}

    def roles(self) -> dict[str, str]:
        if self.ratings is None:
            return {}
        frame = self.ratings.table.frame
        roles = {role: name for role, name in self.chosen.items() if name}
        return roles if roles and set(roles.values()) <= set(frame) else guess_roles(frame)

    def refresh(self) -> bool:
        """Make the library, if its files or columns have changed. True if there is a new one."""
        if self.ratings is None:
            return False
        frame, titles = self.ratings.table.frame, self.titles.table.frame if self.titles else None
        recipe = [(file, repr(file.options)) for file in (self.ratings, self.titles) if file]
        if (made_from := (recipe, dict(self.chosen))) == self._made_from:
            return False
        try:
            roles = self.roles()
            self.library, self.notes = library_from(frame, roles, titles, progress)
        except InputError as error:
            self._made_from, self.problem = made_from, str(error)
            return False
        self._made_from, self.problem = made_from, ""
        items = hash(self.ratings.raw), self.ratings.table.used.sheet, roles["item"]
        self.taste = self._tastes.setdefault(items, Taste())
        return True

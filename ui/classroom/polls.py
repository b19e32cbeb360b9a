"""The votes on one question, round by round."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from chalkplot.core import InputError

MAX_PHONES, MAX_ROUNDS = 500, 5
OPEN, TALLY, REVEALED = PHASES = ("open", "tally", "revealed")


@dataclass
class Poll:
    """A vote is an answer's place in the list, or the x and y of what was placed."""

    question: str
    answers: list[str]
    right: str
    place: str
    phase: str = OPEN
    rounds: list[dict[str, Any]] = field(default_factory=lambda: [{}])  # by phone

    def _checked(self, vote: Any) -> Any:
        if not self.place and type(vote) is int and 0 <= vote < len(self.answers):
            return vote
        if (
            self.place
            and isinstance(vote, list)
            and len(vote) == (4 if self.place == "line" else 2)
        ):
            numbers = [each for each in vote if type(each) in (int, float) and abs(each) < 1e30]
            if numbers == vote and all(map(math.isfinite, numbers)):
                return [float(f"{each:.5g}") for each in numbers]
        raise InputError("That is not an answer to this question.")

    def vote(self, phone: str, round_: Any, vote: Any) -> None:
        if self.phase != OPEN or round_ != len(self.rounds):
            raise InputError("The voting has closed.")
        if phone not in (votes := self.rounds[-1]) and len(votes) >= MAX_PHONES:
            raise InputError(f"This question has {MAX_PHONES} votes, which is the limit.")
        votes[phone] = self._checked(vote)

    def again(self) -> None:
        if len(self.rounds) >= MAX_ROUNDS:
            raise InputError(f"A question can be asked {MAX_ROUNDS} times.")
        self.phase, self.rounds = OPEN, [*self.rounds, {}]

    def tallies(self) -> list[list[Any]]:
        """For each round, how many chose each answer, or all that were placed."""
        votes = [list(each.values()) for each in self.rounds]
        return (
            votes if self.place else [[*map(own.count, range(len(self.answers)))] for own in votes]
        )

    @classmethod
    def restored(cls, kept: Mapping[str, Any]) -> "Poll":
        """From what the teacher's browser kept of `vars(poll)`."""
        answers = [str(each) for each in kept["answers"]]
        poll = cls(str(kept["question"]), answers, str(kept["right"]), str(kept["place"]), OPEN, [])
        for votes in kept["rounds"] or [{}]:
            poll.again()
            for phone, vote in votes.items():
                poll.vote(phone, len(poll.rounds), vote)
        poll.phase = PHASES[PHASES.index(kept["phase"])]
        return poll

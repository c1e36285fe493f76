"""A node of the decision tree."""

from dataclasses import dataclass, field

from census.models.questions import Question
from census.scoring.decision import commonest


@dataclass(eq=False, slots=True)
class Node:
    """It has a question and a child for each answer, or it is a leaf and has neither."""

    counts: list[int]  # rows by class
    question: Question | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def answer(self) -> int:
        return commonest(self.counts)

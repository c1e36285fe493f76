"""The models. Each learns from a Dataset, and predicts any columns of the same kinds in the same order."""

from collections.abc import Callable, Sequence
from typing import Protocol

from census.table import Column, Record, Value

WhatIf = Callable[[int, Sequence[Value]], list[Sequence[float]]]


class Model(Protocol):
    def predict(self, columns: Sequence[Column]) -> bytes:
        """Each row's likeliest class. A tie goes to the earlier class."""

    def probabilities(self, columns: Sequence[Column]) -> list[Sequence[float]]:
        """For each class, its probability in every row."""

    def what_if(self, record: Record) -> WhatIf:
        """A function that gives `probabilities` for the record as one feature takes each of some values."""

    def landmarks(self, feature: int) -> list[float]:
        """The values of a number around which the answer is likeliest to change."""

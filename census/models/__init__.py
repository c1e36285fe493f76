"""The models. Each learns from a Dataset, and predicts any columns of the same kinds in the same order."""

from collections.abc import Sequence
from typing import Protocol

from census.table import Column


class Model(Protocol):
    def predict(self, columns: Sequence[Column]) -> bytes:
        """Each row's likeliest class. A tie goes to the earlier class."""

    def probabilities(self, columns: Sequence[Column]) -> list[Sequence[float]]:
        """For each class, its probability in every row."""

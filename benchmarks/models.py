from collections.abc import Iterator

from sklearn.tree import DecisionTreeClassifier

from benchmarks.tables import adult, arrays, floats, fresh
from benchmarks.timing import Ratio, side_by_side
from census.models.tree import Tree, TreeOptions
from census.progress import finish
from census.table import Dataset


def tree(work: str, data: Dataset, rounds: int, target: float, splits: str = "ordinal") -> Ratio:
    """With ordinal splits, both grow the same tree."""
    x, y = arrays(data)
    times = side_by_side(
        lambda: finish(Tree.fit(fresh(data), TreeOptions(splits=splits))),
        lambda: DecisionTreeClassifier(max_depth=8, random_state=0).fit(x, y),
        rounds,
    )
    return Ratio(work, *times, "scikit-learn's fit", target)


def trees() -> Iterator[Ratio]:
    yield tree("tree, Adult, 5 features", adult(preset="five-features").data, 21, 1)
    yield tree("tree, Adult, 13 features", adult().data, 21, 1)
    yield tree("tree, Adult, 13 features, best subsets", adult().data, 21, 1, "subset")
    yield tree("tree, 50,000 × 20 floats", floats(2), 3, 0.8)
    yield tree("tree, 50,000 × 20 floats, 7 classes", floats(7), 3, 2)

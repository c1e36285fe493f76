"""Which class is the one to detect."""

from census.base.errors import CensusError
from census.base.words import listing, quoted
from census.reading.spelling import matcher
from census.table import Dataset

_POSITIVE_WORDS = {"yes", "y", "true", "t", "1", "positive", "pos", "pass", "present"}


def positive_class(data: Dataset, asked: str) -> int:
    """As asked; or of two, one that says yes or else the rarer; or of many, the commonest."""
    classes, counts = list(data.classes), data.class_counts
    if asked:
        if (wanted := matcher(classes)(asked)) not in classes:
            raise CensusError(f"Positive class must be {listing(classes, 'or')}, not {quoted(wanted)}.")
        return classes.index(wanted)
    if len(classes) > 2:
        return counts.index(max(counts))
    says_yes = [name.lower() in _POSITIVE_WORDS or name.startswith((">", "above ")) for name in classes]
    return says_yes.index(True) if sum(says_yes) == 1 and "2" not in classes else int(counts[1] <= counts[0])

"""Every way in which a feature could split a node, with its gain and gain ratio."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from census.base.progress import Job, Progress
from census.base.words import decimals, plural
from census.drawing.blocks import Tabular
from census.models.impurity import CRITERIA, Impurity
from census.models.tree import TreeOptions
from census.models.value_counts import Division, ValueCounts
from census.table import NUMBER
from census.table.codes import BYTE_CODES
from census.topics.tree.conditions import Limits, Place
from census.topics.tree.labels import first_words

MOST_TO_COMBINE, MOST_ROWS, CUTS_PER_REPORT = 8, 200, 1000
ABOUT_RATIO = "The gain ratio is the information gain over the entropy of the branches' sizes."


@dataclass(frozen=True)
class CutFacts:
    feature: str
    condition: str  # of the first branch
    threshold: float | None
    branches: list[list[int]]  # rows by class
    gain: float
    gain_ratio: float


def _divisions(counts: ValueCounts, is_number: bool, splits: str, impurity: Impurity) -> Iterator[Division]:
    values = list(counts.categories)
    if is_number:
        yield from (counts.cut(threshold, impurity) for threshold in counts.thresholds())
    elif len(values) < 2:
        return
    elif splits == "multiway" and len(values) < BYTE_CODES:
        yield counts.grouped([[value] for value in values])
    elif splits == "ordinal":
        for end in range(1, len(values)):
            yield counts.grouped([values[:end]])
            if None in values and end < len(counts.values):
                yield counts.grouped([[*values[:end], None]])
    elif len(values) > MOST_TO_COMBINE:
        yield from (counts.grouped([[value]]) for value in values)
    else:
        for size in range(1, len(values) // 2 + 1):  # of two equal halves, the one with the first value
            groups = combinations(values, size)
            yield from (counts.grouped([group]) for group in groups if 2 * size < len(values) or values[0] in group)


def every_cut(place: Place, features: Sequence[ValueCounts], options: TreeOptions) -> Job[list[CutFacts]]:
    impurity, found = CRITERIA[options.criterion], list[CutFacts]()
    for done, counts in enumerate(features):
        feature = place.features[counts.feature]
        for division in _divisions(counts, feature.kind == NUMBER, options.splits, impurity):
            if len(found) % CUTS_PER_REPORT == CUTS_PER_REPORT - 1:
                yield Progress("Listing the cuts", done / len(features))
            question, branches = division.question, list(map(list, division.branches))
            words = Limits().after(question, 0).words(feature.show) if len(branches) == 2 else "by each value"
            gains = (round(gain, 12) + 0.0 for gain in (division.gain(impurity), division.gain_ratio))
            found.append(CutFacts(feature.name, words, question.threshold, branches, *gains))
    return found


def cut_table(cuts: Sequence[CutFacts], is_folded: bool) -> Tabular:
    best = sorted(range(len(cuts)), key=lambda position: -cuts[position].gain)[:MOST_ROWS]
    every = [[f"{cut.feature} {cut.condition}", decimals(cut.gain, 4), decimals(cut.gain_ratio, 4)] for cut in cuts]
    shown = [[first_words(every[position][0], 110), *every[position][1:]] for position in sorted(best)]
    groupings = Counter(cut.feature for cut in cuts if cut.threshold is None)
    has_many = max(groupings.values(), default=0) > MOST_TO_COMBINE
    footnote = f"Of more than {MOST_TO_COMBINE} categories, not every subset is listed." * has_many
    caption = "Every cut" if len(shown) == len(cuts) else f"The best {len(shown)} of {plural(len(cuts), 'cut')}"
    marked = frozenset({sorted(best).index(best[0])})
    return Tabular(caption, ["cut", "gain", "gain ratio"], shown, 1, marked, is_folded, footnote, all_rows=every)

"""The splits that a node chose among."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job, Progress
from census.models.text.word_columns import TREE_WORDS, WordColumns, has_text
from census.models.tree.impurity import split_information
from census.models.tree.nodes import Question
from census.models.tree.options import TreeOptions
from census.models.tree.pruning.description_length import MdlPenalty, is_kept_whole
from census.models.tree.search import search_at, search_in
from census.models.tree.splits import NodeSplit, Search
from census.models.tree.traversal import rows_at
from census.models.tree.value_counts import Division
from census.models.tree.variance_search import VarianceSearch
from census.table import Dataset
from census.table.rare_values import FEWEST_ROWS
from census.topics.topic import Study
from census.topics.tree.conditions import Limits, Place
from census.topics.tree.flow import Flow

MOST_WORDS = 8


@dataclass(frozen=True)
class CandidateSplit:
    feature: str
    branches: list[str]
    gain: float
    gain_ratio: float | None  # a number has none
    chosen: bool
    fee: float  # the MDL penalty, which is taken off the gain
    score: float = field(metadata=NOT_IN_JSON)  # what the features compete by, after the penalty
    question: Question = field(metadata=NOT_IN_JSON)
    sizes: list[int] = field(metadata=NOT_IN_JSON)  # of the branches


def candidates(study: Study, flow: Flow, place: Place, options: TreeOptions) -> Job[list[CandidateSplit]]:
    """Each feature's best split of the training rows at one node, best first. A text has a few words' splits."""
    assert flow.cuts
    if place.node.is_pure:
        return []
    train, root, asked = study.run.train, flow.root.place.node, place.node.question
    data, words, found = train, None, []
    if has_text(train):
        words = yield from study.remembered(WordColumns, lambda: _word_columns(train, options))
        data = words.data
    cost = MdlPenalty.of(data).question if options.uses_mdl and not is_kept_whole(root, data) else None
    if words:
        search = search_in(words.alike(rows_at(root, place.route, train)), options, cost)
    else:
        search = search_at(flow.cuts.partition.rows(place.route), options, cost)
    # The gain of setting a row apart tells its amount.
    hides_few_rows = train.is_regression and any(column.is_private for column in train.columns)
    for position in range(len(data.columns)):
        yield Progress("Comparing splits", position / len(data.columns))
        if split := search.best([position]):
            question = words.restored(split.question) if words else split.question
            feature = place.features[question.feature]
            before = Limits(values=place.limits.get(question.feature, Limits()).values)
            branches = [before.after(question, branch).words_for(feature) for branch in range(len(split.parts))]
            is_chosen = asked is not None and (asked.feature, asked.word) == (question.feature, question.word)
            sizes = [part.size for part in split.parts]
            if hides_few_rows and min(sizes) < FEWEST_ROWS:
                continue
            gain, ratio, fee, score = _figures(search, split, options)
            found.append(CandidateSplit(feature.name, branches, gain, ratio, is_chosen, fee, score, question, sizes))
    found.sort(key=lambda candidate: (-candidate.score, not candidate.chosen))
    listed, kept = Counter[str](), []
    for candidate in found:
        listed[candidate.feature] += 1
        if candidate.chosen or listed[candidate.feature] <= MOST_WORDS:
            kept.append(candidate)
    return kept


def _figures(
    search: Search[Any], split: NodeSplit[Any], options: TreeOptions
) -> tuple[float, float | None, float, float]:
    """A split's gain, gain ratio, fee and score."""
    gain, fee = search.gain(split), split.cost * search.penalty_per_bit
    if isinstance(search, VarianceSearch):  # it works in shares of the variance
        variance = search.rows.variance
        return gain, None, fee * variance, round(search.regularised_gain(split) / (variance or 1) - fee, 9)
    gain, fee, counts = round(gain, 12) + 0.0, round(fee, 12), [part.class_counts for part in split.parts]
    score = round((gain - fee) / (split_information(counts) if options.criterion == "gain-ratio" else 1), 10)
    return gain, round(Division(split.question, counts).gain_ratio, 12) + 0.0, fee, score


def _word_columns(train: Dataset, options: TreeOptions) -> Job[WordColumns]:
    yield Progress("Comparing splits", 0)
    is_private = any(column.is_private for column in train.columns)
    fewest = max(options.min_word_rows, FEWEST_ROWS) if is_private else options.min_word_rows
    return WordColumns.of(train, options.tokens, fewest, TREE_WORDS)

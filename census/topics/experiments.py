"""What the experiments share. Each trains again with the options that the Run really used, and changes one thing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, repeat
from typing import Any

from census.base.errors import CensusError
from census.base.progress import Job, part
from census.base.words import percent, plural
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Tabular
from census.drawing.charts import DASHED, Axis, Choice, Line
from census.drawing.colours import GREY, SERIES_COLOURS
from census.drawing.svg import Key
from census.experiment.outcome import pooled
from census.experiment.run import Run
from census.experiment.trials import Trial, trial_count, trials
from census.models.learners import LEARNERS, TREE
from census.models.node import Node
from census.models.subtrees import arrivals, rows_right
from census.models.tree import Tree, TreeOptions, cut_back, top_of
from census.models.walking import depth_of
from census.scoring.metrics import mean
from census.topics.styles import MODEL_COLOURS

DEEPEST = 20
MOST_SPLITS = 10  # unless the table is small
SLOW_WORK = 50_000  # a learner's effort × rows, above which it is not fitted again and again
TUNING_SAW_THEM = "with the settings that tuning chose, which had seen some of those rows"


@dataclass(frozen=True)
class Splits:
    """The Run's own, each with its options by learner. If it held nothing out, five folds."""

    each: Iterator[tuple[Trial, dict[str, Any]]]
    count: int
    words: str


def splits_of(run: Run) -> Splits:
    testing = run.settings.testing
    options: Iterator[dict[str, Any]] = (trial.options for trial in run.trials)
    if not run.is_held_out:
        if run.train.independent_rows < 2:
            raise CensusError("There are too few rows to hold any out. Add rows, or use all of the data.")
        testing, options = replace(testing, folds=min(5, run.train.independent_rows)), repeat(run.fitted.options)
    test_file = run.test_file if run.is_held_out else None
    total = trial_count(testing, test_file)
    count, noun = min(total, max(MOST_SPLITS, 20_000 // len(run.train))), "fold" if testing.folds else "trial"
    words = f"the held-out rows of {'the first ' if count < total else ''}{plural(count, noun)}"
    if not run.is_held_out:
        words += ", made for this view" + (f", {TUNING_SAW_THEM}" if run.fitted.tunings else "")
    each = islice(zip(trials(run.task, testing, test_file), options), count)
    return Splits(each, count, "the held-out rows" if count == 1 else words)


def slow_learners(run: Run) -> set[str]:
    return {
        key for key in run.fitted.options if LEARNERS[key].switch and LEARNERS[key].effort * len(run.train) > SLOW_WORK
    }


@dataclass(frozen=True)
class Fit:
    training_accuracy: float
    accuracy: float


@dataclass(frozen=True)
class Subtrees:
    """For each way to cut a tree back, its mean training accuracy, held-out accuracy and leaves."""

    means: list[tuple[float, float, float]]
    deepest: int
    scored_on: str
    sized_itself: tuple[float, float, float] | None  # the Run's own tree, if no setting gives it


def cut_back_trees(run: Run, cuts_of: Callable[[TreeOptions], Sequence[TreeOptions]]) -> Job[Subtrees]:
    """A smaller tree is the top of a larger one, so each split grows one tree and cuts it back in every way."""
    splits, deepest, by_split = splits_of(run), 1, list[list[tuple[float, float, int]]]()
    rows, sizes_itself = [], run.options(TREE).sizes_itself
    for trial, options in splits.each:
        rows.append(len(trial.test))
        cuts = cuts_of(options[TREE.key])
        whole = replace(cuts[0], max_depth=max(cut.depth_limit for cut in cuts), prune=0)
        step, steps = 2 * len(by_split), 2 * splits.count
        root = (yield from part(Tree.fit(trial.train, whole), step, steps, "Growing deep trees")).root
        arrived, deepest = arrivals(root, trial.test), max(deepest, depth_of(root))
        by_split.append([_scores(cut_back(top_of(root, cut), cut), arrived) for cut in cuts])
        if sizes_itself:
            sized = yield from part(Tree.fit(trial.train, options[TREE.key]), step + 1, steps, "Growing deep trees")
            by_split[-1].append(_scores(sized.root, arrivals(sized.root, trial.test)))
    by_cut = [zip(*scores) for scores in zip(*by_split)]
    means = [(mean(training), pooled(held_out, rows), mean(leaves)) for training, held_out, leaves in by_cut]
    sized_itself = means.pop() if sizes_itself else None
    return Subtrees(means, deepest, splits.words, sized_itself)


def _scores(root: Node, arrived: Node) -> tuple[float, float, int]:
    return rows_right(root, root) / root.size, rows_right(root, arrived) / arrived.size, Tree(root).leaf_count


def sized_itself_mark(across: float, accuracy: float) -> Line:
    return Line(
        Key("sized itself (now)", SERIES_COLOURS[2]),
        [(across, accuracy)],
        [(across, accuracy)],
        in_use=(across, accuracy),
    )


def about_sizing_itself(accuracy: float, leaves: float) -> str:
    return f"The tree that sized itself gets {percent(accuracy)} with {plural(round(leaves), 'leaf', 'leaves')}."


def fit_lines(xs: Sequence[float], fits: Sequence[Fit], model: str) -> list[Line]:
    held_out = [(x, fit.accuracy) for x, fit in zip(xs, fits)]
    on_training = [(x, fit.training_accuracy) for x, fit in zip(xs, fits)]
    return [
        Line(Key("held out", MODEL_COLOURS[model]), held_out, held_out),
        Line(Key("training", GREY, DASHED), on_training),
    ]


def presses(choices: Sequence[Choice]) -> dict[tuple[int, int], Mapping[str, str]]:
    """A table offers the same choices as its chart, in its first column."""
    return {(row, 0): choice.keys for row, choice in enumerate(choices)}


def beside_its_words(title: str, series: list[Line], across: Axis, table: Tabular, words: list[Block]) -> Cards:
    draw = partial(charts.lines, series, across, Axis("accuracy"))
    return Cards([[Figure(title, draw, table, repeats=True)], [*words, replace(table, folded=True)]])

"""The tree grown so far, and what the question on trial would do to it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from census.base.errors import CensusError
from census.base.progress import Job, T
from census.base.words import quoted
from census.experiment.task import Task
from census.models.by_hand import divide
from census.models.steps import Ask, read_ask
from census.models.value_counts import Division
from census.predicting.plain import NOT_IN_JSON
from census.table import TEXT
from census.topics.grow.bench import Bench, Sapling, Site
from census.topics.grow.cutting import Ruler
from census.topics.grow.drawn import Drawn
from census.topics.study import Study
from census.topics.topic import Control, Focus, Room

SIDE_BY_SIDE_FROM, GAP, BENCH = 860, 20, 540  # pixels
AROUND_TREE, AROUND_CUT = 150, 200  # the height of the buttons and the words


def _feature(task: Task, text: str) -> str:
    if text and text not in task.table.names:
        raise CensusError(f"There is no column {quoted(text)} to split by.")
    return text


NODE = Control("grow-at", "the node of your tree to split", lambda task, text: text, outlives_models=False)
FEATURE = Control("grow-by", "the feature to split it by", _feature, outlives_models=False)
WORD = Control("grow-word", "a word to try, if that is a text", lambda task, text: text, outlives_models=False)
CUT = Control(
    "grow-try",
    "a question to try there, such as: age <= 30",
    lambda task, text: read_ask(text) if text else None,
    outlives_models=False,
)


@dataclass(frozen=True)
class Attempt:
    question: str
    branches: list[list[int]]  # rows by class
    gain: float
    gain_ratio: float
    training_accuracy: float
    held_out_accuracy: float | None
    ask: Ask = field(metadata=NOT_IN_JSON)
    division: Division = field(metadata=NOT_IN_JSON)
    bench: Bench = field(metadata=NOT_IN_JSON)
    ruler: Ruler | None = field(metadata=NOT_IN_JSON)  # for a number
    typed_word: str = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class GrowFacts:
    steps: list[str]
    leaves: int
    training_accuracy: float
    held_out_accuracy: float | None
    node: str
    attempt: Attempt | None  # if the node can be split
    site: Site = field(metadata=NOT_IN_JSON)
    drawn: Drawn = field(metadata=NOT_IN_JSON)
    bench_room: Room = field(metadata=NOT_IN_JSON)


def _at_once(work: Callable[[], T]) -> Job[T]:
    yield from ()
    return work()


def find(study: Study, focus: Focus) -> Job[GrowFacts]:
    def kept(key: Hashable, work: Callable[[], T], *given: object) -> Job[T]:
        return study.remembered(key, lambda: _at_once(work), given)

    task, (width, height) = study.run.task, focus.room
    is_wide = width >= SIDE_BY_SIDE_FROM
    tree_room = Room(width - BENCH - GAP, height - AROUND_TREE) if is_wide else Room(width, 260)
    bench_room = Room(BENCH if is_wide else min(width, BENCH), min(300, max(170, height - AROUND_CUT)))

    sapling = yield from study.remembered(Sapling, lambda: Sapling.of(study.run))
    node = focus.value(NODE, task)
    site = yield from kept(Site, lambda: Site(sapling, sapling.path_to(node)), node)
    drawn = yield from kept(Drawn, lambda: Drawn(sapling.flow, tree_room, site.place.id), site, tree_room)
    attempt, ask = None, focus.value(CUT, task)
    if site.features and max(site.stop.counts) < site.stop.rows:
        asked = site.place.node.question
        wanted = (
            focus.value(FEATURE, task),
            ask and ask.feature,
            asked and site.train.columns[asked.feature].name,
            *site.features,
        )
        name = next(name for name in wanted if isinstance(name, str) and name in site.features)
        bench = yield from kept(Bench, lambda: Bench.of(site, name), site, name)
        ruler = (
            (yield from kept(Ruler, lambda: Ruler(bench, bench_room), site, name, bench_room))
            if bench.is_number
            else None
        )
        if (typed := focus.value(WORD, task)).strip() and bench.kind == TEXT:
            ask = Ask(name, word=typed.strip())
        fits = ask and ask.feature == name and ask.kind == bench.kind
        attempt = _attempt(bench, ask if ask and fits else bench.opening, ruler, typed)
    steps, now = list(map(str, sapling.growth.steps)), sapling.accuracies(sapling.right)
    return GrowFacts(steps, sapling.flow.root.leaves, *now, site.place.id, attempt, site, drawn, bench_room)


def _attempt(bench: Bench, ask: Ask, ruler: Ruler | None, typed_word: str) -> Attempt:
    impurity = bench.site.sapling.impurity
    division = divide(bench.counts, ask, bench.site.sapling.growth.options)
    ask = replace(ask, word=division.question.word)
    branches, gains = list(map(list, division.branches)), (division.gain(impurity), division.gain_ratio)
    return Attempt(str(ask), branches, *gains, *bench.accuracies(division), ask, division, bench, ruler, typed_word)

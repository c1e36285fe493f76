"""Who the models get wrong: their errors within each value of a column."""

from collections import Counter
from itertools import product
from operator import itemgetter

from census.analysis.study import Facts, Focus, Study
from census.base.errors import CensusError
from census.base.progress import Job, Progress
from census.base.words import quoted
from census.experiment.groups import value_names
from census.experiment.task import Task
from census.scoring.metrics import hits, ratio
from census.table import CATEGORY, NUMBER, name_key
from census.table.codes import equal_to

SMALL_GROUP = 30  # rows; below this, a rate is mostly noise


def columns_to_group_by(task: Task) -> list[str]:
    """Categories, and numbers with so few values that they are likely codes. The default comes first."""
    columns = [field.column for at, field in enumerate(task.table.fields) if at != task.target]
    grouped = {task.table.names[at] for at in task.groups}
    most = {CATEGORY: 1000, NUMBER: 12}
    names = [c.name for c in columns if 1 < len(c.values) <= most.get(c.kind, 0) or c.name in grouped]
    return sorted(names, key=lambda name: name_key(name) not in ("sex", "gender"))


def groups(study: Study, focus: Focus) -> Job[Facts]:
    result, positive = study.result, study.positive(focus)
    choices = columns_to_group_by(result.task)
    facts = {
        "rows_are": study.rows_in_words,
        "positive": result.classes[positive],
        "is_adult": any(result.task.table.aliases),
    }
    if not focus.by and not choices:
        return facts | {"column": None, "groups": []}
    at = result.task.table.find(focus.by or choices[0])
    column, truth = result.answered_column(at), result.answers.truth
    if len(column.values) > 1000:
        raise CensusError(
            f"{quoted(column.name)} has over 1,000 values. Choose a category column, or group its values."
        )
    is_positive, tallies = equal_to(truth, positive), {}
    for name, probabilities in result.answers.probabilities.items():
        yield Progress("Counting errors", 0.5)
        answers = study.decide(probabilities, focus.threshold)
        tallies[name] = Counter(zip(column.codes, is_positive, equal_to(answers, positive), hits(truth, answers)))
    positives = Counter(zip(column.codes, is_positive))

    def rates(code: int, tally: Counter[tuple[int, int, int, int]]) -> Facts:
        def rows(
            actual: tuple[int, ...] = (0, 1), answered: tuple[int, ...] = (0, 1), right: tuple[int, ...] = (0, 1)
        ) -> int:
            return sum(tally[key] for key in product([code], actual, answered, right))

        return {
            "accuracy": rows(right=(1,)) / rows(),
            "positive_rate": rows(answered=(1,)) / rows(),
            "false_positive_rate": ratio(rows((0,), (1,)), rows((0,))),
            "false_negative_rate": ratio(rows((1,), (0,)), rows((1,))),
        }

    found = [
        {
            "value": value,
            "rows": size,
            "small": size < SMALL_GROUP,
            "actual_positive_rate": positives[code, 1] / size,
            "models": {name: rates(code, tally) for name, tally in tallies.items()},
        }
        for code, (value, size) in enumerate(zip([*value_names(column), None], column.counts))
        if size
    ]
    threshold = focus.threshold if study.has_two_classes else None
    return facts | {
        "column": column.name,
        "threshold": threshold,
        "groups": sorted(found, key=itemgetter("rows"), reverse=True),
    }

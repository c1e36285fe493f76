"""Which features matter: shuffle one at a time among the held-out rows, and see how much accuracy falls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import add, sub
from random import Random

from census.analysis.study import Facts, Focus, Study
from census.codes import gather, pack
from census.evaluation.metrics import accuracy, mean, standard_deviation
from census.evaluation.splits import holdout
from census.models import Model
from census.models.naive_bayes import Bayes
from census.models.scores import highest
from census.progress import Job, Progress
from census.table import Column

SHUFFLES = 5
MOST_ROWS = 10_000


def importance(study: Study, focus: Focus) -> Job[Facts]:
    result, random = study.result, Random(study.result.settings.seed)
    data = result.first.test if result.is_held_out else result.train
    if len(data) > MOST_ROWS:
        data = data.where(holdout(data.labels, 100 * MOST_ROWS / len(data), 100, random).train)
    orders = [sorted(range(len(data)), key=lambda _: random.random()) for _ in range(SHUFFLES)]
    models: dict[str, Facts] = {}
    for at, (name, model) in enumerate(result.first_models.items()):
        answer = _answering(model, data.columns, is_smoothed=result.settings.smoothing > 0)
        before, models[name] = accuracy(data.labels, model.predict(data.columns)), {}
        for feature, column in enumerate(data.columns):
            drops = []
            for order in orders:
                yield Progress(
                    "Shuffling features", (at + feature / len(data.columns)) / len(result.first_models.items())
                )
                shuffled = replace(column, codes=pack(gather(column.codes, order), column.size))
                drops.append(before - accuracy(data.labels, answer(feature, shuffled)))
            models[name][column.name] = {"drop": mean(drops), "sd": standard_deviation(drops)}
    rows_are = "held-out rows of the first fold" if result.settings.folds else study.rows_in_words
    return {"rows": len(data), "rows_are": rows_are, "shuffles": SHUFFLES, "models": models}


def _answering(model: Model, columns: Sequence[Column], is_smoothed: bool) -> Callable[[int, Column], bytes]:
    """A function that gives the model's answers with one column replaced."""
    if not (isinstance(model, Bayes) and is_smoothed):
        return lambda feature, column: model.predict([*columns[:feature], column, *columns[feature + 1 :]])
    # Naive Bayes is a sum, so only one term has to change. Without smoothing, a term can be infinite.
    scores = model.scores(columns)

    def answer(feature: int, column: Column) -> bytes:
        terms = [
            [model.evidence(feature, own, label) for own in (column, columns[feature])] for label in range(len(scores))
        ]
        return highest([list(map(add, total, map(sub, *pair))) for total, pair in zip(scores, terms)])

    return answer

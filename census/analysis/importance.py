"""Which features matter: shuffle one at a time among the held-out rows, and see how much accuracy falls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import add, sub
from random import Random

from census.analysis.study import Facts, Focus, Study
from census.base.progress import Job, Progress
from census.models import Model
from census.models.naive_bayes import Bayes
from census.models.scores import highest
from census.scoring.metrics import accuracy, mean, standard_deviation
from census.scoring.splits import holdout
from census.table import Column
from census.table.codes import gather, pack

SHUFFLES = 5
MOST_ROWS = 10_000


def importance(study: Study, focus: Focus) -> Job[Facts]:
    """After cross-validation, values are shuffled among all folds, and each row is answered by its fold's model."""
    result, random = study.result, Random(study.result.settings.seed)
    percent = min(100, 100 * MOST_ROWS / len(result.answers.truth))
    folds = [rows.where(holdout(rows.labels, percent, 100, random).train) for _, rows in result.tested]
    truth, spans = b"".join(rows.labels for rows in folds), list(pairwise(accumulate(map(len, folds), initial=0)))
    orders = [sorted(range(len(truth)), key=lambda _: random.random()) for _ in range(SHUFFLES)]
    names, models = list(result.answers.probabilities), dict[str, Facts]()
    for name in names:
        own = [dict(fitted.items())[name] for fitted, _ in result.tested]
        answerers = [_answering(model, rows.columns, result.settings.smoothing > 0) for model, rows in zip(own, folds)]
        before = accuracy(truth, b"".join(model.predict(rows.columns) for model, rows in zip(own, folds)))
        models[name] = {}
        for feature, column in enumerate(folds[0].columns):
            codes, drops = [code for rows in folds for code in rows.columns[feature].codes], []
            for order in orders:
                yield Progress("Shuffling features", (names.index(name) + feature / len(folds[0].columns)) / len(names))
                mixed = pack(gather(codes, order), column.size)
                answers = [
                    answer(feature, replace(column, codes=mixed[start:end]))
                    for answer, (start, end) in zip(answerers, spans)
                ]
                drops.append(before - accuracy(truth, b"".join(answers)))
            models[name][column.name] = {"drop": mean(drops), "sd": standard_deviation(drops)}
    return {"rows": len(truth), "rows_are": study.rows_in_words, "shuffles": SHUFFLES, "models": models}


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

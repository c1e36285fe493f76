"""A task in, a Result out. The page, the command and the library all come through here."""

from collections.abc import Sequence

from census.base.progress import Job, Progress, part
from census.experiment.result import Answers, Outcome, Result, Score
from census.experiment.settings import Settings
from census.experiment.task import Task
from census.experiment.training import Tuning, fit_models
from census.experiment.trials import Trial, read_test_file, schema_of, trial_count, trials, used_rows
from census.models import Model
from census.models.scores import highest
from census.predicting.predictor import Predictor
from census.reading import Source
from census.scoring.metrics import accuracy, auc
from census.table import Dataset


def run(task: Task, test_source: Source | None = None) -> Job[Result]:
    settings, data, positive, notes = task.settings, task.data, task.positive, task.notes()
    test = (yield from read_test_file(task, test_source)) if test_source else None
    count, outcomes, answers = trial_count(settings, test), list[Outcome](), Answers()
    tested = []
    steps = count + bool(settings.folds)
    for at, trial in enumerate(trials(data, settings, test)):
        label = f"{'Fold' if settings.folds else 'Trial'} {at + 1} of {count}" if count > 1 else ""
        models, tuning = yield from part(fit_models(trial.train, settings), at, steps, label)
        yield Progress(label or "Scoring", (at + 1) / steps)
        probabilities = {name: model.probabilities(trial.test.columns) for name, model in models.items()}
        scores = {name: _score(model, trial, probabilities[name], positive) for name, model in models.items()}
        outcomes.append(
            Outcome(len(trial.train), len(trial.test), baseline(trial), scores, _untuned_scores(tuning, trial.test))
        )
        if at == 0:
            first, first_tuning = trial, tuning
        if at == 0 or settings.folds:
            tested.append((models, trial.test))
            answers.add(trial.test.labels, trial.split.test, probabilities)

    train, models, tuning = first.train, tested[0][0], first_tuning
    if settings.folds:
        train = data.where(used_rows(data, settings))
        models, tuning = yield from part(fit_models(train, settings), count, steps, "Training on all rows")
    predictor = Predictor(schema_of(task, train), models, positive, settings.changes())
    if not answers.truth:
        probabilities = {name: model.probabilities(train.columns) for name, model in models.items()}
        tested = [(models, train)]
        answers.add(train.labels, first.split.train, probabilities)
    if count < settings.trials and not settings.folds:
        notes.append("Every trial would train and test on the same rows, so one was run.")
    if (test or settings.folds) and settings.train not in (Settings.train, 100):
        notes.append(f"The training share is not used with {'a test file' if test else 'cross-validation'}.")
    notes += [*(test.notes if test else []), *predictor.schema.gaps(first.test.columns)]
    return Result(task, test, outcomes, first, tested, train, predictor, tuning, answers, notes)


def _score(model: Model, trial: Trial, probabilities: list[Sequence[float]], positive: int) -> Score:
    on_training = accuracy(trial.train.labels, model.predict(trial.train.columns))
    if not trial.test.labels:
        return Score(None, on_training, None)
    truth = trial.test.labels
    return Score(accuracy(truth, highest(probabilities)), on_training, auc(truth, probabilities, positive))


def _untuned_scores(tuning: Tuning | None, test: Dataset) -> dict[str, float]:
    models = tuning.untuned.items() if tuning and test.labels else []
    return {name: accuracy(test.labels, model.predict(test.columns)) for name, model in models}


def baseline(trial: Trial) -> float:
    """The accuracy of always answering the commonest training class."""
    counts, labels = trial.train.class_counts, trial.test.labels or trial.train.labels
    return labels.count(counts.index(max(counts))) / len(labels)

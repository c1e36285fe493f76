"""A Task in, a Run out. The page, the command and the library all come through here."""

from dataclasses import replace
from typing import NamedTuple

from census.base.progress import Job, Progress, part
from census.base.words import Caution, percent, quoted
from census.experiment.held_out_file import TestFile, read_test_file, schema_of
from census.experiment.outcome import accuracy_on, probabilities_for, score
from census.experiment.overlap import held_out_part
from census.experiment.run import Answered, Run, TrialRecord
from census.experiment.settings import Testing
from census.experiment.task import Task
from census.experiment.training import Fitted, fit
from census.experiment.trials import Trial, trial_count, trials, used_rows
from census.predicting.predictor import Predictor
from census.reading import Source
from census.table import Dataset


class _Tested(NamedTuple):
    trial: Trial
    fitted: Fitted
    record: TrialRecord
    answered: Answered


def run(task: Task, test_source: Source | None = None) -> Job[Run]:
    testing, notes = task.settings.testing, task.notes()
    test_file = held_out_part(task, (yield from read_test_file(task, test_source))) if test_source else None
    count = trial_count(testing, test_file)
    steps = count + bool(testing.folds)

    records, kept = [], list[_Tested]()
    for number, trial in enumerate(trials(task.data, testing, test_file)):
        label = f"{'Fold' if testing.folds else 'Trial'} {number + 1} of {count}" if count > 1 else ""
        tested = yield from part(_test(task, trial), number, steps, label)
        records.append(tested.record)
        if testing.folds or not kept:  # a thousand trials' rows would not fit in memory
            kept.append(tested)

    first = kept[0].trial
    train, fitted = (
        (yield from part(_on_all_rows(task), count, steps, "Training on all rows"))
        if testing.folds
        else (first.train, kept[0].fitted)
    )
    predictor = Predictor(schema_of(task, train), fitted.classifiers, task.shareable(task.settings).changes())
    result = Run(
        task=task,
        test_file=test_file,
        trials=records,
        first=first,
        answered=[tested.answered for tested in kept],
        train=train,
        fitted=fitted,
        predictor=predictor,
        notes=notes + _notes_on_testing(testing, test_file, count),
    )
    return replace(result, notes=result.notes + _notes_on_answers(result))


def _notes_on_answers(result: Run) -> list[str]:
    if not result.is_held_out:
        return []
    # Between them, the folds test every row that the predictor learned from.
    tested = result.train if result.settings.testing.folds else result.first.test
    notes = result.predictor.schema.gaps(tested.columns)
    if better := result.better_than_baseline:
        notes.insert(
            0,
            Caution(
                f"Always answering {quoted(better.answer)} would get {percent(better.accuracy)} of these rows right. "
                f"The baseline answers {quoted(result.baseline.answer)}, which is the commonest class in training."
            ),
        )
    return notes


def _test(task: Task, trial: Trial) -> Job[_Tested]:
    fitted = yield from fit(trial.train, task.settings, task.positive)
    yield Progress("Scoring", 1)
    classifiers = fitted.classifiers
    outcome, probabilities = score(classifiers, trial.train, trial.test)
    if not trial.test.labels:
        answered = Answered(classifiers, trial.train, trial.split.train, probabilities_for(classifiers, trial.train))
        return _Tested(trial, fitted, TrialRecord(outcome, fitted.options, {}), answered)
    untuned = {
        key: accuracy_on(replace(classifiers[key], model=tuning.untuned), trial.test)
        for key, tuning in fitted.tunings.items()
    }
    answered = Answered(classifiers, trial.test, trial.split.test, probabilities)
    return _Tested(trial, fitted, TrialRecord(outcome, fitted.options, untuned), answered)


def _on_all_rows(task: Task) -> Job[tuple[Dataset, Fitted]]:
    """Cross-validation only measures. The models that predict learn from every fold."""
    rows = task.data.where(used_rows(task.data, task.settings.testing))
    return rows, (yield from fit(rows, task.settings, task.positive))


def _notes_on_testing(testing: Testing, test_file: TestFile | None, count: int) -> list[str]:
    notes = []
    if count < testing.trials and not testing.folds:
        notes.append("Every trial would train and test on the same rows, so one was run.")
    if (test_file or testing.folds) and testing.train not in (Testing.train, 100):
        notes.append(f"The training share is not used with {'a test file' if test_file else 'cross-validation'}.")
    return notes + (test_file.notes if test_file else [])

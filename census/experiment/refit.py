"""The models that predict for real. With `refit`, they are trained once more, on every labelled row.

They then have no rows left to be tested on, so they keep the tested models' scores as their estimate. They never enter
a Run, and so no view can score them on rows that they learned from.
"""

from collections.abc import Sequence
from dataclasses import replace

from census.base.progress import Job, part
from census.base.words import plural
from census.experiment import calibration
from census.experiment.run import Run
from census.experiment.settings import Settings
from census.experiment.splitting.held_out_file import new_rows
from census.experiment.summary import saved_model
from census.experiment.task.task import schema_of
from census.experiment.training import fit_with
from census.models.learners import model_key
from census.predicting.drift import profile_of
from census.predicting.leading_model import ScoresByModel, leading_model
from census.predicting.predictor import Predictor
from census.predicting.preparation import prepared
from census.scoring.metrics import as_labels
from census.table import Classes, Column, Dataset, Numbers, Target
from census.table.codes import opposite

LABEL = "Refitting on all rows"


def held_out_scores(run: Run) -> ScoresByModel:
    """There are none if the models were scored on their own training rows."""
    return run.scores if run.has_new_rows else {}


def final_model(run: Run) -> Job[Predictor]:
    """What is saved, and what answers a file."""
    return with_choices((yield from refitted(run)) if run.settings["refit"] else saved_model(run), run, run.settings)


def with_choices(model: Predictor, run: Run, settings: Settings) -> Predictor:
    """Record which model is to answer, wherever its saved scores would not say so."""
    kept = replace(
        model, settings={name: text for name, text in model.settings.items() if name not in ("using", "refit")}
    )
    choices = {"refit": "on"} if settings["refit"] else {}
    if model_key(settings["using"]) in model.estimators or (run.is_held_out and not run.has_new_rows):
        choices["using"] = leading_model(kept, settings["using"], held_out_scores(run))
    return replace(kept, settings=kept.settings | choices)


def refitted(run: Run) -> Job[Predictor]:
    """Tuned settings are kept. Bins, filled values, intervals and a threshold that costs choose are found afresh."""
    task, tested, rows = run.task, saved_model(run), labelled_rows(run)
    # Reduced-error pruning cannot do without its validation rows.
    aside = run.first.validation_mask if run.settings["pruning"] else b""
    aside = aside.ljust(len(rows), b"\0")
    train = rows.where(opposite(aside))
    if len(train) == len(run.train):  # as after cross-validation
        return tested
    preparations, seed, options = task.preparations(train), run.settings.testing.seed, run.fitted.options
    schema = schema_of(task, train, preparations)
    train, validation = (
        replace(each, columns=prepared(each.columns, preparations)) for each in (train, rows.where(aside))
    )
    steps = 1 + train.is_regression
    estimators = yield from part(fit_with(train, options, task.objective, seed, validation), 0, steps, LABEL)
    if train.is_regression:
        estimators = yield from part(calibration.with_intervals(estimators, train, options, seed, validation), 1, steps)
    assert tested.scorecard
    how = f"{tested.scorecard.how_tested} Then refitted on {plural(len(train), 'row')}"
    how += ", so these scores are an estimate from before that." if run.is_held_out else "."
    card = replace(tested.scorecard, how_tested=how, held_out_by_leaf=[])
    return Predictor(schema, estimators, tested.settings, card, list(map(profile_of, schema.features, train.columns)))


def labelled_rows(run: Run) -> Dataset:
    """The table's rows and then the test file's, before binning and imputation."""
    data = run.task.data
    if not run.test_file:
        return data
    more = new_rows(run.task, run.test_file)
    target: Target
    if data.is_regression:
        more = more.where(bytes(amount > 0 or not data.numbers.is_log for amount in more.target.y))
        target = Numbers([*data.target.y, *more.target.y], data.numbers.is_log)
    else:  # a class that only the test file has would change the question that the scores are about
        more = more.where(bytes(label < len(data.classes) for label in more.labels))
        target = Classes(data.labels + as_labels(more.target.y), data.classes)
    columns = [
        replace(Column.of(own.name, own.kind, [*own.cells(), *theirs.cells()]), declared=own.declared)
        for own, theirs in zip(data.columns, more.columns)
    ]
    return Dataset(columns, target, _continued(data.row_groups, len(more)), _continued(data.times, len(more)))


def _continued(numbers: Sequence[int] | None, rows: int) -> Sequence[int] | None:
    """A test file's rows count as groups of their own, and as the latest."""
    return numbers and [*numbers, *range(max(numbers) + 1, max(numbers) + 1 + rows)]


def note_on_refit(run: Run, final: Predictor) -> str:
    assert final.scorecard
    if final.estimators is run.predictor.estimators:
        return "The models had already learned from every row that they can use, so there was nothing to refit."
    return f"{final.scorecard.how_tested} The views and the rules show the models that were tested."

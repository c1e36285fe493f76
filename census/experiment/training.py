"""Fit the models, on training rows alone. Scoring them is another job."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from census.base.progress import Job, Stages
from census.experiment.settings import Settings
from census.models.learner import Choice, Model
from census.models.learners import LEARNERS
from census.predicting.predictor import Classifier
from census.scoring.decision import Decision
from census.table import Dataset

TUNING_EFFORT = 25  # in fits


@dataclass(frozen=True)
class Tuning:
    choice: Choice[Any]
    untuned: Model  # to compare with


@dataclass(frozen=True)
class Fitted:
    """The models of one set of training rows. Each dict is by learner."""

    classifiers: dict[str, Classifier]
    options: dict[str, Any]  # as really used, which is after tuning
    tunings: dict[str, Tuning] = field(default_factory=dict)


def fit_with(data: Dataset, options: Mapping[str, Any], decision: Decision) -> Job[dict[str, Classifier]]:
    """A classifier for each learner that has options here."""
    stages, classifiers = Stages(sum(LEARNERS[key].effort for key in options)), {}
    for key, chosen in options.items():
        model = yield from stages.run(LEARNERS[key].fit(data, chosen), LEARNERS[key].effort)
        classifiers[key] = Classifier(model, decision)
    return classifiers


def fit(data: Dataset, settings: Settings, positive: int) -> Job[Fitted]:
    given = {learner.key: settings.section(learner.options) for learner in settings.learners}
    tuned = [learner for learner in settings.learners if settings["tune"] and learner.tune]
    effort = sum(learner.effort for learner in settings.learners)
    stages = Stages(effort + sum(learner.effort for learner in tuned) * (TUNING_EFFORT + 1))
    classifiers = yield from stages.run(fit_with(data, given, Decision(positive)), effort)
    tunings = {}
    for learner in tuned:
        assert learner.tune
        key = learner.key
        choice = yield from stages.run(learner.tune(data, given[key]), learner.effort * TUNING_EFFORT)
        tunings[key] = Tuning(choice, classifiers[key].model)
        classifiers |= yield from stages.run(fit_with(data, {key: choice.options}, Decision(positive)), learner.effort)
    return Fitted(classifiers, given | {key: tuning.choice.options for key, tuning in tunings.items()}, tunings)

"""Notes that suggest the flags that a user may want next."""

from argparse import Namespace

from census.base.spec import flag_of, specs_of
from census.base.words import plural, quoted
from census.cli.arguments import given_settings
from census.experiment.run import Run
from census.experiment.settings import offered_learners
from census.experiment.task.suggestions import log_target, other_task
from census.experiment.task.task import Task
from census.reading.options import LAYOUT
from census.topics.shared.imbalance import unmet_imbalance
from census.topics.summaries.code_snippets import as_argument, flags
from census.topics.summaries.overview import guess_in_words, rests_on_guess


def on_the_task(run: Run) -> list[str]:
    """Which way a column of numbers is predicted, where it could be another, and how to get that."""
    other = other_task(run.task) if run.settings.question.task == "auto" else None
    offers = filter(None, [other, log_target(run.task, run.train)])
    return [f"{each} To {each.offer.lower()}, add {' '.join(flags(each.settings))}." for each in offers]


def on_idle_settings(task: Task) -> list[str]:
    """A setting does nothing unless its model is trained."""
    changed, notes = task.settings.changes(), []
    used = {name for learner in task.learners for name in vars(task.settings.section(learner.options))}
    for learner in offered_learners(task.kind):
        if idle := [name for name in specs_of(learner.options) if name in changed and name not in used]:
            flag = flag_of(idle[0])
            notes.append(
                f"{flag} is for {learner.key}, which is not trained. Add it to --models, or give --models all."
            )
    return notes


def how_to_predict(arguments: Namespace, file: str, flag: str) -> str:
    """The commands that train as was asked, on all the rows, and then answer this file."""
    changes, model = given_settings(arguments).changes(), as_argument(arguments.save or "model.json")
    test = ["--test", as_argument(arguments.test)] if arguments.test not in (None, file) else []
    train = ["census train", as_argument(arguments.data), *test, *flags(changes | {"refit": "on"}), "--save", model]
    reading = {name: text for name, text in changes.items() if name in (*LAYOUT, "decimal") and file == arguments.data}
    predict = ["census predict", model, as_argument(file), *flags(reading), flag, "--output answers.csv"]
    return f"\n    {' '.join(train)}\n    {' '.join(predict)}"


def on_blanks(run: Run, arguments: Namespace) -> list[str]:
    if not (blanks := run.task.labels.missing):
        return []
    rows = f"the {plural(blanks, 'row')} with no {quoted(run.predictor.schema.target.name)}"
    return [f"To fill in {rows}, run:{how_to_predict(arguments, arguments.data, '--fill')}"]


def on_deciding(run: Run) -> list[str]:
    if run.is_regression:
        return []
    notes, positive = [], run.predictor.positive
    if rests_on_guess(run):
        other = run.classes[1 - positive]
        flag = " ".join(flags({"positive": other}))
        notes.append(f"{guess_in_words(run.classes[positive])} If it is {quoted(other)}, add {flag}.")
    if imbalance := unmet_imbalance(run):
        notes.append(
            f"To find more {quoted(imbalance.rare)}, add {' '.join(flags(imbalance.costs))}, which makes both classes "
            f"weigh the same. Or give your own costs, or a --threshold {'below' if imbalance.is_positive else 'above'} "
            "0.5."
        )
    return notes

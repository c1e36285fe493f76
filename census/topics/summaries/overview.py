"""The headline of a Run, and what it comes to in a sentence."""

from collections.abc import Mapping

from census.base.words import in_sentence, listing, number, percent, plural, quoted, rounded, sentences
from census.drawing.blocks import Block, Heading, Lead, Note, Tabular
from census.experiment.comparison import compare
from census.experiment.run import Run
from census.experiment.settings import SPECS
from census.experiment.summary import how_tested, mdl_note, tuned
from census.experiment.task.target import names_settle_it
from census.experiment.task.task import Task
from census.models.learners import MODEL_TITLES
from census.predicting.feature import Feature
from census.predicting.predictor import Answer, Estimate, Predictor
from census.scoring.metrics import AUC, COST, COVERAGE, POSITIVE_RECALL, R2, Metric
from census.table import Record
from census.topics.shared.drawn_models import is_many

RARE = 0.2  # of the training rows


def tree_size(run: Run) -> str:
    is_one_of_many = len(run.trials) > 1 and not run.settings.testing.folds
    sizes = [estimator.model.sizes() for estimator in run.predictor.estimators.values()]
    subject = "The first trial's tree" if is_one_of_many else "The tree"
    tree = run.predictor.tree
    return sentences(
        tree and f"{subject} has {plural(tree.leaf_count, 'leaf', 'leaves')}.",
        mdl_note(run),
        *(f"Boosting stopped after {plural(size['rounds'], 'round')}." for size in sizes if "rounds" in size),
    )


def baseline_answer(run: Run) -> str:
    return f"the mean, {run.baseline.answer}" if run.is_regression else quoted(run.baseline.answer)


def score_table(run: Run) -> Tabular:
    def column(metric: Metric, key: str = "") -> list[str]:
        return [metric.show(scores.get(key or metric.key)) for scores in run.scores.values()]

    metric, objective = run.metric, run.task.objective
    spreads = [scores.get(metric.sd_key) for scores in run.scores.values()]
    held_out = [
        shown if sd is None else f"{shown} ± {metric.show_difference(sd)}" for shown, sd in zip(column(metric), spreads)
    ]
    columns = {metric.title: held_out, "on training rows": column(metric, metric.training_key)}
    if run.first.validation:
        columns["on validation rows"] = column(metric, metric.validation_key)
    columns |= {each.title: column(each) for each in run.scoring.secondary}
    if COVERAGE.of_each(run.scores):
        columns[COVERAGE.title] = column(COVERAGE)
    if is_about_finding(run):
        columns[f"{POSITIVE_RECALL.title} of {quoted(run.classes[run.predictor.positive])}"] = column(POSITIVE_RECALL)
    if is_deciding(run):
        columns["threshold"] = [number(each.decision.threshold) for each in run.predictor.classifiers.values()]
    if objective.costs and run.is_held_out:
        columns[COST.title] = column(COST)
    rows = [[MODEL_TITLES[key], *cells] for key, *cells in zip(run.scores, *columns.values())]
    baseline = [metric.show(run.baseline.score), ""] if run.is_held_out else ["–", metric.show(run.baseline.score)]
    rows.append([f"Baseline: always {baseline_answer(run)}", *baseline, *[""] * (len(columns) - 2)])
    return Tabular("", ["", *columns], rows, footnote=how_intervals_were_tested(run))


def how_intervals_were_tested(run: Run) -> str:
    if not COVERAGE.of_each(run.scores):
        return ""
    if run.settings.testing.folds:
        return (
            "The prediction intervals for each fold were made from the errors in the other folds. "
            "The final models make theirs from the errors in all folds."
        )
    which = "the first trial's test rows" if len(run.trials) > 1 else "the test rows"
    return f"The prediction intervals come from errors in folds of the training rows, and were checked on {which}."


def headline(run: Run) -> list[Block]:
    schema = run.predictor.schema
    features = listing([feature.name for feature in schema.features], most=14)
    needs_verdict = run.is_regression or is_about_finding(run) or (run.is_held_out and not beats_baseline(run))
    return [
        Lead(f"{run.task.table.name}: predicting {schema.target.name} from {features}."),
        Note(f"{how_tested(run)} {tree_size(run)}"),
        score_table(run),
        *([Note(verdict(run))] if needs_verdict else []),
        *_who_leads(run),
        *tuning(run),
    ]


def _who_leads(run: Run) -> list[Block]:
    """Of many models. Repeated trials keep only the first one's rows, so there the headline has its ± alone."""
    if not (is_many(run.scores) and run.has_new_rows and len(run.answered) == len(run.trials)):
        return []
    from census.topics.quality import ranking  # its charts take time to import

    found = compare(run)
    return [Note(ranking.verdict(found, True, "the test rows", run.metric, run.scores[found.best]))]


def answer_table(answers: Mapping[str, Answer]) -> Tabular:
    classes = list(next(iter(answers.values())).probabilities)
    rows = [["answer", *(answer.prediction for answer in answers.values())]]
    rows += [[f"P({name})", *(percent(answer.probabilities[name]) for answer in answers.values())] for name in classes]
    return Tabular("", ["", *(MODEL_TITLES[key] for key in answers)], rows)


def estimate_table(estimates: Mapping[str, Estimate], target: Feature) -> Tabular:
    def interval(low: float | None, high: float | None) -> str:
        return "–" if low is None or high is None else f"{target.show_amount(low)} to {target.show_amount(high)}"

    rows = [
        [MODEL_TITLES[key], target.show_amount(each.prediction), interval(each.low, each.high)]
        for key, each in estimates.items()
    ]
    return Tabular("", ["", target.name, "80% interval"], rows)


def answers_for(predictor: Predictor, record: Record) -> tuple[Mapping[str, Answer | Estimate], Tabular]:
    """Each model's answer for one record, as facts and as a table."""
    if predictor.is_regression:
        estimates = predictor.estimate(record)
        return estimates, estimate_table(estimates, predictor.schema.target)
    answers = predictor.answer(record)
    return answers, answer_table(answers)


def choices_made(task: Task) -> list[str]:
    """What was decided for the user."""
    notes = [task.guess_note()] if task.is_guess else []
    if task.settings.question.features is None:
        reasons = [(name, task.reason_left_out(position)) for position, name in enumerate(task.table.names)]
        if left_out := [f"{quoted(name)} ({reason})" for name, reason in reasons if reason]:
            notes.append(f"Left out {listing(left_out)}.")
    return notes


def tuning(run: Run) -> list[Block]:
    """What tuning changed, and what that did."""

    def move(old: float | None, new: float | None) -> str:
        return "–" if old is None else f"{goal.show(old)} → {goal.show(new)}"

    rows, changes, goal = [], [], run.task.objective.goal
    for key in run.fitted.tunings:
        found = tuned(run, key)
        made = [
            f"{SPECS[name].label.lower()} {run.settings.text(name)} → {run.used.text(name)}" for name in found.changed
        ]
        made += [f"left out {listing(list(map(quoted, found.left_out)))}"] if found.left_out else []
        changes.append(Note(f"{MODEL_TITLES[key]}: {'; '.join(made) or 'nothing did better, so nothing changed'}."))
        held_out = move(run.untuned_scores(key).get(goal.key), run.scores[key].get(goal.key))
        rows.append([MODEL_TITLES[key], move(found.validation_before, found.validation_after), held_out])
    if not rows:
        return []
    footnote = sentences(
        "Settings were chosen by validation within the training rows, so the validation scores are optimistic.",
        len(run.trials) > 1 and "Each trial or fold was tuned by itself; these changes are the predicting model's.",
    )
    head = [f"{goal.title}, before → after", "validation" + ", per row" * (goal is COST), "held out"]
    return [Heading("What tuning changed"), *changes, Tabular("", head, rows, footnote=footnote)]


def is_deciding(run: Run) -> bool:
    return run.task.objective.costs is not None or run.task.objective.threshold not in (None, 0.5)


def is_about_finding(run: Run) -> bool:
    """Accuracy says little where the positive class is rare, or where the user has set a threshold or costs."""
    if not run.is_held_out or len(run.predictor.classes) != 2:
        return False
    return run.train.class_counts[run.task.objective.positive] < RARE * len(run.train) or is_deciding(run)


def positive_is_guess(task: Task) -> bool:
    """Of two classes, when neither the user nor the names say which is the one to detect."""
    question, classes = task.settings.question, [] if task.data.is_regression else task.data.classes
    is_open = len(classes) == 2 and not (question.positive or question.above)
    return is_open and not names_settle_it(classes, task.table.names[task.target])


def rests_on_guess(run: Run) -> bool:
    """Would the answers, or the verdict, be others if the positive class was guessed wrong?"""
    return (is_deciding(run) or is_about_finding(run)) and positive_is_guess(run.task)


def guess_in_words(positive: str) -> str:
    return f"Guessed that {quoted(positive)} is the positive class, the one to detect."


def trivial_costs(run: Run) -> tuple[float, float]:
    """Of acting on nobody, and on everybody, among the test rows: those of all folds, or of the mean trial."""
    costs, trials = run.task.objective.costs, 1 if run.settings.testing.folds else len(run.trials)
    positives = sum(outcome.positives for outcome in run.outcomes)
    negatives = sum(outcome.test_rows for outcome in run.outcomes) - positives
    return (costs.miss * positives / trials, costs.alarm * negatives / trials) if costs else (0, 0)


def beats_baseline(run: Run) -> bool:
    """Does any model do better than one that always gives the same answer?"""
    baseline = run.better_than_baseline or run.baseline
    return any(run.metric.gain(value, baseline.score) > 0 for value in run.metric.of_each(run.scores).values())


def verdict(run: Run) -> str:
    if not run.is_held_out:
        return "Every row was used for training, so hold some out, or cross-validate, to learn how good the models are."
    if not run.has_new_rows:
        return "The models were tested on rows that they trained on, so test on others to learn how good they are."
    if run.is_regression:
        return _on_error(run, run.metric.of_each(run.scores))
    goal = run.task.objective.goal
    if goal is COST:
        return _on_cost(run, COST.of_each(run.scores))
    if goal is AUC and (areas := AUC.of_each(run.scores)):
        best = AUC.best(areas)
        return (
            f"The rows are ranked best by {_named(best)}, with an AUC of {AUC.show(areas[best])}. Guessing gives 0.5."
        )
    if is_about_finding(run) and (finds := POSITIVE_RECALL.of_each(run.scores)):
        return _on_finding(run, finds)
    return _on_accuracy(run, run.metric.of_each(run.scores))


def _named(key: str) -> str:
    return in_sentence(MODEL_TITLES[key])


def _on_cost(run: Run, costs: dict[str, float]) -> str:
    best, (nobody, everybody) = COST.best(costs), trivial_costs(run)
    trivial = f"Acting on nobody costs {rounded(nobody)}, and on everybody {rounded(everybody)}."
    if costs[best] >= min(nobody, everybody):
        return f"{trivial} No model does better: the least is {rounded(costs[best])}."
    return f"The errors cost least with {_named(best)}: {rounded(costs[best])}. {trivial}"


def _on_finding(run: Run, finds: dict[str, float]) -> str:
    (first, share), *others = finds.items()
    counts = [f"{_named(first)} finds {share * 100:.0f}"]
    counts += [f"{_named(key)} {found * 100:.0f}" for key, found in others]
    usual = quoted((run.better_than_baseline or run.baseline).answer)
    return sentences(
        f"Of 100 new rows that are {quoted(run.classes[run.predictor.positive])}, {listing(counts)}.",
        not beats_baseline(run) and f"On accuracy, no model beats always answering {usual}.",
    )


def _on_error(run: Run, errors: dict[str, float]) -> str:
    best, show = run.metric.best(errors), run.metric.show
    usual, by_baseline = f"always answering {baseline_answer(run)}", show(run.baseline.score)
    if not beats_baseline(run):
        return f"No model beats {usual}, which is off by {by_baseline} on average."
    explained = run.scores[best].get(R2.key, 0)
    return sentences(
        f"On new rows, {_named(best)} would be off by about {show(errors[best])} on average, and {usual}, would be "
        f"off by {by_baseline}.",
        explained >= 0.005 and f"That model explains {explained:.0%} of the variance (R²).",
    )


def _on_accuracy(run: Run, accuracies: dict[str, float]) -> str:
    best, baseline = run.metric.best(accuracies), run.better_than_baseline or run.baseline
    right, usual, by_baseline = round(100 * accuracies[best]), quoted(baseline.answer), round(100 * baseline.score)
    if not beats_baseline(run):
        return f"No model beats always answering {usual}, which gets {by_baseline} of 100 new rows right."
    return (
        f"Of 100 new rows, {_named(best)} would get about {right} right, and always answering {usual} would get "
        f"{by_baseline}."
    )

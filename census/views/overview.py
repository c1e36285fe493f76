"""What was read from a table, and the headline of a result."""

from typing import Any

from census.base.errors import CensusError
from census.base.words import in_sentence, listing, percent, plural, quoted, sentences
from census.drawing.blocks import Block, Heading, Lead, Note, Tabular
from census.experiment.result import Result
from census.experiment.settings import SPECS
from census.experiment.task import Task
from census.predicting.predictor import MODEL_NAMES

ABOUT_ADULT = (
    "Adult was drawn from the 1994 US census (Becker and Kohavi, 1996), so it describes that time and not today. "
    "In it, 30% of the men and 11% of the women earn over $50K, and a model learns that gap as if it were merit. "
    "$50K was the 76th percentile of income overall, but the 88th for Black people and the 89th for women (Ding, "
    "Hardt, Miller and Schmidt, “Retiring Adult”, 2021). Leaving out sex does not hide it, because relationship "
    "says Husband or Wife. Education and education-num say the same thing, so Naive Bayes counts it twice, and "
    "fnlwgt is a survey weight, not a trait of the person."
)


def inspection(task: Task) -> dict[str, Any]:
    """As `census inspect --json` prints it. A table that cannot be trained on still has columns to show."""
    classes, notes, problem = {}, list(task.table.notes), None
    try:
        classes = dict(zip(task.labels.values, task.labels.counts))
        notes += task.notes()
    except CensusError as error:
        problem = str(error)
    columns = [
        {
            "name": field.column.name,
            "kind": "category" if at in task.groups else field.column.kind,
            "missing": field.column.missing,
            "distinct": len(field.column.values),
            "used": at in task.chosen,
            "reason": task.reason_left_out(at) or None,
        }
        for at, field in enumerate(task.table.fields)
    ]
    target = task.table.names[task.target]
    facts = {
        "data": task.table.name,
        "rows": len(task.table),
        "target": target,
        "classes": classes,
        "header_line": task.table.header_line,
    }
    return facts | {"columns": columns, "notes": notes, "problem": problem}


def inspection_view(facts: dict[str, Any]) -> list[Block]:
    def use(column: dict[str, Any]) -> str:
        if column["name"] == facts["target"]:
            return "target"
        return "feature" if column["used"] else f"left out: {column['reason']}"

    rows = [[c["name"], c["kind"], use(c), f"{c['missing']:,}", f"{c['distinct']:,}"] for c in facts["columns"]]
    header = f"named on line {facts['header_line']}" if facts["header_line"] else "with no header"
    classes = [[name, f"{count:,}"] for name, count in facts["classes"].items()]
    return [
        Lead(f"{facts['data']} has {plural(facts['rows'], 'row')} and {plural(len(rows), 'column')}, {header}."),
        Tabular("", ["column", "kind", "use", "missing", "distinct"], rows, text_columns=3),
        *([Tabular("", [facts["target"], "rows"], classes)] if classes else []),
        *([Note(facts["problem"])] if facts["problem"] else []),
    ]


def how_tested(result: Result) -> str:
    first, count = result.outcomes[0], len(result.outcomes)
    if result.settings.folds:
        return f"Mean of {count}-fold cross-validation on {plural(len(result.train), 'row')}."
    trained = f"Trained on {plural(first.train_rows, 'row')}"
    if not result.is_held_out:
        return f"{trained}. None were held out, so there is no fair measure of accuracy."
    where = f"of {result.test_file.name}" if result.test_file else "held out"
    repeated = f" Mean of {count} trials." if count > 1 else ""
    return f"{trained}, tested on {plural(first.test_rows, 'row')} {where}.{repeated}"


def tree_size(result: Result) -> str:
    is_one_of_many = len(result.outcomes) > 1 and not result.settings.folds
    leaves = plural(result.tree.leaf_count, "leaf", "leaves")
    boosted = result.predictor.models.boosted_trees
    return sentences(
        f"The first trial's tree has {leaves}." if is_one_of_many else f"The tree has {leaves}.",
        boosted and f"Boosting stopped after {plural(boosted.rounds, 'round')}.",
    )


def commonest_class(result: Result) -> str:
    counts = result.train.class_counts
    return result.classes[counts.index(max(counts))]


def score_table(result: Result) -> Tabular:
    summary = result.summary()

    def row(name: str, scores: dict[str, Any]) -> list[str]:
        spread = f" ± {100 * scores['accuracy_sd']:.1f}" if "accuracy_sd" in scores else ""
        area = "–" if scores["auc"] is None else f"{scores['auc']:.3f}"
        return [MODEL_NAMES[name], percent(scores["accuracy"]) + spread, percent(scores["training_accuracy"]), area]

    baseline = [percent(summary["baseline"]), ""] if result.is_held_out else ["–", percent(summary["baseline"])]
    rows = [row(name, scores) for name, scores in summary["models"].items()]
    rows.append([f"Baseline: always {quoted(commonest_class(result))}", *baseline, ""])
    return Tabular("", ["", "accuracy", "on training rows", "AUC"], rows)


def headline(result: Result) -> list[Block]:
    schema = result.predictor.schema
    features = listing([feature.name for feature in schema.features], most=14)
    return [
        Lead(f"{result.task.table.name}: predicting {schema.target.name} from {features}."),
        Note(f"{how_tested(result)} {tree_size(result)}"),
        score_table(result),
        *tuning(result),
    ]


def answer_table(answers: dict[str, Any]) -> Tabular:
    classes = list(next(iter(answers.values()))["probabilities"])
    rows = [["answer", *(answer["prediction"] for answer in answers.values())]]
    rows += [
        [f"P({name})", *(percent(answer["probabilities"][name]) for answer in answers.values())] for name in classes
    ]
    return Tabular("", ["", *map(MODEL_NAMES.__getitem__, answers)], rows)


def choices_made(task: Task) -> list[str]:
    """What was decided for the user."""
    notes = []
    if not task.settings.target and task.table.declared_target is None:
        notes.append(f"Guessed that {quoted(task.table.names[task.target])} is the column to predict.")
    if task.settings.features is None:
        reasons = [(name, task.reason_left_out(at)) for at, name in enumerate(task.table.names)]
        if left_out := [f"{quoted(name)} ({reason})" for name, reason in reasons if reason]:
            notes.append(f"Left out {listing(left_out)}.")
    return notes


def verdict(result: Result) -> str:
    summary = result.summary()
    if not result.is_held_out:
        return "Every row was used for training, so hold some out, or cross-validate, to learn how good the models are."
    name, best = max(summary["models"].items(), key=lambda entry: entry[1]["accuracy"])
    right, usual = (round(100 * share) for share in (best["accuracy"], summary["baseline"]))
    if best["accuracy"] <= summary["baseline"]:
        return (
            f"No model beats always answering {quoted(commonest_class(result))}, "
            f"which gets {usual} of 100 new rows right."
        )
    return (
        f"Of 100 new rows, {in_sentence(MODEL_NAMES[name])} would get about {right} right, "
        f"and always answering {quoted(commonest_class(result))} would get {usual}."
    )


def tuning(result: Result) -> list[Block]:
    """What tuning changed, and what that did."""
    if result.tuning is None:
        return []
    rows, changes = [], []
    for name, scores in result.summary()["models"].items():
        if tuned := scores.get("tuning"):
            made = [
                f"{SPECS[key].label.lower()} {result.settings.text(key)} → {SPECS[key].text(new)}"
                for key, new in tuned["changed"].items()
            ]
            made += [f"left out {listing(list(map(quoted, tuned['left_out'])))}"] if tuned.get("left_out") else []
            changes.append(Note(f"{MODEL_NAMES[name]}: {'; '.join(made) or 'nothing did better, so nothing changed'}."))
            pairs = (
                (tuned["validation_before"], tuned["validation_after"]),
                (tuned["accuracy_before"], scores["accuracy"]),
            )
            rows.append(
                [
                    MODEL_NAMES[name],
                    *(f"{percent(old)} → {percent(new)}" if old is not None else "–" for old, new in pairs),
                ]
            )
    footnote = sentences(
        "Settings were chosen by validation within the training rows, which flatters the validation figures.",
        len(result.outcomes) > 1
        and "Each trial or fold was tuned by itself; these changes are the predicting model's.",
    )
    return [
        Heading("What tuning changed"),
        *changes,
        Tabular("", ["before → after", "validation", "held out"], rows, footnote=footnote),
    ]

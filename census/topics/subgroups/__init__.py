"""Who the models get wrong: their errors within each value of a column."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from census.base.progress import Job
from census.base.words import in_sentence, percent, plural, quoted, sentences
from census.drawing.blocks import Block, Cards, Figure, Fold, Heading, Hint, Lead, Note, Tabular
from census.drawing.charts import Bar
from census.drawing.grouped_bars import Cluster, clusters
from census.models.learners import MODEL_TITLES, TREE
from census.scoring.statistics import shares_differ
from census.topics.shared.drawn_models import DRAWN, drawn_models
from census.topics.shared.model_colours import MODEL_COLOURS
from census.topics.shared.threshold_controls import LABEL, threshold_slider
from census.topics.subgroups import regression
from census.topics.subgroups.facts import (
    BY,
    MOST_DRAWN,
    MOST_SHOWN,
    SMALL_GROUP,
    NoSubgroups,
    Rates,
    Subgroup,
    Subgroups,
    among_features,
)
from census.topics.subgroups.facts import find as find_rates
from census.topics.subgroups.regression import GroupErrors
from census.topics.topic import Focus, Study, Topic


def find(study: Study, focus: Focus) -> Job[Subgroups | GroupErrors | NoSubgroups]:
    position = focus.value(BY, study.run.task)
    if study.run.is_regression and position is not None:
        found: Subgroups | GroupErrors | NoSubgroups = yield from regression.find(study, position)
    else:
        found = yield from find_rates(study, focus)
    return found if isinstance(found, NoSubgroups) else replace(found, drawn=drawn_models(study.run, focus))


def view(facts: Subgroups | GroupErrors | NoSubgroups) -> list[Block]:
    if isinstance(facts, GroupErrors):
        return regression.view(facts)
    about: list[Block] = [Heading("About the Adult data"), Note(facts.about)] if facts.is_adult else []
    if isinstance(facts, NoSubgroups):
        lead = "This table has no category column to compare groups by. Group a number's values to make one."
        return [Lead(lead), *about]
    groups, positive = facts.groups[:MOST_SHOWN], quoted(facts.positive)
    head = [facts.column, "rows", f"are {positive}", "accuracy", f"answered {positive}"]
    head += ["false-positive rate", "false-negative rate"]

    def row(group: Subgroup, model: str) -> list[str]:
        rates = group.models[model]
        shares = map(percent, (group.actual_positive_rate, rates.accuracy, rates.positive_rate))
        errors = (rates.false_positive_rate, group.negatives), (rates.false_negative_rate, group.positives)
        marked = [percent(rate) + (" †" if 0 < rows < SMALL_GROUP else "") for rate, rows in errors]
        return [group.marked_name, f"{group.rows:,}", *shares, *marked]

    presses = {(number, 0): group.keys for number, group in enumerate(groups)}
    tables = [
        Tabular(MODEL_TITLES[key], head, [row(group, key) for group in groups], presses=presses)
        for key in groups[0].models
    ]
    remarks = sentences(
        f"Counted on the {facts.rows_are}. The false-negative rate is the share of {positive} rows that were missed, "
        f"and the false-positive rate the share of the other rows that were answered {positive}.",
        facts.threshold not in (None, 0.5) and f"The threshold is {facts.threshold:g}.",
        any(cell.endswith("†") for table in tables for cells in table.rows for cell in cells)
        and f"† This rate rests on fewer than {SMALL_GROUP} rows, so it is mostly chance.",
        len(facts.groups) > MOST_SHOWN and f"The tables have the {MOST_SHOWN} largest groups.",
    )
    hint = sentences(
        len(groups) > MOST_DRAWN and f"These are the {MOST_DRAWN} largest of {len(facts.groups):,} groups.",
        any(cell.endswith("†") for cells in tables[0].rows[:MOST_DRAWN] for cell in cells)
        and "† Too few rows to trust.",
    )
    pictures = Cards([[figure] for figure in _figures(facts, tables[list(groups[0].models).index(facts.drawn[0])])])
    hints = [*([Hint(hint)] if hint else []), Hint("Choose a group to see its rows.", "rows")]
    return [pictures, Lead(_lead(facts)), *hints, Fold("As tables", [*tables, Note(remarks)]), *about]


def _figures(facts: Subgroups, table: Tabular) -> list[Figure]:
    """One for each kind of error: its rate, and the rows that it is a share of, to which a press leads."""
    positive = quoted(facts.positive)
    kinds: dict[str, Callable[[Subgroup, Rates], tuple[float | None, int]]] = {
        "Wrong answers": lambda group, rates: (1 - rates.accuracy, group.rows),
        f"False negatives: {positive} rows missed": lambda group, rates: (rates.false_negative_rate, group.positives),
        f"False positives: others called {positive}": lambda group, rates: (rates.false_positive_rate, group.negatives),
    }
    figures, of_class = [], ["", f":is:{facts.label}", f":not:{facts.label}"]
    for number, (title, measure) in enumerate(kinds.items()):
        drawn = []
        for group in facts.groups[:MOST_DRAWN]:
            bars = []
            for key in facts.drawn:
                share, rows = measure(group, group.models[key])  # the rows are the same for every model
                bars.append(Bar(MODEL_TITLES[key], share or 0, percent(share), MODEL_COLOURS[key]))
            remark = f"of {plural(rows, 'row')}" + (" †" if 0 < rows < SMALL_GROUP else "")
            keys = group.keys | {"rows": group.keys["rows"] + of_class[number]}
            drawn.append(Cluster(group.name, remark, bars, keys))
        figures.append(Figure(title, partial(clusters, drawn, f"group-{number}"), table, repeats=True))
    return figures


def _lead(facts: Subgroups) -> str:
    key = TREE.key if TREE.key in facts.drawn else facts.drawn[0]
    whose = "the tree's accuracy" if key == TREE.key else f"the accuracy of {in_sentence(MODEL_TITLES[key])}"
    column, by_group = quoted(facts.column), [(group, group.models[key]) for group in facts.groups]
    right = _gap([(rates.accuracy, group.rows, group.name) for group, rates in by_group])
    missed = _gap([(rates.false_negative_rate or 0, group.positives, group.name) for group, rates in by_group])
    if right is None:
        return f"By {column}, fewer than two groups have {SMALL_GROUP} rows, so read these rates with care."
    misses = f"The share of {quoted(facts.positive)} rows that it misses (the false-negative rate)"
    return sentences(
        f"By {column}, {whose} {right}.",
        f"{misses} {missed}." if missed else f"{misses} rests on too few rows to compare.",
    )


def _gap(rates: list[tuple[float, int, str]]) -> str | None:
    """In words, from each group's rate, the rows that it is a share of, and its name. None with too few to compare."""
    known = [(rate, rows, name) for rate, rows, name in rates if rows >= SMALL_GROUP]
    if len(known) < 2:
        return None
    if not shares_differ([(round(rate * rows), rows) for rate, rows, _ in known]):
        return "differs between the groups by no more than chance would explain"
    lowest, highest = (f"{percent(rate)} for {quoted(name)}" for rate, _, name in (min(known), max(known)))
    return f"runs from {lowest} to {highest}"


TOPIC = Topic(find, view, (BY, LABEL, DRAWN), setting_widgets=threshold_slider, report_focus=among_features)

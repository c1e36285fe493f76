"""The data itself, with each model's answers."""

import re

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.words import percent, quoted, sentences, shorten
from census.drawing.blocks import Block, Button, Controls, Header, Hint, Lead, Note, Sheet, Tabular, Widget
from census.drawing.interaction import RECORD
from census.experiment.task.task import Task
from census.models.learners import MODEL_TITLES
from census.table import NUMBER
from census.topics.residuals.scored_rows import best_model
from census.topics.rows.facts import BY_ERROR, MOST_COLUMNS, Rows, ShownRow, page_of
from census.topics.rows.selection import read_wanted
from census.topics.topic import Control, Focus, Study, Topic

AROUND_IT, ROW_HEIGHT, FEWEST_ROWS = 160, 26, 8


def _sort(task: Task, text: str) -> str:
    by = text.removeprefix("-")
    if (
        text
        and (by.removeprefix(BY_ERROR) if task.is_regression else by) not in (each.key for each in task.learners)
        and not (re.fullmatch(r"[1-9]\d{0,5}", by) and int(by) <= len(task.table.fields))
    ):
        raise CensusError(f"Sort by a column's number or by a model, such as 3, -3 or tree, not {quoted(text)}.")
    return text


ROWS = Control("rows", "the rows to list: all, test, or a node's, such as node:0.1", read_wanted, outlives_models=False)
SORT = Control("sort", "the column's number, the model, or error:tree, to sort rows by; a minus reverses it", _sort)


def find(study: Study, focus: Focus) -> Job[Rows]:
    task, size = study.run.task, max(FEWEST_ROWS, (focus.room.height - AROUND_IT) // ROW_HEIGHT)
    return page_of(study, focus.value(ROWS, task), focus.value(SORT, task), focus.record, size)


def view(facts: Rows) -> list[Block]:
    run = facts.selection.run
    note = sentences(
        facts.selection.by_folds and "Each row is answered by the models that did not train on its fold.",
        len(run.trials) > 1 and not run.settings.testing.folds and "The split and the models are the first trial's.",
        len(run.task.table.fields) > MOST_COLUMNS and f"These are the first {MOST_COLUMNS} columns.",
    )
    marks = "An error is predicted minus actual." if run.is_regression else "✗ marks a wrong answer."
    return [
        Lead(facts.description),
        *([_sheet(facts)] if facts.rows else []),
        Controls(_buttons(facts)),
        Hint(f"Choose a row to put it in the form, or a heading to sort. {marks}"),
        *([Note(note)] if note else []),
    ]


def _buttons(facts: Rows) -> list[Widget]:
    def turn(label: str, skipped: int, is_possible: bool) -> Button:
        return Button(label, {ROWS.name: f"{facts.which}@{max(0, skipped)}"}, is_enabled=is_possible)

    run, end = facts.selection.run, facts.skipped + len(facts.rows)
    buttons: list[Widget] = []
    if len(facts.rows) < facts.count:
        buttons += [
            turn("Previous", facts.skipped - facts.per_page, facts.skipped > 0),
            turn("Next", end if end < facts.count else facts.skipped, end < facts.count),
        ]
    if run.is_regression and facts.count > 1:
        largest = f"-{BY_ERROR}{best_model(run)}"
        keys = {SORT.name: "" if facts.sort == largest else largest, ROWS.name: facts.which}
        buttons.append(Button("Largest errors first", keys, facts.sort == largest))
    if facts.which != "all":
        buttons.append(Button("Show all rows", {ROWS.name: ""}))
    if facts.which != "test" and run.test_file and run.is_held_out:
        buttons.append(Button("Show the test file", {ROWS.name: "test"}))
    return buttons


def _sheet(facts: Rows) -> Sheet:
    def header(by: str, histogram: str = "", is_text: bool = True) -> Header:
        order = {by: "ascending", f"-{by}": "descending"}.get(facts.sort)
        then = {"ascending": f"-{by}", "descending": ""}.get(order or "", by)
        return Header({SORT.name: then, ROWS.name: facts.which}, order, histogram, is_text)

    def cells(row: ShownRow) -> list[str]:
        truth, *others = [
            "" if cell is None else shorten(cell, 80) if isinstance(cell, str) else each.show(cell)
            for cell, each in zip(row.cells, facts.shown)
        ]
        answers = []
        for answer, detail in row.answers.values():
            if isinstance(answer, str):
                answers.append(f"{shorten(answer, 80)} ({percent(detail)})" + ("" if answer == row.cells[0] else " ✗"))
            else:
                answers += [amounts.show_amount(answer), "+" * (detail > 0) + amounts.show_error(detail)]
        return [f"{row.number:,}", truth, *answers, row.use, *others]

    run, answers = facts.selection.run, list[tuple[str, Header]]()
    amounts = run.predictor.schema.target
    for model in run.predictor.estimators:
        answers.append((MODEL_TITLES[model], header(model, is_text=not run.is_regression)))
        answers += [("its error", header(BY_ERROR + model, is_text=False))] * run.is_regression
    target, *others = [
        header(str(each.position + 1), each.histogram, each.column.kind != NUMBER) for each in facts.shown
    ]
    head = ["row", facts.columns[0], *(title for title, _ in answers), "used as", *facts.columns[1:]]
    table = Tabular(
        f"Rows {facts.skipped + 1:,} to {facts.skipped + len(facts.rows):,} of {facts.count:,}",
        head,
        list(map(cells, facts.rows)),
        marked=frozenset(number for number, row in enumerate(facts.rows) if row.is_record),
    )
    headers = [Header(is_text=False), target, *(each for _, each in answers), Header(), *others]
    presses = [{RECORD + name: text for name, text in row.typed.items()} for row in facts.rows]
    return Sheet(table, headers, presses, "Make row {} the record")


TOPIC = Topic(find, view, (ROWS, SORT), follows_record=True, fits_room=True, holds_rows=True, opens_with_words=True)

"""Exercises that are small enough for paper, made from the training rows."""

import re
from dataclasses import dataclass, field

from census.base.errors import CensusError
from census.base.plain_json import NOT_IN_JSON
from census.base.progress import Job
from census.base.words import listing, quoted
from census.drawing.blocks import Block, Button, Cards, Controls, Entry, Feedback, Heading, Lead, Note, Steps, Widget
from census.experiment.task.task import Task
from census.topics.practice.exercise import Exercise, Grade, grade
from census.topics.practice.worksheet import KINDS, LAST_NUMBER, worksheet
from census.topics.topic import Control, Focus, Study, Topic, as_typed

TOO_ALIKE = (
    "These rows have too few features that differ to make this kind of exercise. "
    "Exercises use numbers and categories, and no text. Choose another kind, or another table."
)


def _kind(task: Task, text: str) -> str:
    if text and text not in KINDS:
        raise CensusError(f"The exercise must be {listing(list(KINDS), 'or')}, not {quoted(text)}.")
    return text


def _number(task: Task, text: str) -> int:
    if text and not (re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= LAST_NUMBER):
        raise CensusError(f"An exercise's number must be from 1 to {LAST_NUMBER}, not {quoted(text)}.")
    return int(text or 1)


KIND = Control("exercise", f"the kind of exercise: {', '.join(KINDS)}", _kind)
NUMBER = Control("exercise-number", "which exercise of each kind; the same number gives the same rows", _number)
ANSWER = Control("my-answer", "an answer to the exercise", as_typed, outlives_models=False, is_private=True)
STEPS = Control("steps", "on opens the worked steps", as_typed, outlives_models=False, is_private=True)


@dataclass(frozen=True)
class Practice:
    number: int
    exercises: dict[str, Exercise]  # of every kind, or of the one that was asked for
    mark: Grade
    kind: str = field(metadata=NOT_IN_JSON)
    typed: str = field(metadata=NOT_IN_JSON)
    shows_steps: bool = field(metadata=NOT_IN_JSON)


def find(study: Study, focus: Focus) -> Job[Practice]:
    task = study.run.task
    asked, number, typed = focus.value(KIND, task), focus.value(NUMBER, task), focus.value(ANSWER, task)
    every = yield from study.remembered(worksheet, lambda: worksheet(study.run, number), number)
    kind = asked or next(iter(KINDS))
    exercises = {each: exercise for each, exercise in every.items() if asked in ("", each)}
    marked = grade(every[kind], typed) if kind in every else Grade(None, "")
    return Practice(number, exercises, marked, kind, typed, focus.value(STEPS, task) == "on")


def _going_to(kind: str, number: int) -> dict[str, str]:
    return {KIND.name: kind, NUMBER.name: str(number), ANSWER.name: "", STEPS.name: ""}


def _answering(exercise: Exercise, facts: Practice) -> list[Block]:
    choices: list[Widget] = [Button(each, {ANSWER.name: each}, each == facts.typed) for each in exercise.choices]
    steps = Button("Worked steps", {STEPS.name: "" if facts.shows_steps else "on"}, facts.shows_steps)
    return [
        Note(exercise.convention),
        Controls(choices or [Entry(ANSWER.name, "Your answer", facts.typed, "0.000")]),
        Feedback(facts.mark.remark, facts.mark.is_right),
        Controls([steps, Button("Next exercise", _going_to(facts.kind, facts.number % LAST_NUMBER + 1))]),
        *([Steps(exercise.steps)] if facts.shows_steps else []),
    ]


def view(facts: Practice) -> list[Block]:
    buttons = [Button(title, _going_to(kind, facts.number), kind == facts.kind) for kind, title in KINDS.items()]
    if (exercise := facts.exercises.get(facts.kind)) is None:
        return [Controls(buttons), Lead(TOO_ALIKE)]
    question = Lead(f"{KINDS[facts.kind]}, exercise {facts.number}. {exercise.question}")
    return [Controls(buttons), question, Cards([exercise.material(), _answering(exercise, facts)])]


def as_worksheet(facts: Practice) -> list[Block]:
    """All the questions, and then all the answers, so that the two can be handed out apart."""
    questions: list[Block] = []
    answers: list[Block] = []
    for kind, exercise in facts.exercises.items():
        name = f"{KINDS[kind]} {facts.number}"
        questions += [Lead(f"{name}. {exercise.question}"), *exercise.material(), Note(exercise.convention)]
        answers += [Lead(f"{name}: {exercise.answer}"), Steps(exercise.steps)]
    if not questions:
        return [Lead(TOO_ALIKE)]
    return [*questions, Feedback(facts.mark.remark, facts.mark.is_right), Heading("Answers"), *answers]


TOPIC = Topic(
    find, view, (KIND, NUMBER, ANSWER, STEPS), in_terminal=as_worksheet, holds_rows=True, opens_with_words=True
)

"""One self-contained, printable page about a result. It has no scripts, and shows no single row unless asked to."""

from collections.abc import Sequence
from dataclasses import replace
from pkgutil import get_data
from typing import Any

import htpy as h
from markupsafe import Markup

from census.base.errors import CensusError
from census.base.progress import Job, part
from census.base.words import sentences
from census.drawing import html
from census.drawing import text as plain_text
from census.drawing.blocks import Block, Cards, Code, Fold, Heading, Note, Tabular
from census.drawing.terms import terms_in
from census.experiment.run import Run
from census.experiment.settings import SPECS
from census.reading.files import SAMPLES
from census.table import TEXT
from census.table.rare_values import FEWEST_ROWS
from census.topics import TITLES, topic_named, why, without_rows
from census.topics.report.anonymisation import anonymous, without_cells
from census.topics.summaries.code_snippets import command_line
from census.topics.summaries.overview import headline
from census.topics.topic import Focus, Study, Topic

NO_TEXT = "A report holds no whole text, so here the record's text counts as missing, and its answers may differ."
NO_ROWS = (
    f"It shows no single row. Categories, classes and words that fewer than {FEWEST_ROWS} training rows have are not "
    "named, no cell is quoted, ranges are rounded, and pictures pool or leave out so few rows. The scores still count "
    "every test row."
)
SMALL_LEAVES = f"A leaf of fewer than {FEWEST_ROWS} rows shows the amount of the branch above it, and not its own."
NOT_NAMED = "The settings name rare values, which are left out here. Put them back before you run this."
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def report(real: Study, focus: Focus, with_rows: bool = False) -> Job[str]:
    """`with_rows` keeps the map's points, the rare values and the record, which may itself be a row."""
    study = real if with_rows else Study(anonymous(real.run))
    run, schema = study.run, study.run.predictor.schema
    focus = focus if with_rows else replace(focus, record=None)

    def note(text: str) -> Note:
        return Note(text if with_rows or text in run.task.table.file_notes else without_cells(text, real.run))

    given = focus.record or [feature.typical for feature in schema.features]
    record = [None if feature.kind == TEXT else value for feature, value in zip(schema.features, given)]
    focus = replace(focus, record=focus.record and record)
    notes: list[Block] = list(dict.fromkeys(map(note, [*run.task.table.notes_on(run.task.used), *run.notes])))
    names = without_rows(run.task)
    with_choices = [topic for topic in map(topic_named, names) if with_rows or not topic.has_private_choices]
    focus = focus.fitting(run.task, [control for topic in with_choices for control in topic.controls])
    sections = {"Result": headline(run) + notes, "To reproduce it": _settings(run, focus, with_rows)}
    if run.task.shareable(run.settings) != run.task.shareable(real.run.settings):
        sections["To reproduce it"].append(Note(NOT_NAMED))
    for step, name in enumerate(names):
        topic, title = topic_named(name), TITLES[name]
        names_rare_class = topic.names_a_class and run.classes != real.run.classes
        source = real if topic.retrains and not names_rare_class else study
        try:
            sections[title] = []
            for each in _every_focus(topic, run, focus):
                facts = yield from part(topic.facts(source, each), step, len(names) + 1)
                sections[title] += (topic.on_paper or topic.view)(facts)
            sections[title] = _each_note_once(sections[title], set())
        except CensusError as error:  # the other sections still stand
            sections[title] = [note(str(error))]
    reasons = yield from part(why.explain(run.predictor, record), len(names), len(names) + 1)
    sections["Why this answer" if focus.record else "Why this answer, for a typical record"] = [
        *[Note(NO_TEXT)] * (record != list(given)),
        *why.view(reasons),
    ]
    used = terms_in(plain_text.render(block for blocks in sections.values() for block in blocks))
    sections["Glossary"] = [Note(term.meaning) for term in used]

    title = f"Predicting {schema.target.name} in {run.task.table.name}"
    styles = "".join((get_data("census.site", name) or b"").decode() for name in ("views.css", "report.css"))
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta({"http-equiv": "Content-Security-Policy"}, content=POLICY),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.style[Markup(styles)],
    ]
    body = [h.section[h.h2[name], html.render(blocks, interactive=False)] for name, blocks in sections.items()]
    privacy = sentences(NO_ROWS, run.is_regression and SMALL_LEAVES)
    about = h.p(".note")[sentences("A report made with Census.", not with_rows and privacy)]
    return str(h.html(lang="en")[head, h.body[h.main[h.h1[title], about, body]]])


def _each_note_once(blocks: Sequence[Block], later: set[str]) -> list[Block]:
    """The views of several choices or models share notes. The last of each stays, and a heading goes with its note."""

    def is_repeated(note: str) -> bool:
        is_later = note in later
        later.add(note)
        return is_later

    kept, is_dropped = list[Block](), False
    for block in reversed(blocks):
        if isinstance(block, Note):
            is_dropped = is_repeated(block.text)
        else:
            is_dropped = is_dropped and isinstance(block, Heading) and block in kept
        if isinstance(block, Tabular) and is_repeated(block.footnote):
            block = replace(block, footnote="")
        elif isinstance(block, Fold):
            block = replace(block, blocks=_each_note_once(block.blocks, later))
        elif isinstance(block, Cards):
            block = replace(block, cards=[_each_note_once(card, later) for card in reversed(block.cards)][::-1])
        if not is_dropped:
            kept.append(block)
    return kept[::-1]


def _every_focus(topic: Topic[Any], run: Run, focus: Focus) -> list[Focus]:
    """One for each choice that the user has compared."""
    seen = [
        focus.choosing(control.name, text) for control in topic.controls for text in focus.seen.get(control.name, ())
    ]
    return seen if len(seen) > 1 else [topic.report_focus(run.task, focus)]


def _settings(run: Run, focus: Focus, with_rows: bool) -> list[Block]:
    used = run.task.shareable(run.used)

    def value(name: str) -> str:
        was_tuned = run.used[name] != run.settings[name]
        return used.text(name).replace("\n", "; ") + (" (chosen by tuning)" if was_tuned else "")

    rows = [[spec.label, value(name)] for name, spec in SPECS.items() if used.text(name)]
    flags = " --report report.html" + " --report-rows" * (with_rows and run.task.table.name not in SAMPLES)
    return [
        Code("On the command line", command_line(run, focus, run.task.shareable(run.settings)) + flags),
        Tabular("Settings", ["setting", "value"], rows, 2),
    ]

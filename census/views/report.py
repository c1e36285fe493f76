"""One self-contained, printable page about a result. It has no scripts, and no rows of the data."""

from pkgutil import get_data

import htpy as h
from markupsafe import Markup

from census.analysis.study import Focus, Study
from census.analysis.why import explain
from census.base.errors import CensusError
from census.base.progress import Job, part
from census.drawing import html
from census.drawing.blocks import Block, Code, Note, Tabular
from census.experiment.settings import SPECS
from census.recipes import command_line
from census.views import TITLES
from census.views.insides import printed_tree_view
from census.views.overview import headline
from census.views.topics import TOPICS, facts_on
from census.views.why import why_view

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def report(study: Study, focus: Focus) -> Job[str]:
    result, schema = study.result, study.result.predictor.schema
    record = focus.record or [feature.typical for feature in schema.features]
    notes: list[Block] = [Note(note) for note in [*result.task.table.notes, *result.notes]]
    sections = {"Result": headline(result) + notes, "To reproduce it": _settings(study, focus)}
    for at, (name, topic) in enumerate(TOPICS.items()):
        try:
            sections[TITLES[name]] = (printed_tree_view if name == "tree" else topic.view)(
                (yield from part(facts_on(name, study, focus), at, len(TOPICS) + 1))
            )
        except CensusError as error:  # the other sections still stand
            sections[TITLES[name]] = [Note(str(error))]
    reasons = yield from part(explain(result.predictor, record), len(TOPICS), len(TOPICS) + 1)
    sections["Why this answer" if focus.record else "Why this answer, for a typical record"] = why_view(reasons, [])

    title = f"Predicting {schema.target.name} in {result.task.table.name}"
    styles = "".join((get_data("census.site", name) or b"").decode() for name in ("views.css", "report.css"))
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta({"http-equiv": "Content-Security-Policy"}, content=POLICY),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.style[Markup(styles)],
    ]
    body = [h.section[h.h2[name], html.render(blocks, interactive=False)] for name, blocks in sections.items()]
    return str(h.html(lang="en")[head, h.body[h.main[h.h1[title], h.p(".note")["A report made with Census."], body]]])


def _settings(study: Study, focus: Focus) -> list[Block]:
    settings = study.result.settings
    rows = [
        [spec.label, settings.text(name).replace("\n", "; ")] for name, spec in SPECS.items() if settings.text(name)
    ]
    return [
        Code("On the command line", command_line(study.result, focus) + " --report report.html"),
        Tabular("Settings", ["setting", "value"], rows, 2),
    ]

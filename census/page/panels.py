"""Steps 2 and 3: the scores, the record's form, and the answers."""

from collections.abc import Mapping, Sequence

import htpy as h

from census.base.words import percent, plural, quoted, rounded
from census.drawing.colours import colour
from census.experiment.run import Run
from census.experiment.summary import Headline, headlines
from census.models.learners import MODEL_TITLES
from census.page.controls import button, file_button, labelled, notes_list, select
from census.predicting.feature import Feature
from census.predicting.predictor import Answer, Predictor
from census.reading import durations
from census.reading.extremes import parse_extreme
from census.reading.numbers import is_date, looks_like_number
from census.table import NUMBER
from census.topics.overview import how_tested

SHOWN_CLASSES = 5


def scores(run: Run) -> h.Node:
    baseline, target = run.baseline.accuracy, quoted(run.predictor.schema.target.name)

    def card(name: str, score: Headline) -> h.Element:
        if score.accuracy is None:
            remark = f"{percent(score.training_accuracy)} on its training rows"
        elif score.accuracy_sd is not None:
            remark = f"± {100 * score.accuracy_sd:.1f} between {'folds' if run.settings.testing.folds else 'trials'}"
        else:
            habit = run.better_than_baseline
            lead = 100 * (score.accuracy - (habit or run.baseline).accuracy)
            rival = f"always answering {quoted(habit.answer)}" if habit else "the baseline"
            remark = f"{abs(lead):.1f} points {'above' if lead >= 0 else 'below'} {rival}"
        return h.div(".score")[
            h.label(for_=f"accuracy-{name}")[f"{MODEL_TITLES[name]} accuracy"],
            h.output(id=f"accuracy-{name}")[percent(score.accuracy)],
            h.small[remark],
        ]

    return [
        h.div(".scores")[
            (card(name, score) for name, score in headlines(run).items()),
            h.div(".score.baseline")[
                h.span["Baseline"],
                h.b[percent(baseline)],
                h.small[f"always answering {quoted(run.baseline.answer)}"],
            ],
        ],
        h.p(".note")[f"Predicting {target} in {run.task.table.name}. {how_tested(run)}"],
        notes_list(run.notes, "result-notes"),
    ]


def typed_values(predictor: Predictor, typed: Mapping[str, str]) -> dict[str, str]:
    """What the user had typed, where it still fits, and otherwise a typical value."""

    def value(feature: Feature) -> str:
        typical = "" if feature.typical is None else feature.show(feature.typical)
        old = typed.get(feature.name)
        fits = not old or (looks_like_number(old) if feature.kind == NUMBER else old in feature.values)
        if old and feature.notation:
            fits = durations.is_duration(old) if feature.notation in durations.NOTATIONS else is_date(old)
        fits = fits or (feature.open_ended and parse_extreme(old or "") is not None)
        return old if old is not None and fits else typical

    return {feature.name: value(feature) for feature in predictor.schema.features}


def record_form(predictor: Predictor, values: Mapping[str, str]) -> h.Node:
    def control(position: int, feature: Feature) -> h.Element:
        id, value = f"field-{position}", values[feature.name]
        box: h.Node
        if feature.kind == NUMBER and (feature.notation or feature.open_ended):
            seen = f"{feature.show(feature.low)} to {feature.show(feature.high)} in training"
            box = h.input(id=id, name=feature.name, type="text", value=value, placeholder="unknown", title=seen)
        elif feature.kind == NUMBER:
            seen = f"{rounded(feature.low)} to {rounded(feature.high)} in training"
            box = h.input(
                id=id, name=feature.name, type="number", step="any", value=value, placeholder="unknown", title=seen
            )
        else:
            options = [*((name, name) for name in feature.values), ("", "(unknown)")]
            box = select(options, value, id=id, name=feature.name)
        return labelled(feature.name, id, box)

    return h.div(".fields")[(control(position, feature) for position, feature in enumerate(predictor.schema.features))]


def answers(by_model: Mapping[str, Answer], notes: Sequence[str]) -> h.Node:
    def card(name: str, answer: Answer) -> h.Element:
        chances = list(enumerate(answer.probabilities.items()))
        if len(chances) > 2:
            chances = sorted(chances, key=lambda entry: -entry[1][1])[:SHOWN_CLASSES]
        return h.div(".answer")[
            h.label(for_=f"prediction-{name}")[f"{MODEL_TITLES[name]} prediction"],
            h.output(id=f"prediction-{name}")[answer.prediction],
            (
                h.div(".chance")[
                    h.span(title=label)[label],
                    h.span(".bar")[h.i(style=f"width:{chance:.1%};background:{colour(position)}")],
                    h.span[percent(chance)],
                ]
                for position, (label, chance) in chances
            ),
        ]

    return [(card(name, answer) for name, answer in by_model.items()), (h.p(".note")[note] for note in notes)]


def batch(name: str = "", rows: int = 0, notes: Sequence[str] = ()) -> h.Node:
    chooser = file_button("File to predict", "predict_file")
    if not name:
        return h.div(".row")[chooser, h.small["Answer every row of a table that has the same columns."]]
    return [
        h.div(".row")[
            chooser,
            button("Download predictions", "save_predictions", style="primary"),
            h.span(role="status")[f"{plural(rows, 'row')} of {name} answered."],
        ],
        notes_list(notes, "batch-notes"),
    ]

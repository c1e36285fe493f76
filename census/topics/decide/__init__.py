"""Whom to act on: the cost of every threshold, and how well each model puts the positive rows first."""

from collections.abc import Mapping, Sequence
from functools import partial

from census.base.words import in_sentence, number, percent, quoted, rounded, sentences, shorten
from census.drawing import charts
from census.drawing.blocks import Block, Button, Cards, Controls, Entry, Figure, Lead, Note, Select, Tabular, Widget
from census.drawing.charts import DASHED, Axis, Line
from census.drawing.colours import GREY
from census.drawing.svg import Key
from census.experiment.settings import SPECS
from census.models.learners import MODEL_TITLES
from census.scoring.curves import CurvePoint
from census.topics.calibration import HOW_TO_READ, calibration_figure
from census.topics.decide.facts import THRESHOLDS, Decide, NothingToDecide, OperatingPoint, find
from census.topics.decide.picture import cost_picture
from census.topics.shared.drawn_models import MOST_MODELS
from census.topics.shared.model_colours import model_key
from census.topics.summaries.overview import guess_in_words
from census.topics.topic import Topic

MATRIX_WIDTH, GAP, SIDE_BY_SIDE_FROM = 400, 20, 860  # pixels
DRAWN_POINTS = 150
TRUE_POSITIVES, TRUE_NEGATIVES = "true positives (hits)", "true negatives (correct rejections)"
RECALLS = (0.1, 0.25, 0.5, 0.75, 0.9)


def view(facts: Decide | NothingToDecide) -> list[Block]:
    if isinstance(facts, NothingToDecide):
        return [Lead(facts.reason)]
    is_wide = facts.room.width >= SIDE_BY_SIDE_FROM
    matrix = MATRIX_WIDTH + 100 * (len(facts.models) > MOST_MODELS)
    widths = [facts.room.width - matrix - GAP, matrix] if is_wide else [facts.room.width] * 2
    title = f"{'Cost' if facts.has_costs else 'Errors'} against the threshold"
    draw = partial(cost_picture, facts, widths[0], min(340, max(250, facts.room.height - 150)))
    calibration: list[Block] = [
        calibration_figure(facts.calibration, quoted(shorten(facts.positive, 20))),
        Note(HOW_TO_READ),
    ]
    return [
        Controls(_widgets(facts)),
        Cards([[Figure(title, draw, _cost_table(facts, title))], [_matrix(facts), Lead(_lead(facts))]], widths),
        Note(_method(facts)),
        Cards([_gains(facts), _precision(facts), calibration]),
    ]


def _widgets(facts: Decide) -> list[Widget]:
    def entry(name: str, label: str, value: float | None, placeholder: str) -> Entry:
        return Entry(name, label, "" if value is None else number(value), placeholder, SPECS[name].explanation)

    widgets: list[Widget] = [
        Select("positive", "Positive class" + " (a guess)" * facts.positive_is_guess, facts.classes, facts.positive),
        entry("miss_cost", f"A missed {quoted(shorten(facts.positive, 16))} costs", facts.miss_cost, "1"),
        entry("alarm_cost", "A false alarm costs", facts.alarm_cost, "1"),
    ]
    if facts.imbalance:
        widgets.append(Button(f"Find more {quoted(shorten(facts.imbalance.rare, 16))}", facts.imbalance.costs))
    undo = Button("Let the costs choose" if facts.has_costs else "Back to 0.5", {"threshold": ""})
    return widgets + [undo] * (facts.threshold is not None)


def _matrix(facts: Decide) -> Tabular:
    """The four cells of each model's confusion matrix."""
    models, negatives = facts.models.values(), facts.rows - facts.positives
    is_many = len(models) > MOST_MODELS
    rows = {
        "threshold": [number(model.threshold) for model in models],
        TRUE_POSITIVES: [f"{facts.positives - model.misses:,}" for model in models],
        "false negatives" + " (misses)" * (not is_many): [f"{model.misses:,}" for model in models],
        "false positives" + " (false alarms)" * (not is_many): [f"{model.alarms:,}" for model in models],
        TRUE_NEGATIVES: [f"{negatives - model.alarms:,}" for model in models],
        "cost" if facts.has_costs else "errors": [rounded(model.cost) for model in models],
    }
    head = ["", *(MODEL_TITLES[key] for key in facts.models)]
    if is_many:  # a row each, with just the errors, which imply the other cells
        del rows[TRUE_POSITIVES], rows[TRUE_NEGATIVES]
        costs = [model.cost for model in models]
        by_model = list(map(list, zip(head[1:], *rows.values())))
        return Tabular("", ["", *rows], by_model, marked=frozenset([costs.index(min(costs))]))
    return Tabular("", head, [[name, *cells] for name, cells in rows.items()], marked=frozenset([len(rows) - 1]))


def _cost_table(facts: Decide, title: str) -> Tabular:
    rows = [
        [number(THRESHOLDS[step]), *(rounded(facts.costs.of(model.errors[step])) for model in facts.models.values())]
        for step in (2, 5, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90)
    ]
    return Tabular(title, ["threshold", *(MODEL_TITLES[key] for key in facts.models)], rows)


def _lead(facts: Decide) -> str:
    key, model = min(facts.models.items(), key=lambda entry: entry[1].cost)
    if not facts.has_costs:
        return (
            "Every error counts 1 here. Say what a false negative (a miss) and a false positive (a false alarm) cost, "
            "and each model gets the threshold that suits those costs."
        )
    who, trivial = min(("nobody", facts.nobody), ("everybody", facts.everybody), key=lambda policy: policy[1])
    if model.cost >= trivial:
        return f"Acting on {who} costs {rounded(trivial)}, and no model does better here."
    return (
        f"Acting on the answers of {in_sentence(MODEL_TITLES[key])} saves {rounded(trivial - model.cost)} over "
        f"acting on {who}."
    )


def _method(facts: Decide) -> str:
    by_costs = facts.has_costs and facts.threshold is None
    return sentences(
        f"Counted on {facts.rows:,} {facts.rows_are}, of which {facts.positives:,} are {quoted(facts.positive)}.",
        "To act on a row is to treat it as positive, so the dotted lines show what it costs to treat all rows alike.",
        facts.positive_is_guess and guess_in_words(facts.positive),
        by_costs
        and "The costs chose each threshold by validation within the training rows, so it need not be the lowest "
        "point here.",
        by_costs
        and facts.folds
        and "Each fold chose its own, and the one shown is the final model's, so a dot can lie off its line.",
        facts.trials and "The scores at the top are the mean of all trials, so they can differ from these.",
        "The threshold applies to every score and answer, and is saved with the models.",
        facts.threshold is not None
        and "If you picked it from this picture, expect a slightly higher cost on new rows.",
    )


def _chart(
    title: str, curves: Mapping[str, Sequence[CurvePoint]], chance: Line, axes: tuple[str, str], table: Tabular
) -> Figure:
    def line(key: str, curve: Sequence[CurvePoint]) -> Line:
        drawn = [*curve[: -1 : max(1, len(curve) // DRAWN_POINTS)], curve[-1]]
        return Line(model_key(key), drawn, drawn if len(curve) <= 10 else [])

    series = [*(line(key, curve) for key, curve in curves.items()), chance]
    across, up = (Axis(name, limits=(0, 1)) for name in axes)
    return Figure(title, partial(charts.lines, series, across, up), table)


def _gains(facts: Decide) -> list[Block]:
    positive, title = quoted(shorten(facts.positive, 20)), "Cumulative gains: who to act on first"
    key, best = max(facts.models.items(), key=lambda entry: entry[1].held_by_top["10%"])
    rows = [[MODEL_TITLES[key], *map(percent, model.held_by_top.values())] for key, model in facts.models.items()]
    table = Tabular(f"Share of {positive} in the top rows", ["", *best.held_by_top], rows)
    curves = {key: model.gains for key, model in facts.models.items()}
    chance = Line(Key("chance", GREY, DASHED), [(0, 0), (1, 1)])
    return [
        _chart(title, curves, chance, ("rows acted on, likeliest first", f"recall of {positive}"), table),
        Note(
            f"Ranked by {in_sentence(MODEL_TITLES[key])}, the top 10% hold {best.held_by_top['10%']:.0%} of "
            f"the {positive} rows."
        ),
    ]


def _precision(facts: Decide) -> list[Block]:
    def at_recall(model: OperatingPoint, wanted: float) -> str:
        return percent(next(precision for recall, precision in model.precision_recall if recall >= wanted))

    share, title = facts.positives / facts.rows, "Precision against recall"
    rows = [
        [MODEL_TITLES[key], *(at_recall(model, recall) for recall in RECALLS)] for key, model in facts.models.items()
    ]
    table = Tabular("Precision, once recall reaches", ["", *(f"{recall:.0%}" for recall in RECALLS)], rows)
    curves = {key: model.precision_recall for key, model in facts.models.items()}
    chance = Line(Key("chance", GREY, DASHED), [(0, share), (1, share)])
    return [
        _chart(title, curves, chance, ("recall", "precision"), table),
        Note(
            "Recall is the share of the positive rows that are predicted to be positive. Precision is the share of "
            "the positive predictions that are right. A lower threshold raises recall, and usually lowers precision."
        ),
    ]


TOPIC = Topic(find, view, fits_room=True)

"""How good the models of a class are."""

from functools import partial

from census.base.words import decimals, in_sentence, percent, plural, quoted, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Fold, Hint, Lead, Note, Tabular
from census.drawing.charts import DASHED, Axis, Line, Strip
from census.drawing.colours import GREY
from census.drawing.confusion_matrix import heatmap
from census.drawing.svg import Key
from census.models.learners import MODEL_TITLES
from census.scoring import statistics
from census.scoring.decision import Decision
from census.scoring.metrics import PRECISION, SCORINGS, Metric
from census.table import CLASSIFICATION
from census.topics.quality import ranking
from census.topics.quality.facts import FALSE_ALARMS, McNemar, ModelQuality, Quality
from census.topics.shared.drawn_models import is_many
from census.topics.shared.model_colours import MODEL_COLOURS, MODEL_DASHES
from census.topics.topic import POOLED

SIDE_BY_SIDE_UP_TO = 7  # classes


def view(facts: Quality) -> list[Block]:
    metric, table = facts.metric, _table(facts)
    strips = [
        Strip(MODEL_TITLES[key], MODEL_COLOURS[key], model.scores[metric.key], model.interval)
        for key, model in facts.models.items()
    ]
    draw = partial(charts.strips, strips, facts.baseline)
    intervals = Figure(f"{metric.title.capitalize()} and its 95% interval", draw, table, repeats=True)
    matrices = [_matrix(key, scores, facts.classes) for key, scores in facts.models.items()]
    lead, hint = Lead(_comparison(facts)), Hint("Choose a cell of a matrix to see its rows.", "rows")
    figures: list[Block] = [table, Note(_method(facts))]
    if is_many(facts.models):
        is_wide = len(facts.classes) > SIDE_BY_SIDE_UP_TO
        cells = [block for each in matrices for block in each] if is_wide else [Cards(matrices)]
        return [
            lead,
            table,
            _what_they_mean(facts),
            Cards([[intervals], _roc(facts)]),
            Note(_method(facts)),
            *cells,
            hint,
        ]
    scores, words = _main_scores(facts), list[Block]([lead, _what_they_mean(facts)])
    if len(facts.classes) > SIDE_BY_SIDE_UP_TO:
        fold = Fold("Confidence intervals, AUC and log loss", figures)
        cells = [block for each in matrices for block in each]
        return [Cards([[scores, *words], _roc(facts), [intervals]]), fold, hint, *cells]
    fold = Fold("Confidence intervals, log loss and the test of the difference", [*figures, Cards([[intervals]])])
    return [Cards([[Cards([[scores], words]), Cards(matrices)], _roc(facts)]), hint, fold]


def _macro_average(model: ModelQuality) -> list[float]:
    """Precision, recall and F1, over the classes that occur or are predicted."""
    figures = [(of.precision or 0, of.recall or 0, of.f1) for of in model.per_class.values() if of.f1 is not None]
    return [statistics.mean(column) for column in zip(*figures)]


def _precision_and_recall(facts: Quality) -> dict[str, dict[str, str]]:
    """By heading and then by model. They are the positive class's if there are two, and otherwise macro averages."""
    columns: dict[str, dict[str, str]] = {"precision": {}, "recall": {}, "F1": {}}
    for key, model in facts.models.items():
        of = model.per_class[facts.positive]
        shares = (of.precision, of.recall, of.f1) if facts.known_classes == 2 else _macro_average(model)
        for cells, share in zip(columns.values(), shares):
            cells[key] = PRECISION.show(share)
    return columns


def _what_they_mean(facts: Quality) -> Note:
    if facts.known_classes > 2:
        return Note("Precision, recall and F1 are macro averages: each is worked out for every class, then averaged.")
    positive = quoted(facts.positive)
    return Note(
        f"Precision is the share of the {positive} predictions that are right. "
        f"Recall is the share of the actual {positive} rows that the model catches."
    )


def _main_scores(facts: Quality) -> Tabular:
    metric, columns = facts.metric, _precision_and_recall(facts)
    rows = [
        [MODEL_TITLES[key], metric.show(model.scores[metric.key]), *(cells[key] for cells in columns.values())]
        for key, model in facts.models.items()
    ]
    return Tabular("", ["", metric.title, *columns], rows)


def _table(facts: Quality) -> Tabular:
    def column(metric: Metric, name: str) -> dict[str, str]:
        return {key: metric.show(model.scores.get(name)) for key, model in facts.models.items()}

    more = _precision_and_recall(facts) if is_many(facts.models) else {}
    more |= {"on training rows": column(facts.metric, facts.metric.training_key), "out of bag": facts.out_of_bag}
    more |= {each.title: column(each, each.key) for each in SCORINGS[CLASSIFICATION].secondary}
    models = {key: (model.scores, model.interval) for key, model in facts.models.items()}
    baseline = ["Baseline", facts.metric.show(facts.baseline)]
    return ranking.ranking(facts.comparison, facts.held_out, facts.metric, models, more, baseline)


def _name(key: str) -> str:
    return in_sentence(MODEL_TITLES[key]).replace("decision tree", "tree")


def _is_plural(key: str) -> bool:
    return MODEL_TITLES[key].endswith("trees")


def _comparison(facts: Quality) -> str:
    if is_many(facts.models):
        rows = f"{facts.rows:,} {facts.rows_are}" + " at this threshold" * (facts.threshold not in (None, 0.5))
        best = facts.models[facts.comparison.best].scores
        return ranking.verdict(facts.comparison, facts.held_out, rows, facts.metric, best)
    compared = {key: model.scores[facts.metric.key] for key, model in facts.models.items()}
    (first, share), *rival = compared.items()
    if not facts.held_out:
        verdict = f", but {ranking.OPTIMISTIC}"
    elif facts.best_two and facts.best_two.p < 0.05:
        verdict = ", a real difference"
    else:
        verdict = "" if len(set(compared.values())) == 1 else ", a difference that chance could explain"
    opening = "Of" if facts.threshold in (None, 0.5) else "At this threshold, of"
    gets = f"{_name(first)} {'get' if _is_plural(first) else 'gets'} {percent(share)} right"
    gets += "".join(f" and {_name(key)} {percent(value)}" for key, value in rival)
    return f"{opening} {facts.rows:,} {facts.rows_are}, {gets}{verdict}."


def _disagreement(test: McNemar) -> str:
    (first, only_first), (second, only_second) = test.only_right.items()
    p_value = "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
    return (
        f"Only {_name(first)} {'are' if _is_plural(first) else 'is'} right on {plural(only_first, 'row')}, "
        f"and only {_name(second)} on {only_second:,} (McNemar's test, {p_value})."
    )


def _method(facts: Quality) -> str:
    threshold = facts.threshold
    reaches = "at least" if Decision(facts.classes.index(facts.positive), threshold or 0).takes_ties else "above"
    return sentences(
        ranking.method(facts.comparison, "McNemar's test")
        if is_many(facts.models)
        else facts.best_two and _disagreement(facts.best_two),
        "The 95% confidence intervals are Wilson score intervals.",
        facts.known_classes > 2 and "AUC is the mean over the classes, each against the rest.",
        threshold is not None
        and f"A row is answered {quoted(facts.positive)} when that probability is {reaches} {threshold:g}.",
        facts.known_classes == 2 and threshold is None and "The costs gave each model a threshold of its own.",
        facts.repeats > 1
        and facts.rows_are != POOLED
        and f"The scores at the top are means of {facts.repeats} scores, so they can differ from these.",
    )


def _matrix(key: str, scores: ModelQuality, classes: list[str]) -> list[Block]:
    def its_rows(actual: int, answered: int) -> dict[str, str]:
        return {"tab": "rows", "rows": f"cell:{key}:{actual}:{answered}"}

    model = MODEL_TITLES[key]
    title = f"{model}: confusion matrix"
    counts = [[name, *(f"{count:,}" for count in row)] for name, row in zip(classes, scores.confusion)]
    rows = [
        [name, *map(decimals, (of_class.precision, of_class.recall, of_class.f1, of_class.auc)), f"{of_class.rows:,}"]
        for name, of_class in scores.per_class.items()
    ]
    rows.append(["macro average", *map(decimals, _macro_average(scores)), "", ""])
    never_answered = any(of.precision is None and of.f1 is not None for of in scores.per_class.values())
    return [
        Figure(
            title,
            partial(heatmap, scores.confusion, classes, f"cell-{key}", its_rows),
            Tabular(title, ["actual ↓ predicted →", *classes], counts),
            wide=len(classes) > SIDE_BY_SIDE_UP_TO,
        ),
        Tabular(
            f"{model}: precision and recall by class",
            ["", "precision", "recall", "F1", "AUC", "rows"],
            rows,
            folded=True,
            footnote=sentences(
                never_answered and "A class that is never predicted has no precision, and counts as 0 in the average."
            ),
        ),
    ]


def _roc(facts: Quality) -> list[Block]:
    positive, label = quoted(facts.positive), facts.classes.index(facts.positive)
    if not any(model.roc for model in facts.models.values()):
        return [Note(f"An ROC curve needs rows that are {positive} and rows that are not.")]
    series, rows, has_two = [], [], facts.known_classes == 2
    for model, scores in facts.models.items():
        of_class = scores.per_class[facts.positive]
        false_alarms = sum(row[label] for row in scores.confusion) - scores.confusion[label][label]
        now = (false_alarms / (facts.rows - of_class.rows), of_class.recall or 0)
        key = Key(f"{MODEL_TITLES[model]}, AUC {decimals(of_class.auc)}", MODEL_COLOURS[model], MODEL_DASHES[model])
        series.append(Line(key, scores.roc, [now] if has_two else []))
        rows.append([MODEL_TITLES[model], *map(percent, scores.found_at)])
    series.append(Line(Key("chance", GREY, DASHED), [(0, 0), (1, 1)]))
    title = f"ROC curve for {positive}" + (", with a dot at the threshold" if has_two else "")
    head = ["", *(f"{rate:.0%}" for rate in FALSE_ALARMS)]
    table = Tabular(f"Recall of {positive}, by false-positive rate", head, rows)
    axes = Axis("false-positive rate", limits=(0, 1)), Axis("true-positive rate", limits=(0, 1))
    return [Figure(title, partial(charts.lines, series, *axes), table)]

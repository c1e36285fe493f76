"""How good the models are."""

from functools import partial
from itertools import chain

from census.analysis.study import Facts
from census.base.words import decimals, percent, plural, quoted, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import DASHED, Axis, Line, Strip
from census.drawing.colours import GREY, MODEL_COLOURS, MODEL_DASHES
from census.drawing.svg import Key
from census.predicting.predictor import MODEL_NAMES
from census.scoring.metrics import mean

SIDE_BY_SIDE_UP_TO = 7  # classes


def quality_view(facts: Facts) -> list[Block]:
    models = facts["models"]
    rows = [
        [
            MODEL_NAMES[name],
            percent(own["accuracy"]),
            " to ".join(map(percent, own["interval"])),
            percent(own["training_accuracy"]),
            decimals(own["auc"]),
        ]
        for name, own in models.items()
    ]
    rows.append(["Baseline", percent(facts["baseline"]), "", "", ""])
    table = Tabular("", ["", "accuracy", "95% interval", "on training rows", "AUC"], rows)
    strips = [
        Strip(MODEL_NAMES[name], MODEL_COLOURS[name], own["accuracy"], own["interval"]) for name, own in models.items()
    ]
    intervals = Figure(
        "Accuracy and its 95% interval", partial(charts.strips, strips, facts["baseline"]), table, repeats=True
    )
    matrices = [_matrix(name, own, facts["classes"]) for name, own in models.items()]
    laid_out = [Cards(matrices)] if len(facts["classes"]) <= SIDE_BY_SIDE_UP_TO else chain.from_iterable(matrices)
    return [Lead(_comparison(facts)), table, Note(_method(facts)), *laid_out, Cards([[intervals], _roc(facts)])]


def _comparison(facts: Facts) -> str:
    bayes, tree = (facts["models"][name]["accuracy"] for name in ("naive_bayes", "tree"))
    if not facts["held_out"]:
        verdict = ", but none were held out, so every figure here flatters them"
    elif facts["mcnemar"]["p"] < 0.05:
        verdict = ", a real difference"
    else:
        verdict = "" if bayes == tree else ", a difference that chance could explain"
    opening = "Of" if facts["threshold"] in (None, 0.5) else "At this threshold, of"
    boosted = facts["models"].get("boosted_trees")
    return sentences(
        f"{opening} {facts['rows']:,} {facts['rows_are']}, Naive Bayes gets {percent(bayes)} right and the tree "
        f"{percent(tree)}{verdict}.",
        boosted and f"Boosted trees get {percent(boosted['accuracy'])}.",
    )


def _method(facts: Facts) -> str:
    test, threshold = facts["mcnemar"], facts["threshold"]
    p_value = "p < 0.001" if test["p"] < 0.001 else f"p = {test['p']:.3f}"
    return sentences(
        f"Only Naive Bayes is right on {plural(test['only_naive_bayes_right'], 'row')}, and only the tree on "
        f"{test['only_tree_right']:,} (McNemar's test, {p_value}). Intervals are Wilson's.",
        threshold is None and "AUC is the mean over the classes, each against the rest.",
        threshold is not None
        and f"A row is answered {quoted(facts['positive'])} when that probability is above {threshold:g}.",
        threshold not in (None, 0.5) and "The headline accuracies and the predictions still use 0.5.",
        facts["repeats"] > 1
        and f"The headline figures are means of {facts['repeats']} scores, so they can differ from these.",
    )


def _matrix(name: str, model: Facts, classes: list[str]) -> list[Block]:
    title, keys = f"{MODEL_NAMES[name]}: confusion matrix", ("precision", "recall", "f1", "auc")
    counts = [[label, *(f"{count:,}" for count in row)] for label, row in zip(classes, model["confusion"])]
    rows = [
        [label, *(decimals(own[key]) for key in keys), f"{own['rows']:,}"] for label, own in model["per_class"].items()
    ]
    occurring = [own for own in model["per_class"].values() if own["f1"] is not None]
    rows.append(["macro mean", *(decimals(mean([own[key] or 0 for own in occurring])) for key in keys[:3]), "", ""])
    return [
        Figure(
            title,
            partial(charts.heatmap, model["confusion"], classes),
            Tabular(title, ["actual ↓ answered →", *classes], counts),
            wide=len(classes) > SIDE_BY_SIDE_UP_TO,
        ),
        Tabular(
            f"{MODEL_NAMES[name]}: each class",
            ["", "precision", "recall", "F1", "AUC", "rows"],
            rows,
            footnote="A class that is never answered has no precision, and counts as 0 in the mean."
            if any(own["precision"] is None for own in occurring)
            else "",
        ),
    ]


def _roc(facts: Facts) -> list[Block]:
    positive = facts["positive"]
    if not facts["models"]["tree"]["roc"]:
        return [Note(f"An ROC curve needs rows that are {quoted(positive)} and rows that are not.")]
    series, at = [], facts["classes"].index(positive)
    rates = (0.01, 0.05, 0.1, 0.2, 0.5)
    rows = []
    for name, own in facts["models"].items():
        scores = own["per_class"][positive]
        false_alarms = sum(row[at] for row in own["confusion"]) - own["confusion"][at][at]
        now = (false_alarms / (facts["rows"] - scores["rows"]), scores["recall"])
        key = Key(f"{MODEL_NAMES[name]}, AUC {decimals(scores['auc'])}", MODEL_COLOURS[name], MODEL_DASHES[name])
        series.append(Line(key, own["roc"], [now] if facts["threshold"] is not None else []))
        rows.append([MODEL_NAMES[name], *(percent(max(y for x, y in own["roc"] if x <= rate)) for rate in rates)])
    series.append(Line(Key("chance", GREY, DASHED), [(0, 0), (1, 1)]))
    title = f"ROC curve for {quoted(positive)}" + (
        ", with a dot at the threshold" if facts["threshold"] is not None else ""
    )
    table = Tabular(
        f"Share of {quoted(positive)} found, by false-positive rate", ["", *(f"≤ {rate:.0%}" for rate in rates)], rows
    )
    axes = Axis("false-positive rate", limits=(0, 1)), Axis("true-positive rate", limits=(0, 1))
    return [Figure(title, partial(charts.lines, series, *axes), table)]

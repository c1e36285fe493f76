"""How good the models are, which features matter, and who they get wrong."""

from functools import partial

from census.analysis.fairness import SMALL_GROUP
from census.analysis.study import Facts
from census.evaluation.metrics import mean
from census.predictor import MODEL_NAMES
from census.views import charts
from census.views.blocks import Block, Cards, Figure, Heading, Lead, Note, Tabular
from census.views.charts import DASHED, Axis, Bar, Line, Strip
from census.views.colours import GREY, MODEL_COLOURS, MODEL_DASHES
from census.views.svg import Key
from census.words import decimals, in_sentence, listing, percent, plural, quoted

MOST_BARS, MOST_GROUPS = 20, 100

ABOUT_ADULT = (
    "Adult was drawn from the 1994 US census (Becker and Kohavi, 1996), so it describes that time and not today. "
    "In it, 30% of the men and 11% of the women earn over $50K, and a model learns that gap as if it were merit. "
    "$50K was the 76th percentile of income overall, but the 88th for Black people and the 89th for women (Ding, "
    "Hardt, Miller and Schmidt, “Retiring Adult”, 2021). Leaving out sex does not hide it, because relationship "
    "says Husband or Wife. Education and education-num say the same thing, so Naive Bayes counts it twice, and "
    "fnlwgt is a survey weight, not a trait of the person."
)


def quality_view(facts: Facts) -> list[Block]:
    models, test = facts["models"], facts["mcnemar"]
    bayes, tree = models["naive_bayes"]["accuracy"], models["tree"]["accuracy"]
    verdict = "a real difference" if test["p"] < 0.05 else "a difference that chance could explain"
    if not facts["held_out"]:
        verdict = "but none were held out, so every figure here flatters them"
    scores = [
        [
            MODEL_NAMES[name],
            percent(own["accuracy"]),
            " to ".join(map(percent, own["interval"])),
            percent(own["training_accuracy"]),
            decimals(own["auc"]),
        ]
        for name, own in models.items()
    ]
    table = Tabular(
        "",
        ["", "accuracy", "95% interval", "on training rows", "AUC"],
        [*scores, ["Baseline", percent(facts["baseline"]), "", "", ""]],
    )
    strips = [
        Strip(MODEL_NAMES[name], MODEL_COLOURS[name], own["accuracy"], own["interval"]) for name, own in models.items()
    ]
    p_value = "p < 0.001" if test["p"] < 0.001 else f"p = {test['p']:.3f}"
    rule = (
        f" A row is answered {quoted(facts['positive'])} when that probability is above {facts['threshold']:g}."
        if facts["threshold"] is not None
        else " AUC is the mean over the classes, each against the rest."
    )
    if facts["threshold"] not in (None, 0.5):
        rule += " The headline accuracies and the predictions still use 0.5."
    if facts["repeats"] > 1:
        rule += f" The headline figures are means of {facts['repeats']} separate scores, so they can differ from these."
    matrices = [_matrix(name, own, facts["classes"]) for name, own in models.items()]
    return [
        Lead(
            f"{'Of' if facts['threshold'] in (None, 0.5) else 'At this threshold, of'} {facts['rows']:,} "
            f"{facts['rows_are']}, Naive Bayes gets {percent(bayes)} right and the tree {percent(tree)}"
            f"{'' if bayes == tree and facts['held_out'] else ', ' + verdict}."
        ),
        table,
        Note(
            f"Only Naive Bayes is right on {plural(test['only_naive_bayes_right'], 'row')}, and only the tree on "
            f"{test['only_tree_right']:,} (McNemar's test, {p_value}). Intervals are Wilson's.{rule}"
        ),
        *([Cards(matrices)] if len(facts["classes"]) <= 7 else [block for card in matrices for block in card]),
        Cards(
            [
                [
                    Figure(
                        "Accuracy and its 95% interval",
                        partial(charts.strips, strips, facts["baseline"]),
                        table,
                        repeats=True,
                    )
                ],
                _roc(facts),
            ]
        ),
    ]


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
            wide=len(classes) > 7,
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


def importance_view(facts: Facts) -> list[Block]:
    cards, leaders = [], dict[str, list[str]]()
    for name, drops in facts["models"].items():
        ranked = sorted(drops.items(), key=lambda entry: -entry[1]["drop"])
        rows = [[feature, f"{100 * own['drop']:z.2f}", f"{100 * own['sd']:.2f}"] for feature, own in ranked]
        bars = [
            Bar(feature, own["drop"], f"{100 * own['drop']:z.1f}", MODEL_COLOURS[name])
            for feature, own in ranked[:MOST_BARS]
        ]
        title = f"{MODEL_NAMES[name]}: points of accuracy lost" + (
            f" (top {MOST_BARS})" if len(ranked) > MOST_BARS else ""
        )
        cards.append([Figure(title, partial(charts.bars, bars, []), Tabular(title, ["feature", "points", "±"], rows))])
        leader = quoted(ranked[0][0]) if ranked[0][1]["drop"] > 0 else ""
        leaders.setdefault(leader, []).append(in_sentence(MODEL_NAMES[name]))
    sentence = "; ".join(
        f"{leader} matters most to {listing(models)}" if leader else f"none, taken alone, helps {listing(models, 'or')}"
        for leader, models in leaders.items()
    )
    return [
        Lead(f"Of all the features, {sentence}."),
        Cards(cards),
        Note(
            f"Each feature in turn is shuffled among {facts['rows']:,} {facts['rows_are']}, {facts['shuffles']} times. "
            "Two features that say the same thing can both look unimportant, since either covers for the other."
        ),
    ]


def groups_view(facts: Facts) -> list[Block]:
    about: list[Block] = [Heading("About the Adult data"), Note(ABOUT_ADULT)] if facts["is_adult"] else []
    if facts["column"] is None:
        return [
            Lead("This table has no category column to compare groups by. Group a number's values to make one."),
            *about,
        ]
    groups, positive = facts["groups"][:MOST_GROUPS], quoted(facts["positive"])

    def name(group: Facts) -> str:
        return (group["value"] or "(missing)") + (" †" if group["small"] else "")

    def spread(key: str) -> str:
        rates = [(own["models"]["tree"][key], name(own)) for own in groups if not own["small"]]
        known = sorted(entry for entry in rates if entry[0] is not None)
        return (
            " to ".join(f"{percent(rate)} for {quoted(group)}" for rate, group in (known[0], known[-1]))
            if len(known) > 1
            else ""
        )

    lead = (
        f"By {quoted(facts['column'])}, fewer than two groups have {SMALL_GROUP} rows, so read these rates with care."
    )
    if right := spread("accuracy"):
        missed = spread("false_negative_rate")
        lead = f"By {quoted(facts['column'])}, the tree's accuracy runs from {right}"
        lead += f", and the share of {positive} rows that it misses from {missed}." if missed else "."
    keys = ("accuracy", "positive_rate", "false_positive_rate", "false_negative_rate")
    head = [
        facts["column"],
        "rows",
        f"are {positive}",
        "accuracy",
        f"answered {positive}",
        "false-positive rate",
        "false-negative rate",
    ]
    tables = [
        Tabular(
            MODEL_NAMES[model],
            head,
            [
                [
                    name(own),
                    f"{own['rows']:,}",
                    percent(own["actual_positive_rate"]),
                    *(percent(own["models"][model][key]) for key in keys),
                ]
                for own in groups
            ],
        )
        for model in groups[0]["models"]
    ]
    remarks = [
        f"Counted on the {facts['rows_are']}. "
        f"The false-negative rate is the share of {positive} rows that were missed, "
        f"and the false-positive rate the share of the other rows that were answered {positive}.",
        facts["threshold"] not in (None, 0.5) and f"The threshold is {facts['threshold']:g}.",
        any(own["small"] for own in groups) and f"† Fewer than {SMALL_GROUP} rows: mostly noise.",
        len(facts["groups"]) > MOST_GROUPS and f"These are the {MOST_GROUPS} largest groups.",
    ]
    return [Lead(lead), *tables, Note(" ".join(remark for remark in remarks if remark)), *about]

"""The experiments."""

from functools import partial

from census.analysis.study import Facts
from census.base.words import in_sentence, listing, percent, plural, rounded
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import DASHED, Axis, Line, Strip
from census.drawing.colours import GREY, MODEL_COLOURS
from census.drawing.svg import Key
from census.predicting.predictor import MODEL_NAMES

ACCURACY = Axis("accuracy")


def _fit_lines(xs: list[float], scores: list[Facts], model: str) -> list[Line]:
    held_out = [(x, own["accuracy"]) for x, own in zip(xs, scores)]
    on_training = [(x, own["training_accuracy"]) for x, own in zip(xs, scores)]
    return [
        Line(Key("held out", MODEL_COLOURS[model]), held_out, held_out),
        Line(Key("training", GREY, DASHED), on_training),
    ]


def _beside_its_table(title: str, series: list[Line], across: Axis, table: Tabular) -> Cards:
    return Cards([[Figure(title, partial(charts.lines, series, across, ACCURACY), table, repeats=True)], [table]])


def depth_view(facts: Facts) -> list[Block]:
    points = facts["points"]
    best, last = max(points, key=lambda point: point["accuracy"]), points[-1]
    rows = [
        [
            f"{own['depth']}{' (now)' if own['depth'] == facts['current'] else ''}",
            percent(own["training_accuracy"]),
            percent(own["accuracy"]),
            rounded(own["leaves"]),
        ]
        for own in points
    ]
    table = Tabular(
        "Accuracy by depth",
        ["depth", "training", "held out", "leaves"],
        rows,
        marked=frozenset([points.index(best)]),
    )
    later = ""
    if last["accuracy"] < best["accuracy"]:
        later = f", and falls to {percent(last['accuracy'])} at depth {last['depth']}, where training accuracy is "
        later += percent(last["training_accuracy"])
    return [
        Lead(
            f"The tree's held-out accuracy reaches its best, {percent(best['accuracy'])}, "
            f"at depth {best['depth']}{later}."
        ),
        _beside_its_table(
            "Accuracy against depth",
            _fit_lines([own["depth"] for own in points], points, "tree"),
            Axis("maximum depth", rounded, whole=True),
            table,
        ),
        Note(
            f"Scored on {facts['scored_on']}. A gap that widens is overfitting: "
            "the tree is learning its training rows by "
            "heart. Choosing a depth from this chart would use the held-out rows, and so flatter the result."
        ),
    ]


def pruning_view(facts: Facts) -> list[Block]:
    points = facts["points"]
    best, full = max(points, key=lambda point: point["accuracy"]), points[-1]
    rows = [
        [f"{own['prune']:g}", rounded(own["leaves"]), percent(own["training_accuracy"]), percent(own["accuracy"])]
        for own in points
    ]
    head, marked = ["α", "leaves", "training", "held out"], frozenset([points.index(best)])
    table = Tabular("Accuracy by pruning", head, rows, marked=marked)
    sizes = [plural(round(own["leaves"]), "leaf", "leaves") for own in (full, best)]
    lead = (
        f"A tree grown to depth {facts['max_depth']} has {sizes[0]} and gets "
        f"{percent(full['accuracy'])} of held-out rows right"
    )
    if best is full:
        lead += ", and no pruning does better."
    elif percent(best["accuracy"]) == percent(full["accuracy"]):
        lead += f", and does as well when pruned to {sizes[1]}."
    else:
        lead += f"; pruned to {sizes[1]}, it gets {percent(best['accuracy'])}."
    series = _fit_lines([own["leaves"] for own in points], points, "tree")
    return [
        Lead(lead),
        _beside_its_table("Accuracy against tree size", series, Axis("leaves", rounded, logarithmic=True), table),
        Note(
            "A branch stays only if it removes more than α of impurity for each leaf that it adds. To get one of these "
            f"trees, set Pruning to its α and the depth to {facts['max_depth']}. "
            f"Scored on {facts['scored_on']}. The best "
            "row flatters, because those scores picked it; Tune chooses α from training rows alone."
        ),
    ]


def learning_view(facts: Facts) -> list[Block]:
    points = facts["points"]
    sizes, cards = [own["rows"] for own in points], []
    for name in points[0]["models"]:
        scores, title = [own["models"][name] for own in points], f"{MODEL_NAMES[name]}: accuracy against training rows"
        rows = [
            [f"{size:,}", percent(own["training_accuracy"]), percent(own["accuracy"])]
            for size, own in zip(sizes, scores)
        ]
        every = [score for own in points for model in own["models"].values() for score in model.values()]
        draw = partial(
            charts.lines,
            _fit_lines(sizes, scores, name),
            Axis("training rows", rounded, logarithmic=True),
            Axis("accuracy", limits=charts.padded(every)),
        )
        cards.append([Figure(title, draw, Tabular(title, ["rows", "training", "held out"], rows))])
    first, last = points[0]["models"], points[-1]["models"]
    changes = [
        f"{in_sentence(MODEL_NAMES[name])} from {percent(first[name]['accuracy'])} to {percent(last[name]['accuracy'])}"
        for name in first
    ]
    lead = f"Going from {sizes[0]:,} to {plural(sizes[-1], 'training row')} takes {' and '.join(changes)}."
    return [
        Lead(
            lead
            if len(sizes) > 1
            else f"With only {plural(sizes[0], 'training row')}, there is no smaller size to try."
        ),
        Cards(cards),
        Note(
            f"Scored on {facts['scored_on']}. "
            "A held-out line that still climbs at the right says that more data would help."
        ),
    ]


def spread_view(facts: Facts) -> list[Block]:
    models = facts["models"]
    strips = [
        Strip(
            MODEL_NAMES[name],
            MODEL_COLOURS[name],
            own["mean"],
            (max(0, own["mean"] - own["sd"]), min(1, own["mean"] + own["sd"])),
            own["accuracies"],
        )
        for name, own in models.items()
    ]
    rows = [
        [
            MODEL_NAMES[name],
            percent(own["mean"]),
            f"{100 * own['sd']:.1f}",
            percent(min(own["accuracies"])),
            percent(max(own["accuracies"])),
        ]
        for name, own in models.items()
    ]
    every = [
        [str(at), *map(percent, scores)]
        for at, scores in enumerate(zip(*(own["accuracies"] for own in models.values())), 1)
    ]
    ranges = [
        f"{in_sentence(MODEL_NAMES[name])} from {percent(min(own['accuracies']))} to {percent(max(own['accuracies']))}"
        for name, own in models.items()
    ]
    title = "Accuracy in each trial"
    return [
        Lead(f"Over {facts['over']}, luck alone moves {listing(ranges)}."),
        Cards(
            [
                [
                    Figure(
                        title,
                        partial(charts.strips, strips, facts["baseline"]),
                        Tabular(title, ["trial", *(row[0] for row in rows)], every),
                    )
                ],
                [
                    Tabular(
                        "Spread",
                        ["", "mean", "±", "lowest", "highest"],
                        [*rows, ["Baseline", percent(facts["baseline"]), "", "", ""]],
                    ),
                    Note(
                        "Each dot is a trial, and each bar reaches one standard deviation to either side of the mean."
                        + (
                            ""
                            if facts["like_the_result"]
                            else " The result above was tested in another way, so it can lie outside these."
                        )
                    ),
                ],
            ]
        ),
    ]

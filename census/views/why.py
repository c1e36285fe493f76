"""Why each model answers as it does for one record."""

from collections.abc import Sequence
from functools import partial
from math import exp, floor, inf, log

from census.analysis.study import Facts
from census.analysis.why import NOT_USED
from census.base.words import class_counts, decimals, number, percent, plural, quoted, rounded, shorten
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import Bar
from census.drawing.colours import colour
from census.drawing.svg import Key
from census.table import Value

MOST_BARS, MOST_CLASSES = 15, 20


def why_view(facts: Facts, features: Sequence[str]) -> list[Block]:
    classes = list(next(iter(facts.values()))["probabilities"])
    cards = {"naive_bayes": _bayes, "tree": _tree, "boosted_trees": _boosted}
    blocks: list[Block] = [Cards([cards[name](own, classes) for name, own in facts.items()])]
    if "naive_bayes" in facts:
        blocks += _arithmetic(facts["naive_bayes"], classes)
    return blocks + _leaf_rows(facts.get("tree", {}), features)


def _spelled(value: Value) -> str:
    return "missing" if value is None else value if isinstance(value, str) else number(value)


def _flip(facts: Facts) -> Note:
    if not (change := facts["smallest_change"]):
        return Note("No change to one field, within the values seen in training, would flip this answer.")
    old, new = (shorten(_spelled(change[key])) for key in ("from", "to"))
    return Note(
        "Smallest change that flips it: "
        f"{shorten(change['feature'])} from {old} to {new} gives {quoted(change['prediction'])}."
    )


def _power(logarithm: float | None) -> str:
    """The number with this logarithm, however small.

    >>> _power(log(0.005291)), _power(-2000.0), _power(None)
    ('0.005291', '2.577e-869', '0')
    """
    if logarithm is None or logarithm < -1e12:
        return "0"
    if -9 < logarithm < 9:
        return f"{exp(logarithm):.6f}"
    exponent = floor(logarithm / log(10))
    return f"{10 ** (logarithm / log(10) - exponent):.3f}e{exponent}"


def _evidence(title: str, weights: list[tuple[str, float]], rivals: list[str], classes: list[str]) -> Figure:
    """Each weight is the logarithm of the factor by which it favours the first rival. The first is the start."""
    colours = [colour(classes.index(name) if len(classes) <= 9 else at) for at, name in enumerate(rivals)]
    start, *others = weights
    others.sort(key=lambda entry: -abs(entry[1]))

    def factor(weight: float) -> str:
        if abs(weight) == inf:
            return "× ∞"
        return "× over 1,000" if abs(weight) > log(1000) else f"× {rounded(exp(abs(weight)), 3)}"

    shown = [start, *others[:MOST_BARS]]
    if rest := others[MOST_BARS:]:
        shown.append((f"{len(rest):,} more", sum(weight for _, weight in rest if abs(weight) < inf)))
    bars = [Bar(name, weight, factor(weight), colours[weight < 0]) for name, weight in shown]
    keys = [Key(f"← for {rivals[1]}", colours[1]), Key(f"for {rivals[0]} →", colours[0])]
    rows = [
        [name, rivals[weight < 0] if weight else "neither", factor(weight), f"{weight:+z.3f}"]
        for name, weight in [start, *others]
    ]
    return Figure(
        title, partial(charts.bars, bars, keys), Tabular(title, ["evidence", "favours", "odds", "log odds"], rows, 2)
    )


def _term_name(term: Facts, is_prior: bool) -> str:
    if term.get("skipped") == NOT_USED:
        return f"{term['name']} (not used)"
    return str(term["name"]) if is_prior else f"{term['name']} = {_spelled(term['value'])}"


def _weights(facts: Facts, classes: list[str]) -> list[tuple[str, float]]:
    first, second = map(classes.index, facts["rivals"])

    def weight(logs: list[float | None]) -> float:
        one, other = logs[first], logs[second]
        return 0.0 if one == other else -inf if one is None else inf if other is None else one - other

    return [(_term_name(term, at == 0), weight(term["logs"])) for at, term in enumerate(facts["terms"])]


def _boosted(facts: Facts, classes: list[str]) -> list[Block]:
    weights = _weights(facts, classes)
    lead = _strongest(f"The sum of {plural(facts['trees'], 'boosted tree')}", facts, weights)
    return [Lead(lead), _evidence("Boosted trees: the evidence", weights, facts["rivals"], classes), _flip(facts)]


def _bayes(facts: Facts, classes: list[str]) -> list[Block]:
    weights = _weights(facts, classes)
    if all(score is None for score in facts["log_scores"]):
        lead = (
            "Every class has a factor of 0, "
            f"so Naive Bayes falls back on the prior and answers {quoted(facts['prediction'])}."
        )
    else:
        lead = _strongest("Naive Bayes", facts, weights)
    return [Lead(lead), _evidence("Naive Bayes: the evidence", weights, facts["rivals"], classes), _flip(facts)]


def _strongest(model: str, facts: Facts, weights: list[tuple[str, float]]) -> str:
    sign = 1 if facts["prediction"] == facts["rivals"][0] else -1
    name, weight = max(weights[1:], key=lambda entry: sign * entry[1])
    reason = (
        f"its strongest evidence is {shorten(name, 80)}" if sign * weight > 0 else "only because that class is common"
    )
    return f"{model} answers {quoted(facts['prediction'])}; {reason}."


def _arithmetic(facts: Facts, classes: list[str]) -> list[Block]:
    chances = list(facts["probabilities"].values())
    shown = sorted(sorted(range(len(classes)), key=lambda label: -chances[label])[:MOST_CLASSES])
    rows = []
    for at, term in enumerate(facts["terms"]):
        name = ("× " if at else "") + _term_name(term, at == 0) + (f" ({term['range']})" if "range" in term else "")
        cells = [
            f"1 ({term['skipped']})" if term["skipped"] else f"{term['working'][label]} = {_power(term['logs'][label])}"
            for label in shown
        ]
        rows.append([name, *cells])
    rows.append(["= score", *(_power(facts["log_scores"][label]) for label in shown)])
    rows.append(["posterior = score / sum of the scores", *(decimals(chances[label], 4) for label in shown)])
    cut = f" Only the {MOST_CLASSES} likeliest classes are shown." if len(shown) < len(classes) else ""
    head, totals = ["", *(classes[label] for label in shown)], frozenset([len(rows) - 2, len(rows) - 1])
    return [
        Tabular(
            "Naive Bayes: the arithmetic in full",
            head,
            rows,
            marked=totals,
            folded=True,
            footnote=facts["convention"] + cut,
        )
    ]


def _tree(facts: Facts, classes: list[str]) -> list[Block]:
    answer, rows = classes.index(facts["prediction"]), sum(facts["counts"])

    def step(own: Facts) -> list[str]:
        value, size = _spelled(own["value"]), sum(own["counts"])
        condition = shorten(own["condition"], 200)
        subject = own["feature"] if condition == f"is {value}" else f"{own['feature']} ({shorten(value, 30)})"
        if own["took_larger_branch"]:
            subject += " is new here, so follows the larger branch:"
        return [f"{subject} {condition}", f"{size:,}", percent(own["counts"][answer] / size)]

    return [
        Lead(
            f"The tree asks {plural(len(facts['path']), 'question')} and answers {quoted(facts['prediction'])}, "
            f"like {facts['counts'][answer]:,} of the {plural(rows, 'training row')} in that leaf."
        ),
        *(
            [
                Tabular(
                    "The tree: the questions asked",
                    ["answer", "rows", shorten(facts["prediction"], 16)],
                    list(map(step, facts["path"])),
                )
            ]
            if facts["path"]
            else []
        ),
        Note(f"In the leaf: {class_counts(classes, facts['counts'])}."),
        _flip(facts),
    ]


def _leaf_rows(facts: Facts, features: Sequence[str]) -> list[Block]:
    if "leaf_rows" not in facts:
        return []
    rows = [[row["class"], *map(_spelled, row["cells"][:50])] for row in facts["leaf_rows"]]
    footnote = f"The first {len(rows)} of {sum(facts['counts']):,}." if len(rows) < sum(facts["counts"]) else ""
    return [
        Tabular(
            "The tree: training rows in this leaf", ["class", *features[:50]], rows, 51, folded=True, footnote=footnote
        )
    ]

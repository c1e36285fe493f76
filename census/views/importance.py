"""Which features matter."""

from functools import partial

from census.analysis.study import Facts
from census.base.words import in_sentence, listing, quoted
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import Bar
from census.drawing.colours import MODEL_COLOURS
from census.predicting.predictor import MODEL_NAMES

MOST_BARS = 20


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

"""Who the models get wrong."""

from census.analysis.fairness import SMALL_GROUP
from census.analysis.study import Facts
from census.base.words import percent, quoted, sentences
from census.drawing.blocks import Block, Heading, Lead, Note, Tabular
from census.predicting.predictor import MODEL_NAMES
from census.views.overview import ABOUT_ADULT

MOST_GROUPS = 100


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
    return [Lead(lead), *tables, Note(sentences(*remarks)), *about]

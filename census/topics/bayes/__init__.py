"""What Naive Bayes learned."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import exp

from census.base.progress import Job
from census.base.words import decimals, listing, percent, quoted, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import DensityCurve
from census.drawing.colours import PALETTE, SERIES_DASHES, colour
from census.drawing.svg import Key, widest
from census.predicting.predictor import Predictor
from census.table.rare_values import named_positions
from census.topics.bayes.facts import (
    BayesFacts,
    CategoricalFacts,
    GaussianFacts,
    KernelFacts,
    WordFacts,
    describe,
    find,
    listing_words,
    show_distance,
    show_rounded,
)
from census.topics.bayes.vocabulary import FIND, PAGE_NUMBER, word_tables
from census.topics.shared.informative_words import word_figures
from census.topics.topic import Focus, Study, Topic

MOST_FEATURES, MOST_VALUES, MOST_CURVES = 60, 100, len(SERIES_DASHES)
CELL_TYPE, CELL_PADDING, LONGEST_NAME, NARROWEST = 1.2, 20, 260, 280  # a table's type against a picture's, and widths


def view(facts: BayesFacts) -> list[Block]:
    classes, counts, shown = facts.classes, facts.class_counts, facts.features[:MOST_FEATURES]
    by_size = sorted(range(len(classes)), key=lambda label: -counts[label])
    priors = [[name, f"{count:,}", decimals(share, 4)] for name, count, share in zip(classes, counts, facts.priors)]
    prior, named = Tabular("The prior", ["class", "rows", "probability"], priors), named_positions(classes)
    drawn = sorted([label for label in by_size if label in named][:MOST_CURVES])
    curves = [
        [_curves(each, classes, drawn)] for each in shown if drawn and isinstance(each, GaussianFacts | KernelFacts)
    ]
    tables = [_shares(feature, classes) for feature in shown if isinstance(feature, CategoricalFacts)]
    tables.sort(key=lambda table: len(table.rows))  # so that neighbours are about as tall
    remarks = sentences(
        curves
        and facts.has_rows
        and (
            "The shaded histograms show each class's training rows, scaled to an equal area. The lines are the curves "
            "that the model uses in their place, cut off if very tall. Where the two differ, the model is misled."
        ),
        curves
        and len(classes) > MOST_CURVES
        and f"The pictures show the {MOST_CURVES} commonest classes, and their tables all of them.",
        len(facts.features) > MOST_FEATURES
        and f"Only the first {MOST_FEATURES} features are shown; the command's JSON has all.",
    )
    texts = [feature for feature in shown if isinstance(feature, WordFacts)]
    vocabularies = [(text.name, text.bag, text.words) for text in texts]
    unused = [quoted(feature.name) for feature in facts.features if feature.kind is None]
    return [
        Lead(
            "Naive Bayes starts from the prior, which is the share of each class "
            f"({percent(facts.priors[by_size[0]])} are {quoted(classes[by_size[0]])}). It multiplies that by the "
            "likelihood of each of a record's values, which is how usual that value is in the class."
        ),
        *(block for text in texts for block in word_figures(text.name, text.bag, text.telling, classes)),
        *(word_tables(vocabularies, classes, facts.find_word, facts.word_page) if texts else []),
        *([Cards([[prior], *curves])] if curves else []),
        *([Note(remarks)] if remarks else []),
        *_side_by_side(tables if curves else [prior, *tables]),
        Note(sentences(_numbers_said(facts), facts.convention, unused and f"Not used: {listing(unused)}.")),
    ]


def _side_by_side(tables: list[Tabular]) -> list[Block]:
    """Each table gets the width that its words need, and as many share a row as then fit."""

    def width(table: Tabular) -> float:
        return sum(
            min(widest(column) * CELL_TYPE, LONGEST_NAME) + CELL_PADDING for column in zip(table.head, *table.rows)
        )

    widths = [max(NARROWEST, width(table)) for table in tables]
    return [Cards([[table] for table in tables], widths)] if tables else []


def _numbers_said(facts: BayesFacts) -> str:
    ways = {
        "gaussians": "modelled by a Gaussian (normal) curve",
        "kernels": "modelled by a kernel density",
        "bins": "counted in bins",
    }
    names = {way: [quoted(each.name) for each in facts.features if each.kind == kind] for kind, way in ways.items()}
    return sentences(*(f"Numbers {way}: {listing(names[way])}." for way in names if names[way]))


def _curves(feature: GaussianFacts | KernelFacts, classes: list[str], drawn: list[int]) -> Figure:
    show, likelihood = partial(show_rounded, feature.source), feature.likelihood
    if isinstance(feature, GaussianFacts):
        widths = feature.likelihood.deviations
        rows = [["mean", *map(show, feature.means)], ["standard deviation"]]
    else:
        widths, rows = feature.widths, [["each kernel's standard deviation"]]
    rows[-1] += [show_distance(feature.source, width) for width in widths]

    def density(label: int, value: float) -> float:
        return exp(likelihood.log_likelihoods([value], label)[0])

    curves = [
        DensityCurve(
            Key(classes[label], colour(label if len(classes) <= len(PALETTE) else place), SERIES_DASHES[place]),
            partial(density, label),
            likelihood.thresholds()[label],
            widths[label],
            feature.counts[label],
        )
        for place, label in enumerate(drawn)
    ]
    rows += [
        [f"rows from {show(low)} to {show(high)}", *(f"{count:,}" for count in bar)]
        for (low, high), bar in zip(pairwise(feature.edges), zip(*feature.counts))
        if any(bar)
    ]
    table = _by_class(Tabular(feature.name, ["", *classes], rows))
    return Figure(feature.name, partial(charts.density_curves, feature.edges, curves, show), table)


def _shares(feature: CategoricalFacts, classes: list[str]) -> Tabular:
    by_value = zip(feature.values[:MOST_VALUES], zip(*feature.probabilities), zip(*feature.counts))
    rows = [
        [value, *(f"{decimals(share, 4)} ({count:,})" for share, count in zip(shares, counts))]
        for value, shares, counts in by_value
    ]
    cut = f", first {MOST_VALUES} values" if len(feature.values) > MOST_VALUES else ""
    caption = f"P({feature.name} | class), with counts{cut}"
    return _by_class(Tabular(caption, [feature.name, *classes], rows, folded=len(classes) > 7))


def _by_class(table: Tabular) -> Tabular:
    """A rare class's column would describe its row or two."""
    head, *rows = ([row[column] for column in named_positions(table.head)] for row in [table.head, *table.rows])
    return replace(table, head=head, rows=rows)


def preview(predictor: Predictor, study: Study | None, focus: Focus) -> Job[list[Block]]:
    return view((yield from find(study, focus)) if study else listing_words((yield from describe(predictor)), focus))


TOPIC = Topic(find, view, (FIND, PAGE_NUMBER), has_private_choices=True, preview=preview)

"""What Naive Bayes learned."""

from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from math import exp, inf

from census.base.progress import Job, Progress
from census.base.words import decimals, listing, number, percent, quoted, sentences
from census.drawing import charts
from census.drawing.blocks import Block, Cards, Figure, Lead, Note, Tabular
from census.drawing.charts import Bell
from census.drawing.colours import PALETTE, SERIES_DASHES, colour
from census.drawing.svg import Key
from census.models.bag_of_words import COUNTS, BagOfWords
from census.models.kernels import Kernels
from census.models.learners import BAYES
from census.models.likelihoods import Bins, Counts, Curve, Gaussians, log_shares
from census.models.naive_bayes import Bayes
from census.predicting.feature import Feature
from census.predicting.plain import NOT_IN_JSON
from census.predicting.predictor import Predictor
from census.table import Dataset
from census.topics.histogram import histogram
from census.topics.roughly import roughly, span
from census.topics.study import Study
from census.topics.telling import TellingWord, most_telling, telling_figures
from census.topics.topic import Focus, Topic
from census.topics.tree.conditions import Limits

HISTOGRAM_BARS = 24
MOST_FEATURES, MOST_VALUES, MOST_CURVES = 60, 100, len(SERIES_DASHES)


@dataclass(frozen=True)
class FeatureFacts:
    name: str
    kind: str | None  # None if it is not used


@dataclass(frozen=True)
class Curves(FeatureFacts):
    means: list[float]
    variances: list[float]
    edges: list[float]
    counts: list[list[int]]  # the training rows' histogram, by class
    source: Feature = field(metadata=NOT_IN_JSON)
    likelihood: Gaussians = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class KernelCurves(FeatureFacts):
    precision: float
    widths: list[float]
    edges: list[float]
    counts: list[list[int]]  # the training rows' histogram, by class
    source: Feature = field(metadata=NOT_IN_JSON)
    likelihood: Kernels = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class Shares(FeatureFacts):
    values: list[str]
    counts: list[list[int]]
    probabilities: list[list[float]]


@dataclass(frozen=True)
class Words(FeatureFacts):
    vocabulary: int
    telling: list[list[TellingWord]]  # by class
    bag: BagOfWords = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class BayesFacts:
    classes: list[str]
    class_counts: list[int]
    priors: list[float]
    convention: str
    features: list[FeatureFacts]
    has_rows: bool = field(metadata=NOT_IN_JSON)


def find(study: Study, focus: Focus) -> Job[BayesFacts]:
    return describe(study.run.predictor, study.run.train)


def describe(predictor: Predictor, train: Dataset | None = None) -> Job[BayesFacts]:
    """With the training rows, each curve comes with their histogram."""
    bayes, features = predictor.model(BAYES), list[FeatureFacts]()
    for position, (feature, likelihood) in enumerate(zip(predictor.schema.features, bayes.likelihoods)):
        yield Progress("Describing the features", position / len(bayes.likelihoods))
        if likelihood is None:
            features.append(FeatureFacts(feature.name, None))
        elif isinstance(likelihood, BagOfWords):
            telling = most_telling(likelihood)
            features.append(Words(feature.name, likelihood.kind, len(likelihood.words), telling, likelihood))
        elif isinstance(likelihood, Curve):
            bars = [feature.low, feature.high], [[0] for _ in predictor.classes]
            if train:
                bars = histogram(train.columns[position], train.counts(train.columns[position]), HISTOGRAM_BARS)
            features.append(
                Curves(
                    feature.name, likelihood.kind, likelihood.means, _variances(likelihood), *bars, feature, likelihood
                )
                if isinstance(likelihood, Gaussians)
                else KernelCurves(
                    feature.name, likelihood.kind, likelihood.precision, likelihood.widths, *bars, feature, likelihood
                )
            )
        else:
            shares = [list(map(exp, log_shares(row, likelihood.smoothing))) for row in likelihood.counts]
            values = range_names(likelihood, feature) if isinstance(likelihood, Bins) else likelihood.values
            features.append(Shares(feature.name, likelihood.kind, values, likelihood.counts, shares))
    priors = list(map(exp, bayes.log_priors()))
    return BayesFacts(predictor.classes, bayes.class_counts, priors, convention(bayes), features, train is not None)


def range_names(bins: Bins, feature: Feature) -> list[str]:
    edges = [-inf, *bins.cuts, inf]
    return [
        Limits(above, at_most).words(feature.show).replace("is known", "any value")
        for above, at_most in pairwise(edges)
    ]


def convention(bayes: Bayes) -> str:
    """One question has several right answers, so say which this is."""
    tables = [likelihood for likelihood in bayes.likelihoods if isinstance(likelihood, Counts | Bins)]
    said = [
        f"The prior is smoothed too, as in Weka: (class rows + {number(bayes.prior_smoothing)}) / (all "
        f"rows + {number(bayes.prior_smoothing)} × classes)."
        if bayes.prior_smoothing
        else "The prior is class rows / all rows, with no smoothing."
    ]
    if tables and (smoothing := tables[0].smoothing):
        name = "add-one (Laplace) smoothing" if smoothing == 1 else f"smoothing of {number(smoothing)}"
        said.append(
            f"Likelihoods use {name}: "
            f"(count + {number(smoothing)}) / (class rows with a value + {number(smoothing)} × values)."
        )
    elif tables:
        said.append("Likelihoods use no smoothing: count / class rows with a value.")
    if any(isinstance(likelihood, Gaussians) for likelihood in bayes.likelihoods):
        said.append(
            "A bell curve is a Gaussian density, whose variance divides by n (not n − 1) and is at least "
            "step² / 12, where step is the smallest gap between the number's values."
        )
    if any(isinstance(likelihood, Kernels) for likelihood in bayes.likelihoods):
        said.append(
            "A kernel density, as in Weka, is the mean of a small bell on each of a class's rows. Its σ is the class's "
            "range / √rows, and values are rounded to the mean gap between them."
        )
    said += dict.fromkeys(_about_words(each) for each in bayes.likelihoods if isinstance(each, BagOfWords))
    return " ".join(said)


def _about_words(bag: BagOfWords) -> str:
    added, token = number(bag.smoothing), bag.tokens.removesuffix("s")
    if bag.model == COUNTS:
        return (
            f"Each time that a text has a {token}, its factor is (its count in the class + {added}) / (all the "
            f"class's {bag.tokens} + {added} × the vocabulary)."
        )
    return (
        f"A {token}'s factor is p = (the class's texts that have it + {added}) / (the class's texts + {added} × 2) "
        "if a text has it, and 1 − p if not."
    )


def view(facts: BayesFacts) -> list[Block]:
    classes, counts, shown = facts.classes, facts.class_counts, facts.features[:MOST_FEATURES]
    by_size = sorted(range(len(classes)), key=lambda label: -counts[label])
    priors = [[name, f"{count:,}", decimals(prior, 4)] for name, count, prior in zip(classes, counts, facts.priors)]
    drawn = sorted(by_size[:MOST_CURVES])
    curves = [[_curves(feature, classes, drawn)] for feature in shown if isinstance(feature, Curves | KernelCurves)]
    tables = [_shares(feature, classes) for feature in shown if isinstance(feature, Shares)]
    tables.sort(key=lambda table: len(table.rows))  # so that neighbours are about as tall
    remarks = sentences(
        curves
        and facts.has_rows
        and (
            "Shaded: each class's training rows, scaled to an equal area. Lines: the curves that stand in for "
            "them, cut off if very tall. Where the two differ, the model is misled."
        ),
        curves
        and len(classes) > MOST_CURVES
        and f"The pictures show the {MOST_CURVES} commonest classes, and their tables all of them.",
        len(facts.features) > MOST_FEATURES
        and f"Only the first {MOST_FEATURES} features are shown; the command's JSON has all.",
    )
    unused = [quoted(feature.name) for feature in facts.features if feature.kind is None]
    return [
        Lead(
            f"Naive Bayes starts from the share of each class ({percent(facts.priors[by_size[0]])} are "
            f"{quoted(classes[by_size[0]])}), then multiplies by how usual each of a record's values is in that class."
        ),
        *(
            block
            for feature in shown
            if isinstance(feature, Words)
            for block in telling_figures(feature.name, feature.bag, feature.telling, classes)
        ),
        Note(sentences(_numbers_said(facts), facts.convention, unused and f"Not used: {listing(unused)}.")),
        Cards([[Tabular("The prior", ["class", "rows", "probability"], priors)], *curves]),
        *([Note(remarks)] if remarks else []),
        *([Cards([[table] for table in tables])] if len(classes) <= 3 else tables),
    ]


def _numbers_said(facts: BayesFacts) -> str:
    ways = {"gaussians": "with a bell curve", "kernels": "with a kernel density", "bins": "counted in bins"}
    names = {way: [quoted(each.name) for each in facts.features if each.kind == kind] for kind, way in ways.items()}
    return sentences(*(f"Numbers {way}: {listing(names[way])}." for way in names if names[way]))


def _variances(bells: Gaussians) -> list[float]:
    return [variance * bells.unit * bells.unit for variance in bells.variances]


def _curves(feature: Curves | KernelCurves, classes: list[str], drawn: list[int]) -> Figure:
    show, likelihood = partial(roughly, feature.source), feature.likelihood
    if isinstance(feature, Curves):
        widths = feature.likelihood.deviations
        rows = [["mean", *map(show, feature.means)], ["standard deviation"]]
    else:
        widths, rows = feature.widths, [["each kernel's standard deviation"]]
    rows[-1] += [span(feature.source, width) for width in widths]

    def density(label: int, value: float) -> float:
        return exp(likelihood.log_likelihoods([value], label)[0])

    bells = [
        Bell(
            Key(classes[label], colour(label if len(classes) <= len(PALETTE) else place), SERIES_DASHES[place]),
            partial(density, label),
            likelihood.landmarks()[label],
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
    return Figure(
        feature.name, partial(charts.bells, feature.edges, bells, show), Tabular(feature.name, ["", *classes], rows)
    )


def _shares(feature: Shares, classes: list[str]) -> Tabular:
    by_value = zip(feature.values[:MOST_VALUES], zip(*feature.probabilities), zip(*feature.counts))
    rows = [
        [value, *(f"{decimals(share, 4)} ({count:,})" for share, count in zip(shares, counts))]
        for value, shares, counts in by_value
    ]
    cut = f", first {MOST_VALUES} values" if len(feature.values) > MOST_VALUES else ""
    return Tabular(
        f"P({feature.name} | class), with counts{cut}", [feature.name, *classes], rows, folded=len(classes) > 7
    )


def glance(predictor: Predictor, study: Study | None, focus: Focus) -> Job[list[Block]]:
    return view((yield from describe(predictor, study.run.train if study else None)))


TOPIC = Topic(find, view, glance=glance)

"""What each word of a text tells Naive Bayes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import fsum, inf

from census.base.words import quoted, shorten
from census.drawing.blocks import Piece, Shaded
from census.drawing.colours import GREY, PALETTE, colour
from census.models.bag_of_words import COUNTS, BagOfWords
from census.predicting.plain import NOT_IN_JSON
from census.predicting.predictor import Predictor
from census.table import Record
from census.table.tokens import normalised, spans, tokens_of
from census.topics.telling import bags_of

MOST_SHADED, MOST_AFTER = 500, 200  # tokens, and characters after the last
DECISIVE = 4.0  # the log odds of the deepest shade


@dataclass(frozen=True)
class WordEvidence:
    word: str
    times: int  # that its factor counts
    logs: list[float | None]  # of its factor, by class. None stands for the logarithm of zero
    log_odds: float = field(metadata=NOT_IN_JSON)  # of its factor, for the first rival against the second


@dataclass(frozen=True)
class TextEvidence:
    feature: str
    words: list[WordEvidence]  # in the order of the text
    unknown: list[str]
    text: str = field(metadata=NOT_IN_JSON)
    bag: BagOfWords = field(metadata=NOT_IN_JSON)


def finite(logs: Sequence[float]) -> list[float | None]:
    """JSON has no infinity."""
    return [value if value > -inf else None for value in logs]


def texts_in(predictor: Predictor, record: Record, rivals: list[str]) -> dict[int, TextEvidence]:
    """By feature, for each text that the record has and Naive Bayes uses."""
    first, second = map(predictor.classes.index, rivals)
    found = {}
    for position, bag in bags_of(predictor).items():
        if isinstance(text := record[position], str):
            words, unknown = [], []
            for word, times in Counter(tokens_of(text, bag.tokens)).items():
                if word not in bag.if_present[0]:
                    unknown.append(word)
                    continue
                logs = [factors[word] for factors in bag.if_present]
                log_odds = 0.0 if logs[first] == logs[second] else logs[first] - logs[second]
                words.append(WordEvidence(word, times if bag.model == COUNTS else 1, finite(logs), log_odds))
            found[position] = TextEvidence(predictor.schema.features[position].name, words, unknown, text, bag)
    return found


def log_of_lacking(text: TextEvidence) -> list[float]:
    """By class, the logarithm of the product over every word of the vocabulary that the text lacks."""
    logs = []
    for factors in map(dict.copy, text.bag.if_absent):
        for each in text.words:
            factors.pop(each.word, None)
        logs.append(fsum(factors.values()))
    return logs


def signed(log_odds: float, places: int = 1) -> str:
    return f"{log_odds:+z.{places}f}".replace("-", "−").replace("inf", "∞")


def shaded_text(text: TextEvidence, rivals: list[str], classes: list[str]) -> Shaded:
    colours = [
        colour(classes.index(name) if len(classes) <= len(PALETTE) else side) for side, name in enumerate(rivals)
    ]
    weights, counted = {each.word: each.log_odds for each in text.words}, set[str]()

    def piece(written: str, token: str) -> Piece:
        if (weight := weights.get(token)) is None:
            return Piece(written, "?", f"{quoted(token)} is unknown, so it does not count")
        if token in counted and text.bag.model != COUNTS:
            return Piece(written, "again", f"{quoted(token)} counts only once", GREY)
        counted.add(token)
        tip = f"{quoted(token)} favours {quoted(rivals[weight < 0]) if weight else 'neither'}"
        return Piece(written, signed(weight), tip, colours[weight < 0], min(1, abs(weight) / DECISIVE))

    whole, pieces, end = normalised(text.text), [], 0
    for span in islice(spans(text.text, text.bag.tokens), MOST_SHADED):
        start = max(span.start, end)  # pairs of characters overlap
        pieces += [Piece(whole[end:start]), piece(whole[start : span.end], span.token)]
        end = span.end
    keys = [
        Piece(f"for {shorten(rivals[0], 30)}", "+", "", colours[0], 0.5),
        Piece(f"for {shorten(rivals[1], 30)}", "−", "", colours[1], 0.5),
        *[Piece("unknown", "?")] * bool(text.unknown),
    ]
    caption = f"Naive Bayes' log odds in {quoted(text.feature)}"
    return Shaded(caption, [*pieces, Piece(shorten(whole[end:], MOST_AFTER))], keys)

"""Save a Predictor as JSON, and open one. docs/model-format.md describes the file.

The file mirrors the dataclasses field for field, so renaming a field needs a new version and a migration.
"""

import json
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from census.base.errors import CensusError
from census.base.limits import MAX_CLASSES, check_size
from census.base.output import writing
from census.models.boosting import Boosted
from census.models.naive_bayes import Bins, Counts, Gaussians, Likelihood
from census.models.walking import Branching, walk
from census.predicting.feature import Feature
from census.predicting.predictor import Predictor
from census.table import CATEGORY, NUMBER

FORMAT, VERSION = "census-model", 1


def save(predictor: Predictor) -> str:
    text = json.dumps({"format": FORMAT, "version": VERSION, **_plain(predictor)}, indent=1, ensure_ascii=False)
    return re.sub(r'\[\n([^][{}"]*)\]', lambda numbers: f"[{' '.join(numbers[1].split())}]", text) + "\n"


def write(predictor: Predictor, path: str | Path) -> None:
    with writing(path) as file:
        file.write(save(predictor))


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def looks_like_model(data: bytes) -> bool:
    return re.match(rb'\W*"format"\s*:\s*"census-model"', data[:100]) is not None


def load(name: str, data: bytes) -> Predictor:
    check_size(len(data), name)
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        saved = {"format": FORMAT} if looks_like_model(data) else None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise CensusError(f"{name} is not a saved Census model. Choose a file that Census saved, ending in .json.")
    version = saved.get("version")
    if isinstance(version, int) and version > VERSION:
        raise CensusError(f"{name} was saved by a newer Census (format version {version}). Update Census to open it.")
    try:
        _require(version == VERSION, "it is cut short, is not valid JSON, or has no version")
        predictor: Predictor = _typed(Predictor, saved, "the file")
        _check(predictor)
    except (_Damaged, RecursionError, OverflowError) as error:
        raise CensusError(f"{name} is damaged: {error}. Save the model again, or restore a copy.") from None
    return predictor


class _Damaged(Exception):
    pass


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Damaged(otherwise)


_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def _typed(hint: Any, value: Any, key: str) -> Any:
    """Build the value that a type hint describes from plain JSON."""
    origin, arguments, wrong = get_origin(hint), get_args(hint), f"{key} has the wrong form"
    if origin in (Union, UnionType):
        options = [option for option in arguments if _has_shape(option, value)]
        _require(options, wrong)
        return _typed(options[0], value, key)
    _require(_has_shape(hint, value), wrong)
    if is_dataclass(hint):
        for name in _hints(hint):
            _require(name in value, f"{name} is missing")
        return hint(**{name: _typed(own, value[name], name) for name, own in _hints(hint).items()})  # type: ignore[operator]
    if origin is list:
        return [_typed(arguments[0], item, key) for item in value]
    if origin is dict:
        return {name: _typed(arguments[1], item, key) for name, item in value.items()}
    return value


def _has_shape(hint: Any, value: Any) -> bool:
    if is_dataclass(hint):
        tag = _hints(hint).get("kind")
        return isinstance(value, dict) and (get_origin(tag) is not Literal or value.get("kind") in get_args(tag))
    if get_origin(hint) is Literal:
        return value in get_args(hint)
    if hint is float:
        return type(value) in (int, float) and abs(value) < 1e250  # room for a variance, and none for infinity
    return type(value) is (get_origin(hint) or hint) and (hint is not int or 0 <= value < 2**53)


def _check(predictor: Predictor) -> None:
    """Everything that prediction relies on, and the sums that show a changed count."""
    schema, classes, models = predictor.schema, len(predictor.classes), predictor.models
    _require(2 <= classes <= MAX_CLASSES and classes == len(set(predictor.classes)), "its classes are wrong")
    _require(predictor.positive < classes and schema.features and models.items(), "a part of it is missing")
    for feature in schema.features:
        is_sound = feature.kind in (NUMBER, CATEGORY) and feature.above is None and feature.decimal in ("", ".", ",")
        typical = str if feature.kind == CATEGORY else int | float
        is_sound &= feature.low <= feature.high and min(feature.step, feature.spread) >= 0
        _require(is_sound and isinstance(feature.typical, typical | None), "a feature is wrong")
        _require(feature.name in schema.columns, "a feature is not among its columns")
    if bayes := models.naive_bayes:
        _require(len(bayes.class_counts) == classes and any(bayes.class_counts), "the class counts are wrong")
        _require(len(bayes.likelihoods) == len(schema.features) and bayes.prior_smoothing >= 0, "a feature is missing")
        for feature, likelihood in zip(schema.features, bayes.likelihoods):
            _require(likelihood is None or _fits(likelihood, feature, bayes.class_counts), "a likelihood is wrong")
    if models.boosted_trees:
        _check_boosted(models.boosted_trees, classes, schema.features)
    if tree := models.tree:
        _require(not bayes or tree.root.counts == bayes.class_counts, "the models' class counts differ")
        _check_questions(tree.root, schema.features)
        for node in walk(tree.root):
            _require(len(node.counts) == classes and node.size, "a node's counts are wrong")
            below = list(map(sum, zip(*(child.counts for child in node.children))))
            _require(not node.children or below == node.counts, "the tree's counts do not add up")


def _check_boosted(boosted: Boosted, classes: int, features: list[Feature]) -> None:
    _require(len(boosted.starts) == len(boosted.trees) == classes, "the boosted trees lack a class")
    for tree in chain.from_iterable(boosted.trees):
        _check_questions(tree, features)
        _require(all(len(step.children) in (0, 2) for step in walk(tree)), "a boosted tree has a third branch")
        _require(len(list(walk(tree))) < 500, "a boosted tree is too large")


def _fits(likelihood: Likelihood, feature: Feature, class_counts: list[int]) -> bool:
    if (feature.kind == CATEGORY) != isinstance(likelihood, Counts):
        return False
    if isinstance(likelihood, Gaussians):
        return len(likelihood.means) == len(likelihood.variances) == len(class_counts) and min(likelihood.variances) > 0
    width = len(likelihood.cuts) + 1 if isinstance(likelihood, Bins) else len(likelihood.values)
    rows_fit = all(len(row) == width > 0 and sum(row) <= rows for row, rows in zip(likelihood.counts, class_counts))
    return rows_fit and len(likelihood.counts) == len(class_counts) and likelihood.smoothing >= 0


def _check_questions(root: Branching, features: list[Feature]) -> None:
    for node in walk(root):
        question, branches = node.question, len(node.children)
        if question is None:
            _require(not branches, "a leaf has branches")
            continue
        _require(question.feature < len(features), "a question has no feature")
        _require((question.groups is None) == (features[question.feature].kind == NUMBER), "a question is wrong")
        _require(2 <= branches == (2 if question.groups is None else len(question.groups)) < 256, "a branch is missing")
        _require(max(question.largest, question.missing or 0) < branches, "a question points to no branch")

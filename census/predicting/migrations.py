"""Bring a saved model from any released format version to today's, one version at a time.

A migration works on plain JSON, and never imports the dataclasses, because those will change again.
"""

from collections.abc import Callable
from typing import Any

Saved = dict[str, Any]


def _add_to_questions(part: Any, **keys: Any) -> None:
    if isinstance(part, dict) and isinstance(part.get("question"), dict):
        part["question"].update(keys)
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _add_to_questions(inner, **keys)


def _from_1(saved: Saved) -> Saved:
    """Each model gains its decision, which was always the likeliest class. The schema gains how its file was read."""
    schema = saved["schema"]
    schema["encoding"] = saved["settings"].get("encoding", "")
    schema["quotes_all_text"] = False
    for feature in [schema["target"], *schema["features"]]:
        feature.update(percent=None, notation="", open_ended=False)
        feature["preparation"] = {"fill": None, "cuts": [], "ranges": []}
    decision = {"positive": saved.pop("positive"), "threshold": 0.5}
    saved["models"] = {
        key: {"model": model, "decision": decision} for key, model in saved["models"].items() if model is not None
    }
    _add_to_questions(saved["models"], word=None, tokens="words")
    for likelihood in saved["models"].get("naive_bayes", {"model": {}})["model"].get("likelihoods", ()):
        if likelihood and likelihood["kind"] == "gaussians":
            likelihood["unit"] = 1.0
    if "tree" in saved["models"]:  # settings list only what was not the default, and this default has changed
        saved["settings"] = {"max_depth": "8", **saved["settings"]}
    return saved | {"scorecard": None, "profiles": []}


MIGRATIONS: dict[int, Callable[[Saved], Saved]] = {1: _from_1}  # by the version that each starts from
VERSION = len(MIGRATIONS) + 1


def migrated(saved: Saved, version: int) -> Saved:
    for old in range(version, VERSION):
        saved = MIGRATIONS[old](saved)
    return saved

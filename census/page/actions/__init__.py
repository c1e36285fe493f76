"""What the page can ask for, under the names that its elements give in data-action."""

from collections.abc import Callable
from importlib import import_module

from census.base.progress import Job
from census.page.actions.state import State
from census.page.messages import Reply, Request

ACTIONS = {
    "opening": "install start sample open_file paste open_model restore configure group_column group",
    "training": "train set_depth test_file test_sample view",
    "predicting": "record why predict_file save_predictions",
    "keeping": "save_report save_model code share copy_page copy_without_data copy_with_data",
}


def action(name: str) -> Callable[[State, Request], Reply | Job[Reply]]:
    """Each step's code is imported when it is first used, so that the first result comes sooner."""
    step = next(step for step, names in ACTIONS.items() if name in names.split())
    found: Callable[[State, Request], Reply | Job[Reply]] = getattr(import_module(f"{__name__}.{step}"), name)
    return found

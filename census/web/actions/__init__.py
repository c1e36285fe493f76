"""What the page can ask for, under the names that its elements give in data-action."""

from collections.abc import Callable

from census.progress import Job
from census.web.actions import keeping, opening, predicting, training
from census.web.actions.state import State
from census.web.messages import Reply, Request

__all__ = ["ACTIONS", "State"]

ACTIONS: dict[str, Callable[[State, Request], Reply | Job[Reply]]] = {
    name: action
    for step in (opening, training, predicting, keeping)
    for name, action in vars(step).items()
    if getattr(action, "__module__", None) == step.__name__ and not name.startswith("_")
}

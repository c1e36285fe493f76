"""What the page can ask for, under the names that its elements give in data-action."""

from collections.abc import Callable

from census.progress import Job
from census.web.actions import keeping, opening, predicting, training
from census.web.actions.state import State
from census.web.messages import Reply, Request

__all__ = ["ACTIONS", "State"]

_ALL: list[Callable[[State, Request], Reply | Job[Reply]]] = [
    *(opening.install, opening.start, opening.sample, opening.open_file, opening.paste, opening.open_model),
    *(opening.restore, opening.configure, opening.group_column, opening.group),
    *(training.train, training.test_file, training.test_sample, training.view),
    *(predicting.record, predicting.why, predicting.predict_file, predicting.save_predictions),
    *(keeping.save_report, keeping.save_model, keeping.code, keeping.share),
    *(keeping.copy_page, keeping.copy_without_data, keeping.copy_with_data),
]
ACTIONS = {action.__name__: action for action in _ALL}

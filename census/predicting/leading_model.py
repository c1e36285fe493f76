"""Of several models, the one whose answer is given first, or alone."""

from collections.abc import Mapping

from census.base.errors import CensusError
from census.base.words import in_sentence, listing, quoted
from census.models.learners import BY_HAND, MODEL_TITLES, model_key
from census.predicting.predictor import Predictor
from census.scoring.metrics import COST, METRICS, Metric

ScoresByModel = Mapping[str, Mapping[str, float | None]]


def check_model(name: str, keys: list[str]) -> None:
    if name and model_key(name) not in keys:
        raise CensusError(f"There is no model {quoted(name)} to answer with. Choose {listing(keys, 'or')}.")


def goal_of(predictor: Predictor) -> Metric:
    """What "best" means: the goal that was given, else the cost if there are costs, else the headline score."""
    has_costs = predictor.settings.keys() & {"miss_cost", "alarm_cost"}
    return METRICS.get(predictor.settings.get("goal", ""), COST if has_costs else predictor.metric)


def _scores(predictor: Predictor, held_out: ScoresByModel | None) -> ScoresByModel:
    """The `held_out` scores, which are otherwise those that were saved."""
    if held_out is not None:
        return held_out
    return predictor.scorecard.models if predictor.scorecard else {}


def best_model(predictor: Predictor, held_out: ScoresByModel | None = None) -> str | None:
    """None if there are no held-out scores."""
    scores = _scores(predictor, held_out)
    for metric in (goal_of(predictor), predictor.metric):  # an older file may lack the goal's score
        if known := {key: value for key, each in scores.items() if (value := each.get(metric.key)) is not None}:
            return metric.best(known)
    return None


def leading_model(predictor: Predictor, asked: str = "", held_out: ScoresByModel | None = None) -> str:
    """As asked, or as was chosen in training, or the best. With no held-out scores, the last that was learned."""
    keys = list(predictor.estimators)
    for key in map(model_key, (asked, predictor.settings.get("using", ""))):
        if key in keys:
            return key
    return best_model(predictor, held_out) or next((key for key in reversed(keys) if key != BY_HAND.key), keys[-1])


def why_it_leads(predictor: Predictor, key: str, held_out: ScoresByModel | None = None) -> str:
    best, title = best_model(predictor, held_out), in_sentence(MODEL_TITLES[key])
    if best is None:
        return f"The answers come from {title}. No held-out score says which model is best."
    goal, scores = goal_of(predictor), _scores(predictor, held_out)
    measure = f"the best held-out {goal.title}"
    if key == best:
        figures = [each.get(goal.key) for each in scores.values()]
        is_tie = figures.count(scores[key].get(goal.key)) > 1 and None not in figures
        how = "the first of those that tied for" if is_tie else "which had"
        return f"The answers come from {title}, {how} {measure}."
    return f"The answers come from {title}, as chosen, though {in_sentence(MODEL_TITLES[best])} had {measure}."

"""How good the models are."""

from census.analysis.study import Facts, Focus, Study
from census.base.progress import Job, Progress
from census.scoring import metrics
from census.table.codes import both, opposite

CURVE_POINTS = 200


def quality(study: Study, focus: Focus) -> Job[Facts]:
    result, positive = study.result, study.positive(focus)
    truth, models, hits = result.answers.truth, dict[str, Facts](), {}
    for name, probabilities in result.answers.probabilities.items():
        yield Progress("Scoring", len(models) / len(result.answers.probabilities))
        answers = study.decide(probabilities, focus.threshold)
        hits[name] = metrics.hits(truth, answers)
        matrix = metrics.confusion(truth, answers, len(result.classes))
        areas = [metrics.area_under(study.curve(name, label)) for label in range(len(probabilities))]
        known_areas = [area for area in ([areas[positive]] if study.has_two_classes else areas) if area is not None]
        on_training = study.decide(study.training_probabilities[name], focus.threshold)
        models[name] = {
            "accuracy": hits[name].count(1) / len(truth),
            "interval": metrics.wilson_interval(hits[name].count(1), len(truth)),
            "training_accuracy": metrics.accuracy(result.train.labels, on_training),
            "auc": metrics.mean(known_areas) if known_areas else None,
            "confusion": matrix,
            "per_class": {
                label: dict(zip(("precision", "recall", "f1"), metrics.precision_recall_f1(matrix, at)))
                | {"rows": sum(matrix[at]), "auc": areas[at] if at < len(areas) else None}
                for at, label in enumerate(result.classes)
            },
            "roc": _thinned(study.curve(name, positive)),
        }
    bayes_only = both(hits["naive_bayes"], opposite(hits["tree"])).count(1)
    tree_only = both(hits["tree"], opposite(hits["naive_bayes"])).count(1)
    counts = result.train.class_counts
    return {
        "rows": len(truth),
        "rows_are": study.rows_in_words,
        "held_out": result.is_held_out,
        "repeats": len(result.outcomes),
        "classes": result.classes,
        "positive": result.classes[positive],
        "threshold": focus.threshold if study.has_two_classes else None,
        "baseline": truth.count(counts.index(max(counts))) / len(truth),
        "models": models,
        "mcnemar": {
            "only_naive_bayes_right": bayes_only,
            "only_tree_right": tree_only,
            "p": metrics.mcnemar(bayes_only, tree_only),
        },
    }


def _thinned(curve: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Enough points to draw it. The areas come from the whole curve."""
    kept = curve[:1]
    for point in curve[1:]:
        if sum(point) - sum(kept[-1]) >= 2 / CURVE_POINTS or point == (1, 1):
            kept.append(point)
    return kept

"""Each model's headline score beside the baseline, how it moved, and how it was tested."""

from collections.abc import Mapping

import htpy as h

from census.base.glossary import GLOSSARY
from census.base.spec import specs_of
from census.base.words import Caution, listing, plural, quoted, rounded, shorten
from census.drawing.colours import colour, shade
from census.drawing.widgets import chooser
from census.experiment.run import Run
from census.experiment.settings import ALL, PRESETS, Settings, choosing_models, offered_learners
from census.experiment.splitting.row_groups import NONE, SplitNote
from census.experiment.summary import how_tested
from census.experiment.task.suggestions import log_target, other_task
from census.experiment.task.task import Task
from census.models.learners import BY_HAND, MODEL_TITLES
from census.page.history import PastRun
from census.page.lesson import OPENING_RECIPE, OPENING_SETTINGS
from census.page.regions.controls import bullets
from census.page.regions.record import has_bare_classes
from census.page.run_cache import Result
from census.page.state import State
from census.predicting.predictor import Predictor
from census.scoring.metrics import COST, POSITIVE_RECALL, Metric, Scoring
from census.table import CATEGORY
from census.topics import absent_topics
from census.topics.summaries.overview import is_about_finding, trivial_costs

TEXTBOOK_ROWS = 30
KEYED_CLASSES, KEY_LETTERS = 8, 160  # the most that the colour key holds
MODEL_VIEWS = ("bayes", "coefficients", "tree", "ensemble")  # a score leads to the first that its model can fill


def scores(state: State, result: Result) -> h.Node:
    if result.study is None:
        return _about_saved(state, result)
    run = result.study.run
    awaited, latest = state.awaited, PastRun.of(result.config, run)
    earlier = state.history if awaited else state.history[:-1]
    before = earlier[-1] if earlier and earlier[-1].asks_as(latest) else None
    if before and before.scores.keys() != run.scores.keys() and before.agrees_with(latest):
        before = None  # a model came or went, and nothing moved
    notes = [*run.notes, *run.task.table.notes]
    folded = [note for note in notes if not isinstance(note, Caution | SplitNote)]
    return [
        h.div(".scores")[
            (
                _awaited(key)
                if key in awaited
                else _card(state, run, key, _moved(key, before, latest) if before else None)
                for key in MODEL_TITLES
                if key in (*run.scores, *awaited)
            ),
            _baseline(run.metric, *run.baseline, _cheaper_policy(run)),
        ],
        "summary" in state.choices.parts and _more_models(run, awaited),
        h.div(".tested")[
            _colour_key(result),
            "data" in state.choices.parts and _task(run),
            h.span[how_tested(run)],
            _recipe(run),
            "data" in state.choices.parts and _textbook_offer(run),
            folded and h.details("#notes.menu")[h.summary[plural(len(folded), "note")], h.div[bullets(folded)]],
        ],
        _how_split(run),
        "data" in state.choices.parts and _logarithm(run),
        (h.p(".caution")[note] for note in notes if isinstance(note, Caution)),
    ]


def of_sample(sample: Run, task: Task) -> h.Node:
    """These stand in until the models have learned from all of the task's rows."""
    metric, keys = sample.metric, [learner.key for learner in task.learners]

    def card(key: str) -> h.Element:
        return h.div(".score.awaited.sampled")[
            h.span(".name")[MODEL_TITLES[key]],
            h.b(".figure")[f"≈ {metric.show(sample.scores[key].get(metric.key))}"],
            _measure(metric),
            h.small["from a sample"],
        ]

    return [
        h.div(".scores")[
            (card(key) if key in sample.scores else _awaited(key) for key in MODEL_TITLES if key in keys),
            _baseline(metric, *sample.baseline),
        ],
        h.div(".tested")[
            h.span[
                h.b[f"First scores for {quoted(shorten(task.table.names[task.target], 30))}, from a sample"],
                f" of the {plural(len(task.data), 'row')} in {shorten(task.table.name, 30)}. {how_tested(sample)}",
                " More to come.",
            ]
        ],
        (h.p(".caution")[note] for note in sample.notes if isinstance(note, Caution)),
    ]


def _more_models(run: Run, awaited: list[str]) -> h.Element:
    is_every_model = all(each.key in (*run.scores, *awaited) for each in offered_learners(run.task.kind))
    label, models = ("Fewer models", "") if is_every_model else ("Compare more models", ALL)
    return chooser(label, choosing_models([], run.task.kind) | {"models": models}, id="switch-models")


def _recipe(run: Run) -> h.Node:
    """The same table scores differently under a recipe, so say what the recipe gave the models."""
    settings, name = run.settings, run.settings["preset"]
    specs = {key: spec for learner in run.task.learners for key, spec in specs_of(learner.options).items()}
    changed = [key for key, spec in specs.items() if settings[key] != spec.default]
    if name:
        given = [
            f"{specs[key].label}: {specs[key].name_of(settings.text(key))}" for key in changed if key in PRESETS[name]
        ]
        words = ", not the default model settings" * bool(given) + "".join(f". {each}" for each in given) + "."
    elif settings.text("group") == Settings.parse(OPENING_SETTINGS).text("group"):
        name, words = OPENING_RECIPE, f" for columns{' only' if changed else '; default model settings'}."
    else:
        return None
    return h.span("#recipe")[h.b[f"Recipe {quoted(name)}"], words]


def _how_split(run: Run) -> h.Node:
    """With one click to the shuffled scores, and one back."""
    for note in run.notes:
        if isinstance(note, SplitNote):
            return h.div(".tested")[h.span[note, " ", chooser(note.offer, note.settings, "link")]]
    if run.is_held_out and run.settings.testing.keep_together.lower() == NONE:
        back = chooser("Keep related rows together", {"keep_together": ""}, "link")
        return h.div(".tested")[h.span["Rows are split with no regard to copies, groups or time. ", back]]
    return None


def _task(run: Run) -> h.Node:
    """A column of numbers can be predicted either way. With too many values for a class each, a cut-off makes two."""
    chosen, target = f"Taken as {'a number' if run.is_regression else 'classes'}; ", run.predictor.schema.target
    if other := other_task(run.task):
        return h.span(title=str(other))[chosen, chooser(other.offer.lower(), other.settings, "link")]
    if run.is_regression:
        return h.span[chosen, chooser("use two classes", {"above": target.typed(target.typical)}, "link")]
    return None


def _logarithm(run: Run) -> h.Node:
    """Offered where it may help, with one click back."""
    if offer := log_target(run.task, run.train):
        return h.div(".tested")[h.span[offer, " ", chooser(offer.offer, offer.settings, "link")]]
    if run.settings.question.log_target:
        back = chooser("Learn it as it is", {"log_target": ""}, "link")
        return h.div(".tested")[h.span["The models learn the target's logarithm, and answer in its own unit. ", back]]
    return None


def _awaited(key: str) -> h.Element:
    return h.div(".score.awaited")[
        h.span(".name")[MODEL_TITLES[key]], h.b(".figure")["…"], h.span(".measure")["still to come"]
    ]


def _card(state: State, run: Run, key: str, move: h.Node) -> h.Element:
    metric, score = run.metric, run.scores[key]
    held_out, on_training = score.get(metric.key), metric.show(score[metric.training_key])
    if held_out is None:
        remark = f"{on_training} on its training rows"
    elif is_about_finding(run) and POSITIVE_RECALL.key in score:
        remark = _finding(score[POSITIVE_RECALL.key], score.get(COST.key), run.predictor)
    elif metric.sd_key in score:
        splits = "folds" if run.settings.testing.folds else "trials"
        remark = f"± {metric.show_difference(score[metric.sd_key])} between {splits}"
    elif metric.has_unit:
        remark = _share_of_baseline(held_out, run.baseline.score)
    else:
        remark = _against_baseline(run, held_out)
    if metric.validation_key in score:
        beside = f"training {on_training}, validation {metric.show(score[metric.validation_key])}"
        remark = f"{remark}; {beside}" if held_out is not None and is_about_finding(run) else beside
    return _score(key, _name(state, key, metric), run.scoring, score, move, remark)


def _share_of_baseline(error: float, baseline: float) -> str:
    if not baseline or round(100 * error / baseline) == 100:
        return f"{'above' if error > 2 * baseline else 'level with'} baseline"
    return f"{abs(1 - error / baseline):.0%} {'below' if error < baseline else 'above'} baseline"


def _against_baseline(run: Run, value: float) -> str:
    """Said only where it is a surprise: a lead over the baseline can be read from the cards."""
    metric, better = run.metric, run.better_than_baseline
    lead = value - (better or run.baseline).score
    rival = f"always {quoted(shorten(better.answer, 24))}" if better else "the baseline"
    if (gap := metric.show_difference(abs(lead))) == metric.show_difference(0):
        return f"level with {rival}"
    if lead > 0 and not better:
        return ""
    return f"{gap}{' points' * metric.is_share} {'above' if lead > 0 else 'below'} {rival}"


def _name(state: State, key: str, metric: Metric) -> h.Element:
    """A click on the score opens its model's view, where the page has that. The Tab key explains the cards' terms."""
    absent, title = absent_topics([key], state.task), MODEL_TITLES[key]
    view = "grow" if key == BY_HAND.key else next(view for view in MODEL_VIEWS if view not in absent)
    if view not in state.parts:
        return h.span(".model")[title]
    keys = {"tab": view} | ({"ensemble": key} if view == "ensemble" else {})
    terms = f"{_meaning(metric)} {GLOSSARY['baseline'].meaning}"
    return chooser(title, keys, "model", id=f"show-{key}", aria_label=f"Show {title}", data_help_on_focus=terms)


def _meaning(metric: Metric) -> str:
    return GLOSSARY["mean absolute error" if metric.has_unit else metric.title].meaning


def _measure(metric: Metric) -> h.Element:
    return h.span(".measure", data_help=_meaning(metric))["mean error" if metric.has_unit else metric.title]


def _score(
    key: str, title: h.Node, scoring: Scoring, scores: Mapping[str, float | None], move: h.Node, remark: str
) -> h.Element:
    metric, known = (
        scoring.headline,
        [each for each in (scoring.headline, *scoring.secondary) if scores.get(each.key) is not None],
    )
    name = f"{MODEL_TITLES[key]} {'error' if metric.has_unit else metric.title}"
    every = ", ".join(f"{each.title} {each.show(scores[each.key])}" for each in known)
    cost = scores.get(COST.key)
    return h.div(".score", title=every or None, data_cost=None if cost is None else f"costs {rounded(cost)}")[
        h.span(".name")[title, move],
        h.output(".figure", id=f"{metric.key}-{key}", aria_label=name)[metric.show(scores.get(metric.key))],
        _measure(metric),
        bool(remark) and h.small(class_="only-score" if scores.get(metric.key) is None else None)[remark],
    ]


def _baseline(metric: Metric, answer: str, value: float, policy: str = "") -> h.Element:
    if metric.has_unit:
        always = f"always the mean, {answer}"
    elif policy:
        always = f"always {quoted(shorten(answer, 12))}; {policy}"
    else:
        always = f"always {quoted(shorten(answer, 24))}"
    return h.div(".score.baseline")[
        h.span(".name", data_help=GLOSSARY["baseline"].meaning)["Baseline"],
        h.b(".figure")[metric.show(value)],
        _measure(metric),
        h.small[always],
    ]


def _cheaper_policy(run: Run) -> str:
    if not (run.task.objective.costs and run.is_held_out):
        return ""
    cost, who = min(zip(trivial_costs(run), ("nobody", "all")))
    return f"acting on {who} costs {rounded(cost)}"


def _finding(found: float, cost: float | None, predictor: Predictor) -> str:
    finds = f"{found:.0%} recall of {quoted(shorten(predictor.classes[predictor.positive], 16))}"
    return finds if cost is None else f"{finds}, costs {rounded(cost)}"


def _moved(key: str, before: PastRun, now: PastRun) -> h.Node:
    """Where the user has given costs, a fall in accuracy is often the price of a fall in cost."""
    metric = COST if key in COST.of_each(now.scores) else now.metric
    was, value = metric.of_each(before.scores).get(key), metric.of_each(now.scores).get(key)
    costs_changed = any(before.settings[name] != now.settings[name] for name in ("miss_cost", "alarm_cost"))
    if was is None or value is None or (metric is COST and costs_changed):
        return None
    if metric.is_share:  # the move is between the figures as they are shown
        was, value = round(100 * was, 1) / 100, round(100 * value, 1) / 100
    words = f"{'cost ' * (metric is COST)}{'▲' if value > was else '▼'} {metric.show_difference(abs(value - was))}"
    style = "level" if value == was else "up" if metric.gain(value, was) > 0 else "down"
    title = None if metric is COST else f"It was {metric.show(was)} before the last change"
    return h.span(f".move.{style}", title=title)["same" if value == was else words]


def _colour_key(result: Result) -> h.Element:
    """It names the file, because these scores stay in sight when another is refused."""
    classes, source = result.predictor.classes, result.config.model or result.config.data
    entries = [
        h.span[h.i(style=f"background:{colour(label)}"), shorten(name, KEY_LETTERS // len(classes))]
        for label, name in enumerate(classes if len(classes) <= KEYED_CLASSES else [])
    ]
    return h.span(".key.named" if has_bare_classes(result.predictor) else ".key")[
        h.span(".source")[
            h.b[shorten(result.predictor.schema.target.name, 30)],
            h.span[f" in {shorten(source.name, 30)}"] if source else None,
        ],
        _shades_key()
        if result.predictor.is_regression
        else entries or h.span[plural(len(classes), "class", "classes")],
    ]


def _shades_key() -> h.Element:
    return h.span["low", h.i(".ramp", style=f"background:linear-gradient(to right,{shade(0)},{shade(1)})"), "high"]


def _textbook_offer(run: Run) -> h.Node:
    """A small table of categories is nearly always an exercise, whose answer was worked out with every row."""
    is_exercise = len(run.task.data) <= TEXTBOOK_ROWS and all(column.kind == CATEGORY for column in run.train.columns)
    is_offered = is_exercise and not run.is_regression and run.is_held_out and not run.settings["preset"]
    return is_offered and chooser("Work it as a textbook does", {"preset": "textbook"}, "link")


def _about_saved(state: State, result: Result) -> h.Node:
    predictor, card, metric = result.predictor, result.predictor.scorecard, result.predictor.metric
    if card is None:
        features = listing([feature.name for feature in predictor.schema.features], most=5)
        return h.div(".tested")[
            _colour_key(result), h.span[f"A saved model, with no scores. It predicts from {features}."]
        ]

    def remark(scores: Mapping[str, float | None]) -> str:
        if (found := scores.get(POSITIVE_RECALL.key)) is not None:
            return _finding(found, scores.get(COST.key), predictor)
        return f"{metric.show(scores.get(metric.training_key))} on its training rows"

    return [
        h.div(".scores")[
            (
                _score(key, _name(state, key, metric), predictor.scoring, each, None, remark(each))
                for key, each in card.models.items()
            ),
            _baseline(metric, card.baseline_answer, card.baseline),
        ],
        h.div(".tested")[_colour_key(result), h.span[f"A saved model, with the scores that it had. {card.how_tested}"]],
    ]

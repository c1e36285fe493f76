"""The actions that change a setting, a view's control or the record."""

from dataclasses import replace

from census.base.errors import CensusError
from census.base.progress import Job
from census.base.spec import join_list, split_list
from census.experiment.settings import choosing_models
from census.experiment.task.preprocessing import parse_bins, split_rule
from census.experiment.task.task import Task
from census.models.learners import BY_HAND
from census.page.choices import DRAFT, Choices
from census.page.messages import Request
from census.page.parts import PARTS
from census.page.reconcile import is_valid, reconciled
from census.page.state import Edit, State
from census.reading.values.kinds import chosen_kinds, kind_rules
from census.table import DATE
from census.table.date_parts import PARTS_OF_A_DATE, part_name


def choose(state: State, request: Request) -> Job[None]:
    """Set keys as a link would. Each keystroke restarts from the earlier choices, so half a value resets nothing."""
    before, keys, edit = state.choices, request.set, state.edit
    if edit and edit.gesture == request.gesture and edit.after is state.choices:
        before, keys, state.remarks = edit.before, {**edit.keys, **keys}, []
    choices = before.choosing(keys)
    if DRAFT + "column" in keys:
        choices = choices.choosing({DRAFT + "values": ""})
    yield from _adopt(state, choices, before)
    state.edit = Edit(request.gesture, keys, before, state.choices) if request.gesture else None


def _adopt(state: State, choices: Choices, before: Choices | None = None) -> Job[None]:
    if choices.config != (config := (before or state.choices).config):
        if choices.config.text("target") == config.text("target"):  # other models must not swap the picture in sight
            choices = replace(choices, controls={**state.defaults.get(state.view, {}), **choices.controls})
        choices, state.remarks = yield from reconciled(choices, config, state.cache)
    state.choices = choices


def _task(state: State) -> Job[Task]:
    """Return the task for the current choices or, while one of them is invalid, the last valid task."""
    try:
        return (yield from state.cache.data(state.choices.config)).task
    except CensusError:
        if state.data is None:
            raise
        return state.data.task


def _features(task: Task) -> list[str]:
    """List the chosen features, including one that is the target for now and may become a feature again."""
    named = task.settings.question.features
    return [task.table.names[position] for position in (task.chosen if named is None else map(task.table.find, named))]


def tick(state: State, request: Request) -> Job[None]:
    """Add `value` to the list that `name` holds, or take it out."""
    key, draft = request.name, state.choices.draft
    if key == "models":
        task = yield from _task(state)
        keys = {each.key for each in task.learners} - {request.value} | ({request.value} if request.checked else set())
        if not keys - {BY_HAND.key}:
            raise CensusError("At least one model is needed. Tick another first.")
        yield from _adopt(state, state.choices.choosing(choosing_models(keys, task.kind)))
        return
    if key == "features":
        task = yield from _task(state)
        ticked, order = _features(task), task.table.names
    else:
        usual = state.choices.parts if key == DRAFT + "parts" else ()
        name = key.removeprefix(DRAFT)
        ticked = list(split_list(draft[name]) if name in draft else usual)
        order = list(PARTS) if key == DRAFT + "parts" else [*ticked, request.value]
    wanted = {*ticked, request.value} if request.checked else set(ticked) - {request.value}
    # An empty text would mean the default, and a lone comma is a list of nothing.
    text = join_list([item for item in dict.fromkeys(order) if item in wanted]) or ","
    yield from _adopt(state, state.choices.choosing({key: text}))


def set_kind(state: State, request: Request) -> Job[None]:
    """`name` is the column, or empty for every feature. The target and the ticks stay as they are."""
    task = yield from _task(state)
    names, config = task.table.own_names, state.choices.config
    positions = [task.table.find(request.name)] if request.name else task.chosen
    assert state.data
    kinds = chosen_kinds(state.data.grid, task.settings["kind"]) | dict.fromkeys(positions, request.value)
    config = config.setting({"kind": "\n".join(kind_rules(names, kinds))})
    if (yield from is_valid(config, [], state.cache)):
        changed = (yield from state.cache.data(config)).task
        # A date brings its weekday, month and hour along, and takes them away again.
        usable = {each.column.name for each in changed.table.fields if each.column.kind != DATE}
        features = [name for name in _features(task) if name in usable]
        if request.value == DATE:
            brought = [request.name, *(part_name(request.name, part) for part in PARTS_OF_A_DATE)]
            features += [
                each.column.name for each in changed.table.fields if each.column.name in brought and not each.unfit
            ]
        if changed.target != task.target or set(_features(changed)) != set(features):
            kept = {"target": task.table.names[task.target], "features": join_list(features) or ","}
            config = replace(config, texts={**config.texts, **kept})
    yield from _adopt(state, state.choices.training(config))


def add_bins(state: State, request: Request) -> Job[None]:
    """Add the form's binning rule, in place of any earlier rule for that column."""
    draft, task = state.choices.draft, (yield from _task(state))
    column, shares, cuts = (draft.get(key, "").strip() for key in ("binned", "shares", "cuts"))
    if shares and cuts:
        raise CensusError("Give equal shares or cuts, and leave the other empty.")
    rule = f"{column}: {cuts}" if cuts else f"{column}={shares or 4}"
    parse_bins(task.table, [rule], task.feature)  # a mistake stays in the form, to be mended
    rules = [other for other in task.settings.question.bins if split_rule(task.table, other)[0] != column]
    emptied = {DRAFT + key: "" for key in ("binned", "shares", "cuts")}
    yield from _adopt(state, state.choices.choosing({"bins": "\n".join([*rules, rule])} | emptied))


def add_group(state: State, request: Request) -> Job[None]:
    draft, task = state.choices.draft, (yield from _task(state))
    column, name, rest = (draft.get(key, "").strip() for key in ("column", "name", "rest"))
    if not name or not split_list(draft.get("values", "")) or "=" in name + rest:
        raise CensusError("Tick at least one value, and give the group a name that has no = in it.")
    column = str(task.table.find(column) + 1) if ":" in column else column
    rules = [
        state.choices.config.text("group"),
        f"{column}: {name} = {draft['values']}",
        rest and f"{column}: {rest} = *",
    ]
    emptied = {DRAFT + key: "" for key in ("column", "values", "name", "rest")}
    yield from _adopt(state, state.choices.choosing({"group": "\n".join(filter(None, rules))} | emptied))


def go_back(state: State, request: Request) -> Job[None]:
    """Restore the settings of the earlier run whose number is `value`."""
    for past in state.history:
        if str(past.number) == request.value:
            yield from _adopt(state, state.choices.training(past.config))


def undo(state: State, request: Request) -> Job[None]:
    """Restore the settings of the models that are on the screen."""
    if state.shown:
        yield from _adopt(state, state.choices.training(state.shown.config))


def dismiss(state: State, request: Request) -> None:
    state.remarks = []

"""What the tree learned."""

from functools import partial

from census.base.progress import Job, Memo
from census.base.words import plural, quoted
from census.drawing.blocks import Block, Button, Cards, Code, Controls, Figure, Hint, Lead, Note
from census.predicting.predictor import Predictor
from census.topics.topic import Control, Focus, Room, Study, Topic
from census.topics.tree.details import CUTS, node_details
from census.topics.tree.facts import NodeFacts, Shape, TreeFacts, flow_of, remembered_flow, shape_of, tree_facts
from census.topics.tree.flow import Flow, FlowNode
from census.topics.tree.picture import Look, flow_picture

SIDE_BY_SIDE_FROM, DETAILS, GAP, CAPTION, BUTTONS = 860, 320, 20, 28, 44  # pixels
RULES_FOLD = 24

_last_without_rows = Memo[tuple[Shape, Flow]]()  # a saved model has no Study to remember it

NODE = Control(
    "node",
    "the tree's node to look at: 0 is the root, 0.1 its second child",
    lambda task, text: text or "0",
    outlives_models=False,
)
ZOOM = Control(
    "zoom", "the node at the top of the tree's picture", lambda task, text: text or "0", outlives_models=False
)


def find(study: Study, focus: Focus) -> Job[TreeFacts]:
    node, zoom, cuts_of = (focus.value(control, study.run.task) for control in (NODE, ZOOM, CUTS))
    return tree_facts(study, node, focus.record, zoom, focus.room, cuts_of)


def rules(shape: Shape, flow: Flow) -> str:
    def rule(leaf: NodeFacts, flow_node: FlowNode) -> str:
        conditions = "\n  and ".join(leaf.rule) or "anything"
        return f"if {conditions}\n  then {flow_node.answer} ({flow_node.support})"

    return "\n\n".join(rule(*each) for each in zip(shape.nodes, flow.walk()) if each[1].is_leaf)


def _lead(shape: Shape, flow: Flow) -> Lead:
    if not shape.depth:
        return Lead(f"The tree is a single leaf, so it always answers {flow.root.in_sentence}.")
    return Lead(
        f"The tree asks about {quoted(shape.nodes[1].feature or '')} first, and reaches one of "
        f"{shape.leaves:,} leaves in at most {plural(shape.depth, 'question')}."
    )


def _figure(shape: Shape, flow: Flow, look: Look, with_rules: bool = True) -> Figure:
    title = "The tree" if look.top == "0" else "Part of the tree"
    if look.record_leaf:
        is_in_sight = f"{look.record_leaf}.".startswith(f"{look.top}.")
        title += ", with the record's path lit" if is_in_sight else ", off the record's path"
    equivalent = Code("As if-then rules", rules(shape, flow) if with_rules else "")
    return Figure(title, partial(flow_picture, flow, look), equivalent, repeats=not with_rules)


def ways_out(zoom: str, key: str = ZOOM.name) -> list[Block]:
    above = zoom.rpartition(".")[0]
    buttons = [Button("Zoom out", {key: above}), Button("Whole tree", {key: ""})]
    return [Controls(buttons)] if above else []


def _room(width: int, room: Room, zoom: str) -> Room:
    return Room(width, room.height - CAPTION - RULES_FOLD - BUTTONS * (zoom != "0"))


def preview(predictor: Predictor, study: Study | None, focus: Focus) -> Job[list[Block]]:
    if study is None:
        return (yield from _without_rows(predictor, focus))
    flow = yield from remembered_flow(study)
    shape = yield from study.remembered(Shape, lambda: shape_of(flow))
    look = Look(
        Room(focus.room.width, focus.room.height - CAPTION),
        record_leaf=flow.leaf_of(focus.record),
        press=lambda id, is_folded: {"tab": "tree", "node": "", "zoom": ""},
        is_brief=True,
    )
    return [_figure(shape, flow, look, with_rules=False)]


def _without_rows(predictor: Predictor, focus: Focus) -> Job[list[Block]]:
    """A node then has no details to open, so pressing it zooms."""

    def describe() -> Job[tuple[Shape, Flow]]:
        flow = yield from flow_of(predictor)
        return (yield from shape_of(flow)), flow

    shape, flow = yield from _last_without_rows.get([predictor], describe)
    zoom = flow.path_to(focus.texts.get(ZOOM.name, "0"))[-1].id
    room, leaf = _room(focus.room.width, focus.room, zoom), flow.leaf_of(focus.record)
    look = Look(room, zoom, None, leaf, lambda id, is_folded: {"zoom": id})
    return [*ways_out(zoom), _figure(shape, flow, look), _lead(shape, flow)]


def view(facts: TreeFacts) -> list[Block]:
    is_wide = facts.room.width >= SIDE_BY_SIDE_FROM
    width = facts.room.width - (DETAILS + GAP) * is_wide
    look = Look(
        _room(width, facts.room, facts.zoom),
        facts.zoom,
        facts.node.id,
        facts.record_leaf,
        lambda id, is_folded: {"node": id, "zoom": id} if is_folded else {"node": id},
    )
    looks = "wider if more training rows follow it" + ", and darker for a higher amount" * (facts.variance is not None)
    hint = Hint(
        f"A branch is {looks}. Press a node for its details, or a dashed box to open the branches folded in it."
    )
    picture = [
        _lead(facts, facts.flow),
        *ways_out(facts.zoom),
        _figure(facts, facts.flow, look),
        *_mdl_note(facts),
        hint,
    ]
    details = node_details(facts, DETAILS if is_wide else min(width, 400))
    return [Cards([picture, details], [width, DETAILS if is_wide else width])]


def on_paper(facts: TreeFacts) -> list[Block]:
    """The picture from its root. The rules have a section of their own."""
    figure = _figure(facts, facts.flow, Look(Room(720, 640), "0", facts.node.id, facts.record_leaf))
    return [_lead(facts, facts.flow), figure, *_mdl_note(facts), *node_details(facts, 480)]


def _mdl_note(facts: TreeFacts) -> list[Block]:
    return [Note(f"The tree has {plural(facts.leaves, 'leaf', 'leaves')}. {facts.sizing}")] if facts.sizing else []


TOPIC = Topic(find, view, (NODE, ZOOM, CUTS), on_paper, follows_record=True, fits_room=True, preview=preview)

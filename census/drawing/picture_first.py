"""The order of a view's blocks on a phone, where whatever stands above the picture pushes it off the screen."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from census.drawing.blocks import (
    Block,
    Cards,
    Controls,
    Export,
    Feedback,
    Figure,
    Hint,
    Lead,
    Note,
    Shaded,
    Sheet,
    Tabular,
)

CONTROLS, SENTENCES = (Controls, Export), (Feedback, Lead, Note, Hint)


def picture_first(blocks: Sequence[Block]) -> list[Block]:
    """Move the controls and sentences that open a view to just beneath its first picture or table.

    The controls come first, to share a screen with it. The blocks themselves move, so a screen reader and the Tab key
    meet them in the order in which they are seen.

    >>> blocks = picture_first([Lead("It has 3 rules."), Tabular("Rules", [], []), Note("One fits each row.")])
    >>> [type(block).__name__ for block in blocks]
    ['Tabular', 'Lead', 'Note']
    """
    blocks = [block for block in blocks if not isinstance(block, Controls) or block.widgets]
    opening = list(takewhile(lambda block: isinstance(block, CONTROLS + SENTENCES), blocks))
    if len(opening) == len(blocks):
        return blocks
    first, *rest = blocks[len(opening) :]
    if isinstance(first, Cards) and first.cards:
        first = replace(first, cards=[picture_first(first.cards[0]), *first.cards[1:]])
    if not _is_picture(first):
        return blocks
    if isinstance(first, Cards) and opening:
        first, others = _parted(first)
        rest = [*others, *rest]
    return [first, *sorted(opening, key=lambda block: not isinstance(block, CONTROLS)), *rest]


def _is_picture(block: Block) -> bool:
    """Cards count as one if they begin with one."""
    if isinstance(block, Cards):
        return bool(block.cards and block.cards[0]) and _is_picture(block.cards[0][0])
    return isinstance(block, Figure | Sheet | Shaded) or (isinstance(block, Tabular) and not block.folded)


def _parted(cards: Cards) -> tuple[Cards, list[Cards]]:
    """The first picture, and whatever follows it. On a phone, cards stand beneath each other anyway."""
    (picture, *beneath), *others = cards.cards
    if isinstance(picture, Cards):
        picture, more = _parted(picture)
        beneath = [*more, *beneath]
    rest = Cards([beneath, *others], cards.widths) if beneath else Cards(others, cards.widths[1:])
    return Cards([[picture]], cards.widths[:1]), [rest] if rest.cards else []

"""A text whose words are shaded. Each also has its figure beneath it, so colour is never the only sign."""

import htpy as h
from markupsafe import Markup, escape

from census.drawing.blocks import Piece, Shaded

PALEST, DEEPEST = 0.08, 0.42  # opacities, behind which text stays legible on light and dark


def shaded(block: Shaded) -> h.Node:
    keys = (h.span[Markup(_marked(key))] for key in block.keys)
    return [
        h.p(".caption")[block.caption],
        h.p(".shaded.scroll", dir="auto", tabindex="0")[Markup("".join(map(_marked, block.pieces)))],
        h.p(".note.shades")[keys],
    ]


def _marked(piece: Piece) -> str:
    if not piece.figure:
        return str(escape(piece.text))
    opacity = round(255 * (PALEST + (DEEPEST - PALEST) * piece.strength))
    look = f'style="--hue:{piece.colour};background:{piece.colour}{opacity:02x}"' if piece.colour else 'class="unknown"'
    return f'<mark {look} data-figure="{escape(piece.figure)}" title="{escape(piece.tip)}">{escape(piece.text)}</mark>'

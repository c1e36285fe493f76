"""Colours that colour-blind readers can tell apart, on light and dark alike."""

# Okabe and Ito's palette, then three of Paul Tol's. Past these they repeat, so charts also name each class.
PALETTE = ("#3d8fd1", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#88ccee", "#c9bd2f", "#7d6fd0", "#999999")
GREY = "#8b9496"


def colour(at: int) -> str:
    return PALETTE[at % len(PALETTE)]

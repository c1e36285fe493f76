"""Colours that colour-blind readers can tell apart, on light and dark alike."""

# Based on the palette of Okabe and Ito. Past these they repeat, so charts also name each class.
PALETTE = ("#3d8fd1", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#88ccee", "#c9bd2f", "#7d6fd0", "#999999")
GREY, RIGHT, WRONG = "#8b9496", "#1a9aa8", "#e0703a"


def colour(position: int) -> str:
    return PALETTE[position % len(PALETTE)]


# Unlike the first two classes' colours, and with dashes that tell them apart in print.
SERIES_COLOURS = ("#d55e00", "#009e73", "#7d6fd0", "#cc79a7")
SERIES_DASHES = (None, "7 3", "2 3", "10 3 2 3")

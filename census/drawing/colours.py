"""Colours that colour-blind readers can tell apart, on light and dark alike."""

# Based on the palette of Okabe and Ito. Past these they repeat, so charts also name each class.
PALETTE = ("#3d8fd1", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#88ccee", "#c9bd2f", "#7d6fd0", "#999999")
GREY, RIGHT, WRONG = "#8b9496", "#1a9aa8", "#e0703a"


def colour(at: int) -> str:
    return PALETTE[at % len(PALETTE)]


# Unlike the first two classes' colours, and with dashes that tell them apart in print.
MODEL_COLOURS = {"naive_bayes": "#d55e00", "tree": "#009e73", "boosted_trees": "#7d6fd0"}
MODEL_DASHES = {"naive_bayes": None, "tree": "7 3", "boosted_trees": "2 3"}

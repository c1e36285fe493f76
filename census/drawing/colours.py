"""Colours that colour-blind readers can tell apart, on light and dark alike."""

# The first nine are based on the palette of Okabe and Ito. The rest are harder to tell apart, and past them the colours
# repeat, so charts also name each class.
PALETTE = (
    *("#3d8fd1", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#88ccee", "#c9bd2f", "#7d6fd0", "#999999"),
    *("#b5304f", "#7fd08a", "#96602e", "#f2a9a0", "#3557b7", "#5f7f1f", "#c23fc2", "#22c7c7", "#c9b0f0", "#d6bd8f"),
    "#4f7480",
)
GREY, RIGHT, WRONG = "#8b9496", "#1a9aa8", "#e0703a"
RAISES, LOWERS = RIGHT, WRONG  # what a value does to a predicted number


def colour(position: int) -> str:
    return PALETTE[position % len(PALETTE)]


# Unlike the first two classes' colours, and with dashes that tell them apart in print.
SERIES_COLOURS = ("#d55e00", "#009e73", "#7d6fd0", "#cc79a7")
SERIES_DASHES = (None, "7 3", "2 3", "10 3 2 3")


# For amounts. Only the lightness changes much, which every eye sees, and neither end is lost on white or on black.
_LIGHTEST, _DARKEST = (150, 226, 232), (12, 104, 130)
KEY_SHADES = 8


def shade(share: float) -> str:
    """The colour of an amount that lies this far from the lowest (0) to the highest (1).

    >>> shade(0), shade(1), shade(7)
    ('#96e2e8', '#0c6882', '#0c6882')
    """
    share = max(0, min(1, share))
    return "#" + "".join(f"{round(light + share * (dark - light)):02x}" for light, dark in zip(_LIGHTEST, _DARKEST))


def shades(count: int = KEY_SHADES) -> list[str]:
    """Even steps from the lowest to the highest, for a key."""
    return [shade(step / (count - 1)) for step in range(count)]

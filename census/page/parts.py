"""The page's views and other parts, under the names that links give them."""

from census.topics import TITLES

VIEWS = {"summary": "Overview"} | TITLES | {"why": "Why this answer", "file": "Predict a file"}
PARTS = {
    "data": "Data and settings",
    "scores": "Score cards",
    **VIEWS,
    "slider": "Depth slider",
    "predict": "Prediction form",
    "keep": "Save and share",
}
SETTING_THE_RECORD = {"predict", "why", "map", "nomogram", "rows"}  # a lesson with none of these has no record

LEARN = "Learn"  # the header's menu leads to its views, so it is a tab only in a lesson, or while one is open
_TABS = {
    "Overview": ("summary",),
    "Data": ("rows",),
    "Models": ("tree", "rules", "bayes", "coefficients", "nomogram", "ensemble", "map"),
    "Evaluate": (
        *("quality", "residuals", "calibration", "groups", "features", "effects"),
        *("spread", "learning", "depth", "pruning", "sweep"),
    ),
    "Predict": ("why", "file", "decide"),
    LEARN: ("grow", "practice"),
}
FEW_VIEWS = 4

# What a newcomer finds in each view, said beside its title in the list of views.
IN_PLAIN_WORDS = {
    "tree": "its questions, as a picture",
    "rules": "the tree as text or SQL",
    "bayes": "what it counted",
    "coefficients": "the linear model's weights",
    "nomogram": "what each value adds",
    "ensemble": "many trees together",
    "map": "answers over two features",
    "quality": "every measure of each model",
    "residuals": "how far off each answer is",
    "calibration": "are the probabilities right?",
    "groups": "where the models go wrong",
    "features": "which columns matter",
    "effects": "what a feature does",
    "spread": "the scores on other splits",
    "learning": "would more rows help?",
    "depth": "underfitting and overfitting",
    "pruning": "cutting the tree back",
    "sweep": "as one setting changes",
    "why": "one row, step by step",
    "file": "an answer for every row",
    "decide": "when to act",
}


def tabs_of(parts: tuple[str, ...]) -> dict[str, list[str]]:
    """The views in sight, by tab. In a lesson of a few views, each has a tab of its own."""
    shown = {tab: [view for view in views if view in parts] for tab, views in _TABS.items()}
    every = [view for views in shown.values() for view in views]
    if len(every) <= FEW_VIEWS:
        return {VIEWS[view]: [view] for view in every}
    return {tab: views for tab, views in shown.items() if views}

"""Results as people see them. A view is a list of blocks, which `text` and `html` both know how to draw."""

# Apart from `topics`, which has the views themselves, so that naming them does not import the charts.
TITLES = {
    "quality": "How good",
    "tree": "Tree",
    "bayes": "Naive Bayes",
    "features": "What matters",
    "groups": "Who it gets wrong",
    "depth": "Depth",
    "learning": "Learning curve",
    "spread": "Spread",
    "pruning": "Pruning",
}

"""A fitted estimator as a notebook shows it."""

import htpy as h

from census.analysis.insides import describe_bayes, describe_tree
from census.base.progress import finish
from census.drawing import html
from census.predicting.predictor import Predictor
from census.views.insides import bayes_view, tree_picture

# The figures are drawn for dark text on white, whatever the notebook's theme.
PAPER = "background:#fff;color:#1c2426;padding:0.5em 1em;max-height:40em;overflow:auto"


def drawing(predictor: Predictor, model: str) -> str | None:
    if model == "tree" and predictor.models.tree:
        blocks = tree_picture(describe_tree(predictor.schema, predictor.models.tree), unfolded={})
    elif model == "naive_bayes" and predictor.models.naive_bayes:
        blocks = bayes_view(finish(describe_bayes(predictor.schema, predictor.models.naive_bayes)), has_rows=False)
    else:
        return None
    return str(h.div(style=PAPER)[html.render(blocks, interactive=False)])

"""A fitted estimator as a notebook shows it."""

import htpy as h

from census.base.progress import finish
from census.drawing import html
from census.models.learners import BAYES, TREE
from census.predicting.predictor import Predictor
from census.topics import bayes, tree
from census.topics.topic import Focus

# The figures are drawn for dark text on white, whatever the notebook's theme.
PAPER = "background:#fff;color:#1c2426;padding:0.5em 1em;max-height:40em;overflow:auto"


def drawing(predictor: Predictor, model: str) -> str | None:
    if model == TREE.key:
        blocks = finish(tree.glance(predictor, None, Focus()))
    elif model == BAYES.key:
        blocks = bayes.view(finish(bayes.describe(predictor)))
    else:
        return None
    return str(h.div(style=PAPER)[html.render(blocks, interactive=False)])

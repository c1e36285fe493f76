"""Earlier runs: what changed, what they scored, and the way back to them."""

from dataclasses import dataclass, field, replace
from itertools import count

from census.base.words import in_sentence, plural, shorten
from census.experiment.run import Run
from census.experiment.settings import SPECS, Settings
from census.models.learners import BY_HAND, LEARNERS, MODEL_TITLES
from census.models.tree.by_hand import GROWN
from census.models.tree.by_hand_steps import read_steps
from census.page.choices import RunConfig
from census.scoring.metrics import Metric, Scores

MOST_RUNS = 12
THE_SAME = "the same"


@dataclass(frozen=True)
class PastRun:
    """Small, because it holds no rows and no models."""

    config: RunConfig
    settings: Settings
    target: str
    features: list[str]
    metric: Metric  # the headline
    scores: dict[str, Scores]
    label: str = ""  # what changed, which is still known once the run before it is forgotten
    gesture: int = 0  # the drag or typing that led here, if one did
    number: int = field(default_factory=count(1).__next__)

    @classmethod
    def of(cls, config: RunConfig, run: Run) -> "PastRun":
        schema = run.predictor.schema
        features = [feature.name for feature in schema.features]
        return cls(config, run.settings, schema.target.name, features, run.metric, run.scores)

    def asks_as(self, other: "PastRun") -> bool:
        """Can their scores be compared?"""
        is_alike = all(self.settings[name] == other.settings[name] for name in ("above", "keep_together"))
        is_alike &= self.metric.key == other.metric.key
        return (self.config.data, self.target) == (other.config.data, other.target) and is_alike

    def agrees_with(self, other: "PastRun") -> bool:
        """Do the models that both have score the same?"""
        return all(scores == other.scores.get(key, scores) for key, scores in self.scores.items())

    def changes_from(self, before: "PastRun | None") -> str:
        if before is None or before.config.data != self.config.data:
            return f"opened {self.config.data.name if self.config.data else ''}"
        if before.settings["preset"] != self.settings["preset"]:
            return f"recipe {self.settings['preset'] or 'none'}"
        changes = [f"predict {self.target}"] if self.target != before.target else []
        changes += [f"+ {name}" for name in self.features if name not in (*before.features, before.target)]
        changes += [f"− {name}" for name in before.features if name not in (*self.features, self.target)]
        if self.config.test != before.config.test:
            changes.append(f"test on {self.config.test.name}" if self.config.test else "no test file")
        if (grown := self.settings[GROWN.name]) != before.settings[GROWN.name]:
            changes.append(f"your tree, {plural(len(read_steps(grown)), 'step')}")
        models, were = ([key for key in run.scores if key != BY_HAND.key] for run in (self, before))
        if self.metric.key == before.metric.key:
            added = [in_sentence(MODEL_TITLES[key]) for key in models if key not in were]
            changes += [f"+ {added[0] if len(added) == 1 else plural(len(added), 'model')}"] if added else []
            changes += [f"− {in_sentence(MODEL_TITLES[key])}" for key in were if key not in models]
        told = ("target", "features", "models", *(each.switch.name for each in LEARNERS.values() if each.switch))
        changes += [
            f"{spec.label.lower()} {'changed' if spec.form == 'lines' else self.settings.text(name) or 'none'}"
            for name, spec in SPECS.items()
            if name not in told and self.settings[name] != before.settings[name]
        ]
        return shorten(", ".join(changes) or THE_SAME, 90)


def extended(history: list[PastRun], latest: PastRun, gesture: int = 0) -> list[PastRun]:
    """A drag or a typed value is one run. A config holds its file, so only runs on the last two tables are kept."""
    if gesture and history and history[-1].gesture == gesture:
        history = history[:-1]
    latest = replace(latest, label=latest.changes_from(history[-1] if history else None), gesture=gesture)
    runs = [*history, latest][-MOST_RUNS:]
    tables = list(dict.fromkeys(past.config.data and past.config.data.serial for past in reversed(runs)))[:2]
    return [past for past in runs if past.config.data and past.config.data.serial in tables]

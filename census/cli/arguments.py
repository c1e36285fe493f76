"""The command line. Each setting's flag comes from its declaration, and so does each control's."""

import argparse
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from census.base.cores import JOBS
from census.base.errors import CensusError
from census.base.spec import flag_of, specs_of, split_list
from census.base.words import quoted
from census.experiment.settings import SPECS, Settings
from census.experiment.task.task import Task
from census.predicting.batch.predict_file import Listing
from census.reading.options import LAYOUT
from census.topics import TITLES, absent_topics, all_controls, topic_named, without_rows
from census.topics.topic import Control, Focus

DEFAULT_PORT = 8437
_CONTROL = "control:"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"census: {message}. See {self.prog} --help.\n")


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The topics take time to import, so their controls are looked up only for help or for an unknown flag."""
    if not {"-h", "--help"} & set(words):
        arguments, unknown = parser([]).parse_known_args(words)
        if not unknown:
            return arguments
    return parser(list(all_controls().values())).parse_args(words)


def parser(controls: Sequence[Control[Any]]) -> argparse.ArgumentParser:
    main = _Parser(prog="census", description="Train models on a table, to predict a class or a number.")
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=help, description=help.capitalize() + ".", allow_abbrev=False)

    data_help = (
        "a table (CSV, Excel, ARFF, .tab), or a sample: "
        "adult, weather, iris, xor, circles, diagonal, moons, messages, penguins or wave"
    )
    train = command("train", "train the models and score them")
    train.add_argument("data", metavar="DATA", help=data_help)
    train.add_argument("--test", metavar="FILE", help="score on this file, or on adult-test, and train on all rows")
    train.add_argument("--save", metavar="MODEL", help="save the models as JSON")
    train.add_argument("--report", metavar="FILE.html", help="write everything as one printable page")
    train.add_argument(
        "--report-rows", action="store_true", help="let the report show single rows: points, rare values, quoted cells"
    )
    train.add_argument("--rules", metavar="FILE.csv|FILE.sql", help="write the tree's rules")
    train.add_argument("--jobs", metavar="N", default="", help=f"{JOBS.help} (default: auto, which is all)")
    views = train.add_argument_group("views")
    views.add_argument("--show", metavar="VIEWS", default="", help=f"comma-separated: {', '.join(TITLES)}, or all")
    _add_controls(views, controls)
    _add_settings(train, SPECS)

    predict = command("predict", "answer for a file, or for one record")
    predict.add_argument("model", metavar="MODEL", help="a file from train --save, or from the page")
    predict.add_argument("input", nargs="+", metavar="FILE | COLUMN=VALUE", help="a table, or one record's values")
    predict.add_argument("--output", metavar="OUT.csv", help="write a file's answers here (default: standard output)")
    predict.add_argument("--explain", action="store_true", help="show why, for one record")
    predict.add_argument("--top", metavar="N", default="", help=specs_of(Listing)["top"].help)
    predict.add_argument("--rank-by", metavar="MODEL", default="", help=specs_of(Listing)["rank_by"].help)
    for name in ("brief", "fill"):
        predict.add_argument(
            f"--{name}", action="store_const", const="on", default="", help=specs_of(Listing)[name].help
        )
    predict.add_argument("--using", metavar="KEY", default="", help=SPECS["using"].help)
    _add_settings(predict, (*LAYOUT, "decimal"))

    inspect = command("inspect", "show how a table is read")
    inspect.add_argument("data", metavar="DATA", help=data_help)
    _add_settings(inspect, SPECS)

    for printing in (train, predict, inspect):
        printing.add_argument("--json", action="store_true", help="print JSON")

    site = command("site", "write the page, to host or to hand out")
    site.add_argument("out", metavar="OUT", help="a folder; or with --single-file, a file ending in .html")
    site.add_argument("--data", metavar="FILE", help="open with this table or sample. Readers get the whole file")
    site.add_argument("--test", metavar="FILE", help="and score on this one")
    site.add_argument("--single-file", action="store_true", help="write one HTML file that needs no server")
    site.add_argument(
        "--show", metavar="PARTS", help="comma-separated parts to show, such as tree,slider (default: all)"
    )
    site.add_argument("--tab", metavar="TAB", help="the tab to open")
    _add_controls(site.add_argument_group("views"), controls)
    _add_settings(site, SPECS)

    serve = command("serve", "serve the page on this machine")
    serve.add_argument("--port", type=int, metavar="N", help=f"default: {DEFAULT_PORT}, or a free one")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return main


def _add_controls(group: argparse._ArgumentGroup, controls: Iterable[Control[Any]]) -> None:
    for control in controls:
        help = control.help.replace("%", "%%")
        group.add_argument(
            f"--{control.name}", dest=_CONTROL + control.name, metavar=control.name.upper().replace("-", "_"), help=help
        )


def _add_settings(command: argparse.ArgumentParser, names: Iterable[str]) -> None:
    group = command.add_argument_group("settings")
    for name in names:
        spec, flag, default = SPECS[name], flag_of(name), SPECS[name].text(SPECS[name].default)
        help = (f"{spec.help} (default: {default})" if default else spec.help).replace("%", "%%")
        if spec.form == "flag":
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=help)
        else:
            shape = "|".join(filter(None, spec.choices)) or {"number": "N", "lines": "RULE"}.get(spec.form)
            group.add_argument(flag, action="append" if spec.form == "lines" else "store", metavar=shape, help=help)


def given(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name in SPECS and value is not None}


def given_settings(arguments: argparse.Namespace) -> Settings:
    return Settings.of(**given(arguments))


def given_views(arguments: argparse.Namespace) -> tuple[list[str], Focus]:
    """The views that are asked for by name. An option that belongs to a view shows it."""
    named = list(split_list(arguments.show))
    names = [] if "all" in named else named
    for name in names:
        if name not in TITLES:
            raise CensusError(f"There is no view {quoted(name)}. Choose from {', '.join(TITLES)}, or all.")
    focus = given_focus(arguments)
    if arguments.json and "node" in focus.texts and "every-cut" not in focus.texts:  # a screen has no room for them
        focus = focus.choosing("every-cut", "all")
    names += ["quality"] if arguments.threshold and "quality" not in names else []
    for control in focus.texts:
        if control == "dialect" and arguments.rules:  # it is for that file
            continue
        owner = next(name for name in TITLES if any(each.name == control for each in topic_named(name).controls))
        names += [] if owner in names else [owner]
    return names, focus


def views_to_show(arguments: argparse.Namespace, names: list[str], task: Task) -> list[str]:
    absent = absent_topics([learner.key for learner in task.learners], task.kind)
    if unsuited := [name for name in names if name in absent]:
        suited = ", ".join(name for name in TITLES if name not in absent)
        raise CensusError(
            f"The view {quoted(unsuited[0])} does not suit this target and its models. Choose from {suited}."
        )
    return list(dict.fromkeys([*without_rows(task), *names])) if "all" in split_list(arguments.show) else names


def given_focus(arguments: argparse.Namespace) -> Focus:
    texts = {name.removeprefix(_CONTROL): text for name, text in vars(arguments).items() if name.startswith(_CONTROL)}
    return Focus({name: text for name, text in texts.items() if text})

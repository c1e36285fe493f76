"""The command line. Each setting's flag comes from the table in census.experiment.settings."""

import argparse
from collections.abc import Iterable
from typing import Any, NoReturn

from census.analysis.study import Focus, parse_threshold
from census.base.errors import CensusError
from census.base.words import quoted
from census.experiment.settings import LAYOUT, SPECS, Settings, split_list
from census.views import TITLES

DEFAULT_PORT = 8437


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"census: {message}. See {self.prog} --help.\n")


def parser() -> argparse.ArgumentParser:
    main = _Parser(prog="census", description="Train Naive Bayes and a decision tree on a table.")
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=help, description=help.capitalize() + ".", allow_abbrev=False)

    data_help = "a table (CSV, Excel, ARFF, .tab), or a sample: adult or weather"
    train = command("train", "train the models and score them")
    train.add_argument("data", metavar="DATA", help=data_help)
    train.add_argument("--test", metavar="FILE", help="score on this file, or on adult-test, and train on all rows")
    train.add_argument("--save", metavar="MODEL", help="save the models as JSON")
    train.add_argument("--report", metavar="FILE.html", help="write everything as one printable page")
    views = train.add_argument_group("views")
    views.add_argument("--show", metavar="VIEWS", default="", help=f"comma-separated: {', '.join(TITLES)}, or all")
    views.add_argument(
        "--threshold", metavar="P", help="of two classes, answer the positive one above this probability"
    )
    views.add_argument("--by", metavar="COLUMN", default="", help="the column to compare groups by")
    views.add_argument(
        "--label", metavar="CLASS", default="", help="of many classes, the one for ROC curves and groups"
    )
    views.add_argument(
        "--node", metavar="ID", default="", help="the tree's node to look at: 0 is the root, 0.1 its second child"
    )
    _add_settings(train, SPECS)

    predict = command("predict", "answer for a file, or for one record")
    predict.add_argument("model", metavar="MODEL", help="a file from train --save, or from the page")
    predict.add_argument("input", nargs="+", metavar="FILE | COLUMN=VALUE", help="a table, or one record's values")
    predict.add_argument("--output", metavar="OUT.csv", help="write a file's answers here (default: standard output)")
    predict.add_argument("--explain", action="store_true", help="show why, for one record")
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
    for control in ("--by", "--threshold", "--label"):
        site.add_argument(control, help="as for census train")
    _add_settings(site, SPECS)

    serve = command("serve", "serve the page on this machine")
    serve.add_argument("--port", type=int, metavar="N", help=f"default: {DEFAULT_PORT}, or a free one")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return main


def _add_settings(command: argparse.ArgumentParser, names: Iterable[str]) -> None:
    group = command.add_argument_group("settings")
    for name in names:
        spec, flag, default = SPECS[name], "--" + name.replace("_", "-"), Settings().text(name)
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
    """The views to show. An option that belongs to a view shows it."""
    names = list(TITLES if arguments.show == "all" else split_list(arguments.show))
    for name in names:
        if name not in TITLES:
            raise CensusError(f"There is no view {quoted(name)}. Choose from {', '.join(TITLES)}, or all.")
    implied = {"quality": arguments.threshold or arguments.label, "groups": arguments.by, "tree": arguments.node}
    names += [name for name, option in implied.items() if option and name not in names]
    threshold = parse_threshold(arguments.threshold or "0.5")
    return names, Focus(threshold, arguments.label, arguments.by, arguments.node or "0")

import ast

import pytest

from tests.helpers import ROOT

# A module may import from its own layer and from those below it.
LAYERS = [
    {"__init__", "__main__", "cli", "estimators", "frames", "library", "web"},
    {"views"},
    {"analysis", "recipes"},
    {"batch", "experiment", "model_file", "result", "training", "trials"},
    {"defaults", "features", "groups", "predictor", "task"},
    {"evaluation"},
    {"models"},
    {"reading"},
    {"codes", "errors", "limits", "output", "progress", "settings", "table", "words"},
]
FILES = sorted((ROOT / "census").rglob("*.py"))


def layer(name):
    return next(at for at, names in enumerate(LAYERS) if name in names)


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(ROOT)))
def test_imports_point_downward_and_models_are_our_own(file):
    own = file.relative_to(ROOT).parts[1].removesuffix(".py")
    for package, *rest in imports(file):
        if package == "census":
            assert layer(rest[0]) >= layer(own)
        elif own not in ("estimators", "frames"):
            assert package not in ("numpy", "pandas", "scipy", "sklearn", "lightgbm")

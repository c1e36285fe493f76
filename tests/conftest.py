import pytest

from census.cli import main
from tests.helpers import ADULT, json_of, task


@pytest.fixture(scope="session")
def adult():
    """Adult's 13 features, complete rows only."""
    return task(ADULT, missing="drop").data


@pytest.fixture
def census(capsys):
    """Run the command with --json, and return what it prints."""

    def run(*arguments):
        capsys.readouterr()
        assert main([*map(str, arguments), "--json"]) == 0, capsys.readouterr().err
        return json_of(capsys)

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, contents):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write

"""Fetch the page's pinned runtime, once, into the user's cache."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

from census.base.errors import CensusError

SITE = Path(str(files("census.site")))
PYODIDE_TAGS = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_FETCH_FAILED = "Fetching the page's runtime failed. The first build needs the network."


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def run(program: str, *arguments: str, folder: Path, failure: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise CensusError(f"Building the page needs {program}. Install Node.js 20 or later, then try again.")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise CensusError(f"{failure}\n{done.stderr[-2000:]}")


@contextmanager
def creating(folder: Path) -> Iterator[Path]:
    """A draft that becomes the folder once it is whole, so an interrupted build is never taken for done."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        with suppress(OSError):  # another process built the same thing first
            draft.rename(folder)


def toolchain() -> Path:
    """A folder with node_modules/ and wheels/."""
    pins = [SITE / "runtime" / name for name in ("package.json", "package-lock.json", "wheels.txt")]
    folder = user_cache_path("census") / f"runtime-{digest(pin.read_bytes() for pin in pins)}"
    if not folder.exists():
        print("Fetching PyScript and Pyodide (only the first time)…", file=sys.stderr)
        with creating(folder) as draft:
            for pin in pins:
                shutil.copy(pin, draft)
            run("npm", "ci", "--ignore-scripts", folder=draft, failure=_FETCH_FAILED)
            options = ["--no-deps", "--only-binary", ":all:", *PYODIDE_TAGS, "-r", "wheels.txt", "-d", "."]
            run(sys.executable, "-m", "pip", "download", *options, folder=draft, failure=_FETCH_FAILED)
            for wheel in draft.glob("*.whl"):
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(draft / "wheels")
    return folder

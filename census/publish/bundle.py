"""Build the static site."""

import base64
import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from census.base.errors import CensusError
from census.page.lesson import Lesson
from census.page.template import page
from census.publish import licences, manual
from census.publish.toolchain import SITE, creating, digest, run, toolchain

_BUILT_NAMES = ("index.html", "census.html", "sw.js")
_BUILT_MARKS = (
    b'<script id="config" type="application/json">{"maxBytes"',
    b"`census ${registration.scope} `",
    manual.MARK,
)
_COURSE = "course.html"
_LICENCES = "licences"
_MANUAL = "manual"
_NOT_IN_BROWSER = ("cli/", "library/", "publish/")


def _package(name: str, *suffixes: str) -> dict[str, bytes]:
    """An installed package's files, so that the page runs the very versions that the command does."""
    root = Path(str(files(name)))
    found = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*")) if path.suffix in suffixes}
    return {
        f"{name.replace('.', '/')}/{relative}": path.read_bytes()
        for relative, path in found.items()
        if "node_modules" not in relative
        and not (name == "census" and relative.startswith((*_NOT_IN_BROWSER, "site/", "data/", "docs/")))
    }


def _inputs() -> dict[str, bytes]:
    site = _package("census.site", ".js", ".py", ".css", ".html", ".svg", ".json", ".txt")
    app = _package("census", ".py") | _package("census.data", ".py", ".data", ".test", ".csv")
    app |= _package("htpy", ".py") | _package("markupsafe", ".py")
    app |= {name: site[name] for name in ("census/site/__init__.py", "census/site/views.css", "census/site/report.css")}
    return (
        {name.removeprefix("census/"): data for name, data in site.items()}
        | {f"app/{name}": data for name, data in app.items()}
        | {f"readers/{name}": data for name, data in _package("chardet", ".py", ".bin").items()}
    )


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _template(script: str, styles: str) -> str:
    """The page, with everything in it but its configuration."""
    parts = {
        "script-hash": _integrity(script.encode()),
        "icon": "data:image/svg+xml;base64," + base64.b64encode((SITE / "icon.svg").read_bytes()).decode(),
        "styles": styles,
        "script": script,
    }
    html = (SITE / "index.html").read_text("utf-8")
    for name, text in parts.items():
        html = html.replace("{{" + name + "}}", text)
    return html


def compiled() -> Path:
    """A folder with the page's template and its compressed assets. It is rebuilt only when a source changes."""
    tools, inputs = toolchain(), _inputs()
    builders = [Path(file).read_bytes() for file in (__file__, licences.__file__)]
    builders.append(repr(licences.python_notices()).encode())
    folder = tools / f"build-{digest([*builders, *map(str.encode, inputs), *inputs.values()])}"
    if not folder.exists():
        print("Building the page…", file=sys.stderr)
        with creating(folder) as draft, tempfile.TemporaryDirectory(dir=tools) as scratch:
            work = Path(scratch)
            for name, data in inputs.items():
                (work / name).parent.mkdir(parents=True, exist_ok=True)
                (work / name).write_bytes(data)
            shutil.copytree(tools / "wheels" / "python_calamine", work / "readers" / "python_calamine")
            run("node", "site/runtime/build.js", folder=work, failure="Building the page failed.")
            for name in ("pyodide.asm.wasm", "python_stdlib.zip"):
                shutil.copy(work / name, draft)
            shutil.copy(work / "readers.zip.xz", draft / "readers")
            bundled = [work / path for path in json.loads((work / "bundled.json").read_bytes())]
            notices = licences.all_texts(bundled, tools / "wheels").encode()
            template = _template(*((work / name).read_text("utf-8") for name in ("page.js", "page.css"))).encode()
            worker = (work / "worker.js").read_bytes()
            for name, data in (("template", template), ("worker.js", worker), (_LICENCES, notices)):
                (draft / name).write_bytes(gzip.compress(data, mtime=0))
        for old in sorted(tools.glob("build-*"), key=lambda path: path.stat().st_mtime)[:-5]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def _assets() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(compiled().iterdir())}


def _asset_url(name: str, version: str, suffix: str = "bin") -> str:
    return f"assets/{name.partition('.')[0]}-{version}.{suffix}"


def site_files(lesson: Lesson, course: str = "") -> dict[str, bytes]:
    assets = _assets()
    # A name that changes with the contents keeps any cache from mixing two versions.
    urls = {name: _asset_url(name, digest([data])) for name, data in assets.items()}
    links = {"help": manual.HOME} | ({"course": course} if course else {})
    site = {urls[name]: data for name, data in assets.items()} | {"index.html": page(assets, lesson, urls, links)}
    site |= (help_files := manual.help_files())
    hashes = {url: _integrity(data) for url, data in site.items()}
    kept = {"version": digest(site.values()), "files": hashes, "isLesson": lesson != Lesson(), "course": course}
    packed = manual.packed(help_files)
    site[packed_url := _asset_url(_MANUAL, digest([packed]))] = packed
    kept["manual"] = {"url": packed_url, "integrity": _integrity(packed)}
    site["sw.js"] = (SITE / "sw.js").read_text("utf-8").replace('"{{build}}"', json.dumps(kept)).encode()
    notices = gzip.decompress(assets[_LICENCES])
    site[_asset_url(_LICENCES, digest([notices]), "txt")] = notices  # for whoever reads the folder; no visit fetches it
    return site | {"census.html": page(assets, lesson)}  # with no links, since it may be handed out alone


def build(out: Path) -> None:
    """The whole site, with its example course."""
    write_site(out, Lesson(), course=_COURSE)
    shutil.copyfile(SITE / _COURSE, out / _COURSE)


def write_site(out: Path, lesson: Lesson, single_file: bool = False, course: str = "") -> Path:
    """Write a folder or the single file, replacing an earlier build and nothing else. Returns the page to open."""
    is_file = out.suffix.lower() in (".html", ".htm")
    target = out if is_file else out / "index.html"
    site = {target.name: page(_assets(), lesson)} if single_file or is_file else site_files(lesson, course)
    try:
        places = [out] if is_file else [*map(out.joinpath, _BUILT_NAMES), *out.glob("help/**/*.html")]
        earlier = [path for path in places if path.exists()]
        ours = [path for path in earlier if any(mark in path.read_bytes() for mark in _BUILT_MARKS)]
        for path in earlier:
            if path not in ours and path.relative_to(target.parent).as_posix() in site:
                raise CensusError(f"{path} exists and was not made by Census. Move it, or choose another place.")
        for name, data in site.items():
            (target.parent / name).parent.mkdir(parents=True, exist_ok=True)
            (target.parent / name).write_bytes(data)
        old_assets = [path for name in (*_assets(), _MANUAL) for path in out.glob(_asset_url(name, "?" * 12, "*"))]
        for path in [*ours, *old_assets, *out.glob(manual.IMAGES)]:  # an old page may hold data that was withdrawn
            if path.relative_to(target.parent).as_posix() not in site:
                path.unlink()
    except OSError as error:
        raise CensusError(f"Cannot write to {out}: {error.strerror}. Choose another place.") from None
    return target

"""Build the manual's Markdown pages into the site's help/ folder."""

import base64
import gzip
import json
import posixpath
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from htpy import Element, a, li, p, ul
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape
from mdit_py_plugins.anchors import anchors_plugin

from census.publish.toolchain import SITE, digest

DOCS = SITE.parent / "docs"  # in a checkout and in an install alike
HOME = "help/index.html"
MARK = b'<meta name="generator" content="Census">'
IMAGES = "help/images/census-" + "?" * 12 + ".*"
_SHORT_CELL = 40  # characters

# Headings get GitHub's anchors, so that one link serves both there and here.
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)


def help_files(docs: Path = DOCS) -> dict[str, bytes]:
    """Every page, and every image that one shows, by its address in the site."""
    return _Manual(docs.resolve()).files()


def packed(files: dict[str, bytes]) -> bytes:
    """The pages in one compressed file, which the service worker fetches in their place to keep them offline."""
    pages = {url: data.decode() for url, data in files.items() if url.endswith(".html")}
    return gzip.compress(json.dumps(pages, ensure_ascii=False).encode(), mtime=0)


def _words(tokens: list[Token] | None) -> str:
    return "".join(" " if token.type == "softbreak" else token.content for token in tokens or [])


def _relative(url: str, page_url: str) -> str:
    return posixpath.relpath(url, posixpath.dirname(page_url))


def _destination(page: Path, address: object) -> Path | None:
    """The project's file that a link or an image names. None if it is on the web."""
    parts = urlsplit(str(address))
    if parts.scheme:
        return None
    return (page.parent / unquote(parts.path)).resolve() if parts.path else page


def _links(inline: Token) -> Iterator[list[Token]]:
    """Each link's tokens, from its opening to its closing."""
    tokens, start = inline.children or [], 0
    for index, token in enumerate(tokens):
        if token.type == "link_open":
            start = index
        elif token.type == "link_close":
            yield tokens[start : index + 1]


def _label_cells(tokens: list[Token]) -> None:
    """A phone stacks the cells of a table of sentences, so each cell must carry its column's heading."""
    for token, after in pairwise(tokens):
        if token.type == "table_open":
            table, headings = token, list[str]()
        elif token.type == "th_open":
            headings.append(_words(after.children))
        elif token.type == "tr_open":
            labels = iter(headings)
        elif token.type == "td_open":
            token.attrs["data-label"] = next(labels)
            if len(_words(after.children)) > _SHORT_CELL:
                table.attrs["class"] = "sentences"


class _Manual:
    def __init__(self, docs: Path) -> None:
        self.urls = {
            page: "help/" + page.relative_to(docs).with_suffix(".html").as_posix()
            for page in sorted(docs.rglob("*.md"))
        }
        if (samples := docs.parent / "data" / "README.md").exists():
            self.urls[samples] = "help/sample-tables.html"
        self.images: dict[str, bytes] = {}
        self.contents = self._contents(docs / "index.md")

    def files(self) -> dict[str, bytes]:
        pages = {url: self._page(page).encode() for page, url in self.urls.items()}
        return pages | self.images

    def _contents(self, index: Path) -> dict[str, dict[str, str]]:
        """Under each heading of the contents page, the address and the name of each page that is listed there."""
        sections: dict[str, dict[str, str]] = {"": {HOME: "Contents"}}
        heading, tokens = "", _MARKDOWN.parse(index.read_text("utf-8"))
        for before, token in pairwise(tokens):
            if before.type == "heading_open" and before.tag == "h2":
                heading = _words(token.children)
            for link in _links(token):
                page = _destination(index, link[0].attrs["href"])
                if page in self.urls and not any(self.urls[page] in listed for listed in sections.values()):
                    sections.setdefault(heading, {})[self.urls[page]] = _words(link)
        return sections

    def _navigation(self, here: str) -> Iterator[Element]:
        for heading, listed in self.contents.items():
            if heading:
                yield p[heading]
            yield ul[
                [
                    li[a(href=_relative(url, here), aria_current=url == here and "page")[name]]
                    for url, name in listed.items()
                ]
            ]

    def _page(self, page: Path) -> str:
        here, tokens = self.urls[page], _MARKDOWN.parse(page.read_text("utf-8"))
        headings = [
            (token, _words(after.children)) for token, after in pairwise(tokens) if token.type == "heading_open"
        ]
        for token in tokens:
            for link in _links(token):
                self._redirect(page, link)
            for child in token.children or []:
                if child.type == "image":
                    self._keep_image(page, child)
        _label_cells(tokens)
        body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
        sections = [li[a(href=f"#{token.attrs['id']}")[words]] for token, words in headings if token.tag == "h2"]
        parts = {
            "title": escape(headings[0][1] if headings else page.stem),
            "census": _relative("index.html", here),
            "home": _relative(HOME, here),
            "navigation": "".join(map(str, self._navigation(here))),
            "sections": str(ul[sections]) if sections else "",
            # What scrolls sideways must take the focus, or a keyboard cannot scroll it.
            "body": body.replace("<pre>", '<pre tabindex="0">').replace("<table", '<table tabindex="0"'),
        }
        html = (SITE / "help.html").read_text("utf-8")
        for name, text in parts.items():
            html = html.replace("{{" + name + "}}", text)
        return html

    def _redirect(self, page: Path, link: list[Token]) -> None:
        """Lead to the built page. A link to a source file, which the site lacks, is left as its words."""
        address = str(link[0].attrs["href"])
        destination = _destination(page, address)
        if destination in self.urls:
            _, hash_sign, anchor = address.partition("#")
            link[0].attrs["href"] = _relative(self.urls[destination], self.urls[page]) + hash_sign + anchor
        elif destination and destination.suffix == ".csv":  # a guide's small table travels inside its page
            data = base64.b64encode(destination.read_bytes()).decode()
            link[0].attrs |= {"href": f"data:text/csv;base64,{data}", "download": destination.name}
        elif destination:
            link[0].hidden = link[-1].hidden = True

    def _keep_image(self, page: Path, image: Token) -> None:
        if file := _destination(page, image.attrs["src"]):
            data = file.read_bytes()
            url = f"help/images/census-{digest([data])}{file.suffix}"  # a new picture has a new name, for caches
            self.images[url] = data
            image.attrs["src"] = _relative(url, self.urls[page])

"""The manual as it is built into the site."""

import gzip
import json
import posixpath
import re
from html import unescape
from urllib.parse import unquote

import pytest

from census.base.errors import CensusError
from census.page.lesson import Lesson
from census.publish import bundle
from census.publish.manual import DOCS, HOME, help_files, packed


@pytest.fixture(scope="module")
def built():
    return help_files()


def pages(files):
    return {url: data.decode() for url, data in files.items() if url.endswith(".html")}


def addresses(html, attribute):
    return [unescape(found) for found in re.findall(rf'<\w+ [^>]*?\b{attribute}="([^"]*)"', html)]


def test_every_link_and_image_leads_somewhere(built):
    ids = {url: set(addresses(html, "id")) for url, html in pages(built).items()}
    broken = []
    for url, html in pages(built).items():
        links = [link for link in addresses(html, "href") if not link.startswith(("https:", "data:"))]
        for link in links + addresses(html, "src"):
            path, _, anchor = unquote(link).partition("#")
            file = posixpath.normpath(posixpath.join(posixpath.dirname(url), path)) if path else url
            if file not in {*built, "index.html"} or (anchor and anchor not in ids[file]):
                broken.append((url, link))
    assert broken == []


def test_the_navigation_lists_every_page(built):
    navigation = re.search('<nav id="all-pages".*?</nav>', built[HOME].decode())[0]
    written = {page.relative_to(DOCS).with_suffix(".html").as_posix() for page in DOCS.rglob("*.md")}
    assert written - set(addresses(navigation, "href")) == set()


def test_links_images_and_tables_are_rewritten(tmp_path):
    (tmp_path / "guides").mkdir()
    (tmp_path / "dot.png").write_bytes(b"picture")
    (tmp_path / "index.md").write_text(
        "# Manual\n## Guides\n[A `b`](guides/a.md#why-so), [source](../a.py)\n\n[t](t.csv)"
    )
    (tmp_path / "t.csv").write_text("a,b")
    (tmp_path / "guides/a.md").write_text("# A & B\n## Why *so*?\n![A dot](../dot.png)\n\n|x|\n|-|\n|`<b>`|")
    files = help_files(tmp_path)
    home, guide = pages(files)[HOME], pages(files)["help/guides/a.html"]
    assert '<a href="guides/a.html#why-so">A <code>b</code></a>, source</p>' in home
    assert '<a href="data:text/csv;base64,YSxi" download="t.csv">' in home
    assert '<p>Guides</p><ul><li><a href="a.html" aria-current="page">A b</a>' in guide
    assert all(part in guide for part in ("<title>A &amp; B", 'id="why-so"', '"x"><code>&lt;b&gt;', "../../index.html"))
    assert files[posixpath.normpath("help/guides/" + addresses(guide, "src")[0])] == b"picture"


@pytest.mark.slow
def test_only_a_page_with_the_manual_beside_it_links_to_it(tmp_path):
    bundle.write_site(tmp_path, Lesson())
    assert f'"help": "{HOME}"' in (tmp_path / "index.html").read_text("utf-8")
    assert HOME not in (tmp_path / "census.html").read_text("utf-8")
    assert f'"{HOME}": "sha256-' in (tmp_path / "sw.js").read_text("utf-8")


def test_the_packed_manual_has_every_page_as_it_is_served(built):
    assert json.loads(gzip.decompress(packed(built))) == pages(built)


@pytest.mark.slow
def test_a_new_build_replaces_the_packed_manual_and_the_plain_licences(tmp_path):
    (tmp_path / "assets").mkdir()
    for name in ("manual-000000000000.bin", "licences-000000000000.txt"):
        (tmp_path / "assets" / name).write_text("old")
    bundle.write_site(tmp_path, Lesson())
    (manual,), (licences,) = tmp_path.glob("assets/manual-*"), tmp_path.glob("assets/licences-*.txt")
    assert manual.name in (tmp_path / "sw.js").read_text("utf-8")
    assert "Mozilla Public License" in licences.read_text("utf-8")


@pytest.mark.slow
def test_a_help_page_of_your_own_is_not_replaced(tmp_path):
    (tmp_path / "help").mkdir()
    (tmp_path / HOME).write_text("mine")
    with pytest.raises(CensusError, match="was not made by Census"):
        bundle.write_site(tmp_path, Lesson())
    assert (tmp_path / HOME).read_text() == "mine"

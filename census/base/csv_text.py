"""CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"\s*[-+](?:[$€£]?[0-9.,]+(?:[eE][-+]?[0-9]+)?\s?[%€]?)?\s*")
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')  # a spreadsheet set to semicolons must not find a new cell either


def csv_cell(text: str) -> str:
    """A cell as typed, except that an apostrophe stops what a spreadsheet would run as a formula.

    >>> csv_cell("=1+1"), csv_cell("-1.5"), csv_cell('say "hi"')
    ("'=1+1", '-1.5', '"say ""hi""\"')
    """
    if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    return "".join(",".join(map(csv_cell, row)) + "\n" for row in rows)

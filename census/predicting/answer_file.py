"""Write cells as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"\s*[-+](?:[$€£]?[0-9.,]+(?:[eE][-+]?[0-9]+)?\s?[%€]?)?\s*")
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')  # a spreadsheet set to semicolons must not find a new cell either
_NEEDS_CARE = re.compile(r'[,;|"\t\r\n=+\-@＝＋－＠]')
_COMMA_NUMBER = re.compile(r"-?[0-9.]*,[0-9]+")
_FORMULA_AFTER_COMMA = re.compile(r',(?=[\s"]*[=+\-@＝＋－＠])(?!\s*[-+][0-9.]*\s*(?:,|$))')


def csv_cell(text: str) -> str:
    """A cell as typed, except that an apostrophe stops what a spreadsheet would run as a formula.

    >>> csv_cell("=1+1"), csv_cell("-1.5"), csv_cell('say "hi"')
    ("'=1+1", '-1.5', '"say ""hi""\"')
    """
    if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


@dataclass(frozen=True)
class Style:
    separator: str = ","
    decimal: str = "."

    def cell(self, text: str) -> str:
        if self.separator == ",":
            return csv_cell(text)
        if _COMMA_NUMBER.fullmatch(text):
            return text
        # A spreadsheet that splits this file at commas would not see the quotes as quotes.
        cell = csv_cell(_FORMULA_AFTER_COMMA.sub(",'", text))
        return f'"{cell}"' if self.separator in cell and not cell.startswith('"') else cell

    def cells(self, texts: Sequence[str]) -> Sequence[str]:
        return list(map(self.cell, texts)) if _NEEDS_CARE.search("".join(texts)) else texts

    def probabilities(self, values: Iterable[float]) -> Sequence[str]:
        texts = list(map("%.6f".__mod__, values))
        return texts if self.decimal == "." else [self.cell(text.replace(".", ",")) for text in texts]

"""Tell sentences and documents, which a model can learn from, from names, addresses and codes."""

import re
from collections.abc import Sequence
from statistics import median

from census.table.tokens import tokens_of

SAMPLE = 200  # cells
SENTENCE, PARAGRAPH = 4, 9  # words

_SAYS_TEXT = re.compile(
    r"text|message|msg|sms|review|comment|feedback|description|summary|abstract|body|content|tweet|post\b|sentence"
    r"|document|\bdoc\b|words|subject|headline|complaint|narrative|question|answer|response|notes?\b|remark"
)
_SAYS_NAME = re.compile(
    r"names?\b|address|street|author|director|\bcast\b|company|location|\burl\b|path|agent\b|\bid\b"
)


def is_prose(name: str, cells: Sequence[str]) -> bool:
    """`cells` are the distinct ones.

    >>> is_prose("v2", ["see you at the station", "You have won a prize, call now"])
    True
    >>> is_prose("who", ["Cumings, Mrs. John Bradley", "Allen, Mr. William Henry"])
    False
    >>> is_prose("where", ["12 high street, leeds", "flat 4, 9 mill lane, york"])
    False
    """
    sample = [cell for cell in cells[:: len(cells) // SAMPLE + 1] if cell.strip()]
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if not sample or _SAYS_NAME.search(name):
        return False
    length = median(map(_words_in, sample))
    if _SAYS_TEXT.search(name):
        return length >= 2
    words = [word for cell in sample for word in cell.split()]
    with_digits = sum(any(map(str.isdigit, word)) for word in words) / len(words)
    cells_with_digits = sum(any(map(str.isdigit, cell)) for cell in sample) / len(sample)
    capitalised = sum(word.istitle() for word in words) / len(words)
    if length >= PARAGRAPH:
        return capitalised < 0.7 and (with_digits < 0.3 or not all(map(str.isascii, sample)))
    shouted = sum(map(str.isupper, words)) / len(words)
    return length >= SENTENCE and capitalised + shouted < 0.5 and cells_with_digits < 0.7


def _words_in(cell: str) -> float:
    """An address or a path has many tokens and no spaces. So has a sentence in Chinese, at about two tokens a word."""
    spaced = len(cell.split())
    return spaced if cell.isascii() else max(spaced, sum(not token.isascii() for token in tokens_of(cell)) / 2)

"""R quotes all text, so in its files a bare NA is missing and a quoted one is a value."""

import re
from collections.abc import Iterable, Iterator

_QUOTED = re.compile(r'"[^"]*(?:"|$)')
_BARE_WORD = re.compile(r"\b(?!(?:NA|NaN|Inf|TRUE|FALSE)\b)[^\W\d]")


def quotes_all_text(head: str) -> bool:
    whole_lines = head.rpartition("\n")[0]
    return '"' in whole_lines and not _BARE_WORD.search(_QUOTED.sub(" ", whole_lines))


def set_apart(lines: Iterable[str]) -> Iterator[str]:
    """The csv module forgets which cells had quotes. A space, which no value keeps, marks the quoted NA."""
    return (line.replace('"NA"', '"NA "') for line in lines)

"""Which of a training table's columns a name in new data stands for."""

import re
from collections.abc import Sequence

from census.table import find_name, name_key

_SIGN = re.compile(r"[+<>%#±]|[-−–](?![^\W_]| +\w)")  # a dash between words is only punctuation


def _signs(name: str) -> list[str]:
    return _SIGN.findall(re.sub("[−–]", "-", name))


def trained_name(name: str, trained: Sequence[str]) -> str | None:
    """Case and punctuation may differ, but not a sign, and not what tells two training columns apart.

    >>> trained_name("cd4 +", ["CD4+"]), trained_name("CD4-", ["CD4+"]), trained_name("CD4", ["CD4+", "CD4-"])
    ('CD4+', None, None)
    """
    if name in trained:
        return name
    signs = _signs(name)
    candidates = [other for other in trained if not signs or _signs(other) in ([], signs)]
    for names in ([other for other in candidates if signs and _signs(other)], candidates):
        if (position := find_name(name, names)) is not None:
            return names[position]
    return None


def position_of(wanted: str, names: Sequence[str], trained: Sequence[str]) -> int | None:
    """Where the training column `wanted` is among the `names` of new data."""
    if wanted in names:
        return names.index(wanted)
    key = name_key(wanted)
    alike = [name for name in names if name_key(name) == key and trained_name(name, trained) == wanted]
    found = find_name(wanted, alike)
    return None if found is None else names.index(alike[found])

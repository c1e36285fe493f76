"""How SQL tells whether a text has a word. It needs SQLite's GLOB, since LIKE cannot say where a word ends."""

from collections.abc import Sequence
from itertools import groupby

from census.predicting.feature import Feature
from census.table.tokens import UNSPACED, WORDS, has_unspaced, is_emoji, normalised, tokens_of
from census.topics.rules.sql_columns import ERRORS, SqlColumn, identifier, literal

_LATIN = range(0x250)
# Census reads these as other characters, which SQL cannot: loose accents, ™, ligatures, full-width and bold letters.
_RESPELLED = "\u0300-\u036f™ﬀ-ﬆ０-９Ａ-Ｚａ-ｚ\U0001d400-\U0001d7ff"
_RESPELLED_UNSPACED = "\u3099\u309a\uf900-\ufaff\uff66-\uff9f"
_TWO_IN_ONE = "\u0e33\u0eb3"  # a Thai and a Lao vowel


class SqlWord(SqlColumn):
    """Its value is 1 if the text has the word, and 0 if not."""

    def __init__(self, feature: Feature, also_missing: Sequence[str], word: str, unit: str) -> None:
        super().__init__(feature, also_missing)
        self.name, self._word, self._unit = identifier(f"{feature.name} has {word}"), word, unit

    @property
    def tidied(self) -> str:
        text = self._unless([*ERRORS, *self._also_missing], f"LOWER({self._text})")
        return f"' ' || COALESCE({text}, '') || ' '"

    def _respellings(self) -> dict[str, str]:
        """LOWER knows only ASCII."""
        capitals = {letter.upper(): letter for letter in self._word if not letter.isascii()}
        vowels = {vowel: normalised(vowel) for vowel in _TWO_IN_ONE if set(normalised(vowel)) & set(self._word)}
        return {written: read for written, read in capitals.items() if written != read and len(written) == 1} | vowels

    @property
    def value(self) -> str:
        text = self.cell
        for written, read in self._respellings().items():
            text = f"REPLACE({text}, {literal(written)}, {literal(read)})"
        if self._unit != WORDS or is_emoji(self._word) or (has_unspaced(self._word) and len(self._word) > 1):
            return f"INSTR({text}, {literal(self._word)}) > 0"
        edge = f"[^{UNSPACED if has_unspaced(self._word) else _letters_beside(self._word)}]"
        return f"{text} GLOB {literal(f'*{edge}{self._word}{edge}*')}"

    @property
    def is_readable(self) -> str:
        return f"tidied.{self.cell} NOT GLOB '*[{_RESPELLED_UNSPACED if has_unspaced(self._word) else _RESPELLED}]*'"


def _letters_beside(word: str) -> str:
    """The characters that would make it a longer word, as ranges: those of Latin, and of its own script."""
    codes = set(_LATIN)
    for start in {ord(letter) & ~0xFF for letter in word}:
        codes.update(range(0xAC00, 0xD7A4) if 0xAC00 <= start < 0xD7A4 else range(start, start + 0x100))  # Korean
    joining = [code for code in sorted(codes) if tokens_of("a" + chr(code))[0] != "a"]
    runs = ([code for _, code in run] for _, run in groupby(enumerate(joining), lambda pair: pair[1] - pair[0]))
    return "".join(chr(run[0]) + (f"-{chr(run[-1])}" if run[1:] else "") for run in runs)

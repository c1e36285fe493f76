"""How SQL reads a number: plain, or with the signs and the unit that the training file had."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from census.base.numerals import parse_number
from census.base.words import INFINITE, in_style, quoted
from census.models.tree.nodes import Question
from census.predicting.feature import Feature
from census.reading.values.numbers import is_missing_number
from census.table import CATEGORY, NUMBER
from census.topics.rules.dialects import DIGIT, case, escaped
from census.topics.rules.sql_columns import SqlColumn

MOST_AFFIXES = 12
TO_NULL = "Census counts them as missing, so set them to NULL first."
_MISSING = ("", "?", "-", "na", "n/a", "nan", "null", "none", "#n/a")
_PARTS = re.compile(r"([^1.,\][\\^]*)([.,]?1(?:[1.,]|[\s'’](?=111))*)(?:[eE][-+]?1{1,2})?([^1\][\\^]*)")
_POWERS = {1: "", 1e3: "e3", 1e6: "e6"}
_NO_WORD = ("[^-A-Za-z _.,/?!#()']", "[Ii][Nn][Ff]$", "[Ii][Nn][Ff][Ii]", "^[Tt][Rr][Uu][Ee]", "^[Ff][Aa][Ll][Ss][Ee]")


class SqlQuantity(SqlColumn):
    """A number, a date or a duration. Its value is NULL if it is missing, and also if it cannot be read."""

    def read(self, text: str) -> str:
        """The expression of its number, after any steps."""
        raise NotImplementedError

    def cell(self) -> str:
        return self.dialect.number_text(self.column)

    def constant(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0")

    def build(self, questions: Sequence[Question], values: Sequence[str]) -> None:
        text = self.step("text", f"COALESCE({self.cell()}, '')")
        is_missing, number = self._is_missing(text), self.read(text)
        also_missing = [word for word in self.schema.also_missing if re.search(DIGIT, word)]
        if also_missing:
            number = case([(is_missing, "NULL")], number)
        self.value = self.step("number", number)
        self.unreadable.append(f"{self.value} IS NULL AND NOT ({is_missing})")
        # Census matches these by their spelling, so -999.000 may or may not have been one.
        if codes := [code for word in also_missing if (code := self._number_in(word)) is not None]:
            self.unreadable.append(f"{self.value} IN ({', '.join(map(self.constant, codes))})")

    def _number_in(self, text: str) -> float | None:
        return self.as_number.number_in(text, self.feature.decimal or ".")

    @cached_property
    def as_number(self) -> Feature:
        """Even if the models see its range, or its group."""
        return replace(self.feature.unprepared, kind=NUMBER, groups={})

    @cached_property
    def forms(self) -> list[str]:
        """How the training file wrote the cells that were neither missing nor words."""
        forms = [form for form in self.feature.spellings or () if not is_missing_number(form)]
        return [form for form in forms if not self._skips_words or re.search("|".join(_NO_WORD), form)]

    @cached_property
    def _skips_words(self) -> bool:
        """Whether the training file had words among its numbers. Among groups, a word may be the name of one."""
        strays = (form for form in self.feature.spellings or () if not is_missing_number(form))
        return self.feature.unprepared.kind == NUMBER and any(
            not re.search("|".join(_NO_WORD), form) for form in strays
        )

    def _is_missing(self, text: str) -> str:
        words = [*_MISSING, *filter(is_missing_number, self.feature.spellings or ()), *self.schema.also_missing]
        words += [f"{word}.0" for word in self.schema.also_missing if word.removeprefix("-").isdecimal()]
        lower = {word.lower() for word in words if word.isascii()}
        cases = self.meaning(form for word in sorted(lower) for form in (word, word.upper()))
        caseless = [word for word in sorted(lower) if cases[word] == cases[word.upper()] == cases[""]]
        tests = [self.dialect.among(f"LOWER({text})", caseless)]
        if exact := [word for word in words if word.lower() not in caseless and self._means_missing(word)]:
            tests.append(self.dialect.among(text, exact))
        if self._skips_words:
            tests.append(f"NOT {self.dialect.matches(text, *_NO_WORD)}")
        return " OR ".join(tests)

    def _means_missing(self, word: str) -> bool:
        meanings = self.meaning(["", word])
        return meanings[word] == meanings[""]

    def takes(self, question: Question, branch: int) -> str:
        value, preparation = self.value, self.feature.preparation
        if preparation.ranges:
            tests = [
                self._between(*ends)
                for name, ends in zip(preparation.ranges, pairwise([None, *preparation.cuts, None]))
                if question.branch(name) == branch
            ]
        elif self.feature.kind == CATEGORY:
            members = [number for number, name in self._categories.items() if question.branch(name) == branch]
            tests = [f"{value} IN ({', '.join(map(self.constant, members))})"] if members else []
        elif question.threshold is None:
            tests = [] if branch else [self._between(None, None)]
        else:
            tests = [self._between(question.threshold, None) if branch else self._between(None, question.threshold)]
        if question.branch(preparation.of_value(None)) == branch:
            tests.append(f"{value} IS NULL")
        return f"({' OR '.join(tests)})" if tests[1:] else tests[0] if tests else "1 = 0"

    def _between(self, above: float | None, at_most: float | None) -> str:
        ends = ((">", above), ("<=", at_most))
        bounds = [f"{self.value} {sign} {self.constant(end)}" for sign, end in ends if end is not None]
        return " AND ".join(bounds) or f"{self.value} IS NOT NULL"

    @cached_property
    def _categories(self) -> dict[float, str]:
        """Of the numbers that stand for one."""
        named = {value: value for value in self.feature.values} | self.feature.groups
        numbers = {text: self.as_number.number_in(text, ".") for text in named}
        return {number: named[text] for text, number in numbers.items() if number is not None}


class SqlNumber(SqlQuantity):
    def read(self, text: str) -> str:
        dialect, unread = self.dialect, list[str]()
        affixes, separators, words = dict[tuple[str, str], None](), dict[str, None](), ["true", "false"]
        for form in self.forms if self.feature.spellings is not None else self._likely_forms():
            parts = _PARTS.fullmatch(form)
            if "1" not in form and self.meaning([form], self.as_number)[form] is not None:
                words.append(form.lower())
            elif parts and self._factor(parts[1], parts[3]) and (found := self._separator(parts[2])) is not None:
                affixes[parts[1], parts[3]], separators[found] = None, None
            else:
                unread.append(form)
        signed = [affix for affix in affixes if affix not in (("", ""), ("-", ""), ("+", ""))]
        unread += [f"{before}1{after}" for before, after in signed[MOST_AFFIXES:]]
        bare = text
        if branches := [self._stripped(text, *affix) for affix in signed[:MOST_AFFIXES]]:
            bare = self.step("bare", case(branches, text))
        if (respelled := self._with_point(bare, list(filter(None, separators)))) != bare:
            bare = self.step("plain", respelled)
        self._guard_scale(text, is_mixed=any("%" not in "".join(affix) for affix in affixes))
        if self.feature.spellings is not None:
            self._advise(unread)
        return case([(dialect.is_number(bare), dialect.number(bare)), *self._named(text, words)])

    def _likely_forms(self) -> list[str]:
        """For a model that does not know how its file wrote them."""
        feature = self.feature
        digits = ["1", "1.111,1" if feature.decimal == "," else "1,111.1"]
        units = ["%", " %"] if feature.percent else [feature.unit, f" {feature.unit}"] if feature.unit else []
        return digits + [f"{sign}1{unit}" for unit in units for sign in ("", "-")]

    def _factor(self, before: str, after: str) -> float | None:
        """What these make of the number between them, if it is the same for any number in any file."""
        if "%" in after and self.feature.percent is False:
            return None
        factor = parse_number(self.feature.signed(f"{before}1{after}"), ".", self.feature.unit)
        return factor if factor and abs(factor) in _POWERS else None

    def _separator(self, digits: str) -> str | None:
        """Of thousands: empty if there is none, and None if SQL cannot read these digits."""
        mark = re.escape(self.feature.decimal or ".")
        if re.fullmatch(rf"1*({mark}1*)?|1+\.(11?|1111+)", digits):
            return ""
        grouped = re.fullmatch(rf"1{{1,3}}(?:([^1{mark}])111)(?:\1(?:111))*({mark}1+)?", digits)
        return grouped and grouped[1]

    def _stripped(self, text: str, before: str, after: str) -> tuple[str, str]:
        dialect, factor = self.dialect, self._factor(before, after) or 1
        test = dialect.matches(text, f"^{escaped(before)}[0-9.,]") if before else ""
        if after:
            ends = dialect.matches(text, f"{DIGIT}{escaped(after)}$")
            test = f"{test or dialect.matches(text, '^[0-9.,]')} AND {ends}"
        else:  # $7 must not take the turn of $7K
            test += f" AND {dialect.matches(text, f'{DIGIT}$')}"
        inner = f"SUBSTR({text}, {len(before) + 1}, {dialect.length(text)} - {len(before + after)})"
        parts = ["'-'"] * (factor < 0) + [inner] + [f"'{_POWERS[abs(factor)]}'"] * (abs(factor) > 1)
        return test, dialect.joined(*parts)

    def _with_point(self, text: str, separators: Sequence[str]) -> str:
        """Without the marks of its thousands, and with a decimal point."""
        dialect, mark = self.dialect, self.feature.decimal or "."

        def pointed(digits: str) -> str:
            return f"REPLACE({digits}, ',', '.')" if mark == "," else digits

        branches = [
            (dialect.is_grouped(text, separator, mark), pointed(f"REPLACE({text}, {dialect.literal(separator)}, '')"))
            for separator in separators
        ]
        if mark == ",":  # a stored 1.234 is not the text 1.234, which may be thousands
            is_unsure = dialect.matches(text, f"[.]{DIGIT * 3}$", f"[.]{DIGIT * 3}[eE]")
            branches = [(dialect.is_stored_number(self.column), text), *branches, (is_unsure, "NULL")]
        return case(branches, pointed(text))

    def _named(self, text: str, words: Sequence[str]) -> list[tuple[str, str]]:
        """Such as inf, and true for 1."""
        by_value = defaultdict[float, list[str]](list)
        for word, value in self.meaning(words, self.as_number).items():
            if isinstance(value, float):
                by_value[value].append(word)
                by_value[value] += [word.replace("inf", "infinity")] * (abs(value) == INFINITE and word[-3:] == "inf")
        return [(self.dialect.among(f"LOWER({text})", each), self.constant(value)) for value, each in by_value.items()]

    def _guard_scale(self, text: str, is_mixed: bool) -> None:
        """After training on 20%, Census looks at a whole file to tell whether its 0.2 is 20%."""
        if not self.feature.percent:
            return
        known = self._categories if self.feature.unprepared.kind == CATEGORY else [self.feature.low, self.feature.high]
        unsure, value = max([1, *(abs(each) / 50 for each in known)]), f"{self.stem}_number"
        has_sign = self.dialect.matches(text, "%")
        self.unreadable.append(f"{value} <> 0 AND ABS({value}) <= {self.constant(unsure)} AND NOT {has_sign}")
        sign = in_style(f"{unsure:g}", self.feature.decimal, False)
        if is_mixed and self.feature.spellings is not None:
            self.advice.append(
                f"{quoted(self.feature.name)} has numbers with no % sign, which get NULL up to {sign}, since they "
                "could be fractions. Write each with its sign."
            )

    def _advise(self, unread: Sequence[str]) -> None:
        meanings = self.meaning(unread, self.as_number)
        numbers = sorted((form for form in unread if meanings[form] is not None), key=len)
        if numbers:
            example = f"{quoted(numbers[0])} is {self.as_number.typed(meanings[numbers[0]])}"
            self.ask_to_convert(numbers, f"Convert them to plain numbers first: {example}.")
        self.ask_to_convert([form for form in unread if meanings[form] is None], TO_NULL)

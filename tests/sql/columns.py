"""Awkward columns: how a file writes each of a hundred steps, how a typed column stores it, and what else may come."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple


class Form(NamedTuple):
    written: Callable[[int], str]
    stored: Callable[[int], object] | None = None
    kind: str = ""
    needs_converting: bool = False


def moment(step, hours):
    return datetime(2019, 12, 30) + timedelta(hours=step * hours)


def zoned(step):
    minutes = [0, -420, 330, 540, -30][step % 5]
    return moment(step, 0.25).replace(tzinfo=UTC).astimezone(timezone(timedelta(minutes=minutes)))


def american(step, hours):
    at = moment(step, hours)
    return f"{at.month}/{at.day}/{at.year}"


def cycling(*words):
    """Each word has a run of steps."""
    return lambda step: words[step * len(words) // 100]


def sometimes(words, otherwise=str):
    return lambda step: words[step // 7 % len(words)] if step % 7 == 3 else otherwise(step)


def euros(value):
    return f"{value:,.2f}".translate({44: 46, 46: 44})


FORMS = {
    "whole": Form(lambda step: str(step - 40), lambda step: step - 40),
    "last digit": Form(lambda step: repr(1 + step * 2**-50), lambda step: 1 + step * 2**-50),
    "tiny": Form(lambda step: f"{step}e-12", lambda step: float(f"{step}e-12")),
    "decimal comma": Form(lambda step: f"{step / 8:.3f}".replace(".", ","), lambda step: step / 8),
    "dotted thousands": Form(lambda step: f"{euros(step * 97.5)} €", lambda step: step * 97.5),
    "spaced thousands": Form(lambda step: euros(step * 97.5).replace(".", "\xa0"), lambda step: step * 97.5),
    "money": Form(lambda step: f"{'-' * (step < 40)}${abs(step - 40) * 90:,.2f}", lambda step: (step - 40) * 90),
    "accounts": Form(lambda step: f"({(40 - step) * 50:,})" if step < 40 else f"{(step - 40) * 50:,}"),
    "trailing minus": Form(
        lambda step: f"{abs(step - 40) * 62.5:,g}{'-' * (step < 40)}", lambda step: (step - 40) * 62.5
    ),
    "trailing minus in euros": Form(lambda step: euros(abs(step - 40) * 97.5) + "-" * (step < 40)),
    "thousands as K": Form(lambda step: f"{step * 20}K" if step < 50 else f"{step / 50}M", lambda step: step * 20_000),
    "percent": Form(lambda step: f"{step + 5}.5%", lambda step: step + 5.5),
    "fraction": Form(lambda step: str(step / 100), lambda step: step / 100),
    "unit": Form(lambda step: f"{step} kg", int),
    "no number": Form(sometimes(["n/a", "-", "#N/A", "None", "#DIV/0!", "no info", "—", "-999"])),
    "infinity": Form(sometimes(["inf", "-Inf"])),
    "flag": Form(cycling("0", "1"), lambda step: step >= 50),
    "limits": Form(sometimes(["<0.5", ">90"]), needs_converting=True),
    "ranges": Form(sometimes(["30-60"]), needs_converting=True),
    "lakhs": Form(lambda step: f"{step + 1},00,000", needs_converting=True),
    "duration": Form(lambda step: f"{step // 6}:{step % 6}5", lambda step: step * 10 + 5, needs_converting=True),
    "truth": Form(cycling("FALSE", "TRUE"), lambda step: step >= 50),
    "yes or no": Form(cycling("no", "yes"), lambda step: step >= 50),
    "spellings": Form(cycling("Good", "Bad", "good.", "So so", "Good\xa0", "So  so", "BAD", "Inc.", "NA", "#N/A")),
    "accents": Form(
        cycling("Été", "Hiver", "été", "ete", "ÉTÉ", "E\u0301te\u0301", "straße", "kırık", "東京", "🙂", "🙃")
    ),
    "genes": Form(cycling("AA", "Aa", "aa", "b", "B")),
    "quotes": Form(
        cycling("O'Brien", 'say "hi"', "x'); DROP TABLE data; --", "a\\", "\\'b", "%s ?", ":x $1", "[1]", "null")
    ),
    "codes": Form(cycling("01", "02", "10", "007"), cycling(1, 2, 10, 7), "category"),
    "numbered": Form(cycling("1", "2", "3.5", "-4"), cycling(1.0, 2.0, 3.5, -4.0), "category"),
    "rare": Form(lambda step: f"St. Zoë {step}" if step % 9 == 0 else "abcd"[step // 25], kind="category"),
    "date": Form(lambda step: f"{moment(step, 120):%Y-%m-%d}", lambda step: moment(step, 120).date(), "date"),
    "day first": Form(lambda step: f"{moment(step, 120):%d.%m.%y}", lambda step: moment(step, 120), "date"),
    "month first": Form(lambda step: american(step, 120), lambda step: moment(step, 120).date(), "date"),
    "time": Form(lambda step: f"{moment(step, 0.25):%Y-%m-%dT%H:%M}", lambda step: moment(step, 0.25), "date"),
    "milliseconds": Form(lambda step: moment(step, 1e-4).isoformat(), lambda step: moment(step, 1e-4), "date"),
    "offsets": Form(lambda step: zoned(step).isoformat().replace("+00:00", "Z"), zoned, "date"),
    "am and pm": Form(
        lambda step: f"{american(step, 0.5)} {moment(step, 0.5):%I:%M %p}".replace(" 0", " "), kind="date"
    ),
    "no such date": Form(sometimes(["0000-00-00"], lambda step: f"{moment(step, 120):%Y-%m-%d}"), None, "date", True),
    "month names": Form(
        lambda step: f"{moment(step, 120):%d %b %Y}", lambda step: moment(step, 120).date(), "date", True
    ),
    "words": Form(
        lambda step: f"{step} Call me, {cycling('WIN', 'Été', 'wine', 'ПРИЗ', 'a :)', 'λόγος', '免费')(step)}\nnow…",
        kind="text",
    ),
    "ligatures": Form(lambda step: f"{step} it is {cycling('ﬁne', 'bad', 'fine')(step)}", None, "text", True),
}

STRANGERS = [
    *["", " ", "?", "NA", "na", "N/A", "null", "NULL", "nan", "#N/A", "#n/a", "#NULL!", "Err:502", "unseen", "Zürich"],
    *["0", "1", "00", "1.0", "true", "FALSE", "t", "yes", "inf", "-", ".", "+", "e", "1e", "1e400", "1e-400", "0x10"],
    *["0.8", "0.2", "20%", "5%", "1,5", "1.5", "1,2,3", "1,234", "1.234", "12 345", "7K", "(7)", "$5", "5$5", "５０"],
    *["30-60", "1-", "1.5-", "--5", "<0.5", "9" * 120, "-999", "-999.0", "-999.000", "1_000", "5\n", "2:35", "45000"],
    *["2020-02-30", "2020-02-29", "2021-02-29", "2020-13-01", "0000-00-00", "2020-01-01 25:61", "2020-04-31T00:00:00"],
    *["2/30/2020", "13/1/2020", "1/2/20", "3 Jan 2020", "2019-12-30 12:00:00+05", "2019-12-30T23:00:00.5.5", "now"],
    *["wіn", "win\xadner", "ｗｉｎ", "winж", "win™", "ΛΌΓΟΣ", "e\u0301te\u0301", "STRASSE", "KIRIK", "inc", "\\", '"'],
]


def mutated(rng, cell):
    """A slip of the kind that people and programs make."""
    at, other = rng.randint(0, len(cell)), rng.choice(" .,-+0159:/%$eEKZTx'\\\t\xa0\u200bé")
    inserted, replaced, dropped = (
        cell[:at] + new + cell[at + gone :] for new, gone in ((other, 0), (other, 1), ("", 1))
    )
    cases = [cell.upper(), cell.lower(), cell.swapcase()]
    return rng.choice(
        [inserted, inserted, replaced, replaced, dropped, cell + other, other + cell, f" {cell} ", *cases]
    )

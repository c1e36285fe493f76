import random

import pytest

from census.base.errors import CensusError
from tests.helpers import cells, read, train
from tests.reading import forms

WORDS = ["Zürich", "Bad Tölz", "Köln, Süd", "wie geht's", "None", 'die "Größte"', "a;b", "München"]


def random_table(rng):
    def column():
        make = rng.choice(
            [
                lambda: rng.randrange(-50, 3000),
                lambda: round(rng.uniform(-5, 20000), 2),
                lambda words=rng.sample(WORDS, 3): rng.choice(words),  # noqa: B008
            ]
        )
        return [make() if at < 4 or rng.random() > 0.1 else None for at in range(rows)]

    rows = rng.choice([12, 40, 700])
    columns = [column() for _ in range(rng.randrange(1, 6))] + [
        [rng.choice(["Frühling", "Winter"]) for _ in range(rows)]
    ]
    return [[f"größe {letter}" for letter in "abcdef"[: len(columns)]], *map(list, zip(*columns))]


def as_text(rows, rng):
    separator = rng.choice(",;\t| ")
    style = rng.choice(["{}", "{:,}", "${:,}", "european"])
    missing = "?" if separator == " " else rng.choice(["", "?"])

    def typed(cell):
        if cell is None or isinstance(cell, str):
            return cell or missing
        if style == "european" and isinstance(cell, float):
            return f"{cell:,}".translate(str.maketrans(",.", ".,"))
        return (style if isinstance(cell, float) else "{}").format(cell)

    lines = [list(map(typed, row)) for row in rows]
    if rng.random() < 0.3 and separator != " ":
        lines = [[*line, ""] for line in lines]
    if rng.random() < 0.3:
        lines.insert(rng.randrange(2, len(lines)), [""] * len(lines[0]) if separator != " " else [])
    top = rng.choice([[], [], [["Results"], []], [["#exported"], ["#today"]]])
    text = forms.delimited(top + lines, separator, rng.choice(["\n", "\r\n", "\r"]), quote_all=rng.random() < 0.3)
    declared = f"sep={separator}\n" if rng.random() < 0.1 else ""
    # A one-byte encoding is recognised by statistics, which need more than a few words.
    one_byte = "cp1252" if "\n" in text else "mac_roman"  # only a Mac ends its lines with a bare return
    return (declared + text).encode(
        rng.choice(["utf-8", "utf-8-sig", "utf-16", one_byte if len(rows) > 20 else "utf-8"])
    )


@pytest.mark.parametrize("seed", range(150))
def test_a_table_reads_back_the_same_in_any_form(seed):
    rng = random.Random(seed)
    rows = random_table(rng)
    expected = {name: list(column) for name, *column in zip(*rows)}
    assert cells(as_text(rows, rng)) == expected
    if seed % 5 == 0:
        assert cells(forms.arff(rows)) == expected
        assert cells(forms.orange(rows)) == expected
        assert cells(forms.workbook(Notes=[["About this data"]], Data=[["Title"], [], *rows])) == expected


def damaged(rng):
    rows = random_table(rng)[:15]
    start = rng.choice(
        [as_text(rows, rng), forms.arff(rows).encode(), forms.orange(rows).encode(), forms.workbook(A=rows)]
    )
    data = bytearray(start)
    for _ in range(rng.choice([1, 3, 30])):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 20])] = rng.choice(
            [rng.randbytes(1), b'"', b"\n", b",", b"\0", b"{", b"1e999", b""]
        )
    return bytes(data[: rng.choice([None, None, rng.randrange(len(data) + 1)])])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_any_bytes_give_a_table_or_a_clear_error(seed):
    rng, outcomes = random.Random(seed), set()
    for _ in range(40):
        soup = "".join(rng.choices([*'ab1.,;"\n\n \t#?-|', "NA", "sep=", "\r", "²", "٣"], k=rng.randrange(60))).encode()
        for data in (rng.randbytes(rng.randrange(200)), soup, damaged(rng)):
            try:
                assert len(read(data)) > 0
                train(data)
                outcomes.add("trained")
            except CensusError as error:
                assert str(error).endswith(".")
                outcomes.add("refused")
    assert outcomes == {"trained", "refused"}

import io
import random
from datetime import timedelta

import pytest
from openpyxl import load_workbook

from census.base.errors import CensusError
from census.base.progress import finish
from census.reading import Source, workbook
from census.reading.files import read_grid
from census.reading.options import Reading
from tests.reading import forms

BOOKS = forms.every_cell_workbooks()


def read(data):
    return finish(read_grid(Source("book", data), Reading()))


@pytest.mark.parametrize("fault", [ImportError, MemoryError, TypeError, ValueError])
def test_a_fault_of_ours_is_not_called_damage(monkeypatch, fault):
    def fail(cell):
        raise fault

    monkeypatch.setattr(workbook, "_text", fail)
    with pytest.raises(fault) as raised:
        read(BOOKS["cells.xlsx"])
    assert raised.type is fault


@pytest.mark.parametrize("name", ["cells.xlsx", "cells.ods"])
def test_a_workbook_with_changed_bytes_is_read_or_refused_in_words(name):
    rng, refusals = random.Random(2), 0
    for _ in range(150):
        data = bytearray(BOOKS[name])
        for _ in range(3):
            data[rng.randrange(4, len(data))] = rng.randrange(256)
        try:
            read(bytes(data))
        except CensusError:
            refusals += 1
    assert refusals


@pytest.mark.parametrize("row", [2, 150])
def test_an_impossible_duration_is_refused_in_words(row):
    book, saved = load_workbook(io.BytesIO(forms.workbook(A=[["a", "b"], *[[timedelta(1), 2]] * 200]))), io.BytesIO()
    book.active.cell(row, 1).value = 1e10
    book.save(saved)
    with pytest.raises(CensusError, match="may be damaged"):
        read(saved.getvalue())

import tracemalloc
from random import Random

import pytest

from census.base.progress import finish
from census.reading import Source, read_grid, read_table
from census.reading.options import Reading


def csv_of(rows):
    return Source("table.csv", "".join(",".join(row) + "\n" for row in rows).encode(), "utf-8")


def test_cells_that_seldom_repeat_are_numbered_like_any_others():
    random = Random(0)
    cells = [f"é{random.randrange(4000)}" for _ in range(6000)]
    [raw, _] = finish(read_grid(csv_of([("name", "kind"), *((cell, "a") for cell in cells)]), Reading())).columns
    assert list(raw.cells) == list(dict.fromkeys(cells))
    assert [raw.cells[code] for code in raw.codes] == cells


@pytest.mark.parametrize(("earlier", "rows"), [("Total", 5001), ("other", 5000)])
def test_a_last_row_is_a_total_unless_a_record_had_its_name(earlier, rows):
    records = [(earlier if row == 4000 else f"shop {row}", f"{row}.5") for row in range(5000)]
    assert len(finish(read_grid(csv_of([("shop", "sales"), *records, ("Total", "9")]), Reading())).lines) == rows


@pytest.mark.slow
def test_a_table_of_floats_is_read_in_a_few_times_the_memory_of_its_file():
    random = Random(0)
    rows = [[f"{random.gauss(0, 1):.6f}" for _ in range(40)] for _ in range(2000)]
    source = csv_of(rows)
    tracemalloc.start()
    table = finish(read_table(source, Reading()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * len(source.data)
    assert list(table.fields[7].column.cells()) == [float(row[7]) for row in rows]

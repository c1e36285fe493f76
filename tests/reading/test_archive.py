import gzip
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from census.base import limits
from census.base.errors import CensusError
from census.reading import open_source
from tests.helpers import cells, read
from tests.reading.forms import workbook, zipped

gzipped = partial(gzip.compress, mtime=0)  # the time of day would change the bytes
TEXT = b"size,sold\n1,yes\n2,no\n"
BOOK = workbook(A=[["size", "sold"], [1, "yes"], [2, "no"]])
PACKED = {
    "gzip": gzipped(TEXT),
    "gzipped workbook": gzipped(BOOK),
    "zipped workbook": zipped({"sales.xlsx": BOOK}),
    "no suffix": zipped({"sales": TEXT, "README.txt": "About"}),
    "from a Mac": zipped({"a/": "", "a/sales.csv": TEXT, "__MACOSX/a/._sales.csv": "x", "a/.DS_Store": "x"}),
    "with a description": zipped({"sales.data": TEXT, "sales.names": "About", "notes.txt": "More"}),
}
REFUSED = {
    "several tables: “a.csv” and “b.csv”": zipped({"a.csv": TEXT, "in/b.csv": TEXT}),
    "holds no file": zipped({}),
    "may be damaged": gzipped(TEXT)[:-9],
    "cannot open. Unpack it": zipped({"a.csv": TEXT}, zipfile.ZIP_BZIP2),
    "not a table": gzipped(gzipped(TEXT)),
}


@pytest.mark.parametrize("form", PACKED)
def test_an_archive_with_one_table_opens(form):
    assert cells(PACKED[form]) == {"size": [1, 2], "sold": ["yes", "no"]}


@pytest.mark.parametrize("cause", REFUSED)
def test_any_other_is_refused_in_words(cause):
    with pytest.raises(CensusError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("pack", [gzipped, lambda text: zipped({"a.csv": text})])
def test_the_limit_holds_once_unpacked(monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    with pytest.raises(CensusError, match=r"Unpacked, .* limit"):
        read(pack(TEXT * 1000))


def test_an_endless_stream_is_refused():
    with pytest.raises(CensusError, match="over the limit"):
        open_source("/dev/zero")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("words", ["inspect weather", "train weather --save /dev/full"])
def test_a_full_disk_gets_a_message(words):
    command = [sys.executable, "-c", "import sys, census.cli; sys.exit(census.cli.main())", *words.split()]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("census: Cannot write")

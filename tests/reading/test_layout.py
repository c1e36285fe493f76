import pytest

from census.base.errors import CensusError
from tests.helpers import cells, read, train
from tests.reading import forms

BODY = "1.5,red,yes\n2.5,blue,no\n3.5,red,yes\n"
CLEAN = "size,colour,sold\n" + BODY
EXPECTED = {"size": [1.5, 2.5, 3.5], "colour": ["red", "blue", "red"], "sold": ["yes", "no", "yes"]}


@pytest.mark.parametrize(
    "text",
    [
        "Sales, by colour\n\n" + CLEAN,
        "Sales,,\n,,\n" + CLEAN,
        "Exported,2024-01-31,\nBy,the shop,\n" + CLEAN,
        "# one\n# two, with a comma\n" + CLEAN,
        "Item,,Outcome\n" + CLEAN,
        "size,colour,sold\ncm,,\n" + BODY,
        "size,colour,sold\n-,,\n" + BODY,
        "```csv\n" + CLEAN + "```\n",
        CLEAN + "Total,,\n",
        CLEAN + "\nSource: the shop\n",
        CLEAN.replace("2.5", "size,colour,sold\n2.5"),
        "size,colour,sold,\n" + BODY,
        "size,colour,sold\n" + BODY.replace("\n", ",\n"),
        " size , colour , sold \n" + BODY.replace(",", " , "),
        CLEAN.replace(",", "    "),
        "| size | colour | sold |\n|---|---|---|\n" + "".join(f"|{line.replace(',', '|')}|\n" for line in BODY.split()),
    ],
)
def test_as_people_save_it(text):
    assert cells(text) == EXPECTED


def test_skipped_lines_are_named():
    notes = read("Title\n" + CLEAN + "Total,7.5,\n").notes
    assert "line 1 " in notes[0]
    assert "(line 6)" in notes[1]


@pytest.mark.parametrize(
    "text", [BODY, "a,x,p\nb,y,q\na,y,p\nb,x,q\na,x,p\n", "?,?,yes\n" + BODY, "1 2 0\n3 4 1\n5 6 0\n"]
)
def test_without_a_header_no_row_is_lost(text):
    table = read(text)
    assert (table.names, len(table)) == (["column 1", "column 2", "column 3"], text.count("\n"))


def test_headers_that_are_numbers():
    assert read("2019,2020,2021,trend\n" + "5,6,7,up\n9,4,2,down\n" * 4).names == ["2019", "2020", "2021", "trend"]


def test_the_header_row_and_separator_can_be_set():
    assert len(read(CLEAN, header="none")) == 4
    assert read("a,b,c\n" + CLEAN, header="2").names == list(EXPECTED)
    assert read("a;b,c\n1;2,3\n", separator="comma").names == ["a;b", "c"]


def test_repeated_and_empty_names():
    assert read("t,t,t (2),,ok\n1,2,3,4,y\n5,6,7,8,n\n").names == ["t", "t (3)", "t (2)", "column 4", "ok"]


def test_row_names_without_a_heading():
    assert cells('"size" "sold"\n"1" 1.5 "y"\n"2" 2.5 "n"\n')["size"] == [1.5, 2.5]


@pytest.mark.parametrize("line", ["4.5,no", "4.5,dark,red,no", "oops"])
@pytest.mark.parametrize("rows_before", [1, 200])
def test_a_ragged_row_is_named(line, rows_before):
    text = "size,colour,sold\n" + BODY * rows_before + line + "\n" + BODY
    with pytest.raises(CensusError, match=f"Line {2 + 3 * rows_before} of table.csv has"):
        read(text)
    table = read(text, ragged="skip")
    assert len(table) == 3 * rows_before + 3
    assert f"line {2 + 3 * rows_before}" in table.notes[0]


def test_short_rows_can_be_padded():
    assert cells(CLEAN + "4.5,red\n", ragged="pad")["sold"] == ["yes", "no", "yes", None]


@pytest.mark.parametrize("rest", ["", '5.5,red,no\n6.5,red,"no\n'])
def test_a_stray_quote_does_not_swallow_rows(rest):
    with pytest.raises(CensusError, match="quote that opens on line 5"):
        read(CLEAN + '4.5,red,"yes\n' + BODY + rest)


def test_line_numbers_count_line_breaks_in_cells():
    text = 'size,colour,sold\n1.5,"dark\nred",yes\n' + BODY + "big,red,no\n"
    assert "“big” on line 7" in read(text).notes[0]


def test_the_sheet_with_the_table_is_found_and_another_can_be_chosen():
    book = forms.workbook(
        About=[["What it means"]], Data=[["n", "ok"], [81, True], [0.1 + 0.2, False]], Old=[["m"], [1]]
    )
    assert cells(book) == {"n": [81, 0.3], "ok": ["TRUE", "FALSE"]}
    assert cells(book, sheet="old") == cells(book, sheet="3") == {"m": [1]}


def test_sparse_arff_and_declared_kinds():
    text = "@relation r\n@attribute n numeric\n@attribute 'the grade' {1,2}\n@data\n{1 2}\n{0 5}\n"
    assert cells(text) == {"n": [0, 5], "the grade": ["2", "1"]}


def test_orange_roles():
    table = read("kind\ttag\tsize\nd\ts\tc\nclass\tmeta\t\nx\tp\t1\ny\tq\t2\n")
    assert (table.declared_target, len(table), bool(table.fields[1].unfit)) == (0, 2, True)


def unpacks_to_210_megabytes():
    return forms.zipped({"xl/workbook.xml": "", "xl/sharedStrings.xml": bytes(210_000_000)})


def one_far_cell():
    return forms.workbook(A=[["a", "b"], [1, 2], *[[]] * 20_000, [None] * 1500 + ["stray"]])


REFUSED = {
    "is empty": lambda: " \n\n",
    "header but no rows": lambda: "size,colour\n",
    "is a picture": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "is a PDF": lambda: "%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\n",
    "is JSON": lambda: '[{"a": 1, "b": 2}, {"a": 3, "b": 4}]',
    "not a workbook or archive that can be opened": lambda: forms.workbook(A=[[1]])[:500],
    "only one class, “yes”": lambda: "size,colour,sold\n1,red,yes\n2,blue,yes\n",
    "only one class, “1”": lambda: "size,colour,sold\n1,red,1\n2,blue,1\n",
    "only one column": lambda: "sold\nyes\nno\n",
    "201 MB, and the limit is 200 MB": lambda: bytes(200_000_001),
    "Unpacked, table.csv is 210 MB": unpacks_to_210_megabytes,
    "limit of 2,000 columns": lambda: (",".join(map(str, range(2001))) + "\n") * 3,
    "101 classes, and the limit is 100": lambda: "x,kind\n" + "".join(f"{at},k{at % 101}\n" for at in range(404)),
    "limit is 25,000,000 cells": one_far_cell,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(CensusError, match=cause):
        train(REFUSED[cause]())


def test_the_encoding_can_be_set():
    assert read("é,b\n1,2\n".encode("cp850"), encoding="cp850").names == ["é", "b"]
    for unknown in ("zip", "\0"):
        with pytest.raises(CensusError, match="no encoding"):
            read(CLEAN, encoding=unknown)


@pytest.mark.parametrize(
    "after", ["", " \t% a comment", "%it's, {2}", ", {0.5}", " {2} % heavy", " % 5" * 40_000], ids=len
)
def test_arff_comments_and_weights_are_not_cells(after):
    top = "@relation r\n@attribute n real % {x}\n@attribute c {'5%',b} % {y}\n@data % rows\n"
    text = top + "".join(row + after + "\n" for row in ("1,'5%'", "2,b", "{0 3, 1 b}"))
    assert cells(text) == {"n": [1, 2, 3], "c": ["5%", "b", "b"]}
    assert any("weight of 3 rows" in note for note in read(text).notes) == (after.startswith((", {", " {")))


@pytest.mark.parametrize("roles", ["class", "class\t\t", "", "\tmeta"])
def test_oranges_rows_can_stop_short(roles):
    text = f"kind\tsize\tage\nd\tc\tc\n{roles}\nx\t1\t5\ny\t2\nx\ny\t4\t6\n"
    assert cells(text) == {"kind": list("xyxy"), "size": [1, 2, None, 4], "age": [5, None, None, 6]}


def test_single_quotes_enclose_cells():
    text = "'the size',town\n'1','Köln, Süd'\n2,'L\\'Aquila'\n?,Bern\n"
    assert cells(text) == {"the size": [1, 2, None], "town": ["Köln, Süd", "L'Aquila", "Bern"]}


def test_apostrophes_do_not():
    assert cells("n,era\n1,'80s\n2,'new'\n3,'90s\n")["era"] == ["'80s", "'new'", "'90s"]


@pytest.mark.parametrize("rows_before", [1, 200])
@pytest.mark.parametrize("remark", ["ask Ann,", ",ask Ann", ",2.5"])
def test_a_remark_in_unnamed_columns_is_skipped_and_not_quoted(rows_before, remark):
    body = BODY.replace("\n", ",,\n")
    table = read("size,colour,sold,,\n" + body * rows_before + f"4.5,red,no,{remark}\n" + body)
    assert (table.names, len(table)) == (list(EXPECTED), 3 * rows_before + 4)
    assert table.notes == [f"Skipped text beside the table (line {2 + 3 * rows_before})."]


def test_a_full_column_needs_no_name():
    assert read("size,colour,\n" + BODY).names == ["size", "colour", "column 3"]


FRACTIONS = "".join(f"{at / 7 + 0.01:.2f},{at / 3 + 0.01:.2f},{at / 9 + 0.01:.2f},{at % 2}\n" for at in range(40))


@pytest.mark.parametrize("header", ["0,1,2,3", "0,1,2,target", "400,410,420,type"])
def test_numbers_can_be_names(header):
    assert read(header + "\n" + FRACTIONS).names == header.split(",")


@pytest.mark.parametrize(
    "top",
    [
        "# source: us, 2020, v2, final\na,b,c,d\n",
        "By,us,on,Monday\n\na,b,c,d\n",
        "a,b,c,d\nHow long?,How wide?,How tall?,Sold?\n{id: 1},{id: 2},{id: 3},{id: 4}\n",
    ],
)
def test_full_rows_around_the_header(top):
    table = read(top + FRACTIONS + "Total,5,5,5\nAverage,1,1,1\n")
    assert (table.names, len(table)) == (list("abcd"), 40)


def test_a_doubtful_header_is_said():
    assert "could be names or data" in read("unknown,0.51,0.52,1\n" + FRACTIONS).notes[0]


def test_a_ragged_row_among_trailing_separators():
    with pytest.raises(CensusError, match="Line 4"):
        read("a,b,c,\n1,2,x,\n3,4,y,\n5,6,7,x\n1,3,y,\n")


@pytest.mark.parametrize(
    "text", ['t\tl\n"Good\tpos\nbad\tneg\nso" so\tneg\nok\tpos\n', 'a,b,c\nx,1,y\n",2,n\n",3,y\nz,4,n\n']
)
def test_two_stray_quotes_do_not_swallow_rows(text):
    with pytest.raises(CensusError, match="quote that opens"):
        read(text)
    assert len(read(text, quotes=False)) == 4


@pytest.mark.parametrize("before", [0, 30, 9000])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_raw_messages_between_tabs_may_leave_a_quote_open(before, ending):
    lines = [f"{('ham', 'spam')[row % 2]}\tI will see you, as we said, at gate {row}" for row in range(before + 30)]
    lines[before:before] = ['ham\t"Keep it safe for me', 'spam\tYou won a 5" screen']
    table = read(ending.join(lines) + ending)
    assert len(table) == before + 32
    assert {'"Keep it safe for me', 'You won a 5" screen'} <= set(table.fields[1].column.values)


def test_quotes_still_enclose_cells_between_tabs():
    assert cells('mood\treview\npos\t"so good\nand cheap"\nneg\t"a ""fine"" mess"\n')["review"] == [
        "so good and cheap",
        'a "fine" mess',
    ]
    with pytest.raises(CensusError, match="quote that opens"):
        read('size\tsold\n1\tyes\n2\t"no\n3\tno\n')


def test_a_document_past_the_limit_is_refused_for_its_length():
    with pytest.raises(CensusError, match="over 131,072 characters"):
        read("doc,team\n" + "".join(f"{'so it is ' * size},a\n" for size in (900, 20_000, 800)))


def test_full_width_letters_are_the_same_category():
    assert cells("n,label\n1,spam\n2,ham\n3,ｓｐａｍ\n4,spam\n5,ham\n6,ＨＡＭ\n")["label"] == [
        *("spam", "ham", "spam", "spam", "ham", "ham")
    ]


def test_prose_over_several_lines_is_one_cell():
    assert len(read('review,mood\n"Well, fine\nBad, sadly\nSo, so\nend",pos\nok,neg\n')) == 2


def test_declared_values_are_never_merged():
    assert cells("@relation r\n@attribute c {Good,good}\n@data\nGood\ngood\n") == {"c": ["Good", "good"]}


def test_oranges_one_line_header():
    table = read("cD#sick,mS#tag,C#age\n1,p,30\n0,q,40\n")
    assert (table.names, table.declared_target, table.fields[0].column.kind) == (["sick", "tag", "age"], 0, "category")

import json

from chardet.registry import REGISTRY
from playwright.sync_api import expect

from tests.browser.support import accuracies, alerts, as_shown, press, settle, upload
from tests.reading import forms

ROWS = [
    ["size", "région", "sold"],
    *([at % 11 + 0.5, ["Genève", "Zürich"][at % 2], ["no", "yes"][at % 11 > 4 + at % 3]] for at in range(80)),
]
SENTENCES = {
    "utf-16": "größer als gedacht",
    "cp1250": "příliš žluťoučký kůň úpěl",
    "cp1251": "съешь ещё этих мягких булок",
    "koi8-r": "съешь ещё этих мягких булок",
    "cp1253": "καλημέρα σε όλους τους φίλους",
    "shift_jis": "今日はとても良い天気ですね",
    "gb18030": "今天的天气非常好我们去公园",
    "big5": "今天的天氣非常好我們去公園",
    "euc-kr": "오늘은 날씨가 아주 좋습니다",
}


def test_each_format_gives_the_commands_result(page, write, census):
    expected = as_shown(census("train", write("plain.csv", forms.delimited(ROWS))))
    files = {
        "european.csv": forms.delimited(ROWS, ";", "\r\n").replace(".", ",").encode("cp1252"),
        "book.xlsx": forms.workbook(About=[["Sales"]], Data=ROWS),
        "weka.arff": forms.arff(ROWS),
        "orange.tab": forms.orange(ROWS),
    }
    for name, contents in files.items():
        upload(page, "Data file", write(name, contents))
        assert (alerts(page), accuracies(page)) == ([], expected)
        expect(page.locator("#scores")).to_contain_text(name)
    page.get_by_text("Paste cells").click()
    page.get_by_label("Cells copied from a spreadsheet").fill(forms.delimited(ROWS, "\t"))
    press(page, "Use these cells")
    expect(page.locator("#scores")).to_contain_text("pasted.txt")
    assert accuracies(page) == expected

    for encoding, sentence in SENTENCES.items():
        upload(page, "Data file", write(f"{encoding}.csv", ("x,said\n" + f"1,{sentence}\n2,no\n" * 9).encode(encoding)))
        expect(page.locator(".preview")).to_contain_text(sentence)


def test_reading_can_be_corrected_on_the_page(page, write):
    upload(page, "Data file", write("ragged.csv", forms.delimited([*ROWS, [1, 2, 3, 4], *ROWS[1:]])))
    assert "Line 82" in alerts(page)[0]
    press(page, "Skip ragged rows")
    expect(page.locator("#settings")).to_contain_text("160 rows")
    page.get_by_label("Kind of size").select_option("category")
    press(settle(page), "Train")
    assert (
        page.get_by_role("form", name="Predict a record").get_by_label("size").evaluate("field => field.tagName")
        == "SELECT"
    )


def test_the_trimmed_library_has_every_codec_that_can_be_detected(page, write):
    upload(page, "Data file", write("any.csv", "x,y\n1,a\n2,b\n"))
    names = json.dumps(list(REGISTRY))
    found = page.workers[0].evaluate(
        "code => pyodide.runPython(code)", f"import codecs; len([codecs.lookup(name) for name in {names}])"
    )
    assert found == len(REGISTRY) > 50

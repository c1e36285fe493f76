import csv
import io

from playwright.sync_api import expect

from tests.browser.support import accuracies, alerts, download, settle, show, type_in, upload
from tests.test_deciding import calls


def test_from_costs_to_a_saved_model_a_fresh_page_and_a_ranked_download(small, write, census):
    page, file = small, write("calls.csv", calls(0))
    upload(page, "Data file", file)
    page.get_by_role("button", name="Decide what to act on").click()
    page.get_by_label("A missed “yes” costs").fill("45")
    page.get_by_label("A false alarm costs").fill("5")
    expected = census("train", file, "--miss-cost", 45, "--alarm-cost", 5)["models"]["tree"]
    expect(settle(page).locator("#scores")).to_contain_text(f"costs {expected['cost']:,.0f}")

    handle = page.get_by_role("slider", name="Threshold")
    box, before = handle.bounding_box(), accuracies(page)
    page.mouse.click(box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2)
    assert accuracies(settle(page)) != before
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(handle).to_have_attribute("aria-valuetext", "0.01")
    page.get_by_role("button", name="Let the costs choose").click()
    assert accuracies(settle(page)) == before
    saved = write("saved.json", download(page, "Save model").read_bytes())

    page.reload()
    upload(settle(page), "Open a saved model", saved)
    assert accuracies(page) == before
    show(page, "rules")
    assert "AS tree" in download(page, "Download SQL").read_text("utf-8")
    upload(page, "File to predict", write("tomorrow.csv", calls(1, 300)))
    page.get_by_label("Rank by").select_option("tree")
    type_in(page, "Keep the top", "20")
    rows = list(csv.DictReader(io.StringIO(download(page, "Download predictions").read_text("utf-8-sig"))))
    assert [(row["tree_rank"], row["tree"]) for row in rows] == [(str(rank), "yes") for rank in range(1, 21)]
    assert alerts(page) == []

"""A newcomer sees little, and sees it large."""

from playwright.sync_api import expect

from tests.browser.support import resize, settle, show, upload

PHONE = 390, 844
PANEL_TOP = 230  # on a phone, beneath the question, the scores and the tabs, when there is no caution
IN_SIGHT = r"""() => {
  const isSeen = (element, box = element.getBoundingClientRect()) =>
    element.checkVisibility({ opacityProperty: true }) && box.width > 1 && box.top < innerHeight &&
    !element.closest("#views-title");
  const pressable = "a[href], button, input, select, textarea, summary, .button, [tabindex='0']:not(#panel)";
  const controls = [...document.querySelectorAll(pressable)].filter((element) => isSeen(element));
  const sizes = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const [element, range] = [text.parentElement, document.createRange()];
    range.selectNode(text);
    if (!isSeen(element, range.getBoundingClientRect())) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 }; // a picture may be scaled
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    for (const word of text.data.split(/\s+/)) if (/[\p{L}\p{N}]/u.test(word)) sizes.push([word, size]);
  }
  return { controls: controls.length, sizes };
}"""


def test_the_first_screen_has_few_controls_and_few_words_and_none_is_small(page):
    seen = page.evaluate(IN_SIGHT)
    assert 20 < seen["controls"] <= 36
    assert 100 < len(seen["sizes"]) <= 220
    assert [word for word, size in seen["sizes"] if size < 12.95] == []
    expect(page.get_by_role("tab")).to_have_count(5)


def test_on_a_phone_the_picture_comes_early_and_a_changed_feature_shows_its_score(page):
    resize(page, *PHONE)
    assert page.locator("#panel figure").first.bounding_box()["y"] < 844 / 3
    score = page.get_by_label("Naive Bayes accuracy")
    before = score.inner_text()
    page.get_by_role("checkbox", name="marital-status").uncheck()
    expect(score).not_to_have_text(before)
    for element in (score, page.get_by_role("checkbox", name="marital-status")):
        expect(element).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_picture_comes_before_its_settings_and_shares_the_screen_with_them(page):
    resize(page, *PHONE)
    for view in ("tree", "depth", "map"):
        picture = show(page, view).locator("#panel figure").first
        assert picture.bounding_box()["y"] < 844 / 3
        expect(page.get_by_role("slider", name="Tree depth")).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_view_starts_with_its_picture_and_its_controls_follow_on_the_same_screen(small):
    resize(small, *PHONE)
    for view in ("rules", "map", "calibration", "effects", "sweep", "decide", "grow"):
        panel = show(small, view).locator("#panel")
        small.evaluate("scrollTo(0, 0)")
        picture = panel.locator("svg, table").first.bounding_box()
        assert picture["y"] - panel.bounding_box()["y"] < 844 / 3 - PANEL_TOP, view
        controls = panel.locator(".controls").first
        assert picture["y"] + picture["height"] <= controls.bounding_box()["y"] < picture["y"] + 844 * 2 / 3, view


def test_on_a_phone_a_control_beneath_its_picture_keeps_its_place_and_the_focus(small):
    resize(small, *PHONE)
    threshold = show(small, "quality").get_by_role("slider", name="Threshold")
    beneath = "slider => slider.getBoundingClientRect().top - slider.closest('#panel').getBoundingClientRect().top"
    before = threshold.evaluate(beneath)
    threshold.press("ArrowRight")
    expect(small.locator("#panel .lead")).to_contain_text("At this threshold")
    assert threshold.evaluate(beneath) == before

    values = show(small, "sweep").get_by_label("Values to try")
    values.focus()
    before = values.bounding_box()
    values.fill("2, x")
    expect(small.locator("#panel .feedback")).to_be_visible()
    settle(small)
    assert values.bounding_box() == before
    expect(values).to_be_focused()
    values.fill("2, 4")
    expect(small.locator("#panel figure").first).to_be_visible()
    expect(values).to_be_focused()


def test_the_scores_the_matrices_and_the_roc_curve_need_no_scrolling(page):
    pictures = show(page, "quality").locator("#panel .cards figure > svg:visible")
    expect(pictures).to_have_count(3)
    for shown in (page.locator("#panel table").first, *pictures.all()):
        expect(shown).to_be_in_viewport(ratio=0.99)


def test_short_and_long_values_share_one_row_of_the_form_and_none_is_cut(small, write):
    regions = ["northwestern", "southwestern"]
    rows = [f"{n % 9},{n % 5},{n % 7},{n % 3},{n % 11},{regions[n % 2]},{int(n % 9 > 4)}\n" for n in range(200)]
    upload(small, "Data file", write("sales.csv", "a,b,c,d,e,region,bought\n" + "".join(rows)))
    boxes = [field.bounding_box() for field in small.locator("#fields :is(input, select)").all()]
    assert len(boxes) == 6 and len({round(box["y"] / 10) for box in boxes}) == 1
    assert boxes[-1]["width"] > 120 > boxes[0]["width"]
    expect(small.get_by_label("Decision tree prediction")).to_have_attribute("data-column", "bought = ")


def test_on_a_phone_why_leads_to_the_record_and_its_reason_and_a_cost_moves_nothing(page):
    resize(page, *PHONE)
    page.get_by_role("button", name="Why?").click()
    expect(settle(page).locator("#panel .lead").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#fields select").first).to_be_in_viewport(ratio=1)

    cost = show(page, "decide").locator("#view-miss_cost")
    cost.focus()
    before = cost.bounding_box()
    cost.fill("4")
    expect(page.locator(".score[data-cost]")).to_have_count(2)
    settle(page)
    assert cost.bounding_box() == before


def test_on_a_phone_a_files_answers_come_into_sight(small, write):
    resize(small, *PHONE)
    rows = write("days.csv", "outlook,temperature,humidity,windy\n" + "sunny,hot,high,false\n" * 30)
    with small.expect_file_chooser() as asked:
        show(small, "quality").locator("#ask-file label").click()
    asked.value.set_files(rows)
    expect(settle(small).get_by_role("button", name="Download predictions")).to_be_in_viewport(ratio=1)

"""The course in a browser. tests/page/test_course.py checks its figures."""

from playwright.sync_api import expect

from census.publish.bundle import build
from tests.browser.support import alerts, hosting, in_sight, settle, violations

IN_SIGHT = {
    "bayes": "The prior",
    "split": "Split by",
    "overfitting": "Tree depth",
    "testing": "luck alone",
    "costs": "A false alarm costs",
    "groups": "Compare groups by",
    "spam": "log odds in",
    "numbers": "mean error",
    "forest": "With 1 tree",
    "boosting": "Residuals after round 1",
    "practice": "Your answer",
}


def lesson(page, id):
    page.locator(f"#{id} iframe").scroll_into_view_if_needed()
    frame = settle(page.frame_locator(f"#{id} iframe"))
    expect(frame.get_by_text(IN_SIGHT[id]).locator("visible=true").first).to_be_visible()
    assert alerts(frame) == []
    return frame


def test_the_page_leads_to_the_course_and_every_lesson_opens(small, site):
    link = in_sight(small, "Course", "link")
    expect(link).to_have_attribute("target", "_blank")  # so that the open table is not lost
    small.goto(site + link.get_attribute("href"))
    assert small.locator("section").evaluate_all("all => all.map((each) => each.id)") == list(IN_SIGHT)
    frames = {id: lesson(small, id) for id in IN_SIGHT}
    expect(frames["practice"].locator("#course")).to_be_hidden()
    frames["practice"].get_by_label("Your answer").fill("7")
    expect(frames["practice"].get_by_text("Not yet")).to_be_visible()
    small.get_by_role("link", name="use twenty times the data").press("Enter")
    expect(frames["testing"].locator("#scores")).to_contain_text("4,884 rows")


def test_it_fits_a_phone_in_the_dark(blank, site):
    blank.route("**/index.html", lambda route: route.abort())  # the frames have tests of their own
    blank.set_viewport_size({"width": 360, "height": 740})
    blank.emulate_media(color_scheme="dark")
    blank.goto(site + "course.html")
    blank.get_by_text("The answer", exact=True).first.click()
    assert blank.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(blank) == []


def test_the_answers_are_printed_whole_and_not_stored(blank, site):
    blank.route("**/index.html", lambda route: route.abort())
    blank.goto(site + "course.html")
    essay = "<b>First</b>\n" + "A long answer. " * 200 + "The end."
    blank.get_by_label("Your name").fill("Ada")
    blank.locator("#boosting").get_by_label("Your explanation").fill(essay)
    blank.evaluate("dispatchEvent(new Event('beforeprint'))")
    blank.emulate_media(media="print")
    printed = blank.locator("body").inner_text()
    assert all(part in printed for part in ("Ada", essay, "1. From counting", "Will they play?"))
    assert "79.5%" not in printed  # the course's own answer
    expect(blank.locator("iframe:visible")).to_have_count(0)
    assert blank.evaluate("[localStorage.length, sessionStorage.length, document.cookie]") == [0, 0, ""]


def test_it_works_offline_even_when_rewritten_and_from_a_folder(blank, tmp_path):
    build(tmp_path / "sub")
    course = tmp_path / "sub/course.html"
    original = course.read_text("utf-8")
    with hosting(tmp_path) as host:
        course.write_text(original.replace("<h1>", "<h1>Week 1. "), "utf-8")
        blank.goto(host.url + "sub/course.html")
        expect(lesson(blank, "bayes").get_by_text("Works offline")).to_be_visible()
    blank.goto("about:blank")
    blank.context.new_cdp_session(blank).send("Network.clearBrowserCache")
    blank.goto(host.url + "sub/course.html")
    expect(blank.get_by_role("heading", level=1)).to_contain_text("Week 1.")
    lesson(blank, "practice")

    blank.goto(course.as_uri())
    lesson(blank, "bayes")

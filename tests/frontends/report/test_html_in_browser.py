"""The HTML report in a real Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from report_samples import EVERY_KIND, report_of, step_at

from derivation.frontends.report import html
from derivation.results import Verdict, Witness

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens markup offline. The page must ask for nothing and log nothing."""
    file, troubles = tmp_path / "report.html", []
    page = browser.new_page(offline=True)
    page.on("request", lambda request: request.url == file.as_uri() or troubles.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda trouble: troubles.append(trouble))

    def load(markup, width=1000):
        file.write_text(markup, encoding="utf-8-sig")
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(file.as_uri())
        return page

    yield load
    page.close()
    assert troubles == []


def shown(page):
    return [step.get_attribute("data-verdict") for step in page.locator(".step:visible").all()]


def test_math_is_typeset_with_the_signs_of_a_chain_in_line(open_page):
    page = open_page(html.render(EVERY_KIND))
    first, second = (page.locator(f".mark[data-step='{number}']").bounding_box() for number in (2, 3))
    assert first["x"] + first["width"] / 2 == pytest.approx(second["x"] + second["width"] / 2, abs=2)
    assert first["y"] < second["y"]
    base, power = (part.bounding_box() for part in page.locator(".display msup").first.locator("> *").all())
    assert power["y"] < base["y"]


def test_each_verdict_has_its_own_sign_and_its_word(open_page):
    page = open_page(html.render(EVERY_KIND))
    assert page.locator(".mark").all_text_contents() == ["○", "✓", "!", "✗", "?", "?", "≈"]
    assert page.locator("#step-4 .badge").inner_text() == "✗ refuted"


def test_a_click_on_a_mark_opens_the_evidence(open_page):
    page = open_page(html.render(EVERY_KIND))
    for number, evidence in ((2, "Put in the definition of P."), (4, "A = [[0, 1], [0, 0]]")):
        assert not page.get_by_text(evidence).is_visible()
        page.click(f".mark[data-step='{number}']")
        assert page.get_by_text(evidence).is_visible()
    assert page.get_by_text("A is n×n (line 7)").is_visible()


def test_the_keyboard_opens_a_step(open_page):
    page = open_page(html.render(EVERY_KIND))
    page.press("#step-2 summary", "Enter")
    assert page.get_by_text("Put in the definition of P.").is_visible()


def test_the_filter_keeps_one_verdict_and_a_link_lifts_it(open_page):
    page = open_page(html.render(EVERY_KIND))
    page.check("nav input[value=unread]")
    assert shown(page) == ["unread", "unread"]
    assert not page.get_by_text("于是").is_visible()
    page.get_by_label("findings 2").check()
    assert shown(page) == ["conditional", "refuted"]
    page.check("nav input[value=proved]")
    page.get_by_role("link", name="notes.md:7:11").click()
    assert len(shown(page)) == 7
    assert page.get_by_text("A = [[0, 1], [0, 0]]").is_visible()


def test_a_phone_scrolls_a_wide_formula_and_not_the_page(open_page):
    page = open_page(html.render(EVERY_KIND), width=360)
    for summary in page.locator("summary").all():
        summary.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    wide = page.locator(".display").last
    assert wide.evaluate("box => box.scrollWidth > box.clientWidth")
    assert wide.locator("mi").first.bounding_box()["x"] >= 0


@pytest.mark.parametrize("view", [html.render, html.fragment])
def test_markup_in_the_notes_stays_text(open_page, view):
    hostile = '"></math></style></title><script>alert(1)</script><img src=x onerror=alert(2)>'
    source = rf"{hostile} $$\text{{{hostile}}} a = b$$ $\frac{hostile}^$"
    words = dict.fromkeys(("suggestion", "holds_if", "help", "directive", "difference"), hostile)
    lines = dict.fromkeys(("uses", "reading", "proof"), (hostile,))
    witness = Witness(((hostile, hostile),), hostile, hostile)
    step = step_at(source, "a = b", Verdict.REFUTED, hostile, witness=witness, **words, **lines)
    page = open_page(view(report_of(source, step, path=hostile)))
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == (view is html.render)
    assert hostile in page.locator(".prose").first.inner_text()


def test_prose_keeps_the_spaces_around_its_formulas(open_page):
    page = open_page(html.render(report_of("Let $x$ be an $n$-vector.")))
    assert page.locator(".prose").text_content() == "Let x be an n-vector."


def test_the_mathematics_in_a_proof_is_typeset(open_page):
    step = step_at("$a = a$", "a = a", Verdict.PROVED, proof=("Use $B^T B = I$.",))
    page = open_page(html.render(report_of("$a = a$", step)))
    assert page.locator("dd", has_text="Use").locator("msup").text_content() == "BT"

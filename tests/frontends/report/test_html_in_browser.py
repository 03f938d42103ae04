"""The HTML report in a real Chromium."""

import shutil
from html import escape

import pytest
from playwright.sync_api import expect, sync_playwright
from report_samples import EVERY_KIND, report_of, step_at

from derivation.frontends.report import html
from derivation.results import FileReport, Mark, Report, Step, Verdict, Witness
from derivation.syntax.notes import passages, scan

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
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or troubles.append(request.url))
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
    return [step.get_attribute("data-kinds").split()[0] for step in page.locator(".step:visible").all()]


def test_math_is_typeset_with_the_signs_of_a_chain_in_line(open_page):
    page = open_page(html.render(EVERY_KIND))
    first, second = (page.locator(f".mark[data-for='step-{number}']").bounding_box() for number in (2, 3))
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
    for number, evidence in ((2, "Put in the definition of P."), (4, "counterexample")):
        assert not page.get_by_text(evidence, exact=True).is_visible()
        page.click(f".mark[data-for='step-{number}']")
        assert page.get_by_text(evidence, exact=True).is_visible()
    assert page.locator("#step-4 dd:has(mtable)").first.text_content() == "A= [0100]"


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
    assert page.locator("#step-4 mtable").first.is_visible()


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
    source = rf"{escape(hostile)} $$\text{{{hostile}}} a = b$$ $\frac{hostile}^$"
    words = dict.fromkeys(("suggestion", "holds_if", "help", "directive", "difference"), hostile)
    lines = dict.fromkeys(("uses", "reading", "proof"), (hostile,))
    witness = Witness(((hostile, hostile),), hostile, hostile)
    step = step_at(source, "a = b", Verdict.REFUTED, hostile, witness=witness, **words, **lines)
    page = open_page(view(report_of(source, step, path=hostile)))
    assert hostile in page.locator(".prose").first.inner_text()
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == (view is html.render)
    assert hostile in page.locator(".step summary").first.inner_text()


def test_prose_keeps_the_spaces_around_its_formulas(open_page):
    page = open_page(html.render(report_of("Let $x$ be an $n$-vector.")))
    assert page.locator(".prose").text_content() == "Let x be an n-vector."


def test_the_mathematics_in_a_proof_is_typeset(open_page):
    step = step_at("$a = a$", "a = a", Verdict.PROVED, proof=("Use $B^T B = I$.",))
    page = open_page(html.render(report_of("$a = a$", step)))
    assert page.locator("dd", has_text="Use").locator("msup").text_content() == "BT"


def test_every_kind_of_sign_has_its_mark(open_page):
    signs = [r"\leq", r"\not=", r"\overset{(a)}{=}", r"\Rightarrow", r"\same", r"\text{so}", r"\ge"]
    source = r"\def\same{\equiv} $$a \leq b \not= c \overset{(a)}{=} d \Rightarrow e\same f \text{so} g$$ $\odd \ge 0$"
    marks = (Mark(source.rindex(sign), source.rindex(sign) + len(sign)) for sign in signs)
    page = open_page(html.render(report_of(source, *(Step("a", "=", "b", Verdict.REFUTED, "", sign=m) for m in marks))))
    assert page.locator(".marked").all_text_contents() == ["≤✗", "≠✗", "=(a)✗", "⇒✗", "≡✗"]
    assert page.locator(".mark:visible").count() == len(signs)
    assert page.locator(".source").text_content() == r"\odd ✗\ge 0"


def test_the_filter_bar_can_be_read_in_the_dark(open_page):
    page = open_page(html.render(EVERY_KIND))
    page.emulate_media(color_scheme="dark")
    text, ground = page.locator("nav").evaluate(
        "nav => ['color', 'backgroundColor'].map(key => Number(getComputedStyle(nav)[key].match(/\\d+/)[0]))"
    )
    assert text > 200 > 60 > ground


def long_report():
    source = "".join(f"Words.\n\n$$a_{{{n}}} = b$$\n\n" for n in range(60))
    verdicts = {20: Verdict.REFUTED, 40: Verdict.CONDITIONAL}
    return report_of(source, *(step_at(source, f"a_{{{n}}} = b", verdicts.get(n, Verdict.PROVED)) for n in range(60)))


@pytest.mark.parametrize("width", [360, 1000])
def test_a_link_shows_its_formula_and_back_returns_to_the_list(open_page, width):
    page = open_page(html.render(long_report()), width)
    page.click("header a[href='#step-41']")
    bar = page.locator("nav").bounding_box()
    assert bar["y"] + bar["height"] < page.locator(".mark.current").bounding_box()["y"] < 400
    page.get_by_label("Previous remark").click()
    assert page.locator(".step.current").get_attribute("id") == "step-21"
    page.keyboard.press("n")
    assert page.locator(".step.current").get_attribute("id") == "step-41"
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()


def test_a_reload_keeps_the_filter(open_page):
    page = open_page(html.render(EVERY_KIND))
    page.check("nav input[value=unread]")
    page.reload()
    assert shown(page) == ["unread", "unread"]


def test_the_head_lists_files_and_causes(open_page):
    page = open_page(html.render(Report((*EVERY_KIND.files, FileReport("b.md", error="gone"), FileReport("c.md")))))
    first, *others = page.locator(".files li").all_text_contents()
    assert "? unread 2" in first
    assert others == ["b.md ✗ gone", "c.md no mathematics to check"]
    assert page.locator(".causes li").count() == 1
    assert page.locator(".causes a").count() == 2


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("markdown", "1. a\n   - b\n2. c\n\nd\n\n| e | f |\n|---|---|\n| | $|g|$ |\n\nh"),
        (
            "latex",
            r"\begin{enumerate}\item a\begin{itemize}\item b\end{itemize}\item c\end{enumerate} d"
            r"\begin{tabular}{cc} e & f \\ \hline & $|g|$ \\ \end{tabular} h",
        ),
    ],
)
def test_lists_and_tables_keep_their_form(open_page, kind, source):
    file = FileReport("notes", sources=((None, source),), passages=passages(scan(source, kind=kind), None))
    page = open_page(html.render(Report((file,))))

    def texts(selector):
        return [text.strip() for text in page.locator(selector).all_text_contents()]

    assert texts("main ol > li > .block") == ["a", "c"]
    assert texts("main ol ul > li") == ["b"]
    assert [texts(f"tr:nth-child({row}) > *") for row in (1, 2, 3)] == [["e", "f"], ["", "|g|"], []]
    assert texts("section > .block:not(:has(table))") == ["d", "h"]

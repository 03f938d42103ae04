"""The courses in a real LaTeX engine and in KaTeX. Without those programs these tests are skipped."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from derivation.courses import COURSES, derive
from derivation.courses.lecture import Lecture, equals
from derivation.writing.handout.formats import document

ROOT = Path(__file__).parents[2]
KATEX = """
const katex = require("katex");
for (const [formula, displayMode] of JSON.parse(require("fs").readFileSync(0, "utf8")))
    try { katex.renderToString(formula, { displayMode, strict: "error" }); }
    catch (error) { console.log(error.message); }
"""


def book(handout, style):
    """All the courses, and a page of awkward characters, so that an engine starts only once."""
    awkward = r"50% of a_b & #1 {c} ~ ^ \ <d> | costs $5"
    lecture = Lecture(awkward)
    lecture.say(awkward)
    x = lecture.let(awkward)
    lecture.chain(x + x, equals(2 * x, awkward))
    return [*(handout(name, style) for name in COURSES), lecture.handout()]


def succeeds(*command):
    return shutil.which(command[0]) and subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


def compiled(engine, source, folder):
    (folder / "page.tex").write_text(source, encoding="utf-8")
    run = subprocess.run(
        [engine, "-halt-on-error", "-interaction=batchmode", "page.tex"], cwd=folder, capture_output=True
    )
    log = (folder / "page.log").read_text(encoding="utf-8", errors="replace")
    assert run.returncode == 0, log[-2000:]
    return log


@pytest.mark.parametrize(
    ("engine", "package", "language", "style"),
    [("pdflatex", "geometry.sty", "en", "plain"), ("xelatex", "ctexart.cls", "zh", "chinese")],
)
def test_every_course_compiles_and_fits_the_page(handout, tmp_path, engine, package, language, style):
    if not (shutil.which(engine) and succeeds("kpsewhich", package)):
        pytest.skip(f"needs {engine} with {package}")
    log = compiled(engine, document("\n".join(part.latex() for part in book(handout, style)), language), tmp_path)
    assert re.findall(r"Overfull \\hbox \(\d\d+\..*|Missing character.*", log) == []


def test_the_main_steps_of_pca_fit_in_four_pages(handout, tmp_path):
    if not (shutil.which("pdflatex") and succeeds("kpsewhich", "geometry.sty")):
        pytest.skip("needs pdflatex with geometry.sty")
    log = compiled("pdflatex", replace(handout("pca"), detail="main").latex(standalone=True), tmp_path)
    assert int(re.search(r"\((\d+) pages", log)[1]) <= 4


def test_the_figures_compile(tmp_path):
    pytest.importorskip("matplotlib")
    if not (shutil.which("pdflatex") and succeeds("kpsewhich", "geometry.sty")):
        pytest.skip("needs pdflatex with geometry.sty")
    log = compiled("pdflatex", derive("pca", figures=tmp_path / "my_figures").latex(standalone=True), tmp_path)
    assert log.count("Graphic file (type png)") == 3


@pytest.mark.parametrize("style", ["plain", "chinese"])
def test_every_course_renders_in_katex(handout, style):
    if not succeeds("node", "-e", "require('katex')"):
        pytest.skip("needs node and `npm install katex`")
    page = "\n".join(part.markdown() for part in book(handout, style))
    found = re.findall(r"(?ms)<!--.*?-->|\\\$|^\$\$\n(.*?)\n\$\$$|\$([^$\n]+)\$", page)
    formulas = [(display or inline, bool(display)) for display, inline in found if display or inline]
    run = subprocess.run(["node", "-e", KATEX], cwd=ROOT, input=json.dumps(formulas), capture_output=True, text=True)
    assert len(formulas) > 300
    assert (run.returncode, run.stdout) == (0, "")

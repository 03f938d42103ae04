import subprocess
import sys

RIGHT = "For any numbers, $$(a + b)^2 = a^2 + 2 a b + b^2$$\n"
WRONG = "<!-- derivation: claim -->\n$$(a + b)^2 = a^2 + a b + b^2$$\n"


def pytest_run(*argv):
    return subprocess.run([sys.executable, "-m", "pytest", "-v", *argv], capture_output=True, text=True)


def test_each_file_is_a_test_that_fails_with_its_report(folder):
    folder("pyproject.toml", '[tool.derivation]\nexclude = ["notes/draft.md"]')
    for name, notes in {"right": RIGHT, "wrong": WRONG, "draft": WRONG, "unread": "$$(a = b$$"}.items():
        folder(f"notes/{name}.md", notes)
    run = pytest_run("--derivation", "notes/")
    assert "notes/right.md::derivation PASSED" in run.stdout
    assert "notes/wrong.md:2:13: refuted" in run.stdout
    assert (run.returncode, "1 failed, 2 passed" in run.stdout) == (1, True)
    assert "1 failed in" in pytest_run("--derivation-strict", "notes/unread.md").stdout


def test_without_the_flag_it_collects_nothing_and_imports_nothing(folder):
    folder("wrong.md", WRONG)
    folder("test_it.py", "import sys\ndef test_it():\n    print('loaded:', *sorted(sys.modules))")
    out = pytest_run("-s").stdout
    modules = out.partition("loaded:")[2].splitlines()[0].split()
    ours = [name for name in modules if name.startswith(("derivation", "sympy"))]
    assert ours == [
        "derivation",
        "derivation.frontends",
        "derivation.frontends.integrations",
        "derivation.frontends.integrations.pytest_plugin",
    ]
    assert "1 passed in" in out


def test_the_companion_file_is_read(folder):
    folder("notes.md", "Each unit computes $h_i = a x_j$.\n")
    folder("notes.md.derivation", "derivation companion 1\nmistake h_i\n  why: j is stray\n  old: x_j\n  new: x_i\n")
    run = pytest_run("--derivation", "notes.md")
    assert (run.returncode, "review-confirmed" in run.stdout) == (1, True)


def test_a_marker_skips_a_file_and_a_warning_fails_only_when_denied(folder):
    folder("warned.md", "$$\\sum_i x_j$$\n")
    folder("skipped.md", WRONG)
    marker = "pytest.mark.skipif('skipped.' in item.nodeid, reason='old')"
    hook = f"def pytest_itemcollected(item):\n    item.add_marker({marker})"
    folder("conftest.py", f"import pytest\n{hook}")
    assert "1 passed, 1 skipped, 1 warning in" in pytest_run("--derivation").stdout
    assert "1 failed, 1 skipped in" in pytest_run("--derivation-deny-warnings").stdout
    folder("pyproject.toml", "[tool.derivation]\ndeny-warnings = true")
    assert "1 failed, 1 skipped in" in pytest_run("--derivation").stdout

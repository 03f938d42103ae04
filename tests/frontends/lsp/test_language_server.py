import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lsp_client import Client

from derivation.frontends.lsp.buffers import Buffer
from derivation.frontends.lsp.pages import Checker, Page
from derivation.rules import linking

LET = r"Let $A \in \mathbb{R}^{n \times n}$ and $B \in \mathbb{R}^{n \times n}$. Then" + "\n\n"
RIGHT, WRONG = "$$(A B)^T = B^T A^T$$\n", "$$(A + B)^T = A^T - B^T$$\n"
GRADIENT = "Let $x \\in \\mathbb{R}^n$. Then\n\n$$\\nabla_x (x^T A x) = 2 A x$$\n"


@pytest.fixture(scope="module")
def client():
    with Client(notebookDocument={"synchronization": {}}) as started:
        yield started
        started.request("shutdown")
        started.notify("exit")
        assert started.server.wait(60) == 0


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "笔记 1.md").as_uri()


def stretch(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def titled(actions, word):
    return next(each for each in actions if word in each["title"])


def test_a_finding_comes_and_goes_as_one_types(client, uri):
    client.open(uri, LET + RIGHT)
    assert client.diagnostics(uri) == []
    client.change(uri, WRONG, stretch(3, 0, 0))
    (found,) = client.diagnostics(uri)
    assert (found["range"], found["severity"]) == (stretch(3, 12, 13), 1)
    assert found["message"].startswith("refuted")
    client.change(uri, "+", stretch(3, 18, 19))
    assert client.diagnostics(uri) == []


@pytest.mark.parametrize("half", ["$$", "$$\\frac{A", "$A +", "$$(A + B)^T =$$", "\\begin{align} A &=", "$$A^{$$"])
def test_a_half_typed_formula_disturbs_nothing_else(client, uri, half):
    client.open(uri, f"{LET}{half}\n\n{WRONG}\n{RIGHT}")
    assert [each["range"] for each in client.diagnostics(uri) if each["severity"] < 4] == [stretch(4, 12, 13)]


def test_positions_count_utf_16_after_chinese_emoji_and_any_line_end(client, uri):
    client.open(uri, "\ufeff" + (LET + "于是\u2028😀𠮷 " + WRONG).replace("\n", "\r\n"))
    (found,) = client.diagnostics(uri)
    assert found["range"] == stretch(2, 20, 21)
    client.apply(titled(client.actions(uri, found["range"]), "Repair"))
    assert client.diagnostics(uri) == []


def test_hover_and_definition(client, uri):
    client.open(uri, LET + "Define $C = A B$, and assume that $A = A^T$.\n\n$$C^T = B^T A$$\n\n" + WRONG)

    def hover(line, character):
        return client.at("hover", uri, line, character)["contents"]["value"]

    assert "definition: C = A B" in hover(4, 2)
    assert "shape: " in hover(4, 12)
    assert "assumption: A = A^T" in hover(4, 12)
    assert hover(4, 6).startswith("**proved**")
    assert "proof:" in hover(4, 6)
    assert "counterexample:" in hover(6, 12)
    assert client.at("hover", uri, 0, 1) is None
    assert client.at("definition", uri, 4, 2) == {"uri": uri, "range": stretch(2, 8, 9)}
    assert client.at("definition", uri, 4, 8)["range"] == stretch(0, 41, 42)


@pytest.mark.parametrize(
    ("language", "text", "action"),
    [
        ("markdown", LET + GRADIENT, "Add the directive"),
        ("latex", LET + GRADIENT, "Add the directive"),
        ("markdown", LET + "> " + WRONG, "with a comment"),
        ("markdown", LET + "```math\n" + WRONG.replace("$", "") + "```\n", "with a comment"),
        ("markdown", LET + "For $A$ and $B$ we get " + WRONG, "with a comment"),
        ("latex", LET + "For $A$ and $B$ we get " + WRONG, "with a comment"),
    ],
)
def test_a_directive_goes_where_it_is_obeyed(client, uri, language, text, action):
    client.open(uri, text, language)
    (found,) = client.diagnostics(uri)
    client.apply(titled(client.actions(uri, found["range"]), action))
    assert client.diagnostics(uri) == []


def test_a_remark_is_dismissed_in_the_companion_file(client, uri, tmp_path):
    client.open(uri, LET + WRONG + "\n$$\\sum_i x_j$$\n")
    finding, warning = client.diagnostics(uri)
    assert (warning["severity"], warning["code"]) == (2, "unused-index")
    command = titled(client.actions(uri, finding["range"]), ".derivation")["command"]
    client.request("workspace/executeCommand", command=command["command"], arguments=command["arguments"])
    assert client.diagnostics(uri) == [warning]
    assert "dismiss [" in (tmp_path / "笔记 1.md.derivation").read_text()


def test_the_cells_of_a_notebook_share_their_symbols(client, tmp_path):
    book = {"uri": (tmp_path / "a.ipynb").as_uri(), "version": 1}
    items = [client.item("cell:1", LET), client.item("cell:2", "x = 1", "python"), client.item("cell:3", WRONG)]
    cells = [{"kind": 1 + (each["languageId"] == "python"), "document": each["uri"]} for each in items]
    whole = book | {"notebookType": "jupyter-notebook", "cells": cells}
    client.notify("notebookDocument/didOpen", notebookDocument=whole, cellTextDocuments=items)
    assert [each["range"] for each in client.diagnostics("cell:3")] == [stretch(0, 12, 13)]
    assert client.at("definition", "cell:3", 0, 3) == {"uri": "cell:1", "range": stretch(0, 5, 6)}
    client.versions["cell:3"] = 2
    typed = {"document": {"uri": "cell:3", "version": 2}, "changes": [{"range": stretch(0, 18, 19), "text": "+"}]}
    removed = {"array": {"start": 1, "deleteCount": 1}, "didClose": [{"uri": "cell:2"}]}
    change = {"cells": {"structure": removed, "textContent": [typed]}}
    client.notify("notebookDocument/didChange", notebookDocument=book, change=change)
    assert client.diagnostics("cell:3") == []


def test_a_notebook_that_is_open_as_json_is_repaired_in_place(client, tmp_path):
    uri = (tmp_path / "b.ipynb").as_uri()
    text = json.dumps({"cells": [{"cell_type": "markdown", "source": (LET + "于是 " + WRONG).splitlines(True)}]})
    client.open(uri, text, "json")
    (found,) = client.diagnostics(uri)
    assert found["range"] == stretch(0, text.index("= A"), text.index("= A") + 1)
    client.apply(titled(client.actions(uri, found["range"]), "with a comment"))
    assert client.diagnostics(uri) == []
    client.change(uri, text[:-1])
    assert "not valid JSON" in client.diagnostics(uri)[0]["message"]


def test_settings_apply_and_a_text_with_no_file_is_checked(client, uri, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.derivation]\nexclude = ["*.md"]')
    for address, findings in ((uri, 0), ("untitled:1", 1)):
        client.open(address, LET + WRONG)
        assert len(client.diagnostics(address)) == findings


def test_a_cancelled_check_stops_and_loses_nothing_that_was_known(monkeypatch):
    text = LET + "".join(f"$$({n} A)^T = {n} A^T$$\n\n" for n in range(2, 8))
    page, checker = Page("a", None, {None: Buffer("a", 1, "markdown", text, None)}), Checker()
    decided, decide = [], linking.decide
    monkeypatch.setattr(linking, "decide", lambda *inputs: decided.append(inputs[0].text) or decide(*inputs))
    assert checker.check(page, lambda: len(decided) >= 4, symbols=False) is None
    assert len(decided) == 4
    whole = checker.check(page, bool, symbols=False)
    asked = iter([False] * 3 + [True])
    assert checker.check(page, lambda: next(asked), symbols=False) is None
    assert checker.check(page, bool, symbols=True).report.steps == whole.report.steps
    assert len(decided) == len(set(decided)) == 8


def test_without_pygls_the_command_says_what_to_install(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    status, _, err = command("lsp")
    assert (status, "pip install '.[lsp]'" in err) == (2, True)


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")
def test_neovim_shows_a_finding_and_applies_its_repair(folder):
    folder("a.md", LET + "于是 😀 " + WRONG)
    script = Path(__file__).with_name("session.lua")
    command = ["nvim", "--headless", "--clean", "-n", "a.md", "--cmd", f"let g:python = '{sys.executable}'"]
    run = subprocess.run(
        [*command, "-S", script], capture_output=True, text=True, timeout=300, stdin=subprocess.DEVNULL
    )
    assert (run.stdout.splitlines(), run.returncode) == (["= refuted", "**refuted**"], 0), run.stderr
    assert Path("a.md").read_text() == LET + "于是 😀 " + WRONG.replace("-", "+")

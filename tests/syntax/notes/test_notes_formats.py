"""Each format's own rules: what is mathematics, and which definition holds where."""

# ruff: noqa: E501

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation.errors import DerivationError
from derivation.syntax.latex import expand, parse
from derivation.syntax.notes import find_notes, load, scan
from derivation.syntax.notes.document import Begin, Directive, End, Formula, Heading, Prose
from derivation.syntax.prose import annotate


def shown(document):
    """The formulas with their macros expanded and without spaces, parted by spaces."""
    found = (expand(block.text, block.macros) for block in document.blocks if isinstance(block, Formula))
    return " ".join(filter(None, (text.replace(" ", "") for text in found)))


LATEX = {
    "\\newcommand{\\p}% why\n[1]% one\n{#1% it\n+1} $\\p a$": "a+1",
    r"\def\x{a} {\def\x{b} $\x$} $\x$ \begin{quote}\def\x{c}$\x$\end{quote} $\x$": "b a c a",
    r"\def\x{a} \begingroup\def\x{b}\gdef\y{c}\global\let\z\x\endgroup $\x\y\z$": "acb",
    r"\def\x{a} $\def\x{b}\x$ $\x$ ${\def\x{c}}\x$": "b a {}a",
    r"\AtBeginDocument{\def\x{a}} \ifthenelse{1}{}{\def\y{b}} $\x\y$": "ab",
    r"\iffalse \ifnum1<2 \else \fi $a \iff b$ \else $c$ \fi \iftrue $d$ \else $e$ \fi": "c d",
    r"\newif\ifold \ifold $a$ \oldtrue \fi \ifold $b$ \fi \oldtrue \ifold $c$ \else $d$ \fi": "c",
    r"\ifx\a\b $a$ \else $b$ \fi \if0 $c$ \fi \ifnum 0=1 $d$ \fi": "a b",
    "\\iffalse % \\fi\n $a$ \\fi \\newcommand{\\off}{\\iffalse} $b$": "b",
    r"\def\x{a}\edef\y{\x\noexpand\x}\def\x{b} $\y$": "ab",
    r"\def\p(#1,#2){#2-#1} \def\norm@aux#1{} $\p(a,b)$ $\norm a$": r"b-a \left\lVerta\right\rVert",
    r"\def\make#1{\def\p##1{#1##1}} $\make{a}\p{b}$": "ab",
    r"\NewDocumentCommand\p{s O{2} m}{#3^#2\IfBooleanT{#1}{!}} $\p{a}$ $\p*[3]{b}$": "a^2 b^3!",
    r"\NewDocumentCommand{\p}{o d()}{\IfNoValueTF{#1}{p}{p_#1}\IfValueT{#2}{[#2]}} $\p$ $\p[i](f(x))$": "p p_i[f(x)]",
    r"\DeclarePairedDelimiterX\p[2]{(}{)}{#1\delimsize|#2} $\p*{a}{b}$ $\p[\big]ab$": r"\left(a|b\right) \left(a|b\right)",
    r"\DeclarePairedDelimiterXPP\p[1]{E}{[}{]}{_2}{#1} $\p{a}$": r"E\left[a\right]_2",
    r"\newenvironment{e}[1]{\begin{center}\begin{equation}\label{#1}}{\end{equation}\end{center}} \begin{e}{x}a\end{e}": "a",
    r"\newenvironment{m}{\left(\begin{matrix}}{\end{matrix}\right)} $\begin{m}a\end{m}$": r"\left(\begin{matrix}a\end{matrix}\right)",
    r"\newenvironment{aside}{$\star$}{$\star$} \begin{aside} so $a$ \end{aside}": "a",
    r"\NewDocumentEnvironment{e}{}{\[}{\]} \begin{e}a\end{e}": "a",
    "$a$ \\ifx\\a\\b\\endinput\\fi\n$b$ \\endinput $c$\n$d$": "a b c",
    r"$\begin{bmatrix*}[r]a\end{bmatrix*}$ $\mqty|a|$": r"\begin{bmatrix}a\end{bmatrix} \begin{vmatrix}a\end{vmatrix}",
    r"\begin{empheq}[box={\fbox}]{gather}a\end{empheq}": r"\begin{align}a\end{align}",
    r"$a \only<1>{+b}\only<2->{+c} \uncover<3>{+d} \alt<1-2>{e}{f} \onslide<2->g$": "a+c+dfg",
    r"\lstinline|$a$| \lstinline[style=x]{$b$} \mintinline{tex}{$c$} \mintinline{tex}|%| \verb{$x${ $d$": "d",
    r"\excludecomment{old} \begin{old}$a$\end{old} \newcommand{\second}[2]{#2} \second{$b$}{$c$}": "c",
}

MARKDOWN = {
    "Open with `$$`, or `$`.\n\n$$a$$ and `$$b$$`": "a",
    "---\ntitle: A post\n---\n`\\(a\\)` and `$$b$$` and `$$`": "a b",
    ":warning: Take $a$.\n\n[Proof]: $b$\n\n[site]: http://x.org/y 'on $c$'": "a b",
    "Run %%capture on $a$ or %%bash.\n\n%% $b$ %%\n\n%%\n$c$\n\n$d$\n%%\n$e$": "a e",
    "1. ```math\n   a\n   ```\n2. ```sh\n   $b$\n   ```\n3. $c$": "a c",
    "- ```sh\n  $a$\n\n$b$\n\n> ```\n> $c$\n\n$d$": "b d",
    "```text\n    ```\n$a$\n```\n$b$": "b",
    "```{math}\n:label: x\n\na\n\nb\n```\n```{math} c\n```\n```math\nd\n\n+e\n```": "a b c d+e",
    "```{figure} p.png\n:alt: $x$\n\nHere $a$\n```\n![So $b$](p.png)\n\n```{r}\n#| fig-cap: 'Of $c$'\nx$y$z\n```": "a b c",
    "```{admonition} On $a$\n:class: tip\n$b$\n```\n```{eval-rst}\n.. math:: c\n```": "a b c",
    "$$a (\\#eq:one-two)$$ See \\@ref(eq:one-two).": "a",
    "{% katex display %}a{% endkatex %} {% math %}$b${% endmath %} {% comment %}$c${% endcomment %}": "a b",
    "---\nmath:\n  \\x: \\alpha # a note\n  '\\y': \\hat{#1}\n---\n$\\y\\x$": r"\hat{\alpha}",
}

RST = {
    "So :math:`a +\nb` and `c`:math:, not `d` or ``:math:`e` `` or $f$.": "a+b c",
    ".. default-role:: math\n\nSo `a`, see `b <http://x>`_.": "a",
    ".. math:: a\n\n.. math::\n   :label: x\n\n   b\n   + c\n\n   d\n\nText": "a b+c d",
    "Code::\n\n   :math:`a`\n\n.. code-block:: rst\n\n   .. math:: b\n\n.. old\n   :math:`c`\n\n:math:`d`": "d",
    "- One\n\n  .. note:: Take :math:`a`.\n\n     .. math::\n\n        b\n\n  and :math:`c`": "a b c",
}


@pytest.mark.parametrize(
    ("kind", "text", "wanted"),
    [
        (kind, *case)
        for kind, cases in {"latex": LATEX, "markdown": MARKDOWN, "rst": RST}.items()
        for case in cases.items()
    ],
)
def test_formulas(kind, text, wanted):
    assert shown(scan(text, kind=kind)) == wanted


def test_a_definition_that_is_not_understood_hides_the_usual_meaning():
    *_, formula = (
        b
        for b in scan(r"\NewDocumentCommand\norm{e_ m}{#2} $\norm{x} = 1$", kind="latex").blocks
        if isinstance(b, Formula)
    )
    assert "not understood" in repr(parse(formula.text, formula.macros))


def test_the_titles_prose_and_directives_of_restructuredtext():
    blocks = scan("====\nRidge\n====\n\nSteps\n-----\n\n.. derivation: skip\n\nIt is **so**.", kind="rst").blocks
    assert [(block.level, block.text) for block in blocks if isinstance(block, Heading)] == [(1, "Ridge"), (2, "Steps")]
    assert [block.word for block in blocks if isinstance(block, Directive)] == ["skip"]
    assert [block.text for block in blocks if isinstance(block, Prose)] == ["It is so."]


BOOKS = {
    "a class that loads another": {
        "main.tex": "\\documentclass[a4,% b\n]{own}\\begin{document}$\\x$\\end{document}",
        "own.cls": r"\LoadClass{base}",
        "base.cls": "\\def\\x{a}\n\\endinput\n\\def\\x{b}",
    },
    "imports": {
        "main.tex": r"\import{one/}{part}",
        "one/part.tex": r"\subimport{two/}{part}",
        "one/two/part.tex": r"\input{last}",
        "one/two/last.tex": "$a$",
        "two/part.tex": "$b$",
        "last.tex": "$c$",
    },
    "part of a file": {
        "main.md": "```{include} x.md\n:start-after: <!-- on -->\n:end-line: 3\n```\n```{include} y.md\n:literal:\n```",
        "x.md": "$b$\n<!-- on -->\n$a$\n$c$\n",
        "y.md": "$d$",
    },
    "from the root of a site": {"in/main.qmd": "{{< include /_x.qmd >}}", "_x.qmd": "$a$", "_quarto.yml": ""},
    "reStructuredText": {"main.rst": ".. include:: x.inc", "x.inc": ":math:`a`"},
}


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(content)

    return write


@pytest.mark.parametrize("book", BOOKS)
def test_inputs(write, book):
    write(BOOKS[book])
    assert shown(load(next(iter(BOOKS[book])))) == "a"


def test_a_chapter_does_not_inherit_what_another_defined_in_a_group(write):
    write(
        {
            "main.tex": r"\documentclass{book}\def\x{a}\input{one}\input{two}",
            "one.tex": r"{\def\x{b}}",
            "two.tex": r"$\x$",
        }
    )
    assert shown(load("two.tex")) == "a"


def test_a_folder_has_included_pages_once_and_restructuredtext_on_request(write):
    write({"_part.qmd": "$a$", "page.qmd": "{{< include _part.qmd >}}", "notes.rst": "", "notes.pdf": ""})
    assert find_notes(["."]) == ("page.qmd",)
    assert find_notes(["."], rst=True) == ("notes.rst", "page.qmd")


@pytest.mark.parametrize(
    ("name", "advice"), [("a b.docx", "pandoc 'a b.docx'"), ("a.typ", "pandoc"), ("a.PDF", "source")]
)
def test_a_file_of_another_kind_is_told_how_to_convert(write, name, advice):
    write({name: "$a = b$"})
    with pytest.raises(DerivationError, match=advice):
        load(name)


PIECES = r"""$ $$ \[ \] ` `` ``` ::: {math} {include} {figure} {eval-rst} :math: math:: include:: .. :: :label: --- === - 1. > % %%
{% %} math endmath | { } [ ] ( ) < > * # #1 ## & \\ \def \edef \let \global \a \b \newenvironment {e} \begin{e} \end{e}
\NewDocumentCommand \DeclarePairedDelimiterX m O d \IfNoValueTF \only \alt \mqty \noexpand \iffalse \iftrue \else \fi
\newif \ifa \atrue \endinput \begingroup \endgroup \begin{itemize} \item \begin{tabular} \lstinline \frac \left \right
^ _ = x 2 \text \sum \begin{pmatrix*} \end{pmatrix*} derivation: 是""".split()
TEXTS = st.lists(st.sampled_from([*PIECES, " ", "   ", "\n", "\n", "\n\n", " $x$ "]), max_size=30).map("".join)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(TEXTS, st.sampled_from(["markdown", "latex", "rst"]))
def test_any_text_is_scanned_and_parsed(text, kind):
    blocks = scan(text, kind=kind).blocks
    assert all(0 <= block.start <= block.end <= len(text) for block in blocks)
    assert sum(isinstance(block, Begin) for block in blocks) == sum(isinstance(block, End) for block in blocks)
    assert len(annotate(blocks)) == len(blocks)
    for formula in (block for block in blocks if isinstance(block, Formula)):
        assert len(formula.text) == formula.end - formula.start
        parse(formula.text, formula.macros, formula.start)
    parse(text)

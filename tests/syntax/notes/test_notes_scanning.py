import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation.syntax.latex import expand
from derivation.syntax.notes import scan
from derivation.syntax.notes.document import Begin, Directive, End, Formula, Heading, Prose
from derivation.syntax.prose import annotate


def blocks(text, kind, of):
    return [block for block in scan(text, kind=kind).blocks if isinstance(block, of)]


def formulas(text, kind="markdown"):
    """Each formula with its macros expanded; a display is in brackets."""
    return [
        f"[{expand(block.text, block.macros)}]" if block.display else expand(block.text, block.macros)
        for block in blocks(text, kind, Formula)
    ]


MARKDOWN = {
    r"$a$ and $$b$$ and \(c\) and \[d=e\] and \\(f\\)": ["a", "[b]", "c", "[d=e]", "f"],
    "$ a $$b$": ["a", "b"],
    "Hence\n$$\na\n+ b\n\n= c\n$$ {#eq-one}": ["[a + b = c]"],
    r"\begin{align*} a \end{align*}": [r"[\begin{align*} a \end{align*}]"],
    "```math\na\n```\n```{math}\n:label: one\nb\n```\n:::{math}\nc\n:::": ["[a]", "[b]", "[c]"],
    "{math}`a` and $`b`$ and `$$c$$`": ["a", "b"],
    "> $$\n> a\n> = b\n> $$": ["[a = b]"],
    "$$\na\n> b\n$$": ["[a > b]"],
    "{{< math >}}$$a$${{< /math >}} {{< katex >}}b{{< /katex >}}": ["[a]", "b"],
    '<script type="math/tex; mode=display">a</script>': ["[a]"],
    "````{note}\n$a$\n```python\n$b$\n```\n````\n$c$": ["a", "c"],
    "- item\n\n    then $a$\n\ntext\n\n    code $b$": ["a"],
    "`$a$` <!-- $b$ --> <code>$c$</code> %%$d$%%\n~~~\n$e$\n~~~\n```{r}\nx$y + x$z\n```": [],
    r"It costs $5 and then $10, or \$3. See \[1\]. So $x$.": ["x"],
    "From $20,000 to $30,000.": [],
    r"$a \text{ if $b$}$": [r"a \text{ if $b$}"],
    "$$ a = b\n\nThis display was never closed.\n\n$$ c $$": ["[a = b]", "[c]"],
    "$$ a =\n\n$$\nb = c\n$$\n\n\\[ d^2\n\n\\[ e^2 \\]": ["[a =]", "[b = c]", "[d^2]", "[e^2]"],
    "$$\na\n\n$$\nso $x_i$\n$$\nb\n\n$$\n\n$$c^2$$": ["[a]", "x_i", "[b]", "[c^2]"],
    "A stray $ sign.\n\n$a$": ["a"],
    r"$\\{ a \\}$": [r"\{ a \}"],
    "$$\\newcommand{\\x}{y}$$\n\\def\\z{w}\n$\\x \\z$": ["[]", "y w"],
    "---\ntitle: $t$\nmath:\n  '\\x': '\\alpha'\n---\n$\\x$": [r"\alpha"],
    r"""<script>MathJax = {tex: {macros: {v: ["\\mathbf{#1}", 1]}}}</script> $\v a$""": [r"\mathbf{a}"],
}

LATEX = {
    r"$a$ \(b\) \[c\] $$d$$ \\[2pt] 5\% $e$": ["a", "b", "[c]", "[d]", "e"],
    "% $a$\n\\verb|$b$| \\begin{verbatim}$c$\\end{verbatim} \\iffalse $d$ \\fi \\url{x%y} $e$": ["e"],
    "\\[ a % \\]\n = b \\]": ["[a = b]"],
    r"\title{$a$} \begin{document} $b$ \end{document} $c$": ["b"],
    r"\newcommand{\x}{$a$} \def\y{1} $\y$ \def\y{2} $\y$": ["1", "2"],
    r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a \ee": ["[a]"],
    r"\newcommand{\eq}[1]{\begin{align}#1\end{align}} \eq{a}": [r"[\begin{align}a\end{align}]"],
}


@pytest.mark.parametrize("text", MARKDOWN)
def test_markdown_mathematics(text):
    assert formulas(text) == MARKDOWN[text]


@pytest.mark.parametrize("text", LATEX)
def test_latex_mathematics(text):
    assert formulas(text, "latex") == LATEX[text]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("It is **very** [well](http://a.b/c_d) <em>known</em>[^1]\n![plot](p.png) &amp; _old_.", "markdown"),
        (r"It is \textbf{very}~well \emph{known}\cite{a} \label{b} \& old.", "latex"),
    ],
)
def test_prose_has_no_markup(text, kind):
    assert [block.text for block in blocks(text, kind, Prose)] == ["It is very well known & old."]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("## Ridge\n::: {#thm-one}\n- a\n- b\n:::", "markdown"),
        (r"\section{Ridge}\begin{lemma}\begin{itemize}\item a \item b\end{itemize}\end{lemma}", "latex"),
    ],
)
def test_structure(text, kind):
    assert [(block.level, block.text) for block in blocks(text, kind, Heading)] == [(2, "Ridge")]
    edges = [("+" if isinstance(block, Begin) else "-") + block.kind for block in blocks(text, kind, Begin | End)]
    assert edges == ["+theorem", "+item", "-item", "+item", "-item", "-theorem"]


@pytest.mark.parametrize(
    ("text", "kind"), [("x <!-- derivation: assume $A > 0$ -->", "markdown"), ("x % derivation: assume A > 0", "latex")]
)
def test_directive(text, kind):
    (directive,) = blocks(text, kind, Directive)
    assert (directive.word, directive.argument, directive.problem) == ("assume", "A > 0", None)
    assert text[directive.offset :].startswith("A > 0")


@pytest.mark.parametrize(
    ("text", "problem"), [("asume A", "did you mean assume?"), ("let", "needs a declaration"), ("layout up", "rows or")]
)
def test_bad_directive(text, problem):
    assert problem in blocks(f"<!-- derivation: {text} -->", "markdown", Directive)[0].problem


@pytest.mark.parametrize("text", ["题\n\n设 $x$", "\ufeff题\r\n\r\n设 $x$", "题\r\r设 $x$"])
def test_positions_ignore_the_way_a_file_is_saved(text):
    (formula,) = blocks(text, "markdown", Formula)
    assert formula.source.position(formula.start) == (3, 4)


PIECES = r"""$ $$ \( \) \[ \] ` ``` ::: {math} {note} math > - # % %% <!-- --> derivation: let { } [ ] ( ) | * \\
& \def \a
\newcommand \begin{align} \end{align} \begin{proof} \end{proof} \item \section \input \iffalse \verb <script> </script>
{{< >}} x = \times is are not the of and , . if symmetric matrix columns with by 是 的 维 ◆""".split()


@settings(max_examples=600, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*PIECES, " ", "\n", "\n\n", " $x$ "]), max_size=25).map("".join),
    st.sampled_from(["markdown", "latex"]),
)
def test_any_text_scans_to_blocks_inside_it(text, kind):
    found = scan(text, kind=kind).blocks
    assert all(0 <= block.start <= block.end <= len(text) for block in found)
    assert sum(isinstance(block, Begin) for block in found) == sum(isinstance(block, End) for block in found)
    assert len(annotate(found)) == len(found)

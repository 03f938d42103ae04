"""The markup of Markdown and of LaTeX. Words are always escaped; mathematics is trusted to be LaTeX.

The Markdown keeps to what GitHub, KaTeX and MathJax all accept. GitHub refuses \\operatorname, looks for emphasis
inside inline mathematics, and wants a space before a dollar sign. It also takes a backslash before punctuation for
Markdown's escape, and so eats a \\\\ in the middle of a line, as in a matrix.
"""

import re
from collections.abc import Callable
from urllib.parse import quote

from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.writing.handout.wording import Run

_TEX_ESCAPES = str.maketrans(
    {
        **{special: "\\" + special for special in "{}$&#%_"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_MATH_SPECIALS = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "< ", **{c: "\\" + c for c in "{}$&#%_"}}
_SPELLED_OUT = {"\\": r"\cr ", "{": r"\lbrace ", "}": r"\rbrace ", "|": r"\Vert ", ",": r"\thinspace ", ";": r"\ "}


def remark(runs: list[Run]) -> str:
    """Words inside a display. Special characters stand outside \\text, where every renderer escapes them alike."""

    def words(run: Run) -> str:
        return "".join(f"${_MATH_SPECIALS[c]}$" if c in _MATH_SPECIALS else c for c in run.text)

    return r"\text{" + "".join(f"${run.text}$" if run.is_math else words(run) for run in runs) + "}"


def _github_math(formula: str) -> str:
    formula = re.sub(r"\\operatorname\{(\w+)\}", r"\\mathop{\\mathrm{\1}}", formula)
    formula = re.sub(r"\\([\\{}|,;]) ?", lambda escape: _SPELLED_OUT[escape[1]], formula)
    return re.sub(r"<(?=\S)", "< ", formula)


def _markdown_words(runs: list[Run]) -> str:
    text = ""
    for run in runs:
        if run.is_math:
            text += " " * (text[-1:] not in ("", " ", "("))
            text += "$" + _github_math(run.text).replace("_{", " _{").replace("*", r"{\ast}") + "$"
        else:
            text += re.sub(
                r"[\\`*_\[\]<>$|~&#]|^[-+](?= )" if not text else r"[\\`*_\[\]<>$|~&#]", r"\\\g<0>", run.text
            )
    return text


def _latex_words(runs: list[Run]) -> str:
    return "".join(f"${run.text}$" if run.is_math else run.text.translate(_TEX_ESCAPES) for run in runs)


def _latex_heading(title: str, level: int) -> str:
    if level == 1:
        return rf"\begin{{center}}\LARGE {title}\end{{center}}"
    return rf"\{'sub' * min(level - 2, 2)}section*{{{title}}}"


def _latex_figure(path: str, caption: str) -> list[str]:
    """It does not float, since it would land in the middle of some chain."""
    if re.search(r"[%#{}\\]", path):
        raise DerivationError(f"LaTeX cannot include {path}: choose a folder without % # {{ }} or a backslash")
    picture = rf"\includegraphics[width=0.7\linewidth]{{{path}}}\par"
    return [r"\noindent\begin{minipage}{\linewidth}\centering", picture, rf"\small {caption}", r"\end{minipage}"]


def _markdown_listing(source: str) -> list[str]:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", source))])
    return [f"{fence}python", *source.splitlines(), fence]


def _latex_listing(source: str) -> list[str]:
    """It is kept on one page."""
    if r"\end{verbatim}" in source:
        raise DerivationError(r"LaTeX cannot show a listing that holds \end{verbatim}")
    opening = [r"\noindent\begin{minipage}{\linewidth}\small", r"\begin{verbatim}"]
    return [*opening, *source.splitlines(), r"\end{verbatim}", r"\end{minipage}"]


@frozen
class Format:
    words: Callable[[list[Run]], str]
    math: Callable[[str], str]
    heading: Callable[[str, int], str]
    items: Callable[[list[str]], list[str]]
    figure: Callable[[str, str], list[str]]
    listing: Callable[[str], list[str]]
    number: str  # of a display
    directive: str
    aside: str
    display: tuple[str, str]  # the lines before and after one
    gap: list[str]  # between a display and its neighbours


MARKDOWN = Format(
    words=_markdown_words,
    math=_github_math,
    heading=lambda title, level: f"{'#' * level} {title}",
    items=lambda items: [f"{number}. {item}" for number, item in enumerate(items, 1)],
    figure=lambda path, caption: [f"![]({quote(path)})", "", caption],
    listing=_markdown_listing,
    number=r" \qquad \text{{({})}}",
    directive="<!-- derivation: {} -->",
    aside="*{}*",
    display=("$$", "$$"),
    gap=[""],
)
LATEX = Format(
    words=_latex_words,
    math=str,
    heading=_latex_heading,
    items=lambda items: [
        r"\begin{enumerate}\itemsep0pt",
        *(rf"\item {{}}{item}" for item in items),
        r"\end{enumerate}",
    ],
    figure=_latex_figure,
    listing=_latex_listing,
    number=r" \tag{{{}}}",
    directive="% derivation: {}",
    aside=r"{{\small\itshape {}\par}}",
    display=(r"\[", r"\]"),
    gap=[],
)


def document(body: str, language: str) -> str:
    """A whole LaTeX file: for pdflatex in English, and for xelatex in Chinese."""
    chinese = language == "zh"
    preamble = [
        f"% !TEX program = {'xelatex' if chinese else 'pdflatex'}",
        r"\documentclass[11pt,fontset=fandol,linespread=1.1]{ctexart}" if chinese else r"\documentclass[11pt]{article}",
        r"\usepackage[a4paper,margin=2.2cm]{geometry}",
        r"\usepackage{amsmath,amssymb,graphicx}",
        r"\setlength{\parindent}{0pt}",
        r"\setlength{\parskip}{0.5em}",
    ]
    skips = {
        "abovedisplayskip": 0.6,
        "belowdisplayskip": 0.6,
        "abovedisplayshortskip": 0.3,
        "belowdisplayshortskip": 0.6,
    }
    spacing = "".join(rf"\setlength{{\{name}}}{{{em}em plus 0.2em}}" for name, em in skips.items())
    return "\n".join([*preamble, r"\begin{document}", spacing, "", body, r"\end{document}", ""])

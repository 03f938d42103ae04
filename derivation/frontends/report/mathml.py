"""LaTeX to the MathML that browsers draw with no script and no network.

latex2mathml builds the tree. It is written out here, from a list of allowed attributes and with all text escaped,
so that no formula can carry markup into a page. What cannot be converted is shown as its source.
"""

import re
import unicodedata
from collections.abc import Mapping
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_LONGEST = 20_000  # characters that are worth typesetting
_SLOT = "\ue000"  # a private character; with a number after it, it stands for markup of the caller's

_FENCES = {"p": ("(", ")"), "b": ("[", "]"), "B": (r"\{", r"\}"), "v": ("|", "|"), "V": (r"\|", r"\|")}
_ALIGNED = r"(?:aligned|align|flalign|eqnarray|split|IEEEeqnarray)\*?\}|align(?:ed)?at\*?\}(?:\{\d+\})?"
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<!\\)%.*", ""),
        (r"\\(?:label|eqref|ref)\s*\{[^{}]*\}|\\(?:nonumber|notag|qedhere|allowbreak)(?![A-Za-z])", ""),
        (r"\\(?:begin|end)\{(?:equation|displaymath|math|subequations)\*?\}", ""),
        # The converter lets a switch swallow the rows after it. On this page, colour is kept for the verdicts.
        (r"\\(?:text)?color\s*(?:\[\w+\])?\{[^{}]*\}", ""),
        (r"\\(?:(?:display|text|script)style|small|footnotesize|normalsize|[lL]arge|LARGE)(?![A-Za-z])", ""),
        (r"\\tag\*?\s*\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
        (r"\\\\\*?\[[-\d.]+\s*[a-z]{2}\]|\\\\\\\\", r"\\\\"),
        (rf"\\(begin|end)\{{(?:{_ALIGNED})", r"\\\1{align*}"),
        (r"\\(begin|end)\{(?:gather|gathered|multline)\*?\}", r"\\\1{matrix}"),
        (r"\\text\{([^{}$]*)\$([^$]*)\$", r"\\text{\1}{\2}\\text{"),
        (r"\\arg(?![A-Za-z])", r"\\operatorname{arg}"),
        (r"\\hdots(?![A-Za-z])", r"\\cdots"),
        (r"\\([lr])Vert(?![A-Za-z])|‖", r"\\|"),
        *(
            (rf"\\begin\{{{letter}matrix\}}", rf"{{\\left{left}\\begin{{matrix}}")
            for letter, (left, _) in _FENCES.items()
        ),
        *(
            (rf"\\end\{{{letter}matrix\}}", rf"\\end{{matrix}}\\right{right}}}")
            for letter, (_, right) in _FENCES.items()
        ),
    )
]
_DEFINES_MACRO = re.compile(
    r"\\(?:newcommand|newenvironment|def)(?![A-Za-z])"
)  # the converter's expansion has no bound
_ROW_TOKENS = re.compile(r"\\begin\b|\\end\b|\\.|[&{}]")

_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "depth", "display", "displaystyle", "fence", "form", "height"),
    *("largeop", "linethickness", "lspace", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel"),
    *("stretchy", "width"),
}
_ALPHABETS = {"bold", "bold-italic", "double-struck", "script", "fraktur", "sans-serif", "monospace"}
_LIMITS = {"msub": "munder", "msubsup": "munderover"}
_TAKES_LIMITS = {"∑", "∏", "min", "max", "lim", "sup", "inf", "argmin", "argmax"}
_ACCENTS = {"^": "ˆ", "~": "˜", "¯": "¯", "˙": "˙", "¨": "¨"}


def over(sign: str, slot: int) -> str:
    """LaTeX for a sign with the markup of a slot above it."""
    return rf"\overset{{\text{{{_SLOT}{slot}}}}}{{{sign}}}"


def typeset(latex: str, *, display: bool = False, slots: Mapping[int, str] | None = None) -> str | None:
    """A `math` element, or None where the LaTeX is beyond the converter."""
    if len(latex) > _LONGEST or _DEFINES_MACRO.search(latex):
        return None
    for pattern, replacement in _RESPELLINGS:
        latex = pattern.sub(replacement, latex)
    try:
        tree = convert_to_element(_in_rows(latex.strip() or "{}"), display="block" if display else "inline")
        return _markup(tree, {f"{_SLOT}{slot}": markup for slot, markup in (slots or {}).items()})
    except Exception:  # the converter's errors share no base class, and bad input also reaches it as IndexError
        return None


def _in_rows(latex: str) -> str:
    """Rows that stand in no environment are put in one."""
    depth, bare = 0, set()
    for token in _ROW_TOKENS.findall(latex):
        depth += (token in (r"\begin", "{")) - (token in (r"\end", "}"))
        if depth == 0:
            bare.add(token)
    environment = "align*" if "&" in bare else "matrix" if r"\\" in bare else None
    return rf"\begin{{{environment}}}{latex}\end{{{environment}}}" if environment else latex


def _markup(element: Element, slots: Mapping[str, str]) -> str:
    tag, text = element.tag, element.text or ""
    if text in slots:
        return slots[text]
    text = re.sub(r"&#x[0-9A-Fa-f]{1,6};", lambda reference: unescape(reference[0]), text)
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    variant = element.get("mathvariant")
    if variant == "normal":
        attributes["mathvariant"] = variant
    elif variant in _ALPHABETS:  # browsers know no other variant, so the letters themselves must change
        text = "".join(_letter(char, variant) for char in text)
    if tag in _LIMITS and len(element) and unescape(element[0].text or "") in _TAKES_LIMITS:
        tag = _LIMITS[tag]
        element[0].set("movablelimits", "true")
    elif tag == "mo" and text.isalpha():
        attributes |= {"lspace": "0.1em", "rspace": "0.1em"}
    elif tag == "mi" and len(text) > 1 and text.isalpha():
        attributes["class"] = "word"
    elif tag == "mover" and len(element) == 2 and (accent := _ACCENTS.get(unescape(element[1].text or ""))):
        return f'<mover accent="true">{_markup(element[0], slots)}<mo stretchy="false">{accent}</mo></mover>'
    settings = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{settings}>{escape(text)}{''.join(_markup(child, slots) for child in element)}</{tag}>"


def _letter(char: str, variant: str) -> str:
    alphabet = variant.upper().replace("BOLD-", "BOLD ")
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(char, ""))
    for full_name in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}", f"MATHEMATICAL {alphabet[:4]} {name}"):
        try:
            return unicodedata.lookup(full_name)
        except KeyError:
            continue
    return char

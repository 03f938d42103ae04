"""Fragments of LaTeX that know how tightly they bind, and the ways to join them. Nothing here knows of terms."""

import re
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import sympy


class Level(IntEnum):
    """A fragment needs brackets wherever a higher level than its own is asked for."""

    LOGIC = 0  # a \Rightarrow b
    RELATION = 1  # a = b
    SUM = 2  # a + b, -a
    CIRCLED = 3  # a \odot b
    OPEN = 4  # \sum a, which would swallow a factor on its right
    PRODUCT = 5  # a b
    CALL = 6  # \log(a) or \frac{a}{b}, whose square might be misread
    RAISED = 7  # a^T, which can take no second superscript
    LOWERED = 8  # a_i, which can take no second subscript
    ATOM = 9


class Fragment(NamedTuple):
    text: str
    level: Level

    def at(self, level: Level) -> str:
        return self.text if self.level >= level else fence(self.text)


_GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
GREEK = frozenset("\\" + letter for letter in _GREEK.split())
_STYLED = re.compile(r"\\(?:math[a-z]+|boldsymbol|bm|text[a-z]*|operatorname|vec)(?![A-Za-z])")
_LETTER = re.compile(r"\\[A-Za-z]+|[A-Za-z]")
_GROUP = re.compile(r"\{[^{}]*\}")
_WORDY_SCRIPT = re.compile(r"(?<=^[A-Za-z]_)\w{2,}$", re.ASCII)  # as in SymPy's n_samples


def fence(text: str, opening: str = "(", closing: str = ")") -> str:
    """Brackets as tall as what they hold. Fixed sizes let a line break inside them, which \\left forbids."""
    if r"\begin" in text:
        opening, closing = r"\left" + opening, r"\right" + closing
    elif r"\sum" in text or r"\prod" in text:
        opening, closing = r"\biggl" + opening, r"\biggr" + closing
    elif r"\frac" in text:
        opening, closing = r"\Bigl" + opening, r"\Bigr" + closing
    return f"{opening}{text}{closing}" if len(opening) == 1 else f"{opening} {text} {closing}"


def group(text: str) -> str:
    """As the argument of ^ or _."""
    return text if len(text) == 1 or text in (r"\top", r"\intercal") else f"{{{text}}}"


def raised(base: Fragment, script: str) -> Fragment:
    return Fragment(f"{base.at(Level.LOWERED)}^{group(script)}", Level.RAISED)


def lowered(base: Fragment, script: str) -> Fragment:
    return Fragment(f"{base.at(Level.ATOM)}_{group(script)}", Level.LOWERED)


def call(function: str, arguments: Iterable[Fragment], opening: str = "(", closing: str = ")") -> Fragment:
    return Fragment(function + fence(", ".join(part.text for part in arguments), opening, closing), Level.CALL)


def fraction(numerator: str, denominator: str) -> Fragment:
    return Fragment(rf"\frac{{{numerator}}}{{{denominator}}}", Level.CALL)


def added(summands: Iterable[Fragment]) -> Fragment:
    """A summand's own minus sign serves as the operator."""
    first, *others = (summand.text for summand in summands)
    rest = "".join(f" - {text[1:]}" if text.startswith("-") else f" + {text}" for text in others)
    return Fragment(first + rest, Level.SUM)


def negated(operand: Fragment) -> Fragment:
    return Fragment("-" + operand.at(Level.CIRCLED), Level.SUM)


def juxtaposed(factors: list[Fragment]) -> Fragment:
    """A product, with a dot only where two numbers would run together."""
    if len(factors) == 1:
        return factors[0]
    texts = [factor.at(Level.PRODUCT) for factor in factors[:-1]] + [factors[-1].at(Level.OPEN)]
    text = texts[0]
    for before, factor in pairwise(texts):
        dotted = factor[0].isdigit() or (before.isdigit() and re.match(r"\\frac\{\d", factor))
        text += rf" \cdot {factor}" if dotted else f" {factor}"
    return Fragment(text, Level.OPEN if factors[-1].level == Level.OPEN else Level.PRODUCT)


def name(spelling: str, indices: Iterable[sympy.Expr] = (), *, bold: bool = False) -> Fragment:
    """A symbol, whose spelling may have scripts of its own, as S_w and B^\\perp do."""
    outside = spelling
    while _GROUP.search(outside):
        outside = _GROUP.sub("", outside)
    text = _emboldened(spelling) if bold else spelling
    if script := subscript(indices):
        text = f"{{{text}}}_{group(script)}" if "_" in outside else f"{text}_{group(script)}"
    if "^" in outside or "'" in outside:
        return Fragment(text, Level.RAISED)
    return Fragment(text, Level.LOWERED if script or "_" in outside else Level.ATOM)


def _emboldened(spelling: str) -> str:
    """With its first letter in bold, unless the author has chosen a typeface for it."""
    for match in _LETTER.finditer(spelling):
        letter = match.group()
        if _STYLED.match(letter):
            break
        if len(letter) == 1 or letter in GREEK:
            command = r"\mathbf" if len(letter) == 1 else r"\boldsymbol"
            before, after = spelling[: match.start()], spelling[match.end() :]
            bold = f"{command}{{{letter}}}"
            return f"{before[:-1]}{{{bold}}}{after}" if before.endswith(" ") else before + bold + after
    return spelling


def subscript(indices: Iterable[sympy.Expr]) -> str:
    texts = [number(index).text.replace(" + ", "+").replace(" - ", "-") for index in indices]
    return ("" if all(len(text) == 1 for text in texts) else ",").join(texts)


def number(value: sympy.Expr) -> Fragment:
    """A size, an index or a constant, with its positive part first: n - c."""
    if value.is_Symbol:
        return name(_WORDY_SCRIPT.sub(_upright, value.name))
    if value.is_Add:
        terms = sorted(value.args, key=lambda term: (_is_negative(term), term.is_number, sympy.default_sort_key(term)))
        return added(map(number, terms))
    if _is_negative(value):
        return negated(number(-value))
    if value.is_Integer:
        return Fragment(str(value), Level.ATOM)
    numerator, denominator = sympy.fraction(value)
    if denominator != 1:
        return fraction(number(numerator).text, number(denominator).text)
    if value.is_Mul:
        return juxtaposed([number(factor) for factor in value.as_ordered_factors()])
    if value.is_Pow:
        return raised(number(value.base), number(value.exp).text)
    return Fragment(sympy.latex(value), Level.ATOM if value.is_Atom else Level.CALL)


def _upright(word: re.Match[str]) -> str:
    return r"{\mathrm{" + word[0].replace("_", ",") + "}}"


def _is_negative(value: sympy.Expr) -> bool:
    return bool(value.as_coeff_Mul()[0].is_negative)

"""Text to statements, and to LaTeX that stands without the author's macros. Nothing here raises."""

import re
from collections.abc import Sequence

from derivation.syntax.latex import limits, spellings
from derivation.syntax.latex.atoms import Atom, Kind, span_of
from derivation.syntax.latex.commands import read_atoms
from derivation.syntax.latex.expressions import read_side
from derivation.syntax.latex.macros import NO_MACROS, Macros, expand_tokens
from derivation.syntax.latex.rows import Chain, read_chains
from derivation.syntax.latex.syntax import Broken, Empty, Node, Sign, Span, Statement
from derivation.syntax.latex.tokens import Token, tokenize, written

_TOO_LONG = f"the formula goes past the limit of {limits.FORMULA_LENGTH:,} characters"
_NUMBERING = re.compile(r"\\(?:label|tag\*?|require) ?\{[^{}]*\}|\\(?:nonumber|notag|qedhere)(?![A-Za-z])")
_SIZING = re.compile(r"\\(left|right)(?![A-Za-z])\.?")


def parse(text: str, macros: Macros = NO_MACROS, offset: int = 0) -> tuple[Statement, ...]:
    """The statements of a formula that starts at `offset` in its source. A side that cannot be read is Broken."""
    if len(text) > limits.FORMULA_LENGTH:
        span = Span(offset, offset + len(text))
        side = Broken(_TOO_LONG, at=Span(offset, offset + 1), span=span)
        sign = Sign("=", span=Span(offset, offset + 1))
        return (Statement((side, side), (sign,), latex=("\\dots", "\\dots"), span=span),)
    tokens = expand_tokens(tokenize(text, offset), macros)
    return tuple(_statement(chain, tokens) for chain in read_chains(read_atoms(tokens)))


def parse_expression(text: str, macros: Macros = NO_MACROS, offset: int = 0) -> Node:
    """One expression. A relation or a list in it is a Relation or a Sequence."""
    span = Span(offset, offset + len(text))
    if len(text) > limits.FORMULA_LENGTH:
        return Broken(_TOO_LONG, at=span, span=span)
    atoms = read_atoms(expand_tokens(tokenize(text, offset), macros))
    return read_side(atoms) if atoms else Broken("there is no expression", at=span, span=span)


def expand(text: str, macros: Macros = NO_MACROS) -> str:
    """A formula with its macros expanded, and without definitions, comments, labels and tags."""
    if len(text) > limits.FORMULA_LENGTH:
        return "\\dots"
    return _NUMBERING.sub("", written(expand_tokens(tokenize(text), macros))).strip()


def _statement(chain: Chain, tokens: list[Token]) -> Statement:
    signs = tuple(Sign(sign.text, sign.detail, sign.span) for sign in chain.signs)
    sides = []
    for at, side in enumerate(chain.sides):
        edge = signs[0].span.start if at == 0 and not side else signs[at - 1].span.end if not side else 0
        sides.append(read_side(side) if side else Empty(span=Span(edge, edge)))
    span = span_of([*chain.signs, *(atom for side in chain.sides for atom in side)])
    latex = tuple(_latex(side, tokens) for side in chain.sides)
    return Statement(tuple(sides), signs, chain.join, tuple(chain.remarks), latex, span, chain.join_span)


def _latex(side: Sequence[Atom], tokens: list[Token]) -> str:
    """A side as it was typed, without the layout between its atoms, and with its braces balanced."""
    kept: list[Token] = []
    done = side[0].extent.first if side else 0
    for atom in side:
        first, last = max(atom.extent.first, done), atom.extent.last
        kept.extend(token for token in tokens[done:first] if token.text == " " or token.text in spellings.SPACES)
        inside = tokens[first:last]
        if atom.kind is Kind.FENCE and not any(token.text in ("\\begin", "\\substack") for token in inside):
            inside = [token for token in inside if token.text not in ("&", "\\\\")]
        kept.extend(inside)
        done = max(done, last)
    text = _NUMBERING.sub("", written(_balanced(kept)))
    sizes = _SIZING.findall(text)
    return _SIZING.sub("", text) if sizes.count("left") != sizes.count("right") else text


def _balanced(tokens: list[Token]) -> list[Token]:
    kept, depth = [], 0
    for token in tokens:
        if token.text != "}" or depth:
            depth += (token.text == "{") - (token.text == "}")
            kept.append(token)
    return kept + [Token("}", 0, 0)] * depth

"""A tree as plain LaTeX in one spelling, for messages and names. Parsing the result gives an equal tree."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from functools import lru_cache

from derivation.syntax.latex import limits, spellings, syntax
from derivation.syntax.latex.syntax import Node


def _first_spellings(table: dict[str, str]) -> dict[str, str]:
    return {meaning: spelling for spelling, meaning in reversed(table.items())}


_FONTS = _first_spellings(spellings.FONTS)
_DOTS = _first_spellings(spellings.DOTS)
_SIGNS = _first_spellings(spellings.SIGNS | spellings.INFIXES | spellings.RELATIONS) | {":=": ":=", "=:": "=:"}
_MARKS = {"dagger": "\\dagger", "parallel": "\\parallel", "'": "\\prime"}
_OPENERS = _first_spellings(spellings.OPENERS) | {"|": "|", "||": "\\|", ".": ""}
_CLOSERS = _first_spellings(spellings.CLOSERS) | {"|": "|", "||": "\\|", ".": ""}
_SEPARATORS = {",": ", ", ";": "; ", ":": ":", "|": " \\mid ", "||": " \\| "}


@lru_cache(maxsize=8192)
def unparse(node: Node) -> str:
    match node:
        case syntax.Symbol(letter, font, accents):
            text = letter if len(letter) == 1 else "\\" + letter
            if font:
                command = "\\boldsymbol" if font == "bold" and len(letter) > 1 else _FONTS[font]
                text = f"{command}{{{text}}}"
            for accent in accents:
                text = f"\\{accent}{{{text}}}"
            return text
        case syntax.Word(text):
            if "\\" + text in spellings.WORDS:
                return "\\" + text
            return f"\\operatorname{{{text}}}" if text.isalpha() and text.isascii() else f"\\text{{{text}}}"
        case syntax.Operator(name):
            return "\\" + name
        case syntax.Number(value, font):
            digits = f"{Context(prec=limits.NUMBER_LENGTH).divide(Decimal(value.numerator), value.denominator):f}"
            return f"{_FONTS[font]}{{{digits}}}" if font else digits
        case syntax.Dots(direction):
            return _DOTS[direction]
        case syntax.Label(mark):
            return "\\prime" * len(mark) if mark[0] == "'" else _MARKS.get(mark) or _SIGNS.get(mark, mark)
        case syntax.Script(base, sub, sup):
            return _script(base, sub, sup)
        case syntax.Accent(name, body):
            return f"\\{name}{{{unparse(body)}}}"
        case syntax.Juxtaposition(items):
            return " ".join(map(unparse, items))
        case syntax.Infix(parts, signs) | syntax.Relation(parts, signs):
            return _between(parts, (f" {_SIGNS[sign]} " for sign in signs)).strip()
        case syntax.Sum(terms, signs):
            lead = "" if signs[0] == "+" and len(terms) > 1 else _SIGNS[signs[0]] + " " * (len(signs[0]) > 1)
            return lead + _between(terms, (f" {_SIGNS[sign]} " for sign in signs[1:]))
        case syntax.Fraction(numerator, denominator):
            return f"\\frac{{{unparse(numerator)}}}{{{unparse(denominator)}}}"
        case syntax.Root(body, degree):
            return f"\\sqrt{f'[{unparse(degree)}]' if degree else ''}{{{unparse(body)}}}"
        case syntax.Sequence(items, separators):
            return _between(items, (_SEPARATORS[separator] for separator in separators))
        case syntax.Fence("binom", _, (over, under)):
            return f"\\binom{{{unparse(over)}}}{{{unparse(under)}}}"
        case syntax.Fence(opener, closer, items, separators):
            inside = _between(items, (_SEPARATORS[separator] for separator in separators))
            return _OPENERS[opener] + " " * _OPENERS[opener][-1:].isalpha() + inside + _CLOSERS[closer]
        case syntax.Group(body):
            return f"{{{unparse(body)}}}"
        case syntax.Matrix(rows):
            return _environment("bmatrix", rows)
        case syntax.Cases(values, conditions):
            return _environment("cases", zip(values, conditions, strict=True))
        case syntax.Brace(body, label):
            return f"\\underbrace{{{unparse(body)}}}_{{{unparse(label)}}}"
        case syntax.Broken():
            return "?"
    return ""


def _script(base: Node, sub: Node | None, sup: Node | None) -> str:
    text = f"{{{unparse(base)}}}" if isinstance(base, syntax.Script) else unparse(base)
    for sign, script in (("_", sub), ("^", sup)):
        if sign == "^" and isinstance(script, syntax.Label) and script.mark[0] in "'!%":
            text += script.mark.replace("%", r"\%")
        elif script is not None:
            inside = unparse(script)
            text += sign + (inside if len(inside) == 1 else f"{{{inside}}}")
    return text


def _between(nodes: Sequence[Node], joints: Iterable[str]) -> str:
    return "".join(joint + unparse(node) for joint, node in zip(["", *joints], nodes, strict=False))


def _environment(name: str, rows: Iterable[Iterable[Node]]) -> str:
    body = " \\\\ ".join(" & ".join(map(unparse, row)) for row in rows)
    return f"\\begin{{{name}}} {body} \\end{{{name}}}"

"""Edits of one token of the source: a sign, a digit or an exponent.

They are made in the text and not in the tree, so they reach every place of a formula, such as the inside of an
exponent or of a derivative, and keep all else as it was typed.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from derivation.frozen import frozen
from derivation.rules.hints.edits import Candidate, Remark, Replacement, side_cost
from derivation.rules.hints.sites import Sides
from derivation.rules.hints.slips import Option
from derivation.rules.hints.spelling import parsed
from derivation.rules.hints.trees import is_remainder
from derivation.syntax.latex import Macros, syntax
from derivation.syntax.latex.syntax import Node

TOKEN_KINDS = ("sign", "digit", "index digit", "exponent")

_SIGNS = {"+": "-", "-": "+", "−": "+"}
_COSTS = {
    "sign": 1.0,
    "next digit": 1.4,  # one more or one less
    "dropped token": 1.6,
    "digit of an index": 2.2,
    "other digit": 2.6,
}
_TOKENS = re.compile(r"(?P<skipped>%[^\n]*|\\(?:tag|label|[hv]space)\*?\{[^{}]*\}|\\\\\[[^\]]*\]|\\.)|[-+−0-9]")
_NUMBER = re.compile(r"(?<=[_^])[0-9]|[0-9]*\.?[0-9]+")
_INVERSE = re.compile(r"\^\{-1\}")  # with no sign it would be an exponent 1, which nobody writes
_SQUARE = re.compile(r"\^\s*(?:2|\{\s*2\s*\})")


@frozen
class TokenEdit:
    """An edit of the text. Its tree is parsed only when its turn comes."""

    cost: float
    side_cost: float
    kind: str
    side: int
    replacement: Replacement
    written: "_Side"

    @property
    def is_common(self) -> bool:
        return self.cost <= _COSTS["dropped token"]

    @property
    def rarity(self) -> float:
        return self.cost + self.side_cost

    def candidate(self) -> Candidate | None:
        start, end, new = self.replacement
        tree, old = self.written.replaced(self.replacement), self.written.source[start:end]
        if tree == self.written.tree or any(isinstance(node, syntax.Broken) for node in syntax.walk(tree)):
            return None
        if new.isdigit():  # name the whole number
            source, (first, last) = self.written.source, self.written.number_at(start)
            old, new = source[first:last], source[first:start] + new + source[end:last]
        words = f"write {new} for {old}" if new else f"drop {old}"
        if following := self.written.term_after(end) if self.kind == "sign" else None:
            option = Option(tree, "change the sign of {}", (following,))
        else:
            option = Option(tree, words.replace("{", "{{").replace("}", "}}"))
        return Candidate(self.rarity, self.kind, (((self.side,), tree),), (Remark(option, tree),), self.replacement)


@frozen
class _Side:
    tree: Node
    source: str
    macros: Macros

    @cached_property
    def nodes(self) -> list[Node]:
        return syntax.walk(self.tree)

    @cached_property
    def remainders(self) -> list[syntax.Span]:
        return [item.span for head, item in syntax.adjacent(self.nodes) if is_remainder(head, item)]

    def replaced(self, replacement: Replacement) -> Node:
        (first, last), (start, end, new) = self.tree.span, replacement
        return parsed(self.source[first:start] + new + self.source[end:last], self.macros)

    def term_after(self, position: int) -> Node | None:
        terms = (term for node in self.nodes if isinstance(node, syntax.Sum) for term in node.terms)
        return min(
            (term for term in terms if term.span.start >= position), key=lambda term: term.span.start, default=None
        )

    def number_at(self, position: int) -> tuple[int, int]:
        numbers = (found.span() for found in _NUMBER.finditer(self.source, *self.tree.span))
        return next(span for span in numbers if span[1] > position)

    def script_at(self, position: int) -> str:
        """Whether the innermost script round a position is a "sub" or a "sup". It is "" outside all scripts."""
        scripts = (
            (name, part.span)
            for node in reversed(self.nodes)
            if isinstance(node, syntax.Script)
            for name, part in (("sub", node.sub), ("sup", node.sup))
            if part is not None
        )
        return next((name for name, (start, end) in scripts if start <= position < end), "")


def token_edits(sides: Sides, source: str, macros: Macros, editable: tuple[int, ...]) -> list[TokenEdit]:
    """All of them, likeliest first."""
    found = []
    for side in editable:
        written = _Side(sides[side], source, macros)
        if parsed(source[slice(*written.tree.span)], macros) == written.tree:
            found += [
                TokenEdit(_COSTS[slip], side_cost(side, editable), kind, side, replacement, written)
                for slip, kind, replacement in _slips(written)
                if not any(start <= replacement.start < end for start, end in written.remainders)
            ]
    return sorted(found, key=lambda edit: edit.rarity)


def _slips(written: _Side) -> Iterator[tuple[str, str, Replacement]]:
    """Each with its row of the costs and its kind."""
    source, span = written.source, written.tree.span
    sums = (node for node in written.nodes if isinstance(node, syntax.Sum))
    leading = {node.span.start for node in sums if node.signs[0] == "-"}
    numbers = {node.span for node in written.nodes if isinstance(node, syntax.Number) and not node.font}
    products = (node.items for node in written.nodes if isinstance(node, syntax.Juxtaposition))
    coefficients = {items[0].span for items in products} & numbers
    for token in _TOKENS.finditer(source, *span):
        start, end = token.span()
        if token[0] in _SIGNS and not _INVERSE.match(source, start - 2):
            yield "sign", "sign", Replacement(start, end, "" if start in leading else _SIGNS[token[0]])
        elif token[0].isdigit():
            yield from _digits(written, start, least=((start, end) in numbers) + ((start, end) in coefficients))
    for start, end in coefficients:
        yield "dropped token", "digit", Replacement(start, end, "")
    for square in _SQUARE.finditer(source, *span):
        yield "dropped token", "exponent", Replacement(*square.span(), "")


def _digits(written: _Side, position: int, *, least: int) -> Iterator[tuple[str, str, Replacement]]:
    """A number does not become 0, which would hide what it multiplies, nor a coefficient or an exponent 1."""
    old, script = int(written.source[position]), written.script_at(position)
    is_exponent = script == "sup" and written.source[:position].rstrip("{ ").endswith("^")
    least = 0 if script == "sub" else 2 if is_exponent and least else least
    for digit in sorted(set(range(least, 10)) - {old}):
        replacement, is_next = Replacement(position, position + 1, str(digit)), abs(digit - old) == 1
        if script == "sub":
            yield from [("digit of an index", "index digit", replacement)] if is_next else ()
        else:
            yield "next digit" if is_next else "other digit", "exponent" if script else "digit", replacement

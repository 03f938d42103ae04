"""Taking syntax trees apart and putting them together, as terms with signs and as factors with scripts."""

from collections.abc import Iterator
from fractions import Fraction

from derivation.meaning import customs
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Number, Script, Symbol

TRANSPOSE = Symbol("T")
ZERO, ONE, TWO = Number(Fraction(0)), Number(Fraction(1)), Number(Fraction(2))
INVERSE, INVERSE_TRANSPOSE = syntax.Sum((ONE,), ("-",)), syntax.Sum((TRANSPOSE,), ("-",))
FLIPPED = {"+": "-", "-": "+"}


def signed(node: Node) -> list[tuple[str, Node]]:
    return list(zip(node.signs, node.terms, strict=True)) if isinstance(node, syntax.Sum) else [("+", node)]


def added(terms: list[tuple[str, Node]]) -> Node:
    if len(terms) == 1 and terms[0][0] == "+":
        return terms[0][1]
    return syntax.Sum(tuple(term for _, term in terms), tuple(sign for sign, _ in terms))


def factors(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, syntax.Juxtaposition) else (node,)


def multiplied(*items: Node) -> Node:
    flat = tuple(factor for item in items for factor in factors(item))
    return flat[0] if len(flat) == 1 else syntax.Juxtaposition(flat)


def bracketed(node: Node) -> Node:
    return syntax.Fence("(", ")", (node,))


def bare(node: Node) -> Node:
    while isinstance(node, syntax.Script):
        node = node.base
    return node


def is_head(node: Node) -> bool:
    """Whether it acts on what follows, as a function's name, a sum's sign or d/dx does."""
    if isinstance(node, syntax.Fraction):
        return is_derivative(node) and len(factors(node.numerator)) == 1
    letter = bare(node)
    operator = isinstance(letter, syntax.Symbol) and letter.font in ("blackboard", "roman", "calligraphic")
    return operator or isinstance(letter, syntax.Word | syntax.Operator)


def is_remainder(head: Node, following: Node) -> bool:
    """Whether it is the O of O(h^2). No edit is made there, since a lower order would mend any expansion."""
    return isinstance(following, syntax.Fence) and getattr(head, "letter", "") in ("O", "o")


def is_density(head: Node, following: Node) -> bool:
    """Whether it is the p of p(x) or of p(x | y), and not that of p (1 - p)."""
    is_law = getattr(bare(head), "letter", None) in customs.DENSITY and isinstance(following, syntax.Fence)
    return is_law and not any(isinstance(item, syntax.Sum) for item in syntax.children(following))


def is_derivative(fraction: syntax.Fraction) -> bool:
    marks = (bare(factors(part)[0]) for part in (fraction.numerator, fraction.denominator))
    return all(mark == syntax.Operator("partial") or getattr(mark, "letter", "") == "d" for mark in marks)


def transposed(factor: Node) -> Node:
    return toggled(factor, {None: TRANSPOSE, TRANSPOSE: None, INVERSE: INVERSE_TRANSPOSE, INVERSE_TRANSPOSE: INVERSE})


def scaled(term: Node, by: Fraction, size: Node | None = None, *, divide: bool = False) -> Node:
    """The term times a positive number, and times or over a size, all gathered into its leading coefficient."""
    items = list(factors(term))
    above: list[Node] = []
    below: list[Node] = []
    if isinstance(items[0], Number) and not items[0].font:
        above = [items.pop(0)]
    elif isinstance(items[0], syntax.Fraction) and isinstance(factors(items[0].numerator)[0], Number):
        above, below = list(factors(items[0].numerator)), list(factors(items.pop(0).denominator))  # type: ignore[attr-defined]
        below = [bracketed(part) if isinstance(part, syntax.Sum | syntax.Infix) else part for part in below]
    for parts, power in ((above, 1), (below, -1)):
        if parts and isinstance(parts[0], Number) and parts[0].value:
            by *= parts.pop(0).value ** power  # type: ignore[attr-defined]
    if size is not None:
        gaining, losing = (below, above + items) if divide else (above, below)
        if size not in losing:
            gaining.append(size)
        else:
            next(parts for parts in ((above, items) if divide else (below,)) if size in parts).remove(size)
    above = [Number(Fraction(by.numerator)), *above] if by.numerator != 1 else above
    below = [Number(Fraction(by.denominator)), *below] if by.denominator != 1 else below
    head = [syntax.Fraction(multiplied(*above or [ONE]), multiplied(*below))] if below else above
    return multiplied(*[*head, *items] or [ONE])


def rescaled(total: Node, by: Fraction, size: Node | None = None, *, divide: bool = False) -> Node:
    """A whole sum times a number of either sign."""
    terms = signed(total)
    sign, term = terms[0] if len(terms) == 1 else ("+", bracketed(total))
    if isinstance(term, syntax.Infix):
        term = bracketed(term)
    return added([(FLIPPED.get(sign, sign) if by < 0 else sign, scaled(term, abs(by), size, divide=divide))])


def toggled(factor: Node, scripts: dict[Node | None, Node | None]) -> Node:
    base, sub, sup = (factor.base, factor.sub, factor.sup) if isinstance(factor, Script) else (factor, None, None)
    takes_a_script = isinstance(base, Symbol | syntax.Fence | syntax.Group | syntax.Matrix | Script)
    if sup not in scripts or not (takes_a_script or isinstance(factor, Script)):
        return Script(bracketed(factor), sup=scripts[None])
    return Script(base, sub, scripts[sup]) if sub or scripts[sup] else base


def has(factor: Node, *scripts: Node) -> bool:
    return isinstance(factor, Script) and factor.sup in scripts


def neighbours(index: Node) -> Iterator[Node]:
    """One less and one more."""
    terms = signed(index)
    sign, last = terms[-1]
    offset = int(last.value) * (-1 if sign == "-" else 1) if isinstance(last, Number) else 0
    rest = terms[:-1] if isinstance(last, Number) else terms
    for shifted in (offset - 1, offset + 1):
        tail = [("-" if shifted < 0 else "+", Number(Fraction(abs(shifted))))]
        yield added(rest + tail if shifted or not rest else rest)


def fenced(node: Node) -> Node:
    return node if isinstance(node, syntax.Fence) and node.open in "([" else bracketed(node)


def grouped(node: Node) -> Node:
    return node if isinstance(node, Symbol | Script | Number) else bracketed(node)

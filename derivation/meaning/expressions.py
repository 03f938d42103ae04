"""One rule for each kind of syntax node, from the node to its draft."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import sympy

from derivation import terms as t
from derivation.meaning import customs, derivatives, entries, matrices, operations, products, scripts, sums, symbols
from derivation.meaning.analysis import cases, factors
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.ellipsis import Run
from derivation.meaning.faults import Unreadable
from derivation.meaning.functions import function_named
from derivation.meaning.gradients import derivative_of
from derivation.meaning.indices import integer
from derivation.meaning.names import (
    CONSTANTS,
    TRANSPOSE,
    UNIT,
    UPPER_INDEX,
    ZERO,
    Mention,
    Name,
    angled,
    items_of,
    letter_of,
    letters_in,
    subscripts,
    without_superscript,
)
from derivation.meaning.probability.worked_moments import bracketed_moment
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.sizes import Dimension, Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Topic
from derivation.terms import ONE

_TRANSPOSES = (TRANSPOSE, s.Label("'"))
_ZERO_MATRICES = frozenset((s.Symbol("O", "blackboard"), s.Symbol("O", "bold")))
_ARRAYS = frozenset("IXYW")  # blackboard letters that name no set
_OTHER_MEANINGS = {"[": (Topic.INTEGER_PART, Topic.OTHER_BRACKETS), "{": (Topic.FRACTIONAL_PART,)}
_RESERVED = frozenset(("const", "constant", "lim", "sup", "inf", "span", "dim", "range", "null", "ker", "adj"))
_DOTS = s.Dots()


def _name(reader: Reader, node: s.Symbol | s.Word) -> Draft:
    if (
        isinstance(node, s.Word)
        and (function_named(node.text) or sums.operator_of(node))
        and Name(node.text, "word") not in reader.scope.definitions
    ):
        raise Unreadable(f"{node.text} has nothing to act on", at=node.span)
    if isinstance(node, s.Word) and node.text.lower() in CONSTANTS and not reader.progress.strict:
        reader.doubt("it is not said what the constant is free of")
        label = ", ".join(sorted(definition.name.latex for definition in reader.expanding))
        own = tuple(reader.indices.values())
        return scalar(lambda: t.Var(rf"\text{{const}}_{{{label}}}", 1, 1, own))
    if isinstance(node, s.Word) and (" " in node.text or not node.text.isascii() or node.text.lower() in _RESERVED):
        raise Unreadable("words stand in the formula", at=node.span)
    if _is_zero_matrix(reader, node):
        return operations.zeros(reader)
    if isinstance(node, s.Symbol) and (
        node.letter == "infty" or (node.font == "blackboard" and node.letter not in _ARRAYS)
    ):
        raise Unreadable(f"{unparse(node)} is not a number or a matrix", at=node.span)
    named = reader.scope.survey.mention(node)
    assert named
    return symbols.meaning(reader, named.name)


def _is_zero_matrix(reader: Reader, node: s.Node) -> bool:
    return (
        node in _ZERO_MATRICES
        and not reader.scope.is_bound(Name("O", "bold"))
        and "array" not in reader.scope.survey.uses[Name("O", "bold")]
    )


def _script(reader: Reader, node: s.Script) -> Draft:
    base = node.base
    if isinstance(base, s.Fence) and (base.open == "||" or (base.open == "|" and scripts.names_norm(node.sub))):
        value = reader.at(node, scripts.norm(reader, _only(reader, base), node.sub))
    elif isinstance(base, s.Fence) and base.open == "<" and node.sub in (s.Symbol("F"), s.Word("F")):
        value = reader.read(base)
    elif isinstance(base, s.Fence) and base.close == "|" and isinstance(node.sub, s.Relation):
        value = _evaluated(reader, base, node.sub)
    elif node.sub is not None and (sized := _sized_constant(reader, base, node.sub)):
        value = sized
    elif _is_exponential(node):
        assert node.sup
        return scripts.exponential(reader, reader.read(node.sup), is_power=True)
    elif not (scripts.is_slice(node.sub) and reader.scope.survey.mention(base)) and (
        named := reader.scope.survey.mention(node)
    ):
        if not _is_power(reader, named, node):
            return _mentioned(reader, named, node)
        value = reader.read(without_superscript(node))
    else:
        return scripts.scripted(reader, reader.read(base), node)
    return value if node.sup is None else scripts.raised(reader, value, node.sup)


def _is_power(reader: Reader, named: Mention, node: s.Script) -> bool:
    """Whether the x^i that could number an example is a power, as it may be where x also stands by itself."""
    survey, name = reader.scope.survey, named.name
    if UPPER_INDEX not in name.sup or named.powers or name.is_bold or node.sup not in named.indices:
        return False
    base = survey.mention(without_superscript(node))
    beside = reader.progress.written.union(reader.arguments, *map(survey.names_behind, reader.expanding))
    if base is None or base.name not in beside or reader.scope.is_bound(name):
        return False
    is_layer = not customs.LAYER.set.isdisjoint(letters_in(node.sup or node))
    is_vector = "array" in survey.uses[base.name] and not name.is_capital
    usual = PLAUSIBLE if is_layer or is_vector else NATURAL
    if reader.ask("superscript", name, {"power": usual, "index": PLAUSIBLE - usual}) == "index":
        return False
    if survey.is_numbered_above(name):
        reader.doubt(f"a superscript of {name.whole.latex} is read as a power, and may be an index")
    return True


def _mentioned(reader: Reader, named: Mention, node: s.Script) -> Draft:
    if named.name.sup == "+" and named.name._replace(sup="") in reader.scope.declarations and reader.progress.strict:
        named = Mention(named.name._replace(sup=""), named.indices, (s.Label("+"), *named.powers))
    if named.indices and (argument := reader.arguments.get(named.name.member(named.indices))):
        return reduce(partial(scripts.raised, reader), named.powers, argument)
    indices = tuple(integer(reader, index) for index in named.indices)
    powers = list(named.powers)
    if (
        powers
        and len(indices) == 2
        and (not named.name.is_bold or named.name.whole in reader.progress.present)
        and _acts_first(powers[0], named.name)
        and not _is_a_block(reader, named)
        and (
            reader.ask("entry of", (named.name, powers[0]), {"the result": NATURAL, "the matrix": PLAUSIBLE})
            == "the result"
        )
    ):
        if powers[0] in _TRANSPOSES:
            indices, powers = indices[::-1], powers[1:]
        else:
            whole = scripts.raised(reader, symbols.meaning(reader, named.name.whole), powers[0])
            return entries.entry(reader, whole, indices)
    value = reader.at(node, symbols.meaning(reader, named.name, indices))
    is_idle = len(indices) == 2 and powers[:1] and powers[0] in _TRANSPOSES and reader.is_scalar(value)
    if is_idle:
        reader.weaken(f"{unparse(node)} is a number, although it is transposed", Loss.MATRIX, symbol=named.name.latex)
    for power in powers:
        value = scripts.raised(reader, value, power)
    return value


def _is_a_block(reader: Reader, named: Mention) -> bool:
    """Whether A_{11} is declared by itself, or A is made of such parts."""
    scope, name = reader.scope, named.name
    bodies = (each.body for each in scope.definitions.get(name.whole, ()))
    return name.member(named.indices) in scope.declarations or any(name in scope.survey.names(body) for body in bodies)


def _acts_first(power: s.Node, name: Name) -> bool:
    """In A^T_{ij} and A^{-1}_{ij} the entry is picked last."""
    is_inverse = isinstance(power, s.Sum) and power.signs == ("-",) and name.is_capital
    return power in (*_TRANSPOSES, s.Label("dagger"), s.Label("+")) or is_inverse


def _is_exponential(node: s.Script) -> bool:
    base = node.base
    if not (isinstance(base, s.Symbol) and base.letter == "e" and base.font in ("", "roman") and not base.accents):
        return False
    if node.sub is not None or node.sup is None or isinstance(node.sup, s.Label) or node.sup == TRANSPOSE:
        return False
    return not isinstance(node.sup, s.Number)


def _sized_constant(reader: Reader, base: s.Node, sub: s.Node) -> Draft | None:
    """An identity, zeros or ones, with the size as a subscript."""
    base = ZERO if _is_zero_matrix(reader, base) else base
    is_identity = isinstance(base, s.Symbol) and reader.scope.may_be_identity(
        Name(base.letter, base.font, base.accents)
    )
    if not (is_identity or (isinstance(base, s.Number) and base.value in (0, 1))):
        return None
    if base == UNIT and any(each.letter in customs.EVENT for each in reader.scope.survey.names(sub)):
        raise Unreadable(f"the indicator of the event {unparse(sub)} is not supported", at=sub.span)
    parts = sub.operands if isinstance(sub, s.Infix) else (sub,) if isinstance(sub, s.Number) else subscripts(sub)
    if isinstance(sub, s.Juxtaposition) and isinstance(parts[0], s.Number) and parts[0].value > 1:
        parts = (sub,)  # one size, such as 2n
    if is_identity and any(letter_of(part) in (*customs.INDEX.letters, *reader.indices) for part in parts):
        return None
    if is_identity and list(parts) == [UNIT]:
        return None  # the first of a family, such as of indicators
    if is_identity and len(parts) == 2 and UNIT in parts and parts[0] != parts[1]:
        base, is_identity = UNIT, False  # a row or a column of ones
    elif is_identity and len(parts) == 2 and parts[0] != parts[1]:
        parts = (sub,)
    sizes: list[Dimension] = [_size_or_label(reader, part) for part in parts]
    if is_identity:
        reader.progress.counted.update(dict.fromkeys(size for size in sizes if isinstance(size, sympy.Symbol)))
        return operations.identity(reader, sizes[0])
    assert isinstance(base, s.Number)
    if len(sizes) > 2:
        raise Unreadable(f"the subscript {unparse(sub)} is not understood", at=sub.span)
    if (
        base.value
        and len(sizes) == 1
        and reader.ask("sized one", sub, {"column": NATURAL}, {"matrix": STRAINED}) == "matrix"
    ):
        reader.weaken(f"1 with the subscript {unparse(sub)} is a matrix of ones", Loss.NOTATION)
        sizes *= 2
    cols = sizes[1] if len(sizes) == 2 else ONE if base.value else Unknown(proper=False)
    return operations.filled(reader, t.Ones if base.value else t.Zeros, sizes[0], cols)


def _size_or_label(reader: Reader, node: s.Node) -> Dimension:
    if isinstance(node, s.Relation | s.Fence):
        raise Unreadable("an indicator is not supported", at=node.span)
    if letter := letter_of(node):
        return integer(reader, node, is_size=True) if letter not in reader.progress.free else Unknown()
    return integer(reader, node, is_size=True)


def _evaluated(reader: Reader, fence: s.Fence, where: s.Relation) -> Draft:
    if where.signs != ("=",):
        raise Unreadable("this evaluation is not understood", at=where.span)
    body = _only(reader, fence)
    variable, value = operations.alike(reader, [reader.read(side) for side in where.sides], "cannot set {} to {}")

    def build(term: t.Term) -> t.Term:
        if not isinstance(variable.term, t.Var):
            raise Unreadable("this evaluation is not understood", at=where.span)
        return t.At(term, variable.term, value.term)

    return operations.mapped(build, body)


def _only(reader: Reader, fence: s.Fence) -> Draft:
    if len(fence.items) != 1:
        raise Unreadable(f"{unparse(fence)} is not understood", at=fence.span)
    return reader.read(fence.items[0])


def _fence(reader: Reader, node: s.Fence) -> Draft:
    if node.open == "||":
        return scripts.norm(reader, _only(reader, node), None)
    if node.open == "|" and any(
        getattr(each, "open", "") == "{" and each.separators for each in node.items if isinstance(each, s.Fence)
    ):
        raise Unreadable("the size of a set is not supported", at=node.span)
    if node.open == "|":
        return scripts.barred(reader, _only(reader, node))
    if node.open == "binom" and not any(letter_of(item) or isinstance(item, s.Number) for item in node.items[1:]):
        return matrices.down(reader, node.items)  # a small column
    if node.open == "[" and _is_a_map(reader, node.items):
        raise Unreadable(f"{unparse(node)} may be the matrix of a linear map", at=node.span)
    if angled(node):
        reader.weaken_under(Topic.OTHER_MEAN, "angle brackets are an expectation")
        reader.remark("angle brackets round one thing are read as its expectation")
        return reader.read(bracketed_moment(reader.scope, node))
    if node.open == "<" and len(node.items) == 2:
        left, right = (reader.read(item) for item in node.items)
        if reader.is_matrix(left) != reader.is_matrix(right) and len(reader.progress.declarations) < 2:
            raise reader.mismatch("cannot take the inner product of {} and {}", left, right, doubtful=True)
        if reader.is_scalar(left) and not reader.progress.strict:
            reader.weaken(f"{unparse(node)} is a product of numbers", Loss.NOTATION)
        reader.weaken_if_redefined("<", Topic.OTHER_INNER_PRODUCT)
        return operations.inner(reader, left, right)
    if node.open not in ("(", "[", "{", ".") or not node.items:
        raise Unreadable(f"the brackets of {unparse(node)} are not supported", at=node.span)
    if len(node.items) == 1 and (items := items_of(node.items[0])) and _DOTS in items and node.open == "[":
        return matrices.across(reader, items)
    for topic in _OTHER_MEANINGS.get(node.open, ()) if len(node.items) == 1 else ():
        reader.weaken_under(topic, "its brackets only group")
    return reader.read(node.items[0]) if len(node.items) == 1 else matrices.listed(reader, node)


def _is_a_map(reader: Reader, items: tuple[s.Node, ...]) -> bool:
    """Whether they are one capital, which the notes also apply to an argument."""
    named = reader.scope.survey.mention(items[0]) if len(items) == 1 and isinstance(items[0], s.Symbol) else None
    return named is not None and named.name.is_capital and "called" in reader.scope.survey.uses[named.name]


def _number(reader: Reader, node: s.Number) -> Draft:
    if node.font and node.value == 0:
        return operations.zeros(reader)
    if node.font and node.value == 1:
        loose = {"identity": STRAINED, "number": STRAINED, "matrix": STRAINED}
        kind = reader.ask("bold one", None, {"column": NATURAL}, loose)
        if kind != "number":
            ones = operations.filled(reader, t.Ones, Unknown(), ONE if kind == "column" else Unknown())
            return operations.identity(reader, Unknown()) if kind == "identity" else ones
    return constant(sympy.Rational(node.value.numerator, node.value.denominator))


def _fraction(reader: Reader, node: s.Fraction) -> Draft:
    if found := derivatives.leibniz(node):
        if found[0] is None:
            raise Unreadable("a derivative has nothing to act on", at=node.span)
        return derivative_of(reader, reader.read(found[0]), found[1])
    if derivatives.is_of_higher_order(node):
        raise Unreadable("a derivative of order above two is not supported", at=node.span)
    if all(map(_is_a_variation, (node.numerator, node.denominator))):
        reader.doubt("a quotient of two δ may be a derivative", Gap.NOTATION, Gravity.GRAVE)
    return operations.divided(reader, reader.read(node.numerator), reader.read(node.denominator))


def _is_a_variation(node: s.Node) -> bool:
    first, *others = items_of(node)
    return bool(others) and letter_of(first) in customs.VARIATION


def _root(reader: Reader, node: s.Root) -> Draft:
    body = reader.read(node.body)
    if node.degree is None and not reader.is_matrix(body):
        return operations.apply("sqrt", body)
    degree = constant(sympy.Integer(2)) if node.degree is None else reader.read(node.degree)
    if reader.is_matrix(body) and reader.ask("root", None, {"entrywise": NATURAL}, {"power": PLAUSIBLE}) == "entrywise":
        reader.weaken_under(Topic.MATRIX_FUNCTION, "the root is taken of each entry")
        return operations.mapped(lambda term: t.Apply("pow", term, t.Div(t.Constant(1), degree.term)), body)
    return scripts.powered(reader, body, operations.divided(reader, constant(ONE), degree))


def _cases(reader: Reader, node: s.Cases) -> Draft:
    """Two cases by whether two indices are equal are written with a delta."""
    first = node.conditions[0]
    if not (len(node.values) == 2 and isinstance(first, s.Relation) and first.signs in (("=",), ("!=",))):
        return cases.by_cases(reader, node)
    survey = reader.scope.survey
    if not all(letter_of(side) in (*survey.indices, *customs.CASE_INDEX.letters) for side in first.sides):
        return cases.by_cases(reader, node)
    i, j = (integer(reader, side) for side in first.sides)
    values = operations.alike(reader, [reader.read(value) for value in node.values], "the cases are {} and {}")
    same, other = values if first.signs == ("=",) else values[::-1]
    delta = t.Delta(i, j)
    return replace(
        same,
        number=None,
        build=lambda: t.Add(t.Mul(delta, same.term), t.Mul(t.minus(t.Constant(1), delta), other.term)),
    )


def _accent(reader: Reader, node: s.Accent) -> Draft:
    if node.name != "vec" or not isinstance(node.body, s.Sum):  # an arrow over A B joins two points
        raise Unreadable("an accent over an expression is not understood", at=node.span)
    return reader.read(node.body)


def _broken(_: Reader, node: s.Broken) -> Draft:
    raise Unreadable(node.cause, node.help, node.at)


def _refusing(cause: str) -> Callable[[Reader, s.Node], Draft]:
    def rule(_: Reader, node: s.Node) -> Draft:
        raise Unreadable(cause, at=node.span)

    return rule


_RULES: dict[type, Callable[[Reader, Any], Draft]] = {
    s.Symbol: _name,
    s.Word: _name,
    s.Number: _number,
    s.Script: _script,
    s.Juxtaposition: products.product,
    s.Infix: products.product,
    s.Sum: lambda reader, node: sums.signed_sum(reader, factors.regrouped(node)),
    s.Fraction: _fraction,
    s.Root: _root,
    s.Fence: _fence,
    s.Group: lambda reader, node: reader.read(node.body),
    s.Brace: lambda reader, node: reader.read(node.body),
    s.Matrix: matrices.matrix,
    s.Cases: _cases,
    s.Broken: _broken,
    s.Accent: _accent,
    s.Operator: _refusing("an operator has nothing to act on"),
    s.Dots: _refusing("the pattern of the dots is not clear"),
    Run: _refusing("a list with dots stands where one value should"),
    s.Label: _refusing("a mark stands where a value should"),
    s.Empty: _refusing("one side is missing"),
    s.Relation: _refusing("a relation stands inside an expression"),
    s.Sequence: _refusing("a list is not an expression that can be judged"),
}
RULES = {kind: factors.before(kind, rule) for kind, rule in _RULES.items()}

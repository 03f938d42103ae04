"""What must hold for a point to be real and feasible, whether the facts settle it, and its plainest form."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from derivation import terms as t
from derivation.judges import judge, plausible
from derivation.terms import SCALAR, Claim, Fact, Node, Proposition, Relation
from derivation.terms.algebra import Algebra, collect, simplify, single, size
from derivation.writing.calculus.conditions import SEED, closed, invertible, signed
from derivation.writing.calculus.dependence import is_zero, zero
from derivation.writing.calculus.signs import STATED, Signs
from derivation.writing.handout import Range

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "!=": "=", "=": "!="}
_TURNED = {"<": ">", "<=": ">=", "prec": "succ", "preceq": "succeq"}


class Standing(Enum):
    HOLDS = auto()
    NEVER = auto()
    OPEN = auto()  # it depends on the data


def existence(node: Node, is_new: Callable[[Node], bool]) -> Iterator[Proposition]:
    """That the logarithms, roots and quotients exist, innermost first, in the parts that `is_new` accepts."""
    if not is_new(node):
        return
    for child in t.children(node):
        for each in existence(child, is_new):
            is_bound = isinstance(node, t.Binder) and node.index in t.free_symbols(each)
            yield t.ForAll(each, *node.args[1:]) if is_bound else each
    match node:
        case t.Apply("log" | "sqrt" as function, (operand,)):
            yield Relation(">" if function == "log" else ">=", operand, zero(operand.shape))
        case t.Power(base, t.Constant(exponent)) if exponent.is_Rational and not exponent.is_Integer:
            yield signed(base, strict=bool(exponent < 0))
        case t.Power(base, t.Constant(exponent)) if exponent.is_negative:
            yield invertible(base)
        case t.Inverse(operand) | t.Div(_, operand) if isinstance(node, t.Inverse) or operand.shape == SCALAR:
            if is_new(operand):
                yield invertible(operand)


def unquantified(proposition: Proposition) -> Proposition:
    return unquantified(proposition.body) if isinstance(proposition, t.ForAll) else proposition


def is_equation(constraint: Proposition) -> bool:
    return isinstance(said := unquantified(constraint), Relation) and said.sign == "="


def quantifiers(proposition: Proposition) -> tuple[Range, ...]:
    if not isinstance(proposition, t.ForAll):
        return ()
    return Range(proposition.index, proposition.low, proposition.high), *quantifiers(proposition.body)


def within(proposition: Proposition, change: Callable[[Proposition], Proposition]) -> Proposition:
    """The proposition with what stands under its quantifiers changed."""
    if not isinstance(proposition, t.ForAll):
        return change(proposition)
    body = within(proposition.body, change)
    return t.ForAll(body, *proposition.args[1:]) if proposition.index in t.free_symbols(body) else body


def holds(proposition: Proposition, facts: tuple[Fact, ...]) -> bool:
    """Whether the facts imply it: by its form, or else as the judges find."""
    if holds_by_form(proposition, facts):
        return True
    claim = Claim(closed(proposition, *(fact.proposition for fact in facts)), facts)
    return plausible(claim, seed=SEED) is not False and judge(claim, seed=SEED).passed


def standing(proposition: Proposition, facts: tuple[Fact, ...]) -> Standing:
    if holds(proposition, facts):
        return Standing.HOLDS
    opposite = negation(proposition)
    return Standing.NEVER if opposite is not None and holds(opposite, facts) else Standing.OPEN


def opposite(relation: Relation) -> Relation:
    """The relation between the same scalars that holds exactly where this one fails."""
    return Relation(_OPPOSITES[relation.sign], relation.lhs, relation.rhs)


def negation(proposition: Proposition) -> Proposition | None:
    """Of a relation between scalars, the opposite one. Of a family of them, the opposite for every member."""
    said = unquantified(proposition)
    if not isinstance(said, Relation) or said.lhs.shape != SCALAR or said.sign not in _OPPOSITES:
        return None
    return within(proposition, lambda _: opposite(said))


def holds_by_form(proposition: Proposition, facts: tuple[Fact, ...]) -> bool:
    signs = Signs(facts)
    match unquantified(proposition):
        case t.Is("invertible", subject):
            return signs.is_invertible(subject)
        case Relation("!=", lhs, rhs) if lhs.shape == SCALAR:
            return signs.is_invertible(t.minus(lhs, rhs))
        case Relation(sign, lhs, rhs) if sign in STATED:
            is_form = lhs.shape == SCALAR or (sign in t.LOEWNER_ORDERS) == (lhs.shape.rows == lhs.shape.cols)
            found, wanted = signs.of(t.minus(lhs, rhs)), STATED[sign]
            return is_form and found.direction == wanted.direction and found.strict >= wanted.strict
    return False


def plainest(proposition: Proposition, facts: tuple[Fact, ...]) -> Proposition:
    """An equivalent condition without the factors whose signs are known, as a > 0 for 1/a > 0."""
    return within(proposition, lambda said: _plainest(said, facts))


def _plainest(said: Proposition, facts: tuple[Fact, ...]) -> Proposition:
    if not isinstance(said, Relation) or said.sign == "=":
        return said
    if said.sign in _TURNED:
        turned = _plainest(Relation(_TURNED[said.sign], said.rhs, said.lhs), facts)
        return min(Relation(said.sign, *(simplify(side, facts) for side in said.args[1:])), turned, key=size)
    algebra, signs = Algebra(facts), Signs(facts)
    as_it_is = Relation(said.sign, simplify(said.lhs, facts), simplify(said.rhs, facts))
    if not (whole := algebra.monomial(t.minus(said.lhs, said.rhs))):
        return as_it_is
    (scalars, word), number = whole.first
    direction, kept = 1 if number > 0 else -1, []
    for scalar, exponent in scalars:
        sign = signs.of(scalar.term)
        if sign.strict or (sign.direction and exponent < 0):
            direction *= sign.direction if exponent % 2 == 1 else 1
        else:
            kept.append((scalar, 1 if exponent % 2 or said.sign == "!=" else exponent))
    match core := algebra.spelled(single(whole.shape, tuple(kept), word)):
        case t.Power(base, t.Constant(exponent)) if not exponent.is_Integer and direction > 0:
            core = base
        case t.Apply("sqrt", (base,)) if direction > 0 and said.sign in (">", "!="):
            return _plainest(signed(base), facts)
        case t.Inverse(base) if said.sign == "succ":
            core = base
        case t.Power(base, t.Constant(2)) if said.sign == ">" and direction > 0 and base.shape == SCALAR:
            return _plainest(invertible(base), facts)
    polynomial = algebra.polynomial(core, lambda _: False).scaled(1 if said.sign == "!=" else direction)
    above, below = (
        algebra.spelled(collect(core.shape, ((m, side * c) for m, c in polynomial if side * c > 0))) for side in (1, -1)
    )
    mirrored = {new: old for old, new in _TURNED.items()}.get(said.sign, said.sign)
    is_backwards = is_zero(above) or not t.variables(above)
    plain = Relation(mirrored, below, above) if is_backwards else Relation(said.sign, above, below)
    return min(plain, as_it_is, key=size)

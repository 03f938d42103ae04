"""What the form of a claim shows, before anything is evaluated: how long it is, and what it sets out to do."""

from derivation import terms as t
from derivation.rules.sides import sides_of, unknowns
from derivation.terms import Claim

SHORT = 4  # symbols, as in A B = B A
_ARITHMETIC = (t.Var, t.Named, t.Constant, t.Zeros, t.Identity, t.Add, t.Neg, t.Mul, t.Div, t.Power, t.Transpose)
_UNKNOWN = (t.Opaque, t.Activation, t.Density, t.Expectation, t.ConditionalExpectation, t.Covariance)
_OF_A_COMPOUND = (t.Transpose, t.Inverse, t.Power, t.Det, t.Trace, t.Norm, t.Apply)


def length(node: t.Node) -> int:
    """How many times a symbol is written in it."""
    return 1 if isinstance(node, t.Var | t.Named | t.Opaque) else sum(map(length, t.children(node)))


def calls(node: t.Node) -> int:
    """How many functions it applies, such as a logarithm or an absolute value."""
    return sum(isinstance(part, t.Apply | t.Activation | t.Opaque) for part in t.subterms(node))


def unknown_terms(node: t.Node) -> set[t.Node]:
    """Its calls of unknown functions, and its densities and moments."""
    return {part for part in t.subterms(node) if isinstance(part, _UNKNOWN)}


def is_short(proposition: t.Proposition) -> bool:
    """Whether it is no longer than a usual property, such as A B = B A or P^2 = P."""
    return length(proposition) <= SHORT and not t.holds_any(proposition, t.Columns)


def is_identity(claim: Claim) -> bool:
    """Whether it rests on no assumption and no definition."""
    return not (claim.facts or t.holds_any(claim.goal, t.Named))


def is_arithmetic(claim: Claim) -> bool:
    """Whether it only adds, multiplies, divides and transposes."""
    return all(isinstance(part, _ARITHMETIC) for side in sides_of(claim) for part in t.subterms(side))


def opens_brackets(claim: Claim) -> bool:
    """Whether it has the same symbols on both sides, and on the left a function of a sum or product, as (AB)^T is."""
    left, right = sides_of(claim)
    operands = (t.children(node)[0] for node in t.subterms(left) if isinstance(node, _OF_A_COMPOUND))
    is_compound = any(isinstance(each, t.Mul | t.Add) for each in operands) or (
        isinstance(left, t.Mul) and sum(isinstance(factor, t.Add) for factor in left.factors) > 1
    )
    return (
        is_compound and unknowns(left) == unknowns(right) and len(unknowns(left)) > 1 and right not in t.subterms(left)
    )


def works_out(claim: Claim, *kinds: type[t.Term]) -> bool:
    """Whether its left side is such a term of more than an unknown function, and its right side a formula for that."""
    left, right = sides_of(claim)
    left = left.operand if isinstance(left, t.At) else left
    operands = (each.body if isinstance(each, t.Named) else each for each in t.children(left)[:1])
    is_known = not any(isinstance(each, t.Opaque) for each in operands) or t.holds_any(right, t.Derivative)
    is_formula = bool(unknowns(right)) or (isinstance(left, t.Derivative) and isinstance(right, t.Identity))
    return isinstance(left, kinds) and is_known and is_formula


def keeps_its_parts(before: Claim, after: Claim) -> bool:
    """Whether a repair keeps every unknown and every term, and brings in none.

    A part that it drops or adds may well vanish, or equal one, for a reason that is given in words.
    """
    return unknowns(before.goal) == unknowns(after.goal) and _plus_signs(before.goal) == _plus_signs(after.goal)


def mends_a_letter(before: Claim, after: Claim) -> bool:
    """Whether a stray symbol becomes one that its side holds already, so that it was no short name for that."""
    edited = [(old, new) for old, new in zip(sides_of(before), sides_of(after), strict=True) if old != new]
    return len(edited) == 1 and all(
        unknowns(new) < unknowns(old) and length(old) == length(new) > SHORT for old, new in edited
    )


def _plus_signs(node: t.Node) -> int:
    own = len(node.summands) - 1 if isinstance(node, t.Add) else 0
    return 0 if isinstance(node, t.Named) else own + sum(map(_plus_signs, t.children(node)))

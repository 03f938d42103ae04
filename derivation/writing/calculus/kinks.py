"""The places where an objective has no derivative: absolute values, maxima, norms, and roots at zero."""

from collections.abc import Iterator
from typing import NamedTuple

from derivation import terms as t
from derivation.terms import SCALAR, Node, Term
from derivation.terms.algebra import statements
from derivation.writing.calculus.dependence import is_zero, zero
from derivation.writing.calculus.problem import Posed
from derivation.writing.calculus.signs import Signs

_JUMPS = (t.Rank, t.PseudoInverse, t.Eigenvalue)
_FLAT = ("diagonal", "lower triangular", "upper triangular")  # properties that no open set of matrices has


class Kink(NamedTuple):
    """`term` is `above` where `gap` is positive or zero, and `below` where it is negative. A root has no `below`."""

    term: Term
    gap: Term
    above: Term
    below: Term | None


def kink(term: Node) -> Kink | None:
    """Of a function that has two branches on each entry."""
    match term:
        case t.Apply("abs", (operand,)) | t.Norm(operand) if term.shape == operand.shape:
            return Kink(term, operand, operand, t.Neg(operand))
        case t.Apply("relu", (operand,)):
            return Kink(term, operand, operand, zero(term.shape))
        case t.Apply("max" | "min" as function, arguments):
            first, second = (_like(term, each) for each in sorted(arguments, key=is_zero))
            gap = first if is_zero(second) else t.minus(first, second)
            return Kink(term, gap, *((first, second) if function == "max" else (second, first)))
        case t.Apply("sqrt", (operand,)) if term.shape == SCALAR:
            return Kink(term, operand, term, None)
        case t.Power(base, t.Constant(exponent)) if term.shape == SCALAR and _is_root(exponent):
            return Kink(term, base, term, None)
    return None


def _is_root(exponent: t.Size) -> bool:
    return bool(exponent.is_Rational and exponent > 0 and not exponent.is_Integer)


def _like(term: Term, argument: Term) -> Term:
    if argument.shape == term.shape:
        return argument
    return zero(term.shape) if is_zero(argument) else t.Mul(argument, t.Ones(*term.shape))


def rough_parts(node: Node, problem: Posed) -> Iterator[Term]:
    """The parts that may have no derivative by the unknowns somewhere in the domain, outermost first."""
    if not problem.moves(node):
        return
    match node:
        case t.Power(t.Norm(operand, kind), t.Constant(exponent)) if exponent.is_even and exponent > 0:
            if kind == "F" or (kind == "2" and 1 in operand.shape):
                yield from rough_parts(operand, problem)
                return
        case t.Div(numerator, t.Norm(operand, "2" | "F") | t.Apply("sqrt", (operand,))):  # a divisor is not zero
            yield from (*rough_parts(numerator, problem), *rough_parts(operand, problem))
            return
    if isinstance(node, Term) and _is_rough(node, problem):
        yield node
    for child in t.children(node):
        yield from rough_parts(child, problem)


def _is_rough(term: Term, problem: Posed) -> bool:
    if (found := kink(term)) is not None:
        return found.below is not None or not Signs((*problem.facts, *problem.domain)).of(found.gap).strict
    return isinstance(term, (t.Norm, *_JUMPS)) or (isinstance(term, t.Apply) and term.function in ("sign", "sqrt"))


def is_smooth(problem: Posed) -> bool:
    """Whether the objective has a derivative all over an open domain, so that an extremum must be stationary."""
    is_flat = any(isinstance(said, t.Is) and said.quality in _FLAT for said, _ in statements(problem.domain))
    return not is_flat and not any(rough_parts(problem.objective, problem))

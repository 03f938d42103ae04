"""A derivative is worked out, or put as a product of derivatives, and none of those is by its variable."""

from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning.derivatives import leibniz
from derivation.meaning.names import ZERO, bare, items_of, unbolded
from derivation.rules.proofreading.letters import is_sum
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


def wrong_variables(written: Written, _: Notes) -> Iterator[Suspicion]:
    equations = written.equations if s.Fraction in written.kinds else ()
    for left, right in (pair for equation in equations for pair in pairwise(equation.sides)):
        factors = [each for each in _factors(right) if not is_sum(each)]
        if (own := _variable(left)) is None or not factors or _is_a_bias(own):
            continue
        is_applied = len(factors) == 2 and getattr(factors[0], "numerator", None) == s.Operator("partial")
        variables = [_variable(each) for each in (factors[:1] if is_applied else factors)]
        others = [each for each in s.walk(right) if _variable(each)]
        if len(factors) > 1 and all(variables) and not any(_variable(each) == own for each in others):
            message = f"the derivative on the left is by {unparse(own)}, and none on the right is"
            yield Suspicion(others[0 if is_applied else -1], message)


def _factors(node: s.Node) -> list[s.Node]:
    return [each for operand in (node.operands if isinstance(node, s.Infix) else (node,)) for each in items_of(operand)]


def _variable(node: s.Node) -> s.Node | None:
    """That of a partial derivative, whatever its font."""
    under = items_of(node.denominator) if isinstance(node, s.Fraction) else ()
    found = leibniz(node) if len(under) == 2 and under[0] == s.Operator("partial") else None
    return unbolded(bare(found[1][0])) if found else None


def _is_a_bias(variable: s.Node) -> bool:
    """The last factor of its chain rule is 1, and is left out."""
    return any(getattr(each, "letter", "") in ("b", "c", "beta", "theta") or each == ZERO for each in s.walk(variable))

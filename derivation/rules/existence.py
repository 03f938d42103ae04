"""Steps whose roots or inverses exist only in a special case, which is then all that the judges try."""

from itertools import combinations

from derivation import terms as t
from derivation.judges import plausible
from derivation.rules.sides import unknowns
from derivation.terms import Claim, Index
from derivation.terms.moment_orders import AVERAGES


def special_case(claim: Claim, seed: int) -> str | None:
    """What must be so for all that it writes to exist, where that is hardly meant."""
    roots = _under_roots(claim.goal)
    if _are_opposed(roots, seed):
        return "what stands under its roots is zero"
    if any(_is_a_skewed_product(each, claim, seed) for each in roots):
        return "a product of matrices under a root is symmetric"
    return _of_sizes(claim, seed) or _of_a_trivial_matrix(claim, seed)


def _under_roots(goal: t.Proposition) -> list[t.Term]:
    """The operands of square roots and of powers that need not be whole, but for those with a running index."""
    found: list[t.Term] = []
    for node in t.subterms(goal):
        match node:
            case t.Apply("sqrt", (operand,)) | t.Power(operand, t.Var() | t.Div()):
                found.append(operand)
            case t.Power(operand, t.Constant(value)) if value.is_Rational and not value.is_Integer:
                found.append(operand)
    return [each for each in dict.fromkeys(found) if t.variables(each) and t.free_symbols(each) <= _sizes_in(each)]


def _sizes_in(term: t.Term) -> set[object]:
    return {symbol for each in t.variables(term) for size in each.shape for symbol in size.free_symbols}


def _are_opposed(roots: list[t.Term], seed: int) -> bool:
    numbers = (each for each in roots if each.shape == t.SCALAR and not t.holds_any(each, *AVERAGES))
    pairs = ((a, b) for a, b in combinations(numbers, 2) if unknowns(a) == unknowns(b))
    return any(plausible(Claim(t.equal(a, t.Neg(b))), seed=seed) for a, b in pairs)


def _is_a_skewed_product(term: t.Term, claim: Claim, seed: int) -> bool:
    """As A B is, which has a definite root only if its factors commute."""
    if not isinstance(term, t.Mul) or t.ONE in term.shape or term.shape.rows != term.shape.cols:
        return False
    names = [unknowns(each) for each in term.factors if each.shape != t.SCALAR]
    return names != names[::-1] and plausible(Claim(t.equal(t.Transpose(term), term), claim.facts), seed=seed) is False


def _of_a_trivial_matrix(claim: Claim, seed: int) -> str | None:
    """As I - P has an inverse, for a projector P, only where P is zero."""
    sums = (node.operand for node in t.subterms(claim.goal) if isinstance(node, t.Inverse))
    for operand in dict.fromkeys(each for each in sums if isinstance(each, t.Add) and each.shape != t.SCALAR):
        matrix, *others = t.variables(operand) or (operand,)
        own = tuple(each for each in claim.facts if unknowns(each.proposition) == unknowns(operand))
        if others or not (own and isinstance(matrix, t.Var)):
            continue
        given = (*own, t.Fact(t.Is("invertible", operand)))
        if plausible(Claim(t.equal(matrix, t.Zeros(*matrix.shape)), given), seed=seed):
            return f"{matrix.name} is zero"
    return None


def _of_sizes(claim: Claim, seed: int) -> str | None:
    """An inverted product is no larger than the sizes that its factors share."""
    inverted = (node.operand for node in t.subterms(claim.goal) if isinstance(node, t.Inverse))
    bounds = dict.fromkeys(bound for each in inverted if isinstance(each, t.Mul) for bound in _bounds(each))
    facts = tuple(each for each in claim.facts if not unknowns(each.proposition))
    for outer, inner in bounds:
        if inner == t.ONE or (inner, outer) in bounds:
            return f"{outer} = {inner}"
        if facts and plausible(Claim(t.Relation(">", t.Constant(outer), t.Constant(inner)), facts), seed=seed):
            return f"{outer} is at most {inner}"
    return None


def _bounds(product: t.Mul) -> list[tuple[Index, Index]]:
    """Its size, with each other size through which it passes."""
    arrays, outer = [each for each in product.factors if each.shape != t.SCALAR], product.shape.rows
    if len(arrays) > 2 and any(t.ONE in each.shape for each in arrays):  # two of them may make a number
        return []
    return [(outer, each.shape.cols) for each in arrays[:-1] if outer != t.ONE and each.shape.cols != outer]

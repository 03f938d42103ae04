"""How a term depends on a variable, which may be a Var, a defined name, or a part of either."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.terms import Node, Term

N = TypeVar("N", bound=Node)


def whole(variable: Term) -> t.Var | t.Named:
    while isinstance(variable, t.Slice):
        variable = variable.operand
    if not isinstance(variable, t.Var | t.Named):
        raise DerivationError("the variable must be a symbol, a defined name, or an entry, row or column of one")
    return variable


def is_member(node: Node, variable: Term) -> bool:
    """Whether the node is the variable's matrix, or another of its family."""
    root = whole(variable)
    return type(node) is type(root) and node.name == root.name and len(node.indices) == len(root.indices)


@lru_cache(maxsize=8192)
def depends(node: Node, variable: Term) -> bool:
    return is_member(node, variable) or any(depends(child, variable) for child in t.children(node))


def dependent_parts(node: Node, variable: Term) -> Iterator[Node]:
    return (part for part in t.subterms(node) if depends(part, variable))


@lru_cache(maxsize=8192)
def degree(term: Term, variable: Term) -> int | None:
    """At most this degree in the entries of the variable, or None if the term is no polynomial in them."""
    if is_member(term, variable) or not depends(term, variable):
        return int(depends(term, variable))
    match term:
        case t.Power(t.Norm(base, kind), t.Constant(power)) if power.is_even and power > 0:
            euclidean = kind == "F" or (kind == "2" and 1 in base.shape)
            return _times(degree(base, variable), int(power)) if euclidean else None
        case t.Power(base, t.Constant(power)) | t.Apply("pow", (base, t.Constant(power))):
            return _times(degree(base, variable), int(power)) if power.is_Integer and power >= 0 else None
        case t.Div(numerator, denominator):
            return None if depends(denominator, variable) else degree(numerator, variable)
        case t.Named(_, body):
            return degree(body, variable)
    parts = [degree(child, variable) for child in t.children(term) if isinstance(child, Term)]
    known = [part for part in parts if part is not None]
    if len(known) < len(parts) or not (term.linear or term.multilinear):
        return None
    return sum(known) if term.multilinear else max(known)


def _times(inner: int | None, power: int) -> int | None:
    return None if inner is None else inner * power


def unfolded(node: N, variable: Term) -> N:
    """The node with every name that hides the variable written out."""
    if is_member(node, variable) or not depends(node, variable):
        return node
    if isinstance(node, t.Named):
        return unfolded(node.body, variable)
    return t.rebuild(node, lambda child: unfolded(child, variable))


def written_out(node: N, names: tuple[t.Named, ...]) -> N:
    """Without these names, which only the page knows."""
    return t.substitute(node, {name: name.body for name in names})


def put(node: N, variable: Term, value: Term) -> N:
    return _flattened(t.substitute(unfolded(node, variable), {variable: value}), value)


def put_all(node: N, values: Mapping[Term, Term]) -> N:
    """One after another, so that a value may be in terms of a later variable."""
    for variable, value in values.items():
        node = put(node, variable, value)
    return node


def _flattened(node: N, value: Term) -> N:
    """Without brackets around a product of matrices that was put at the end of another."""
    if not isinstance(value, t.Mul) or value.shape == t.SCALAR or isinstance(node, t.Named):
        return node
    node = t.rebuild(node, lambda child: _flattened(child, value))
    if not (isinstance(node, t.Mul) and isinstance(last := node.factors[-1], t.Mul)):
        return node
    factors = (*node.factors[:-1], *last.factors)
    return node if any(factor.shape.rows == 1 for factor in factors) else type(node)(*factors)


@frozen
class StandIn:
    """A plain Var in the place of a term, which keeps the simplifier from looking into that term."""

    term: Term
    var: t.Var

    @classmethod
    def of(cls, term: Term) -> "StandIn":
        if isinstance(term, t.Var):
            return cls(term, term)
        return cls(
            term, t.Var(f"#{type(term).__name__}", *term.shape, term.indices if isinstance(term, t.Named) else ())
        )

    def hide(self, node: N) -> N:
        return node if self.var is self.term else t.substitute(node, {self.term: self.var})

    def show(self, node: N) -> N:
        return node if self.var is self.term else t.substitute(node, {self.var: self.term})


def zero(shape: t.Shape) -> Term:
    return t.Constant(0) if shape == t.SCALAR else t.Zeros(*shape)


def is_zero(term: Term) -> bool:
    return isinstance(term, t.Zeros) or term == t.Constant(0)

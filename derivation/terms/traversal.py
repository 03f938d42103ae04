"""Walking terms and substituting into them, with respect for bound indices."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

import sympy

from derivation.terms.base import Index, Node, Term
from derivation.terms.nodes import Activation, Binder, Named, Opaque, Var
from derivation.terms.probability import Density

N = TypeVar("N", bound=Node)
_UNKNOWNS = (Var, Opaque, Activation, Density)
Values = tuple[tuple[sympy.Symbol, Index], ...]


def children(node: Node) -> tuple[Node, ...]:
    found: tuple[Node, ...] = node._children
    return found


@lru_cache(maxsize=8192)
def subterms(node: Node) -> tuple[Node, ...]:
    """The node and all that it holds, the bodies of defined names included: each once, parents first."""
    return tuple(subterms_outside(node))


def subterms_outside(node: Node, *closed: type) -> list[Node]:
    """As `subterms`, but without looking inside nodes of these kinds."""
    found: dict[Node, None] = {}
    waiting = [node]
    while waiting:
        if (node := waiting.pop()) not in found:
            found[node] = None
            waiting += () if isinstance(node, closed) else children(node)[::-1]
    return list(found)


@lru_cache(maxsize=16384)
def written_size(node: Node) -> int:
    """How many nodes it would have with every defined name written out, which may be vastly more than it holds."""
    return 1 + sum(map(written_size, children(node)))


@lru_cache(maxsize=8192)
def variables(node: Node) -> tuple[Var, ...]:
    return tuple([term for term in subterms(node) if isinstance(term, Var)])


@lru_cache(maxsize=8192)
def unknown_names(node: Node) -> frozenset[str]:
    """Of the variables, the unknown functions and the unknown laws."""
    return frozenset([term.name for term in subterms(node) if isinstance(term, _UNKNOWNS)])


@lru_cache(maxsize=16384)
def free_symbols(node: sympy.Basic) -> frozenset[sympy.Symbol]:
    """The sizes, and the indices that nothing in the node binds."""
    if isinstance(node, sympy.Symbol):
        return frozenset((node,))
    if isinstance(node, Binder):
        return (free_symbols(node.body) - {node.index}) | free_symbols(node.low) | free_symbols(node.high)
    return frozenset().union(*map(free_symbols, node.args))


def fresh_index(like: sympy.Symbol, taken: frozenset[sympy.Symbol]) -> sympy.Symbol:
    while like in taken:
        like = sympy.Symbol(f"{like.name}'")
    return like


def rebuild(node: N, change: Callable[[Node], Node]) -> N:
    """The node with `change` applied to each of its children."""
    old = children(node)
    new = tuple([change(child) for child in old])
    if new == old:
        return node
    changed = iter(new)

    def visit(argument: sympy.Basic) -> object:
        if isinstance(argument, sympy.Tuple):
            return tuple(map(visit, argument.args))
        return next(changed) if isinstance(argument, Node) else argument

    return type(node)(*map(visit, node.args))


def holds_any(node: Node, *kinds: type) -> bool:
    return any(isinstance(each, kinds) for each in subterms(node))


def rewriting(kind: type | tuple[type, ...], change: Callable[[Any], Node]) -> Callable[[Any], Any]:
    """The function that applies `change` to every node of this kind in its argument, from the inside out."""

    @cache
    def visit(node: Node) -> Node:
        if not any(isinstance(each, kind) for each in subterms(node)):
            return node
        node = rebuild(node, visit)
        return change(node) if isinstance(node, kind) else node

    return visit


def reindex(node: N, values: Mapping[sympy.Symbol, Index]) -> N:
    """Put values for free indices or sizes, renaming a bound index that would capture one."""
    moved: N = _reindexed(node, tuple(pair for pair in values.items() if pair[0] != pair[1]))
    return moved


def _reindexed(node: sympy.Basic, values: Values) -> Any:
    free = free_symbols(node)
    values = tuple([pair for pair in values if pair[0] in free])
    return _moved(node, values) if values else node


@lru_cache(maxsize=16384)
def _moved(node: sympy.Basic, values: Values) -> Any:
    if not isinstance(node, Node | sympy.Tuple):
        return node.xreplace(dict(values)).expand() if node.args else values[0][1]
    if isinstance(node, Binder):
        inner = {symbol: value for symbol, value in values if symbol != node.index}
        incoming = frozenset().union(*map(free_symbols, inner.values()))
        index = fresh_index(node.index, incoming | free_symbols(node.body)) if node.index in incoming else node.index
        body = reindex(node.body, {**inner, node.index: index})
        return type(node)(body, index, _reindexed(node.low, values), _reindexed(node.high, values))
    return type(node)(*[_reindexed(argument, values) for argument in node.args])


def substitute(node: N, values: Mapping[Term, Term]) -> N:
    """Put values for subterms, all at once.

    A Var or Named whose indices are distinct symbols stands for its whole family, so {z_k: B^T x_k} replaces z_j
    too. A variable of differentiation is a child like any other: use `At` to put a value after differentiating.
    """
    families = {(type(key), key.name, len(key.indices)): key for key in values if _is_pattern(key)}
    incoming = frozenset().union(
        *(free_symbols(value) - set(key.indices if _is_pattern(key) else ()) for key, value in values.items())
    )
    done: dict[Node, Node] = {**values}

    def visit(term: Node) -> Node:
        if term not in done:
            done[term] = changed(term)
        return done[term]

    def changed(term: Node) -> Node:
        if isinstance(term, Var | Named) and (key := families.get((type(term), term.name, len(term.indices)))):
            return reindex(values[key], dict(zip(key.indices, term.indices, strict=True)))
        if isinstance(term, Binder) and term.index in incoming:
            index = fresh_index(term.index, incoming | free_symbols(term.body))
            term = type(term)(reindex(term.body, {term.index: index}), index, term.low, term.high)
        return rebuild(term, visit)

    return visit(node)


def _is_pattern(key: Term) -> bool:
    if not isinstance(key, Var | Named):
        return False
    return 0 < len(key.indices) == len({index for index in key.indices if index.is_Symbol})

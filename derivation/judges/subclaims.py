"""The setting in which a reduction puts its ordinary claims: the facts, the quantifiers, and what judges them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import TypeVar

import sympy

from derivation.frozen import frozen
from derivation.judges.judgement import Judgement
from derivation.terms import (
    SCALAR,
    Add,
    And,
    Binder,
    Claim,
    Delta,
    Derivative,
    Differential,
    Fact,
    ForAll,
    Implies,
    Mul,
    Named,
    Node,
    Proposition,
    Relation,
    Term,
    Var,
    equal,
    free_symbols,
    fresh_index,
    minus,
    rebuild,
    substitute,
    subterms,
    unknown_names,
    variables,
)

N = TypeVar("N", bound=Node)


@frozen
class Copy:
    """A second, independent value for some variables. Calling it on a node gives the node at that value."""

    names: Mapping[str, str]  # of variables that change as a whole, with their families
    members: Mapping[Var, Var]  # members that change while the rest of their family stays

    def __call__(self, node: N) -> N:
        for member, value in self.members.items():
            node = _with_member(node, member, value)
        return renamed(node, self.names)

    def of(self, facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """Those of the facts that speak of the variables, said of the copy."""
        copies = ((fact, self(fact.proposition)) for fact in facts)
        return tuple(replace(fact, proposition=copy) for fact, copy in copies if copy != fact.proposition)


@frozen
class Context:
    verdict_on: Callable[[Claim], Judgement]
    test_of: Callable[[Claim], Judgement]  # without the prover
    first_look: Callable[[Claim], Judgement]
    facts: tuple[Fact, ...] = ()
    taken: frozenset[str] = frozenset()  # the names in use
    quantifiers: tuple[ForAll, ...] = ()  # outermost first

    def judge(self, goal: Proposition, given: Iterable[Fact] = ()) -> Judgement:
        return self.verdict_on(self._claim(goal, given))

    def test(self, goal: Proposition, given: Iterable[Fact] = ()) -> Judgement:
        """For what rests on a cited theorem, and so gains nothing from a proof."""
        return self.test_of(self._claim(goal, given))

    def seems(self, goal: Proposition, given: Iterable[Fact] = ()) -> bool:
        return self.first_look(self._claim(goal, given)).passed

    def grants(self, goal: Proposition, given: tuple[Fact, ...] = ()) -> bool:
        return self.seems(goal, given) and self.judge(goal, given).passed

    def copy(self, originals: Iterable[Var]) -> tuple["Context", Copy]:
        """A copy of the variables under unused names, and the context that knows these names."""
        names, members, taken = {}, {}, self.taken
        for variable in originals:
            name = variable.name
            while name in taken:
                name += "'"
            taken |= {name}
            if self.is_member(variable):
                members[variable] = Var(name, *variable.shape)
            else:
                names[variable.name] = name
        return replace(self, taken=taken), Copy(names, members)

    def is_member(self, variable: Var) -> bool:
        """Whether it is one member of its family. With indices that nothing binds, it stands for them all."""
        return bool(variable.indices) and all(free_symbols(index) <= self.indices for index in variable.indices)

    def about(self, originals: tuple[Var, ...]) -> tuple[Fact, ...]:
        return tuple(fact for fact in self.facts if depends(fact.proposition, originals))

    def domain(self, originals: tuple[Var, ...]) -> tuple[Fact, ...]:
        """The facts that say where the variables range, such as B^T B = I.

        An equation to be solved for them, such as X^T X w = X^T y, speaks of one point and not of the range. Read as
        a constraint, it would make a maximum of a minimum, and a constant of anything.
        """
        facts = tuple(fact for fact in self.about(originals) if not _ties(fact.proposition, originals))
        _, copy = self.copy(originals)
        single = [variable for variable in originals if not variable.indices or self.is_member(variable)]
        pinned = facts and any(self.seems(equal(variable, copy(variable)), copy.of(facts)) for variable in single)
        return () if pinned else facts

    @property
    def indices(self) -> frozenset[sympy.Symbol]:
        return frozenset(quantifier.index for quantifier in self.quantifiers)

    def _claim(self, goal: Proposition, given: Iterable[Fact]) -> Claim:
        given = tuple(dict.fromkeys(given))
        premises = [fact.proposition for fact in given if free_symbols(fact.proposition) & self.indices]
        if premises:
            goal = Implies(And(*premises) if premises[1:] else premises[0], goal)
        for quantifier in reversed(self.quantifiers):
            goal = ForAll(goal, quantifier.index, quantifier.low, quantifier.high)
        return Claim(goal, (*self.facts, *(fact for fact in given if fact.proposition not in premises)))


class Irreducible(Exception):
    """The step cannot be put as ordinary claims. The message says why."""


def renamed(node: N, names: Mapping[str, str]) -> N:
    @cache
    def visit(term: Node) -> Node:
        if unknown_names(term).isdisjoint(names):
            return term
        if isinstance(term, Var):
            return Var(names[term.name], *term.shape, term.indices)
        return rebuild(term, visit)

    return visit(node)


def depends(node: Node, unknowns: Iterable[Var]) -> bool:
    return not unknown_names(node).isdisjoint(unknown.name for unknown in unknowns)


def differentiates(node: Node, unknown: Var) -> bool:
    derivatives = (term for term in subterms(node) if isinstance(term, Derivative | Differential))
    return any(depends(derivative.variable, (unknown,)) for derivative in derivatives)


def unnamed(term: Term) -> Term:
    while isinstance(term, Named):
        term = term.body
    return term


def _ties(proposition: Proposition, originals: tuple[Var, ...]) -> bool:
    """Whether it is a system of equations between the variables and other unknowns, or sets a derivative."""
    while isinstance(proposition, ForAll):
        proposition = proposition.body
    if not isinstance(proposition, Relation) or proposition.sign != "=":
        return False
    others = unknown_names(proposition) - {variable.name for variable in originals}
    determines = proposition.lhs.shape != SCALAR or all(variable.shape == SCALAR for variable in originals)
    return (bool(others) and determines) or any(differentiates(proposition, variable) for variable in originals)


def _with_member(node: N, member: Var, value: Var) -> N:
    """The node with x_k changed to v: any x_j becomes x_j + [j = k] (v - x_j)."""
    others = [other for other in variables(node) if other.name == member.name and other != member]
    indices = frozenset().union(*map(free_symbols, member.indices))
    rebound = any(isinstance(term, Binder) and term.index in indices for term in subterms(node))
    if not rebound and all(not indices and all(index.is_number for index in other.indices) for other in others):
        return _replaced(node, member, value)
    if differentiates(node, member):
        raise Irreducible(f"the step both varies {member.name} and differentiates by other members of its family")
    pattern: list[sympy.Symbol] = []
    for _ in member.indices:
        pattern.append(fresh_index(sympy.Symbol("j"), free_symbols(node) | free_symbols(member) | set(pattern)))
    any_member = Var(member.name, *member.shape, pattern)
    change = Mul(*map(Delta, pattern, member.indices), minus(value, any_member))
    return substitute(node, {any_member: Add(any_member, change)})


@lru_cache(maxsize=4096)
def _replaced(node: N, old: Node, new: Node) -> N:
    return new if node == old else rebuild(node, lambda child: _replaced(child, old, new))

"""From a claim to goals without connectives, each with the theory in which it is to be proved."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import sympy

from derivation import terms as t
from derivation.judges.proof import limits
from derivation.judges.proof.kernel.conditions import Condition, IndexScope, conditions
from derivation.judges.proof.kernel.derivatives import explicit
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.indices import UNIT, is_fixed, minus, solved
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.moments import Gaussian
from derivation.judges.proof.kernel.theory import LOEWNER, SIGNS, Theory
from derivation.judges.proof.kernel.translation import Meaning, Translator
from derivation.terms.laws import moved_laws

PREMISE = "the premise"


@dataclass(frozen=True)
class Sequent:
    goal: t.Proposition
    facts: tuple[t.Fact, ...]
    random: frozenset[str]  # told apart from the facts, since it is not safe to leave one of these out
    indices: tuple[tuple[sympy.Symbol, t.Index, t.Index], ...] = ()  # each is any one value between its limits
    unopened: frozenset[str] = frozenset()  # defined names that are read as unknowns, which proves more than is asked


def sequents(claim: t.Claim) -> Iterator[Sequent]:
    """The claim holds if all of these do. Raises Unsupported where a derivative would have to move a law."""
    if moved := next(moved_laws(claim), None):
        raise Unsupported(f"the law of {moved.random} depends on {moved.parameter}")
    everything = [claim.goal, *(fact.proposition for fact in claim.facts)]
    stochastic = (
        n for root in everything for n in _propositions(root) if isinstance(n, t.Random | t.Normal | t.Independent)
    )
    random = frozenset(v.name for n in stochastic for v in (n.args if isinstance(n, t.Independent) else n.args[:1]))
    return _split(Sequent(claim.goal, claim.facts, random), frozenset().union(*map(t.free_symbols, everything)))


def _propositions(node: t.Node) -> Iterator[t.Node]:
    yield node
    yield from (inner for child in node.args if isinstance(child, t.Proposition) for inner in _propositions(child))


def _split(sequent: Sequent, taken: frozenset[sympy.Symbol]) -> Iterator[Sequent]:
    match sequent.goal:
        case t.And(parts):
            for part in parts:
                yield from _split(replace(sequent, goal=part), taken)
        case t.Iff(first, second):
            yield from _split(replace(sequent, goal=t.And(t.Implies(first, second), t.Implies(second, first))), taken)
        case t.Implies(premise, conclusion):
            yield from _split(
                replace(sequent, goal=conclusion, facts=(*sequent.facts, t.Fact(premise, PREMISE))), taken
            )
        case t.ForAll(body, index, low, high):
            name = t.fresh_index(index, taken)
            goal, indices = t.reindex(body, {index: name}), (*sequent.indices, (name, low, high))
            yield from _split(replace(sequent, goal=goal, indices=indices), taken | {name})
        case _:
            yield sequent


def written_out(sequent: Sequent) -> list[Sequent]:
    """The sequent at each value of its indices that have short ranges."""
    for position, (name, low, high) in enumerate(sequent.indices):
        if low.is_Integer and high.is_Integer and high - low < limits.UNROLLED and len(sequent.indices) <= 3:
            others = sequent.indices[:position] + sequent.indices[position + 1 :]
            cases = (
                Sequent(
                    t.reindex(sequent.goal, {name: value}),
                    tuple(
                        replace(fact, proposition=t.reindex(fact.proposition, {name: value})) for fact in sequent.facts
                    ),
                    sequent.random,
                    tuple((own, a.xreplace({name: value}), b.xreplace({name: value})) for own, a, b in others),
                )
                for value in map(sympy.Integer, range(low, high + 1))
            )
            return [own for case in cases for own in written_out(case)]
    return [sequent]


def theory_of(sequent: Sequent, meter: Meter, *, unroll: bool) -> tuple[Theory, t.And]:
    """The theory of the facts and of the existence of what is written; and the goal and the facts as read."""
    theory, goal = Theory(sequent.random, meter, unroll=unroll), explicit(sequent.goal)
    facts: list[tuple[Any, t.Fact]] = []
    for fact in sequent.facts:
        with suppress(Unsupported):
            facts.append((explicit(fact.proposition), fact))
    _fix_symbols(theory, sequent, facts)
    if sequent.unopened:
        goal, *closed = _with_unknowns(theory, t.And(goal, *(own for own, _ in facts)), sequent).parts
        facts = [(own, fact) for own, (_, fact) in zip(closed, facts, strict=True)]

    needs: list[tuple[Condition, t.Fact | None]] = [(need, None) for need in conditions(theory.translator, goal)]
    needs += [(need, None) for need in _before_differentiating(theory, sequent.goal)]
    stated: list[tuple[Condition, t.Fact | None]] = []
    doubtful: list[tuple[list[Condition], list[Condition], t.Fact]] = []
    for proposition, fact in facts:
        with suppress(Unsupported):
            own = conditions(theory.translator, proposition) + _before_differentiating(theory, fact.proposition)
            said = [Condition(part, scope) for part, scope in theory.conjuncts(proposition, ())]
            needs += [(need, fact) for need in own if need.written]
            if unwritten := [need for need in own if not need.written]:
                doubtful.append((unwritten, said, fact))
            else:
                stated += [(condition, fact) for condition in said]

    granted = [pair for pair in needs if pair[0].written] + stated
    with meter.attempt(limits.FACTS):
        _assume_all(theory, granted)
    for unwritten, said, fact in doubtful:
        with theory.space.attempt(limits.FACT):
            if all(map(theory.meets, unwritten)):
                for need, scope, _ in said:
                    theory.assume(need, scope, fact)
    if not all(theory.meets(need) for need, _ in needs if not need.written):
        raise Unsupported("a determinant is differentiated where its matrix may be singular")
    return theory, t.And(goal, *(own for own, _ in facts))


def _with_unknowns(theory: Theory, whole: t.And, sequent: Sequent) -> Any:
    """An unknown for each unopened name that has one meaning, varies only with its indices, and is not random."""
    nodes = t.subterms(whole)
    running = {node.index for node in nodes if isinstance(node, t.Binder)}
    families: dict[str, list[Any]] = {}
    for node in nodes:
        if isinstance(node, t.Var | t.Named) and node.name in sequent.unopened - sequent.random:
            families.setdefault(node.name, []).append(node)
    unknowns: dict[Any, t.Var] = {
        node: t.Var(node.name, node.shape.rows, node.shape.cols, node.indices)
        for members in families.values()
        if any(_defines(own, members, running) and not _is_random(own, sequent.random) for own in members)
        for node in members
    }

    aside = Translator(theory.space, theory.translator.world)
    for named, unknown in unknowns.items():
        if named.shape.rows == named.shape.cols != 1 and not named.indices:
            with theory.space.attempt(limits.FIRST_TRY):
                if (matrix := aside.matrix(named)) == theory.space.transposed(matrix):
                    theory.translator.meanings[aside.variable(unknown)] = [Meaning((), (), "symmetric", None)]

    @cache
    def close(node: t.Node) -> t.Node:
        return unknowns[node] if node in unknowns else t.rebuild(node, close)

    return close(whole)


def _defines(pattern: t.Var | t.Named, members: list[Any], running: set[sympy.Symbol]) -> bool:
    """Whether each member is the pattern at its own indices, and the pattern varies with nothing else."""
    indices = pattern.indices
    if not isinstance(pattern, t.Named) or not t.free_symbols(pattern) & running <= set(indices):
        return False
    if len(members) == 1:
        return True
    return len({index for index in indices if index.is_Symbol}) == len(indices) and all(
        len(own.indices) == len(indices)
        and own.shape == pattern.shape
        and own == t.reindex(pattern, dict(zip(indices, own.indices, strict=True)))
        for own in members
    )


@lru_cache(maxsize=4096)
def _is_random(node: t.Node, random: frozenset[str]) -> bool:
    if isinstance(node, t.Var):
        return node.name in random
    return not isinstance(node, t.Expectation | t.Covariance) and any(
        _is_random(own, random) for own in t.children(node)
    )


def _before_differentiating(theory: Theory, written: t.Node) -> list[Condition]:
    """A logarithm, say, exists although its derivative no longer shows it."""
    if written == explicit(written) or any(isinstance(node, t.At) for node in t.subterms(written)):
        return []
    found = conditions(theory.translator, written)
    return [own for own in found if not isinstance(own.need, t.Node) or explicit(own.need) == own.need]


def _fix_symbols(theory: Theory, sequent: Sequent, facts: list[tuple[Any, t.Fact]]) -> None:
    """Name the sizes and the goal's indices. Of two that are said to be equal, one is read as the other."""
    ranges, names = theory.space.ranges, [name for name, _, _ in sequent.indices]
    mentioned = [
        sequent.goal,
        *(fact.proposition for fact in sequent.facts),
        *(e for own in sequent.indices for e in own),
    ]
    for size in sorted(frozenset().union(*map(t.free_symbols, mentioned)) - set(names), key=lambda size: size.name):
        ranges.fix(size, size=True)
    for name in names:
        ranges.fix(name, size=False)
    for proposition, fact in facts:
        for part in proposition.parts if isinstance(proposition, t.And) else (proposition,):
            if (
                isinstance(part, t.Relation)
                and part.sign == "="
                and all(isinstance(s, t.Constant) for s in part.args[1:])
            ):
                with suppress(Unsupported):
                    gap = minus(ranges.read(part.lhs.value), ranges.read(part.rhs.value))
                    symbol = next((s for s, times in gap if s != UNIT and abs(times) == 1), None)
                    if symbol is not None and all(len(factors) == 1 for factors in ranges.factors.values()):
                        ranges.identify(symbol, solved(gap, symbol), fact)
    for name, low, high in sequent.indices:
        ranges.assume(minus(ranges.read(name), ranges.read(low)), None)
        ranges.assume(minus(ranges.read(high), ranges.read(name)), None)


def _assume_all(theory: Theory, granted: list[tuple[Condition, t.Fact | None]]) -> None:
    """Sizes first, then what changes how variables are read, then the rest from the shortest up."""
    ranges = theory.space.ranges
    rest: dict[tuple[Any, IndexScope], t.Fact | None] = {}
    for (need, scope, _), source in granted:
        if isinstance(need, t.Node):
            rest.setdefault((need, scope), source)
        elif (least := ranges.least(need)) is not None and all(map(ranges.inhabited, scope)):
            ranges.assume(least, source)
    for (need, scope), source in rest.items():
        with theory.space.attempt(limits.FACT):
            gap = theory.index_gap(need)
            if gap is not None and is_fixed(gap) and all(map(ranges.inhabited, scope)):
                theory.add_size_fact(gap, SIGNS[need.sign], source)
    _read_meanings(theory, rest)
    for (need, scope), source in sorted(rest.items(), key=lambda item: _urgency(item[0][0])):
        with theory.space.attempt(limits.FACT):
            if isinstance(need, t.Normal):
                _read_gaussian(theory, need, scope, source)
            theory.assume(need, scope, source)


def _urgency(proposition: t.Node) -> tuple[bool, int]:
    nodes = t.subterms(proposition)
    return any(isinstance(node, t.Expectation | t.Covariance) for node in nodes), len(nodes)


def _read_gaussian(theory: Theory, normal: t.Normal, scope: IndexScope, source: object) -> None:
    """A law whose mean or covariance is itself random is a conditional one, and is not used."""
    translator = theory.translator
    if not {own.name for part in normal.args[1:] for own in t.variables(part)} & translator.world.names:
        members = tuple(map(translator.index, normal.variable.indices))
        law = Gaussian(members, scope, translator.matrix(normal.mean), translator.matrix(normal.covariance), source)
        translator.world.gaussians.setdefault(translator.variable(normal.variable), []).append(law)


def _read_meanings(theory: Theory, stated: dict[tuple[Any, IndexScope], Any]) -> None:
    """Independence; and the equations that give a variable its value, or make it diagonal or symmetric."""
    translator = theory.translator
    needs: dict[str, set[str]] = {}  # the variables on which each value depends, so that none is circular
    lawful = {v.name for p, _ in stated if isinstance(p, t.Normal | t.Independent) for v in _distributed(p)}
    found: list[tuple[int, t.Var, Meaning]] = []
    for (proposition, scope), source in stated.items():
        if isinstance(proposition, t.Independent):
            names = frozenset(own.name for own in proposition.variables)
            indices = [index for variable in proposition.variables for index in variable.indices]
            if (
                len(names) == len(proposition.variables)
                and all(i.is_Symbol for i in indices)
                and (indices or len(names) > 1)
            ):
                translator.world.independent[names] = source
        for variable, value in _meanings(proposition):
            if isinstance(value, t.Term):
                uses = {own.name for own in t.variables(value)}
                uses = uses.union(*(needs.get(name, ()) for name in uses))
                if variable.name in uses | lawful | needs.keys():
                    continue
                needs = {name: own | uses if variable.name in own else own for name, own in needs.items()}
                needs[variable.name] = uses
            elif variable.shape == t.SCALAR or variable.rows != variable.cols:
                continue
            with suppress(Unsupported):
                meaning = Meaning(tuple(map(translator.index, variable.indices)), scope, value, source)
                found.append((0 if isinstance(value, t.Term) else 1 if value == "diagonal" else 2, variable, meaning))
    for _, variable, meaning in sorted(found, key=lambda own: own[0]):
        translator.meanings.setdefault(translator.variable(variable), []).append(meaning)


def _distributed(proposition: t.Normal | t.Independent) -> tuple[t.Var, ...]:
    return proposition.variables if isinstance(proposition, t.Independent) else (proposition.variable,)


def _meanings(proposition: t.Node) -> Iterator[tuple[t.Var, t.Term | str]]:
    match proposition:
        case t.Relation("=", t.Var() as variable, t.Transpose(other)) if other == variable:
            yield variable, "symmetric"
        case t.Relation("=", t.Transpose(other), t.Var() as variable) if other == variable:
            yield variable, "symmetric"
        case t.Relation("=", lhs, rhs):
            yield from ((own, value) for own, value in ((lhs, rhs), (rhs, lhs)) if isinstance(own, t.Var))
        case t.Relation(sign, t.Var() as variable, t.Zeros()) | t.Relation(sign, t.Zeros(), t.Var() as variable):
            yield from [(variable, "symmetric")] if sign in LOEWNER else ()
        case t.Normal(_, _, t.Var() as variable):
            yield variable, "symmetric"
        case t.Is("diagonal", t.Var() as variable):
            yield variable, "diagonal"

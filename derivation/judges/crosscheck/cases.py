"""A claim, taken apart into cases whose conclusions are plain relations and whose premises have joined the facts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, groupby

import sympy
from flint import fmpq

from derivation import terms
from derivation.frozen import frozen
from derivation.judges.crosscheck.atoms import DISTRIBUTIONS, STRICT, names
from derivation.judges.crosscheck.integers import Unsupported, symbols_in
from derivation.terms import (
    And,
    Binder,
    Claim,
    Constant,
    ForAll,
    Iff,
    Implies,
    Node,
    Proposition,
    Relation,
    Term,
    Zeros,
    children,
    equal,
    free_symbols,
    fresh_index,
    reindex,
    subterms,
)

_MOST_LITERALS = 3
_FINEST_DENOMINATOR = 10**10
_MOST_BOUNDARIES = 5


@frozen
class Case:
    conclusion: Proposition
    facts: tuple[Proposition, ...]
    indices: tuple[str, ...] = ()  # bound around a premise, and so chosen with the sizes
    premises: tuple[Proposition, ...] = ()  # those of the facts that the goal itself states

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return tuple(sorted(symbols_in(self.conclusion).union(*map(symbols_in, self.facts))))

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(chain.from_iterable(map(subterms, (self.conclusion, *self.facts))))

    def has(self, *kinds: type) -> bool:
        return any(not _kinds(part).isdisjoint(kinds) for part in (self.conclusion, *self.facts))

    @cached_property
    def is_random(self) -> bool:
        """Without an expectation, a random variable is just a variable."""
        return self.has(terms.Expectation, terms.Covariance, terms.ConditionalExpectation)

    @cached_property
    def literals(self) -> tuple[fmpq, ...]:
        """The largest few numbers that are written, and the smallest."""
        values = chain.from_iterable(map(_written_numbers, (self.conclusion, *self.facts)))
        ordered = [value for value, _ in groupby(sorted(values, reverse=True))]
        return (*ordered[:-1][: _MOST_LITERALS - 1], *ordered[-1:])

    @property
    def is_too_fine_for_floats(self) -> bool:
        """Whether it is an inequality that writes a number finer than the search for a worst case can resolve."""
        nodes = subterms(self.conclusion)
        is_order = any(isinstance(node, Relation) and node.sign not in ("=", "!=") and names(node) for node in nodes)
        return is_order and any(value.q > _FINEST_DENOMINATOR for value in _written_numbers(self.conclusion))

    @cached_property
    def in_domain(self) -> "Case":
        """The same case, with facts that say that its logarithms and roots exist, so that draws aim there."""
        return self.assuming(*chain.from_iterable(map(domain_conditions, (self.conclusion, *self.facts))))

    @cached_property
    def has_facts_with_domains(self) -> bool:
        return any(map(domain_conditions, self.facts))

    @property
    def boundaries(self) -> list["Case"]:
        """The same case on the thin sets where a strict conclusion just fails, or a sign, a rank or a domain jumps."""
        edges = (*_just_failing(self.conclusion), *filter(names, _gathered(self.conclusion, _jumps)))
        return [self.assuming(edge) for edge in edges[:_MOST_BOUNDARIES]]

    def assuming(self, *facts: Proposition) -> "Case":
        merged = tuple(dict.fromkeys((*self.facts, *(part for fact in facts for part in _conjuncts(fact)))))
        return self if merged == self.facts else replace(self, facts=merged)


@lru_cache(maxsize=8192)
def _kinds(proposition: Proposition) -> frozenset[type]:
    return frozenset(map(type, subterms(proposition)))


@lru_cache(maxsize=8192)
def _written_numbers(proposition: Proposition) -> tuple[fmpq, ...]:
    """Their magnitudes, but for 0 and 1."""
    found = []
    for node in subterms(proposition):
        if isinstance(node, Constant) and node.value.is_Rational:
            found.append(fmpq(abs(node.value.p), node.value.q))
        elif isinstance(node, terms.Power):
            match node.args:
                case Constant(base), Constant(count) if base.is_Rational and base.p and count.is_Integer:
                    found += [fmpq(abs(base.p), base.q) ** count.p] if abs(count.p) < 100 else []
    return tuple([value for value in found if value not in (0, 1)])


def _singular(matrix: Term) -> Relation:
    return equal(terms.Det(matrix), Constant(0))


@lru_cache(maxsize=4096)
def _conjuncts(fact: Proposition) -> tuple[Proposition, ...]:
    """A fact in its simplest parts, with what it implies without saying."""
    match fact:
        case And(parts):
            return tuple(piece for part in parts for piece in _conjuncts(part))
        case ForAll():
            return tuple(ForAll(piece, *fact.args[1:]) for piece in _conjuncts(fact.body))
        case terms.Normal(_, _, covariance):
            return fact, Relation("succeq", covariance, Zeros(*covariance.shape))
        case Relation("=" | "<=", lhs, Zeros() | Constant(0)) if (vector := _measured(lhs)) is not None:
            return (equal(vector, Zeros(*vector.shape)),)  # a sum of squares is a double root, which solvers miss
        case Relation("=", terms.Apply("log", (terms.Var() | terms.Opaque() as unknown,)), rhs):
            return (equal(unknown, terms.Apply("exp", rhs)),)  # which is linear in the unknown
    return (fact,)


def _measured(term: Term) -> Term | None:
    """What this term is a norm or a square of."""
    match term:
        case terms.Norm(operand):
            return operand
        case terms.Power(terms.Norm(operand), Constant(2)):
            return operand
        case terms.Power(base, Constant(2)) if base.shape == terms.SCALAR:
            return base
        case terms.Mul((terms.Transpose(left), right)) | terms.Inner(left, right) if left == right:
            return right
    return None


@lru_cache(maxsize=8192)
def _gathered(node: Node, conditions: Callable[[Node], tuple[Proposition, ...]]) -> tuple[Proposition, ...]:
    """The conditions of a node and of all within it, each for all values of the indices bound around it."""
    if isinstance(node, terms.At | terms.Nonstrict | Implies | Iff):
        return ()
    inner = tuple(dict.fromkeys(fact for child in children(node) for fact in _gathered(child, conditions)))
    if isinstance(node, Binder):
        return tuple(ForAll(fact, *node.args[1:]) if node.index in free_symbols(fact) else fact for fact in inner)
    return inner + conditions(node)


def domain_conditions(node: Node) -> tuple[Proposition, ...]:
    """What the unknowns must obey for the logarithms, roots and eigenvalues in a node to exist."""
    return tuple(filter(names, _gathered(node, _domain)))


def _domain(node: Node) -> tuple[Proposition, ...]:
    match node:
        case terms.Apply("log", (operand,)):
            sign = ">"
        case terms.Apply("sqrt", (operand,)):
            sign = ">="
        case terms.Power(operand, exponent) if not _is_whole(exponent):
            sign = ">=" if operand.shape == terms.SCALAR else "succeq"
        case terms.Apply("pow", (operand, exponent)) if not _is_whole(exponent):
            sign = ">="
        case terms.Eigenvalue(operand):
            return (equal(operand, terms.Transpose(operand)),)
        case _:
            return ()
    return (Relation(sign, operand, Zeros(*operand.shape)),)


def _jumps(node: Node) -> tuple[Proposition, ...]:
    match node:
        case terms.Apply("sign", (operand,)):
            return (equal(terms.entry(operand, 1), Constant(0)),)
        case terms.Power(operand, exponent) if operand.shape != terms.SCALAR and not _is_whole(exponent):
            return (equal(exponent, Constant(2)),)  # any matrix has a whole power
        case terms.Rank(operand) | terms.PseudoInverse(operand):
            if operand.shape.rows == operand.shape.cols:
                return (_singular(operand),)
            return (equal(operand, Zeros(*operand.shape)),)
    return ()


def _just_failing(conclusion: Proposition) -> tuple[Proposition, ...]:
    match conclusion:
        case Relation("prec" | "succ", lhs, rhs):
            return (_singular(terms.minus(lhs, rhs)),)
        case Relation(sign, lhs, rhs) if sign in STRICT:
            return (equal(lhs, rhs),)
        case terms.Is("invertible", subject) if subject.shape.rows == subject.shape.cols:
            return (_singular(subject),)
    return ()


def _is_whole(exponent: Term) -> bool:
    match exponent:
        case terms.Neg(operand):
            return _is_whole(operand)
        case Constant(value):
            return bool(value.is_Integer or value.free_symbols)
    return False


def _has_premise(goal: Proposition) -> bool:
    return any(isinstance(node, Iff) or (isinstance(node, Implies) and names(node.premise)) for node in subterms(goal))


def _moments(goal: terms.Normal) -> Proposition:
    """That a variable has a Gaussian's first four moments, along any direction."""
    x, mean, covariance = goal.args
    along = terms.Var("direction", *x.shape)
    deviation = terms.Inner(along, terms.minus(x, mean))
    variance = terms.Inner(along, terms.Mul(covariance, along))
    third, fourth = (terms.Expectation(terms.Power(deviation, Constant(order))) for order in (3, 4))
    return And(
        equal(terms.Expectation(x), mean),
        equal(terms.Covariance(x, x), covariance),
        equal(third, Constant(0)),
        equal(fourth, terms.Mul(Constant(3), variance, variance)),
    )


def _split(case: Case) -> Iterator[Case]:
    goal = case.conclusion
    match goal:
        case Relation():
            yield case
        case Implies():
            yield from _split(
                replace(
                    case.assuming(goal.premise), conclusion=goal.conclusion, premises=(*case.premises, goal.premise)
                )
            )
        case Iff():
            for way in (goal.args, goal.args[::-1]):
                yield from _split(replace(case, conclusion=Implies(*way)))
        case And(parts) if _has_premise(goal):
            for part in parts:
                yield from _split(replace(case, conclusion=part))
        case ForAll() if _has_premise(goal):
            index = fresh_index(goal.index, frozenset(map(sympy.Symbol, case.symbols)))
            limits = (Relation("<=", Constant(a), Constant(b)) for a, b in ((goal.low, index), (index, goal.high)))
            body = reindex(goal.body, {goal.index: index})
            yield from _split(replace(case.assuming(*limits), conclusion=body, indices=(*case.indices, index.name)))
        case terms.Normal():
            yield replace(case, conclusion=_moments(goal))
        case _ if not _kinds(goal).isdisjoint(DISTRIBUTIONS):
            raise Unsupported("a conclusion about a distribution")
        case _:
            yield case


def cases_of(claim: Claim) -> list[Case]:
    facts = chain.from_iterable([_conjuncts(fact.proposition) for fact in claim.facts])
    return list(_split(Case(claim.goal, tuple(dict.fromkeys(facts)))))

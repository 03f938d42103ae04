"""Numbered claims whose truth is known: `case(7)` is the same claim on every machine.

An even number gives a true claim, built from laws and confirmed by the oracle. An odd number gives a mutant of such a
claim, or a fallacy, for which the oracle has found a counterexample. One with none may be true, so it is put aside.
"""

import itertools
import random
from dataclasses import dataclass, field

from derivation import terms as t
from tests.soundness import oracle
from tests.soundness.fallacies import fallacy
from tests.soundness.generator import Generator
from tests.soundness.laws import LAWS, equivalence, inequality
from tests.soundness.mutants import mutate

FORMS = ("identity",) * 8 + ("entries", "implication", "implication", "equivalence", "inequality")
LARGEST = (14, 14, 14, 14, 14, 14, 14, 40)  # distinct subterms in a goal: most are small, so that many can be judged


@dataclass(frozen=True)
class Case:
    claim: t.Claim
    truth: bool
    origin: tuple  # its form, its laws and its mutation
    samplers: dict = field(repr=False)
    counterexample: oracle.Point | None = field(default=None, repr=False)


class BrokenLaw(AssertionError):
    """The oracle refutes a claim built from laws: the fault is in these tests."""


def _side(g):
    """A law at the top, or under one operator, with terms beneath it that may hold more laws."""
    g.depth = g.pick(1, 1, 2, 2, 2, 3)
    rows, cols = g.pick(t.SCALAR, (g.size(), t.ONE), (g.size(), g.size()), (g.size(), g.size()))
    return g.rewritten(rows, cols) if g.depth < 3 else g.compound(rows, cols)


def _goal(form, left, right):
    if form == "fallacy":
        left.depth = left.pick(0, 0, 1)
        return fallacy(left)
    if form == "inequality":
        left.depth = right.depth = 1
        (sign, lhs, _), (_, _, rhs) = inequality(left), inequality(right)
        return t.Relation(sign, lhs, rhs)
    if form == "equivalence":
        left.depth = 1
        premise, conclusion = equivalence(left)
        return left.pick(t.Iff, t.Implies)(*left.pick((premise, conclusion), (conclusion, premise)))
    if form == "entries":
        size = left.size(), right.size()
        (lhs, i), (rhs, _) = (g.bind(size[0], lambda _, g=g: _side(g)) for g in (left, right))
        return t.ForAll(t.equal(lhs, rhs), i, 1, size[0])
    return t.equal(_side(left), _side(right))


def _names(node):
    return {variable.name for variable in t.variables(node)}


def _relevant(goal, facts):
    """The facts that speak only of sizes, or that reach the goal through shared variables."""
    names = _names(goal)
    for _ in facts:
        names = names.union(*(_names(fact) for fact in facts if _names(fact) & names))
    return [fact for fact in facts if _names(fact) <= names]


def _drafted(seed, forms, largest):
    form = random.Random(seed).choice(forms)
    left, right = (Generator(seed, side=side, laws=LAWS) for side in (0, 1))
    goal = _goal(form, left, right)
    facts = _relevant(goal, list(left.facts))
    if len(t.subterms(goal)) > largest or (isinstance(goal, t.Relation) and goal.lhs == goal.rhs):
        return None
    if form == "implication":
        premises = [fact for fact in facts if isinstance(fact, t.Relation)]
        if not premises:
            return None
        goal = t.Implies(premises[0], goal)
        facts.remove(premises[0])
    return t.Claim(goal, tuple(t.Fact(fact, f"fact {i}") for i, fact in enumerate(facts, 1))), left, (form, *left.used)


def _samplers(claim, generator):
    stated = {fact.proposition for fact in claim.facts}
    return {
        name: (own,) if said and stated.issuperset(said) else (own, *weaker)
        for name, (said, own, *weaker) in generator.samplers.items()
    }


def _confirmed(claim, generator, origin, seed):
    samplers = _samplers(claim, generator)
    results = [holds for _, holds in itertools.islice(oracle.points(claim, samplers, seed, 12), 2)]
    if not all(results):
        raise BrokenLaw(f"seed {seed}, from {origin}: {claim}")
    return Case(claim, True, origin, samplers) if len(results) == 2 else None


def _spoiled(claim, generator, origin, seed):
    if "fallacy" not in origin:
        if not (mutant := mutate(claim, random.Random(seed))):
            return None
        claim, origin = mutant[0], (*origin, mutant[1])
    samplers = _samplers(claim, generator)
    point = next((point for point, holds in oracle.points(claim, samplers, seed, 16) if not holds), None)
    return point and Case(claim, False, origin, samplers, point)


def case(number):
    settle, forms = (_spoiled, (*FORMS, "fallacy")) if number % 2 else (_confirmed, FORMS)
    largest = LARGEST[number // 2 % len(LARGEST)]
    seeds = (f"{number}/{attempt}" for attempt in itertools.count())
    return next(made for seed in seeds if (draft := _drafted(seed, forms, largest)) and (made := settle(*draft, seed)))

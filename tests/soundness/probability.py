"""Numbered claims of probability whose truth is known, and a run of them before the judges.

    python -m tests.soundness.probability --claims 4000

A true claim is a random term beside one that laws have rewritten. A false one is such a claim with one slip, for which
the oracle has a counterexample. The oracle keeps whole tables of probabilities, and shares nothing with the judges.
"""

import argparse
import itertools
import math
import random
import sys
import time

from derivation import terms as t
from tests.soundness import run

NAMES = "xyz"
VALUES = range(3)
MARKOV = "x and y are independent given z"


class Maker:
    """Builds both sides of a claim. A setting maps each name to the Var that is its value at that place."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.kind = self.pick(t.DISCRETE, t.CONTINUOUS)
        self.is_markov = self.random.random() < 0.2

    def pick(self, *options):
        return self.random.choice(options)

    def outcomes(self, names, setting):
        return [t.Outcome(t.Quantity(name, self.kind), setting[name]) for name in names]

    def density(self, law, subjects, conditions, setting):
        return t.Density(law, self.outcomes(subjects, setting), self.outcomes(conditions, setting))

    def split(self):
        first, *others = self.random.sample(NAMES, 3)
        places = [self.pick(0, 1, 1, 2) for _ in others]
        return [first, *itertools.compress(others, (p == 0 for p in places))], [
            *itertools.compress(others, (p == 1 for p in places))
        ]

    def bound(self, name, setting):
        inner = {**setting, name: t.Var(f"{{{setting[name].name}}}")}
        return inner, self.outcomes([name], inner)

    def rewritten(self, law, subjects, conditions, setting, depth):
        """The density, by the product rule, Bayes' rule, marginalisation or the assumption."""

        def part(own, given, where=setting):
            return self.rewritten(law, own, given, where, depth - 1)

        unused = [name for name in NAMES if name not in subjects + conditions]
        if self.is_markov and law == "p" and subjects == ["x"] and sorted(conditions) == ["y", "z"]:
            return part(subjects, ["z"])
        match self.pick("product", "bayes", "sum") if depth > 0 else None:
            case "product" if subjects[1:]:
                return t.Mul(part(subjects[:1], subjects[1:] + conditions), part(subjects[1:], conditions))
            case "bayes" if conditions:
                first, others = conditions[:1], conditions[1:]
                return t.Div(t.Mul(part(first, subjects + others), part(subjects, others)), part(first, others))
            case "sum" if unused:
                inner, over = self.bound(unused[0], setting)
                if self.pick(True, False):
                    return t.Total(part(subjects + unused[:1], conditions, inner), over)
                return t.Mean(part(subjects, unused[:1] + conditions, inner), over, part(unused[:1], conditions, inner))
        return self.density(law, subjects, conditions, setting)

    def sides(self, setting, depth):
        form = self.pick("density", "density", "log", "mean") if depth else "density"
        if form == "density":
            arguments = (self.pick("p", "p", "q"), *self.split(), setting)
            return self.density(*arguments), self.rewritten(*arguments, 2)
        if form == "log":
            (a, b), (c, d) = self.sides(setting, 0), self.sides(setting, 0)
            return t.Apply("log", t.Div(a, c)), t.minus(t.Apply("log", b), t.Apply("log", d))
        name = self.pick(*NAMES)
        inner, over = self.bound(name, setting)
        law, (left, right) = self.density("q", [name], [], inner), self.sides(inner, depth - 1)
        return t.Mean(left, over, law), t.Total(t.Mul(law, right), over)

    def claim(self):
        setting = {name: t.Var(name) for name in NAMES}
        if self.random.random() < 0.15:
            inner, over = self.bound("z", setting)
            law, (left, right) = self.density("q", ["z"], [], inner), self.sides(inner, 0)
            goal = t.Relation("<=", t.Mean(t.Apply("log", left), over, law), t.Apply("log", t.Mean(right, over, law)))
        else:
            goal = t.equal(*self.sides(setting, 2))
        apart = t.equal(self.density("p", "x", "yz", setting), self.density("p", "x", "z", setting))
        return t.Claim(goal, (t.Fact(apart, MARKOV),) * self.is_markov)


def slipped(claim, source):
    """With a bar turned round, a condition or a logarithm dropped, a law or a sign changed, or no assumption."""
    node = source.choice(t.subterms(claim.goal))
    match node:
        case t.Density(name, subjects, conditions):
            options = [t.Density("q" if name == "p" else "p", subjects, conditions)]
            options += [t.Density(name, conditions, subjects), t.Density(name, subjects, conditions[1:])] * bool(
                conditions
            )
        case t.Div(top, bottom):
            options = [t.Div(bottom, top), top]
        case t.Neg(inner) | t.Apply("log", (inner,)):
            options = [inner]
        case t.Relation(sign, left, right):
            return t.Claim(t.Relation(">=", left, right), claim.facts) if sign == "<=" else t.Claim(node)
        case _:
            return None
    new = source.choice(options)
    return t.Claim(t.rewriting(type(node), lambda each: new if each == node else each)(claim.goal), claim.facts)


class Oracle:
    def __init__(self, source, is_markov):
        def table(count):
            return {key: source.uniform(0.1, 1) ** 3 for key in itertools.product(VALUES, repeat=count)}

        left, right = table(2), table(2)
        markov = {(x, y, z): left[x, z] * right[y, z] for x, y, z in table(3)}
        self.tables = {"p": markov if is_markov else table(3), "q": table(3)}
        self.point = {t.Var(name): source.choice(VALUES) for name in NAMES}

    def mass(self, law, outcomes, values):
        fixed = [(NAMES.index(each.quantity.name), values[each.value]) for each in outcomes]
        return sum(weight for key, weight in self.tables[law].items() if all(key[at] == v for at, v in fixed))

    def __call__(self, term, values):
        match term:
            case t.Density(law, subjects, conditions):
                return self.mass(law, subjects + conditions, values) / self.mass(law, conditions, values)
            case t.Total(operand, (over,)):
                return sum(self(operand, {**values, over.value: value}) for value in VALUES)
            case t.Mean(operand, over, density):
                return self(t.Total(t.Mul(density, operand), over), values)
        parts = [self(child, values) for child in t.children(term)]
        operations = {t.Add: sum, t.Mul: math.prod, t.Neg: lambda p: -p[0], t.Div: lambda p: p[0] / p[1]}
        return operations.get(type(term), lambda p: math.log(p[0]))(parts)

    def holds(self, goal):
        gap = self(goal.lhs, self.point) - self(goal.rhs, self.point)
        return {"=": abs(gap), "<=": gap, ">=": -gap}[goal.sign] < 1e-9


def _holds(claim, source):
    return all(Oracle(source, bool(claim.facts)).holds(claim.goal) for _ in range(3))


def case(number):
    """The claim with this number, and its truth: even numbers give true ones."""
    for attempt in itertools.count():
        maker = Maker(f"{number}/{attempt}")
        claim = maker.claim()
        assert _holds(claim, maker.random), claim
        if number % 2 == 0 and claim.goal.lhs != claim.goal.rhs:
            return claim, True
        if number % 2 and (mutant := slipped(claim, maker.random)) and not _holds(mutant, maker.random):
            return mutant, False
    raise AssertionError


def trial(number, every):
    (claim, truth), start = case(number), time.process_time()
    alone = not truth and number // 2 % every == 0
    record = run.put_to_judges(claim, truth, alone=alone)
    return {**record, "number": number, "alone": alone, "digest": str(claim), "seconds": time.process_time() - start}


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=4_000)
    parser.add_argument("--alone", type=int, default=5, metavar="N", help="the prover alone hears one false claim in N")
    options = parser.parse_args(arguments)
    records = [trial(number, options.alone) for number in range(options.claims)]
    print(run.summary(records))
    return int(any(map(run.faults, records)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

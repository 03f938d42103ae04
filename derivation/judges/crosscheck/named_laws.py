"""Assumptions that give a variable a named law, in forms that the numeric judge can sample.

Where only first and second moments are written, a Gaussian with the same two stands in for the variable. Any other
expectation of one variable, or of independent ones, is an integral against their densities.
"""

from collections.abc import Iterator
from functools import cache
from math import inf

from derivation import terms as t
from derivation.judges.crosscheck.integers import Unsupported
from derivation.terms import Claim, Distributed, Node, Term
from derivation.terms.distributions import LAWS
from derivation.terms.moment_orders import AVERAGES, highest_moment
from derivation.terms.traversal import subterms_outside


def _as_named(node: Node) -> Distributed | None:
    if isinstance(node, t.Normal):
        return Distributed(node.variable, "normal", (node.mean, node.covariance))
    return node if isinstance(node, Distributed) else None


def _on_support(fact: Distributed) -> Iterator[t.Proposition]:
    x, law = fact.subject, LAWS[fact.law]
    if law.support and x.shape == t.SCALAR:
        support = law.support(*fact.parameters)
        if fact.law == "bernoulli":
            yield t.equal(t.Mul(x, x), x)
        elif support.low is not None:
            yield t.Relation(">=", x, support.low)
            yield from () if support.high is None else (t.Relation("<=", x, support.high),)


def _stand_in(fact: Distributed) -> t.Proposition:
    x, law = fact.subject, LAWS[fact.law]
    mean = law.mean(*fact.parameters)
    conditions = law.conditions(*fact.parameters)
    if law.covariance is None:
        return t.And(*conditions, t.Random(x), t.equal(t.Expectation(x), mean))
    return t.And(*conditions, t.Normal(x, mean, law.covariance(*fact.parameters)))


def _outside_averages(node: Node) -> Iterator[t.Var]:
    return (each for each in subterms_outside(node, *AVERAGES) if isinstance(each, t.Var))


class _Laws:
    def __init__(self, claim: Claim) -> None:
        self._integrated = cache(self._integrate)  # definitions share their parts
        self.claim = claim
        stated = [node for fact in claim.facts for node in t.subterms(fact.proposition)]
        self.named = [named for node in stated if (named := _as_named(node))]
        self.independent = [node.variables for node in stated if isinstance(node, t.Independent)]
        plain = [node.variable for node in stated if isinstance(node, t.Random)]
        subjects = (*plain, *(each.subject for each in self.named), *sum(self.independent, ()))
        if not all(isinstance(each, t.Var) for each in subjects):
            raise Unsupported("an assumption on the law of something that is not a name")
        self.random = {each.name for each in subjects}
        self.degree = highest_moment((*stated, *t.subterms(claim.goal)), dict.fromkeys(self.random, 1.0))

    def _law_of(self, x: t.Var) -> Distributed:
        for fact in self.named:
            own = fact.subject.indices
            if fact.subject == x:
                return fact
            if fact.subject.name == x.name and len(own) == len(x.indices) and all(each.is_Symbol for each in own):
                return t.reindex(fact, dict(zip(own, x.indices, strict=True)))
        raise Unsupported(f"this expectation, since the law of {x.name} is not known")

    def _mean(self, operand: Term) -> Term:
        """Over one variable after another. The parameters of a law may be random themselves."""
        bound = {each.index for each in t.subterms(operand) if isinstance(each, t.Binder)}
        laws = [self._law_of(each) for each in t.variables(operand) if each.name in self.random]
        if not laws:
            return operand
        last = next((a for a in laws if all(a is b or a.subject not in t.variables(b) for b in laws)), laws[0])
        strangers = {each.subject for each in laws} - set(t.variables(last))
        is_apart = any(strangers | {last.subject} <= set(group) for group in self.independent)
        if (strangers and not is_apart) or t.free_symbols(last.subject) & bound:
            raise Unsupported("this function of several random variables, unless they are few and independent")
        if any(last.subject in t.variables(each) for each in last.parameters):
            raise Unsupported("a law whose parameters hold its own variable")
        body, x = t.bind(operand, last.subject)
        over = t.Outcome(t.Quantity(x.name), x)
        return self._mean(t.Mean(body, [over], LAWS[last.law].at(x, *last.parameters)))

    def _integrate(self, node: Node) -> Node:
        if fact := _as_named(node):
            return t.And(*LAWS[fact.law].conditions(*fact.parameters), *_on_support(fact))
        if isinstance(node, t.ConditionalExpectation):
            raise Unsupported("a conditional expectation under a named law")
        node = t.rebuild(node, self._integrated)
        if isinstance(node, t.Covariance):
            left, right = node.left, t.Transpose(node.right)
            return t.minus(self._mean(t.Mul(left, right)), t.Mul(self._mean(left), self._mean(right)))
        return self._mean(node.operand) if isinstance(node, t.Expectation) else node

    def as_integrals(self) -> Claim:
        return self.claim.changed(self._integrated)

    @property
    def has_only_two_moments(self) -> bool:
        """Whether the claim can see nothing of its variables but their means and covariances."""
        others = [each for each in self.named if each.law != "normal"]
        names = {each.subject.name for each in others}
        is_order = any(isinstance(each, t.Relation) and each.sign != "=" for each in t.subterms(self.claim.goal))
        return (
            0 < self.degree <= (1 if any(LAWS[each.law].covariance is None for each in others) else 2)
            and not any(each.name in names for each in _outside_averages(self.claim.goal))
            and not any(self.random & t.unknown_names(value) for each in self.named for value in each.parameters)
            and not (is_order and len(self.random) > 1)
        )


def _only_moment(fact: t.Fact) -> t.Relation | None:
    """The equation of a fact that gives each member of a family its mean, or its covariance."""
    match fact.proposition:
        case t.ForAll(body=t.And(parts=(t.Random(), t.Relation("=", t.Expectation() | t.Covariance()) as equation))):
            return equation
    return None


def with_gaussian_sample(claim: Claim) -> Claim:
    """Independent members with a stated mean and variance are drawn as Gaussians, if the claim sees no more of them."""
    stated = {type(found.lhs): (fact, found) for fact in claim.facts if (found := _only_moment(fact))}
    if len(stated) != 2 or sum(t.holds_any(fact.proposition, *AVERAGES) for fact in claim.facts) != 2:
        return claim
    (first, mean), (second, spread) = stated[t.Expectation], stated[t.Covariance]
    laws, x, other = _Laws(claim), spread.lhs.left, mean.lhs.operand
    is_sample = laws.random == {x.name} == {other.name} and laws.independent and not laws.named
    is_order = any(isinstance(each, t.Relation) and each.sign != "=" for each in t.subterms(claim.goal))
    if (
        not (is_sample and laws.has_only_two_moments)
        or is_order
        or first.proposition.args[2:] != second.proposition.args[2:]
    ):
        return claim
    law = t.Normal(x, t.reindex(mean.rhs, {first.proposition.index: second.proposition.index}), spread.rhs)
    gaussian = t.Fact(t.ForAll(law, *second.proposition.args[1:]), second.text, second.line)
    return Claim(claim.goal, (*(fact for fact in claim.facts if fact not in (first, second)), gaussian))


def without_named_laws(claim: Claim) -> Claim:
    laws = _Laws(claim)
    if any(each.law != "normal" for each in laws.named):
        return claim.changed(t.rewriting(Distributed, _stand_in)) if laws.has_only_two_moments else laws.as_integrals()
    if laws.named and laws.degree == inf and not any(isinstance(each, t.Normal) for each in t.subterms(claim.goal)):
        try:
            return laws.as_integrals()
        except Unsupported:
            pass  # the cubature rule of the Gaussians can still agree, though it cannot refute
    return claim

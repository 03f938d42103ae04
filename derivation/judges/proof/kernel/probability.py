"""The terms of probability in those that the kernel knows, with the instances of a few laws as added facts.

A total is a sum over any number of values, with positive weights. Each marginal density is a positive unknown of its
own, and a conditional density is a quotient of two. A variable with a named law is random, with two known moments.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import sympy

from derivation import terms as t
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.terms import Claim, Fact, Node, Term
from derivation.terms.distributions import LAWS, law_of

LAWS_OF_PROBABILITY = {
    "positive density": "a density that is written is positive",
    "marginalisation": "a joint density sums to the marginal one, a density sums to 1, and both may be differentiated",
    "Jensen's inequality": "the mean of a convex function is at least its value at the mean",
    "tower rule": "the mean of a conditional expectation is the mean",
    "moments of a named law": "the mean and the covariance are those in the table of laws",
    "affine image of Gaussians": "an affine function of independent Gaussians is Gaussian",
}
THE_REST = "With totals as sums, and conditional densities as quotients of joint ones, the rest is algebra."
KINDS = (t.Density, t.Total, t.Mean, t.ConditionalExpectation, t.Distributed)

_MOST_FACTS = 40
_CURVATURE = {"exp": ">=", "abs": ">=", "relu": ">=", "log": "<=", "sqrt": "<="}  # of E f(x), against f(E x)
_VARYING = (t.Derivative, t.Differential, t.At)
_ZERO, _ONE = t.Constant(0), t.Constant(1)


@dataclass(frozen=True)
class _Context:
    values: Mapping[Node, Term] = field(default_factory=dict)  # of the variables that are bound here
    binders: tuple[tuple[sympy.Symbol, t.Index, t.Index], ...] = ()
    slopes: tuple[Term, ...] = ()  # the variables of the derivatives round this place, the outermost first

    def under(self, index: sympy.Symbol, low: t.Index, high: t.Index) -> "_Context":
        if any(index == own for own, _, _ in self.binders):
            raise Unsupported
        return replace(self, binders=(*self.binders, (index, low, high)))


def _holds(term: Node, variable: Term) -> bool:
    return variable.name in t.unknown_names(term)


def _is_affine(term: Node, random: set[str]) -> bool:
    parts = [child for child in t.children(term) if t.unknown_names(child) & random]
    if isinstance(term, t.Mul | t.Div):
        moving = [part for part in term.args if part in parts]
        return (
            len(moving) < 2
            and getattr(term, "denominator", None) not in moving
            and all(_is_affine(part, random) for part in moving)
        )
    is_linear = isinstance(term, t.Named | t.Add | t.Neg | t.Transpose | t.Sum | t.Slice | t.Block)
    return not parts or (is_linear and all(_is_affine(part, random) for part in parts))


class _Lowering:
    def __init__(self, claim: Claim) -> None:
        self.claim, self.added = claim, dict[t.Proposition, str]()
        self.numbers = count(1)
        self.stand_ins: dict[Node, t.Var] = {}
        self.varies = t.holds_any(claim.whole, *_VARYING)

    def add(self, law: str, fact: t.Proposition, context: _Context) -> None:
        for index, low, high in reversed(context.binders):
            fact = t.ForAll(fact, index, low, high) if index in t.free_symbols(fact) else fact
        if len(self.added) < _MOST_FACTS:
            self.added[fact] = law

    def __call__(self, node: Any, context: _Context) -> Any:
        match node:
            case t.Var():
                return context.values.get(node, node)
            case t.Density():
                joint = self._marginal(node, node.subjects + node.conditions, context)
                return t.Div(joint, self._marginal(node, node.conditions, context)) if node.conditions else joint
            case t.Mean() if law := self._named_law(node):
                return self._under_named_law(node, law, context)
            case t.Total() | t.Mean():
                self._jensen(node, context)
                return self._total(node, context)
            case t.ConditionalExpectation():
                return self._conditional(node, context)
            case t.Distributed():
                return self._moments(node.subject, node.law, [self(each, context) for each in node.parameters])
            case t.Derivative() | t.Differential() | t.At() if any(_holds(node.variable, x) for x in context.values):
                raise Unsupported
            case t.Derivative():
                return t.Derivative(
                    self(node.operand, replace(context, slopes=(*context.slopes, node.variable))), node.variable
                )
            case t.Binder():
                context = context.under(*node.args[1:])
        return t.rebuild(node, lambda child: self(child, context))

    def _over(self, outcome: t.Outcome, body: Callable[[Term, _Context], Term], context: _Context) -> Term:
        """The sum of the body over the values of a quantity."""
        quantity, shape = outcome.quantity, outcome.value.shape
        u = sympy.Symbol(f"u_{{{len(context.binders) + 1}}}")
        if quantity.kind != t.LISTED:
            size = sympy.Symbol(f"|{quantity.name}|")
            value = body(t.Var(f"{quantity.name}^{{*}}", *shape, [u]), context.under(u, t.ONE, size))
            weight = t.Apply("exp", t.Var(rf"\log \mathrm{{d}}{quantity.name}", 1, 1, [u]))
            return t.Sum(t.Mul(weight, value) if quantity.kind == t.CONTINUOUS else value, u, 1, size)
        parts = []
        for each in quantity.values:
            if isinstance(each, t.Columns):
                member = t.reindex(each.body, {each.index: u})
                parts.append(t.Sum(body(member, context.under(u, each.low, each.high)), u, each.low, each.high))
            else:
                parts.append(body(each, context))
        return t.Add(*parts)

    def _total(self, node: t.Total | t.Mean, context: _Context) -> Term:
        operand = t.Mul(node.density, node.operand) if isinstance(node, t.Mean) else node.operand
        first, *others = node.over
        if not isinstance(first, t.Outcome) or not isinstance(x := first.value, t.Var):
            raise Unsupported
        indices = {each.index for each in t.subterms(operand) if isinstance(each, t.Binder)}
        for other in t.variables(operand):  # another member of the family must be known to be another
            is_apart = any((a - b).is_Number and a != b for a, b in zip(x.indices, other.indices, strict=False))
            if other.name == x.name and ((other != x and not is_apart) or indices & t.free_symbols(x)):
                raise Unsupported
        rest = t.Total(operand, others) if others else operand
        return self._over(
            first, lambda value, inner: self(rest, replace(inner, values={**inner.values, x: value})), context
        )

    def _marginal(self, density: t.Density, parts: tuple[t.Part, ...], context: _Context) -> Term:
        def lowered(part: t.Part) -> t.Part:
            if isinstance(part, t.Outcomes):
                return t.Outcomes(lowered(part.body), *part.args[1:])
            return t.Outcome(part.quantity, self(part.value, context), part.indices)

        summed = [
            isinstance(part, t.Outcome) and (part.value in context.values or bool(part.quantity.values))
            for part in parts
        ]
        own = tuple(map(lowered, parts))
        self._marginalise(density, own, [part for part, flag in zip(own, summed, strict=True) if flag], context)
        return _unknown(density, own)

    def _marginalise(self, density: t.Density, parts: tuple[t.Part, ...], summed: list[Any], context: _Context) -> None:
        if parts:
            self.add("positive density", t.Relation(">", _unknown(density, parts), _ZERO), context)
        for outcome in summed:
            others = tuple(part for part in parts if part != outcome)

            def joint(
                value: Term, inner: _Context, outcome: t.Outcome = outcome, others: tuple[t.Part, ...] = others
            ) -> Term:
                return _unknown(density, (*others, t.Outcome(outcome.quantity, value, outcome.indices)))

            sides = [self._over(outcome, joint, context), _unknown(density, others)]
            self.add("marginalisation", t.equal(*sides), context)
            for variable in reversed(context.slopes):
                if (
                    isinstance(variable, t.Var)
                    and _holds(sides[0], variable)
                    and not _holds(outcome.quantity, variable)
                ):
                    sides = [t.Derivative(side, variable) for side in sides]
                    self.add("marginalisation", t.equal(*sides), context)
            self._marginalise(density, others, [each for each in summed if each != outcome], context)

    def _jensen(self, node: t.Total | t.Mean, context: _Context) -> None:
        """For the logarithm of what is written, and of its reciprocal, under a density of what is summed over."""
        factors: tuple[Term, ...] = (
            (node.density, node.operand) if isinstance(node, t.Mean) else getattr(node.operand, "factors", ())
        )
        laws = [each for each in factors if isinstance(each, t.Density) and set(each.subjects) == set(node.over)]
        bound = [each.value for each in t.outcomes_of(node.over)]
        if len(factors) != 2 or not laws or node.shape != t.SCALAR or not _is_inequality(self.claim.goal):
            return
        if any(_holds(part, x) for part in laws[0].conditions for x in bound):
            return
        for sign, function, inner in _curved(factors[1] if factors[0] == laws[0] else factors[0]):
            left, mean = (
                self._total(t.Mean(each, node.over, laws[0]), context) for each in (t.Apply(function, inner), inner)
            )
            self.add("Jensen's inequality", t.Relation(sign, left, t.Apply(function, mean)), context)

    def _named_law(self, node: t.Mean) -> Any:
        density = node.density
        while isinstance(density, t.Named) and not law_of(density):
            density = density.body
        is_plain = (
            law_of(density) and len(node.over) == 1 and density.arguments[0] == getattr(node.over[0], "value", None)
        )
        return (
            density
            if is_plain and not t.holds_any(self.claim.whole, t.Density, t.Total, t.Expectation, t.Covariance)
            else None
        )

    def _under_named_law(self, node: t.Mean, density: t.Named, context: _Context) -> Term:
        x, *parameters = density.arguments
        if context.values or context.binders or self.varies or any(_holds(each, x) for each in parameters):
            raise Unsupported
        key = next(key for key, law in LAWS.items() if law is law_of(density))
        own = self.stand_ins.setdefault(density, t.Var(f"{x.name}^{{({next(self.numbers)})}}", *x.shape))
        self.add("moments of a named law", self._moments(own, key, parameters), context)
        return t.Expectation(self(node.operand, _Context({x: own})))

    def _moments(self, x: Term, key: str, parameters: list[Term]) -> t.Proposition:
        law, random = LAWS[key], _random_names(self.claim)
        if key == "normal":
            return t.Normal(x, *parameters)
        if self.varies or any(t.unknown_names(each) & random for each in parameters):
            raise Unsupported
        spread = [t.equal(t.Covariance(x, x), law.covariance(*parameters))] if law.covariance else []
        return t.And(
            t.Random(x), t.equal(t.Expectation(x), law.mean(*parameters)), *spread, *law.conditions(*parameters)
        )

    def _conditional(self, node: t.ConditionalExpectation, context: _Context) -> Term:
        if context.binders or context.values or self.varies:
            raise Unsupported
        own = self.stand_ins.setdefault(node, t.Var(f"c^{{({next(self.numbers)})}}", *node.shape))
        means = (t.Expectation(each) for each in (own, self(node.operand, context)))
        self.add("tower rule", t.And(t.Random(own), t.equal(*means)), context)
        return own

    def goal(self, goal: t.Proposition) -> t.Proposition:
        if isinstance(goal, t.Distributed) and goal.law == "normal" and self._is_gaussian(goal.subject):
            x, (mean, covariance) = goal.subject, goal.parameters
            goal = t.And(t.equal(t.Expectation(x), mean), t.equal(t.Covariance(x, x), covariance))
        if t.holds_any(goal, t.Distributed):
            raise Unsupported
        for each in t.subterms(goal) if _is_inequality(goal) and not t.holds_any(goal, t.Binder, *KINDS) else ():
            for sign, function, inner in _curved(each.operand) if isinstance(each, t.Expectation) else ():
                bound = t.Relation(
                    sign, t.Expectation(t.Apply(function, inner)), t.Apply(function, t.Expectation(inner))
                )
                self.add("Jensen's inequality", bound, _Context())
        return self(goal, _Context())

    def _is_gaussian(self, term: Term) -> bool:
        facts, random = [fact.proposition for fact in self.claim.facts], _random_names(self.claim)
        inside = {each for each in t.variables(term) if each.name in random}
        gaussians = {
            fact.variable
            for fact in facts
            if isinstance(fact, t.Normal)
            and not (t.unknown_names(fact.mean) | t.unknown_names(fact.covariance)) & random
        }
        are_apart = len(inside) == 1 or any(
            isinstance(each, t.Independent) and inside <= set(each.variables) for each in facts
        )
        return (
            inside <= gaussians and are_apart and not any(each.indices for each in inside) and _is_affine(term, random)
        )


def _random_names(claim: Claim) -> set[str]:
    stated = (node for fact in claim.facts for node in t.subterms(fact.proposition))
    laws = (node for node in stated if isinstance(node, t.Random | t.Normal | t.Independent | t.Distributed))
    return {
        name
        for node in laws
        for part in (node.args if isinstance(node, t.Independent) else node.args[:1])
        for name in t.unknown_names(part)
    }


def _is_inequality(goal: t.Proposition) -> bool:
    return any(isinstance(each, t.Relation) and each.sign in t.ORDERS for each in t.subterms(goal))


def _curved(term: Term) -> Iterator[tuple[str, str, Term]]:
    """The convex or concave functions of a scalar that the term is, or is minus: each with its sign and argument."""
    match term:
        case t.Neg(inner) | t.Named(body=inner):
            yield from _curved(inner)
        case t.Add((t.Apply("log", (a,)), t.Neg(t.Apply("log", (b,))))):
            yield from _curved(t.Apply("log", t.Div(a, b)))
        case t.Apply(function, (inner,)) if function in _CURVATURE and term.shape == t.SCALAR:
            yield _CURVATURE[function], function, inner
            if function == "log":
                yield _CURVATURE[function], function, t.Div(_ONE, inner)


def _unknown(density: t.Density, parts: tuple[t.Part, ...]) -> Term:
    """The joint density of these parts, in whatever order they come."""
    labels, arguments, indices = [], [], [*density.indices]
    for part in sorted(parts, key=lambda each: (next(t.outcomes_of([each])).quantity.name, str(each.args[2:]))):
        if isinstance(part, t.Outcome):
            labels.append(part.quantity.name + "_." * len(part.indices))
            arguments.append(part.value)
            indices += part.indices
        elif part.body.indices == (part.index,) and part.body.value.shape.cols == 1:
            labels.append(f"{part.body.quantity.name}_:")
            arguments.append(t.Columns(part.body.value, *part.args[1:]))
            indices += (part.low, part.high)
        else:
            raise Unsupported
    return (
        t.Opaque(f"{density.name}{'_.' * len(density.indices)}[{', '.join(labels)}]", 1, 1, arguments, indices)
        if parts
        else _ONE
    )


def is_of_probability(claim: Claim) -> bool:
    means = (each for each in t.subterms(claim.goal) if isinstance(each, t.Expectation))
    is_jensen = _is_inequality(claim.goal) and any(any(_curved(each.operand)) for each in means)
    return is_jensen or t.holds_any(claim.whole, *KINDS)


def lowered(claim: Claim) -> tuple[Claim, dict[Fact, Fact | str]]:
    """A claim that implies this one, and for each of its facts the claim's own or the name of a law."""
    lowering = _Lowering(claim)
    goal = lowering.goal(claim.goal)
    origins: dict[Fact, Fact | str] = {
        replace(fact, proposition=lowering(fact.proposition, _Context())): fact for fact in claim.facts
    }
    origins |= {Fact(fact, law): law for fact, law in lowering.added.items()}
    return Claim(goal, tuple(origins)), origins

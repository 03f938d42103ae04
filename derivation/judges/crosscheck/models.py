"""A claim of probability, as claims about models that the numeric judge can sample.

A model that has less structure than the claim assumes can only agree with it, and one that has more can only refute.
"""

from dataclasses import replace
from functools import lru_cache

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges.crosscheck import networks, totals
from derivation.judges.crosscheck.named_laws import with_gaussian_sample, without_named_laws
from derivation.terms import Claim
from derivation.terms.distributions import LAWS

_PROBABILISTIC = (t.Density, t.Total, t.Mean, t.Distributed, t.Normal)


@frozen
class Model:
    claim: Claim
    may_agree: bool = True
    may_refute: bool = True
    limit: str = ""  # why it may not do both


def _moments(goal: t.Distributed) -> t.Proposition:
    x, law = goal.subject, LAWS[goal.law]
    if goal.law == "normal":
        return t.Normal(x, *goal.parameters)
    spread = [t.equal(t.Covariance(x, x), law.covariance(*goal.parameters))] if law.covariance else []
    return t.And(t.equal(t.Expectation(x), law.mean(*goal.parameters)), *spread)


def _with_written_values(claim: Claim) -> Claim:
    """A discrete quantity takes the values that are written for it, which keeps each probability below 1."""
    nodes, bound = t.subterms(claim.whole), totals.bound_values(claim.whole)
    indices = {node.index for node in nodes if isinstance(node, t.Binder)}
    written = dict.fromkeys(
        (each.quantity, each.value)
        for each in nodes
        if isinstance(each, t.Outcome)
        and each.quantity.kind == t.DISCRETE
        and bound.isdisjoint(t.variables(each.value))
        and indices.isdisjoint(t.free_symbols(each.value))
    )

    def widened(quantity: t.Quantity) -> t.Quantity:
        values = (value for own, value in written if own == quantity)
        shapes = {each.value.shape for each in nodes if isinstance(each, t.Outcome) and each.quantity == quantity}
        return t.Quantity(quantity.name, quantity.kind, (*quantity.values, *values)) if len(shapes) == 1 else quantity

    return claim.changed(t.rewriting(t.Quantity, widened))


def _has_fact_for_all_values(claim: Claim) -> bool:
    """Whether an assumption about a density is met at one value only, while the goal may use it at others."""
    outcomes = [each for each in t.subterms(claim.goal) if isinstance(each, t.Outcome)]
    return any(
        isinstance(each, t.Outcome)
        and isinstance(each.value, t.Var)
        and each.value not in totals.bound_values(fact.proposition)
        and any(other.quantity == each.quantity and other.value != each.value for other in outcomes)
        for fact in claim.facts
        if not networks.factorisation(fact.proposition)
        for each in t.subterms(fact.proposition)
    )


def _under_independence(claim: Claim) -> list[Model]:
    stated = {fact: found for fact in claim.facts if (found := networks.factorisation(fact.proposition))}
    if not stated:
        return [Model(claim)]
    rest = Claim(claim.goal, tuple(fact for fact in claim.facts if fact not in stated))
    if network := networks.network(list(stated.values()), claim.whole):
        return [Model(rest.changed(t.rewriting(t.Density, network.density)))]
    limit = "the assumptions of independence fit no small Bayesian network"
    return [
        Model(rest, may_refute=False, limit=limit),
        Model(rest.changed(t.rewriting(t.Density, t.as_if_independent)), may_agree=False, limit=limit),
    ]


def _sampled(model: Model) -> Model:
    claim = totals.with_true_integrals(model.claim)
    is_order = any(isinstance(each, t.Relation) and each.sign in t.ORDERS for each in t.subterms(claim.goal))
    return replace(model, claim=_with_written_values(claim) if is_order else claim)


@lru_cache(maxsize=1024)
def models_of(claim: Claim) -> tuple[Model, ...]:
    """Raises Unsupported where there is none."""
    if not t.holds_any(claim.whole, *_PROBABILISTIC):
        return (Model(with_gaussian_sample(claim)),)
    has_other_law = any(isinstance(each, t.Distributed) and each.law != "normal" for each in t.subterms(claim.goal))
    claim = without_named_laws(replace(claim, goal=t.rewriting(t.Distributed, _moments)(claim.goal)))
    models = _under_independence(claim)
    for limit, applies in (
        ("an assumption about a density can be met only at one of its values", _has_fact_for_all_values(claim)),
        ("an integral of an unknown function was tried only as a finite sum", totals.needs_true_measure(claim.whole)),
    ):
        models = [replace(each, may_refute=False, limit=limit) for each in models] if applies else models
    if has_other_law:
        limit = "the mean and the variance fit, but no more of the law was tested"
        models = [replace(each, may_agree=False, limit=limit) for each in models]
    return tuple(map(_sampled, models))

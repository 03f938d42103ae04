"""Relations up to a constant or a factor, as identities between two independent values of their variables.

A factor must not vanish identically. It may vanish at special values of what it depends on.
"""

from derivation.judge.court import Copy, Court, Irreducible
from derivation.judge.judgement import Judgement, together
from derivation.terms import SCALAR, Fact, Inner, Mul, Proportional, UpToConstant, Var, Zeros, equal, minus


def up_to_constant(goal: UpToConstant, court: Court) -> Judgement:
    if not goal.variables:
        raise Irreducible("nothing says which symbols the constant is free of")
    lhs, rhs = goal.lhs, goal.rhs
    here, there, given = _two_values(goal.variables, court)
    gap = minus(lhs, rhs)
    names = _listed(goal.variables)
    judgement = court.hear(equal(here(gap), there(gap)), given)
    return together(f"the difference of the two sides does not depend on {names}", [judgement]).failing(
        f"the difference of the two sides depends on {names}: here it is at two values"
    )


def proportional(goal: Proportional, court: Court) -> Judgement:
    """With no variables the factor may depend on anything, so that vectors are proportional if they are parallel."""
    if not goal.variables and goal.lhs.shape == SCALAR:
        raise Irreducible("nothing says which symbols the factor is free of")
    here, there, given = _two_values(goal.variables, court)
    lhs, rhs, other_lhs, other_rhs = here(goal.lhs), here(goal.rhs), there(goal.lhs), there(goal.rhs)
    if lhs.shape == SCALAR:
        identity = equal(Mul(lhs, other_rhs), Mul(rhs, other_lhs))
    else:
        identity = equal(Mul(Inner(other_rhs, other_rhs), lhs), Mul(Inner(other_lhs, other_rhs), rhs))
    free_of = f" that is free of {_listed(goal.variables)}" if goal.variables else ""
    judgement = together(f"the two sides differ by a factor{free_of}", [court.hear(identity, given)])
    if not judgement.passed:
        return judgement.failing(f"no factor{free_of} turns one side into the other: these cross products differ")
    zero = Zeros(*lhs.shape)
    for side, other in ((lhs, rhs), (rhs, lhs)):
        vanishes = court.hear(equal(side, zero), given)
        if vanishes.passed:
            both = together("both sides are zero", [vanishes, court.hear(equal(other, zero), given)])
            return both.failing("one side is always zero and the other is not")
        if not vanishes.failed:
            raise Irreducible("the factor between the two sides may be zero")
    return judgement


def _two_values(variables: tuple[Var, ...], court: Court) -> tuple[Copy, Copy, tuple[Fact, ...]]:
    """Facts that leave a variable one value would make anything constant, so then it varies free of them."""
    pinned = court.pins(variables)
    court, there = court.copy(variables)
    if pinned:
        return court.copy(variables)[1], there, ()
    return Copy({}, {}), there, there.of(court.facts)


def _listed(variables: tuple[Var, ...]) -> str:
    return ", ".join(variable.name for variable in variables)

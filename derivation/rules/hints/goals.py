"""The relation at the heart of a goal, under its quantifiers and premises."""

from derivation.terms import ForAll, Implies, Proposition


def core(proposition: Proposition) -> Proposition:
    while isinstance(proposition, ForAll | Implies):
        proposition = proposition.body if isinstance(proposition, ForAll) else proposition.conclusion
    return proposition


def with_core(proposition: Proposition, new: Proposition) -> Proposition:
    if isinstance(proposition, ForAll):
        return ForAll(with_core(proposition.body, new), *proposition.args[1:])
    if isinstance(proposition, Implies):
        return Implies(proposition.premise, with_core(proposition.conclusion, new))
    return new

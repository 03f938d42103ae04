"""One goal without connectives, put to the search and then to the kernel."""

from dataclasses import dataclass, replace

from derivation import terms as t
from derivation.proof import limits
from derivation.proof.kernel.derivatives import explicit
from derivation.proof.kernel.errors import Exhausted, Rejected, Unsupported
from derivation.proof.kernel.sequents import Sequent, theory_of, written_out
from derivation.proof.kernel.theory import Equation, Theory
from derivation.proof.search.strategy import search
from derivation.proof.search.tactics import Tactics


@dataclass(frozen=True)
class Success:
    """The kernel found the goal established in this theory, by these equations and the knowledge that it consulted."""

    sequent: Sequent
    theory: Theory
    goal: t.Proposition
    support: tuple[Equation, ...]
    work: int  # of the search


def settle(sequent: Sequent) -> list[Success] | None:
    relevant = replace(sequent, facts=_relevant(sequent))
    modes = _modes(relevant)
    plans = [(replace(sequent, facts=()), modes[0], 0)] if relevant.facts else []
    plans += [(relevant, unroll, 0) for unroll in modes if len(modes) > 1]
    plans += [(relevant, unroll, limits.SEARCH // len(modes)) for unroll in modes]
    for own, unroll, allowance in plans:
        cases = written_out(own) if unroll else [own]
        successes = []
        for case in cases[: limits.SEQUENTS]:
            if (success := attempt(case, unroll, allowance)) is None:
                break
            successes.append(success)
        if len(successes) == len(cases):
            return successes
    return None


def attempt(sequent: Sequent, unroll: bool, allowance: int) -> Success | None:
    try:
        theory, goal = theory_of(sequent, unroll=unroll)
        support, start = theory.support(goal), theory.space.work
        if support is None and allowance:
            theory.space.allowance = start + limits.READING
            with theory.space.attempt(allowance + start):
                search(Tactics(theory, t.And(goal, *_readable(sequent))), goal)
            support = theory.support(goal)
    except (Unsupported, Exhausted, Rejected, t.ShapeError):
        return None
    return None if support is None else Success(sequent, theory, goal, tuple(support), theory.space.work - start)


def _readable(sequent: Sequent) -> list[t.Node]:
    found = []
    for fact in sequent.facts:
        try:
            found.append(explicit(fact.proposition))
        except Unsupported:
            continue
    return found


def _names(node: t.Node) -> set[str]:
    return {own.name for own in t.subterms(node) if isinstance(own, t.Var | t.Opaque | t.Activation)}


def _relevant(sequent: Sequent) -> tuple[t.Fact, ...]:
    """The facts about sizes, and those that share a variable with the goal or with another of these."""
    names, about = _names(sequent.goal), {fact: _names(fact.proposition) for fact in sequent.facts}
    while more := set().union(*(own for own in about.values() if own & names)) - names:
        names |= more
    return tuple(fact for fact, own in about.items() if not own or own & names)


def _modes(sequent: Sequent) -> tuple[bool, ...]:
    """Whether to write out short ranges: never, if there are none, and else both ways, the likelier first."""
    nodes = [node for root in (sequent.goal, *(fact.proposition for fact in sequent.facts)) for node in t.subterms(root)]
    ranges = [own[1:] for own in sequent.indices] + [(n.low, n.high) for n in nodes if isinstance(n, t.Binder)]
    lengths = [t.length(*own) for own in ranges] + [size for n in nodes if isinstance(n, t.Term) for size in n.shape]
    offsets = [index for n in nodes if isinstance(n, t.Var | t.Slice | t.Delta) for index in n.args[1:] if index.is_Add]
    short = [own for own in {*lengths, *offsets} if own != 1 and 0 < abs(own.as_coeff_Add()[0]) <= limits.UNROLLED]
    shifted = any(index.is_Add for n in nodes if isinstance(n, t.Var) for index in n.indices)
    if not short and not shifted and not any(low != 1 for low, _ in ranges):
        return (False,)
    return (True, False) if any(isinstance(node, t.Block) for node in nodes) else (False, True)

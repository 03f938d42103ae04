"""How far a fact about a sequence runs, where nothing says.

A recurrence such as `x_{k+1} = A x_k` runs from the first member named to the last. What is said of e_t holds of the
e_{t-1} of a step too.
"""

from dataclasses import replace

import sympy

from derivation import terms as t
from derivation.meaning.context import Reader
from derivation.meaning.records import Statement


def _offsets(fact: t.ForAll) -> dict[str, set[int]]:
    """The shifts of its index in each family."""
    found: dict[str, set[int]] = {}
    for member in t.variables(fact.body):
        if len(member.indices) == 1 and (shift := member.indices[0] - fact.index).is_Integer:
            found.setdefault(member.name, set()).add(int(shift))
    return found


def _with_neighbours(rule: t.ForAll, goal: t.Proposition) -> t.ForAll:
    """A rule about single members, over the members that the goal has before and after those of the same range."""
    if not isinstance(goal, t.ForAll) or (goal.low, goal.high) != (rule.low, rule.high):
        return rule
    own, wanted = _offsets(rule), _offsets(goal)
    shifts = {0}.union(*(wanted.get(name, ()) for name in own if own[name] == {0}))
    body = _with_neighbours(rule.body, goal) if isinstance(rule.body, t.ForAll) else rule.body
    return t.ForAll(body, rule.index, rule.low + min(shifts), rule.high + max(shifts))


def _needs_its_range(rule: t.ForAll) -> bool:
    """Whether it ties a member to all others, as a sum does. And n orthonormal vectors may leave no room for more."""
    is_of_pairs = t.holds_any(rule.body, t.ForAll) and not t.holds_any(rule.body, t.Covariance)
    return is_of_pairs or t.holds_any(rule.body, t.Sum, t.Product)


def _last(goal: t.Proposition, name: str) -> t.Index | None:
    """The highest member of a family that the goal names, but under a sum."""
    tops = {}
    while isinstance(goal, t.ForAll):
        tops[goal.index], goal = goal.high, goal.body
    indices = [each.indices[0] for each in t.variables(goal) if each.name == name and len(each.indices) == 1]
    ends = [index.xreplace(tops) for index in indices if index.free_symbols <= t.free_symbols(goal)]
    return max(ends, key=lambda end: end.xreplace(dict.fromkeys(end.free_symbols, sympy.Integer(1000))), default=None)


def with_ranges(reader: Reader, goal: object, facts: tuple[t.Fact, ...]) -> tuple[t.Fact, ...]:
    if not isinstance(goal, t.Proposition):
        return facts
    ranged = {
        each.text
        for each in reader.scope.assumptions
        if isinstance(each.content, Statement) and each.content.qualifiers
    }
    members = [each for root in (goal, *(fact.proposition for fact in facts)) for each in t.variables(root)]

    def extended(fact: t.Fact) -> t.Fact:
        rule = fact.proposition
        if not isinstance(rule, t.ForAll) or fact.text in ranged:
            return fact
        if not (families := {name: shifts for name, shifts in _offsets(rule).items() if len(shifts) > 1}):
            return fact if _needs_its_range(rule) else replace(fact, proposition=_with_neighbours(rule, goal))
        name, shifts = min(families.items())
        named = [
            int(each.indices[0])
            for each in members
            if each.name == name and each.indices and each.indices[0].is_Integer
        ]
        if not named or (last := _last(goal, name)) is None:
            return fact
        low, high = min(named) - min(shifts), last - max(shifts)
        return (
            fact if (high - low).is_negative else replace(fact, proposition=t.ForAll(rule.body, rule.index, low, high))
        )

    return tuple(map(extended, facts))

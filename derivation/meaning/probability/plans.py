"""Which of the given laws a moment or a probability is taken under, and what its conditions do."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from derivation.meaning.probability import given_laws as given
from derivation.meaning.probability.given_laws import Form, GivenLaw, variable_in
from derivation.meaning.records import Assumption
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s

_MOST_LAWS = 3


class Part(NamedTuple):
    """A law, with its variables as the step writes them."""

    law: GivenLaw
    variables: tuple[s.Node, ...]


class Plan(NamedTuple):
    parts: tuple[Part, ...]  # the innermost first
    held: tuple[s.Node, ...]  # the conditions that give the laws a value, as `Y = y` does in f(x | y)
    events: tuple[s.Node, ...]  # the others, by whose probability the result is divided

    @property
    def is_plainly_named(self) -> bool:
        """Whether assumptions such as `X ~ N(0, 1)` say it all, so that the judges can take the moments themselves."""
        is_named = all(each.law.form is Form.NAMED and isinstance(each.law.said[0], Assumption) for each in self.parts)
        return is_named and not (self.held or self.events)


def _is_value(scope: Scope, condition: s.Node) -> bool:
    return getattr(condition, "signs", ("=",)) == ("=",) and scope.survey.mention(variable_in(condition)) is not None


def _parts(scope: Scope, wanted: list[s.Node], held: Sequence[s.Node], fixed: frozenset[s.Node]) -> list[Part] | None:
    """For these variables and their parents. A parent comes after all its children."""
    known = {each for condition in held for each in given.spellings(variable_in(condition))}
    parts, waiting = list[Part](), [each for each in wanted if each not in known]
    for variable in waiting:
        if earlier := next((each for each in parts if variable in each.variables), None):
            parts = [*(each for each in parts if each is not earlier), earlier]
            continue
        if (law := given.law_for(scope, variable, wanted, held)) is None or len(parts) == _MOST_LAWS:
            return None
        is_small = variable in law.letters and variable not in law.variables
        parts.append(Part(law, (variable,) if len(law.variables) == 1 else law.letters if is_small else law.variables))
        waiting += [each for each in given.parents_of(scope, law) if each not in known | fixed]
    return parts


def _takes(scope: Scope, part: Part, condition: s.Node) -> bool:
    is_sliced = part.law.form is Form.DENSITY and variable_in(condition) in (*part.variables, *part.law.letters)
    return is_sliced or given.is_conditional_on(scope, part.law, condition) or given.is_parameter(scope, condition)


def _are_apart(scope: Scope, parts: Sequence[Part]) -> bool:
    """Whether the notes call independent all those of which neither is a parent of the other."""
    pairs = (
        pair for pair in combinations(parts, 2) if {*pair[1].variables}.isdisjoint(given.parents_of(scope, pair[0].law))
    )
    strangers = list(dict.fromkeys(each for pair in pairs for part in pair for each in part.variables))
    return not strangers or given.are_independent(scope, strangers)


@remembered
def plan_for(
    scope: Scope, nodes: tuple[s.Node, ...], conditions: tuple[s.Node, ...], fixed: frozenset[s.Node]
) -> Plan | None:
    """For the operands of a moment, or the events of a probability. The `fixed` parents are taken as parameters."""
    plans = (_plan(scope, nodes, conditions, fixed, each) for each in (True, False) if given.given_laws(scope))
    return next(filter(None, plans), None)


def _plan(
    scope: Scope, nodes: tuple[s.Node, ...], conditions: tuple[s.Node, ...], fixed: frozenset[s.Node], is_traced: bool
) -> Plan | None:
    held = [each for each in conditions if _is_value(scope, each)]
    while True:
        events = tuple(each for each in conditions if each not in held)
        wanted = given.random_in(scope, (*nodes, *events), is_traced=is_traced)
        if not (parts := _parts(scope, wanted, held, fixed) if wanted else None):
            return None
        taken = [each for each in held if all(_takes(scope, part, each) for part in parts)]
        if taken == held:
            break
        held = taken
    equations = [each for each in events if not isinstance(each, s.Relation)]
    equations += [each for each in (*nodes, *events) if isinstance(each, s.Relation) and {"=", "!="} & {*each.signs}]
    counted = {each for part in parts if part.law.is_discrete for each in part.variables}
    if not counted.issuperset(given.random_in(scope, equations, is_traced=is_traced) or ()) or not _are_apart(
        scope, parts
    ):
        return None
    return Plan(tuple(parts), tuple(held), events)

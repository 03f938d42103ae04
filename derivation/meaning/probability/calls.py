"""Which names before brackets are densities, and which a step holds."""

from collections.abc import Sequence
from functools import lru_cache

from derivation.meaning import customs, densities
from derivation.meaning.context import Reader
from derivation.meaning.names import Mention
from derivation.meaning.probability.arguments import (
    with_definitions,
)
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import fence_of
from derivation.syntax.latex import syntax as s

Call = tuple[s.Node, s.Fence]
ONE_LAW = frozenset(("p", "P", "Pr", "Prob", "prob"))


def calls_in(nodes: Sequence[s.Node]) -> list[Call]:
    """Each name that stands before brackets, with them."""
    return list(dict.fromkeys([call for node in nodes for call in _calls_in(node)]))


@lru_cache(maxsize=1024)
def _calls_in(root: s.Node) -> list[Call]:
    return [(head, fence) for head, after in s.adjacent(s.walk(root)) if (fence := fence_of(after))]


def is_density(scope: Scope, head: s.Node, fence: s.Fence) -> bool:
    named = scope.survey.mention(head)
    return bool(named and fence.items and _may_be_law(named, fence) and densities.is_density(scope, named.name, fence))


def _may_be_law(named: Mention, fence: s.Fence) -> bool:
    letter = named.name.letter
    is_slope = "'" in named.name.sup and "|" not in fence.separators
    return letter in customs.LAW and not is_slope and (fence.open == "(" or letter in ONE_LAW - {"p"})


def densities_in(scope: Scope, nodes: Sequence[s.Node]) -> list[Call]:
    return [call for call in calls_in(nodes) if is_density(scope, *call)]


def behind_step(reader: Reader) -> list[s.Node]:
    """The sides of the step, and the definitions of the names in them."""
    return with_definitions(reader.scope, reader.progress.sides)


def applied(head: s.Node, subjects: Sequence[s.Node], conditions: Sequence[s.Node] = ()) -> Call:
    separators = (",",) * (len(subjects) - 1) + ("|",) * bool(conditions) + (",",) * (len(conditions) - 1)
    return head, s.Fence("(", ")", (*subjects, *conditions), separators)


def step_has_densities(reader: Reader) -> bool:
    return bool(densities_in(reader.scope, behind_step(reader)))

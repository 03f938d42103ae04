"""Whether what is written under a sum or an integral covers all the values of its variable, or only some."""

from derivation.meaning import customs, densities
from derivation.meaning.analysis.bound import infinity
from derivation.meaning.context import Reader
from derivation.meaning.names import UNIT, ZERO, letters_in
from derivation.meaning.probability.arguments import named_in
from derivation.meaning.probability.calls import densities_in
from derivation.meaning.probability.supports import stays_within
from derivation.meaning.reasons import Loss
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


def is_whole_set(reader: Reader, domain: s.Node, variable: s.Node) -> bool:
    """A set of numbers, or one with a script letter or a word for its name, holds all the values.

    An event A does not, nor a numbered part such as R_1, nor either of two sets that one variable runs over.
    """
    if any(other != domain for other in _domains_of(reader, variable)):
        return False
    first = next(each for each in s.walk(domain) if isinstance(each, s.Symbol | s.Word | s.Number))
    scripts = [each for each in s.walk(domain)[:2] if isinstance(each, s.Script) and each.base == first]
    if any(isinstance(x.sup, s.Label) or (x.sub and not _names_the_variable(x.sub, variable)) for x in scripts):
        return False
    return not isinstance(first, s.Symbol) or bool(first.font) or first.letter in customs.SPACE


def _names_the_variable(label: s.Node, variable: s.Node) -> bool:
    """As the subscripts of S_X and of X_1 do, under x and under x_1."""
    is_its_own = isinstance(variable, s.Script) and variable.sub == label
    return is_its_own or [each.lower() for each in letters_in(label)] == letters_in(variable)[:1] != []


def _domains_of(reader: Reader, variable: s.Node) -> set[s.Node]:
    nodes = (node for side in reader.progress.sides for node in s.walk(side))
    limits = (node.sub for node in nodes if isinstance(node, s.Script) and isinstance(node.base, s.Operator))
    members = (each for each in limits if isinstance(each, s.Relation) and each.signs == ("in",))
    return {each.sides[1] for each in members if each.sides[0] == variable}


def is_everywhere(reader: Reader, head: s.Node, variable: s.Node, integrand: s.Node) -> bool:
    """An integral of an unknown density from 0 to 1 or to infinity may cover its support."""
    low, high = (head.sub, head.sup) if isinstance(head, s.Script) else (None, None)
    if low is None and high is None:
        return True
    if isinstance(low, s.Relation):
        return high is None and low.signs == ("in",) and _is_a_space(reader, low.sides[1], variable)
    if low is not None and high is None:
        return low in s.walk(integrand) or low == variable or _is_a_space(reader, low, variable)
    if infinity(low) and infinity(high):
        return infinity(low) != infinity(high)
    calls = densities_in(reader.scope, [integrand])
    named = ((reader.scope.survey.mention(head), fence) for head, fence in calls)
    is_unknown = bool(calls) and not any(
        each and densities.is_defined(reader.scope, each, fence) for each, fence in named
    )
    return low == ZERO and (high == UNIT or bool(infinity(high))) and is_unknown and not reader.progress.strict


def _is_a_space(reader: Reader, domain: s.Node, variable: s.Node) -> bool:
    return named_in(reader, domain) is not None and is_whole_set(reader, domain, variable)


def weaken_unless_bounded(reader: Reader, head: s.Node, variable: s.Node) -> None:
    """An integral from 0 covers all the values of a variable only where the notes say that it has no others."""
    if not (isinstance(head, s.Script) and head.sub == ZERO and head.sup):
        return
    named, high = named_in(reader, variable), None if infinity(head.sup) else head.sup
    if not (named and stays_within(reader.scope, named.name, high)):
        label = unparse(variable)
        cure = rf"assume 0 \le {label}" + (rf" \le {unparse(high)}" if high else "")
        reader.weaken(f"{label} takes no value outside the limits of its integral", Loss.SUPPORT, directive=cure)

"""No plausible reading makes the shapes fit, as in `X X` for an n×d matrix X.

A clash is plain where a small edit mends it, or where a name does not have the shape that its own formula declares.
"""

from dataclasses import replace

from derivation.meaning.choices import PLAUSIBLE
from derivation.meaning.derivatives import leibniz
from derivation.meaning.faults import SCALAR, Mismatch
from derivation.meaning.limits import FEW_ATTEMPTS
from derivation.meaning.names import PRIME, TRANSPOSE, items_of
from derivation.meaning.readings import readings_of
from derivation.rules import hints
from derivation.rules.arrays import shows_arrays
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.syntax.latex import syntax as s

_EDITS = 80
_SHORTEST_WORD = 3  # letters


def explain(failure: Failure) -> Explanation:
    link, scope, fault = failure.link, failure.scope, failure.outcome.fault
    assert isinstance(fault, Mismatch)
    repair = failure.repair(budget=_EDITS) if failure.is_claim else None  # of a definition, any edit would pass
    sides = [link.left.node, link.right.node]
    culprits = [node for node, _ in fault.culprits if node] or sides
    names = scope.closure(frozenset().union(*map(scope.survey.names, culprits)))
    places = [scope.declarations[name].place for name in names if name in scope.declarations]
    places += [scope.definitions[name][0].place for name in names if name in scope.definitions]
    is_inside = len(culprits) > 1 and any(_holds(side, culprits) for side in sides)
    is_declared_here = any(place.span == scope.place.span for place in places)
    is_plain = bool(repair and repair.cost <= hints.COMMONPLACE) or (is_declared_here and fault.is_with_declaration)
    mentions = map(scope.survey.mention, culprits)
    are_bold = not repair and is_inside and all(x and x.name.is_bold and not x.powers for x in mentions)
    evidence = {
        "a small edit makes it pass": repair,
        "the edit drops or adds a factor": repair and repair.kind in ("extra factor", "missing factor"),
        "it is inline": not link.formula.display,
        "it is a definition or an assumption": not failure.is_claim,
        "the link before it passed": link.left_is_sound,
        "the clash is inside one side": is_inside,
        "it adds a number to an array": is_inside and any(shape == SCALAR for _, shape in fault.culprits),
        "nothing in it is written or declared as an array": not (link.has_new_symbols or shows_arrays(link, scope)),
        "it would fit if two sizes were equal": fault.rigid and not (fault.kinds_differ or is_plain),
        "each side fits together, and no edit makes them agree": not (is_inside or is_plain),
        "a part that clashes may be no array": not repair and any(_may_be_no_array(x, failure) for x in culprits),
        "a part that clashes has a prime, or is added to its transpose": _has_a_doubtful_transpose(culprits, failure),
        "it is given or has two bold letters, with no declared shape": not places
        and (are_bold or not failure.is_claim),
        "it fits by itself": not (repair or is_declared_here) and _fits_by_itself(failure),
        "the clashing symbols were declared nearby": any(not scope.is_stale(place) for place in places),
        "one was declared in the same formula": is_declared_here,
        "a clashing symbol was declared far back": any(map(scope.is_stale, places)),
        "its symbols are all new": link.has_new_symbols,
    }
    return Explanation(Rule.SHAPE_CLASH, evidence=evidence, repair=repair)


def _may_be_no_array(part: s.Node, failure: Failure) -> bool:
    """Whether it is a list, a letter of a word, or a plain small letter whose shape is only a guess.

    A derivative of such a letter counts too, and so does a negative power of any plain small letter or its value.
    """
    part = (leibniz(part) or (None,))[0] or part
    scope, named = failure.scope, failure.scope.survey.mention(part)
    head, last = scope.survey.mention(items_of(part)[0]), items_of(part)[-1]
    if head and not head.name.is_capital and isinstance(last, s.Script) and getattr(last.sup, "signs", ()) == ("-",):
        return not head.name.is_bold
    if isinstance(part, s.Fence) and part.open == "(":
        return len(part.items) > 1
    if isinstance(part, s.Matrix):  # a row of names may be their concatenation
        return len(part.rows) == 1 and all(map(scope.survey.mention, part.rows[0]))
    if named is None or scope.is_bound(named.name):
        return False
    letters = items_of(failure.link.left.node)
    if part in letters and len(letters) >= _SHORTEST_WORD and all(isinstance(each, s.Symbol) for each in letters):
        return True
    uses = scope.survey.uses_under(failure.link.left.node, failure.link.right.node).get(named.name, ())
    return not (named.powers or named.name.is_bold or named.name.is_capital or "array" in uses)


def _has_a_doubtful_transpose(parts: list[s.Node], failure: Failure) -> bool:
    """Whether a prime may only mark a second object, or a small letter that is added to its transpose is a matrix."""
    scope, nodes = failure.scope, [node for part in parts for node in s.walk(part)]
    sums = (x for side in (failure.link.left, failure.link.right) for x in s.walk(side.node) if isinstance(x, s.Sum))
    is_sum = any({*parts} <= {*each.terms} for each in sums)
    return PRIME in nodes or (TRANSPOSE in nodes and is_sum and len(set(map(scope.survey.names, parts))) == 1)


def _fits_by_itself(failure: Failure) -> bool:
    """Whether its shapes fit without what earlier notes declare and define, which may be misread or have lapsed."""
    directed = {name: each for name, each in failure.scope.declarations.items() if each.place.by_directive}
    scope = replace(failure.scope, declarations=directed, definitions={}, settled={})
    reading = readings_of(failure.goal, scope, (), attempts=FEW_ATTEMPTS).first
    return reading is not None and reading.cost <= PLAUSIBLE


def _holds(side: s.Node, parts: list[s.Node]) -> bool:
    return all(side.span.start <= part.span.start and part.span.end <= side.span.end for part in parts)

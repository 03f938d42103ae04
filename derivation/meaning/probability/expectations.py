"""Expectations whose law is written, or is told by the densities beside them, and conditional expectations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from derivation import terms as t
from derivation.meaning import customs, densities, operations
from derivation.meaning.applications import function_at
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name, bare, items_of, rebuilt
from derivation.meaning.probability import laws, totals, unknown_laws
from derivation.meaning.probability.arguments import named_in, parted, variables_in
from derivation.meaning.probability.calls import Call, applied, behind_step, calls_in, densities_in
from derivation.meaning.probability.given_densities import is_by_formulas
from derivation.meaning.probability.state import Slot
from derivation.meaning.probability.supports import Ends, integral, range_of
from derivation.meaning.probability.totals import Body
from derivation.meaning.reasons import Gap, Gravity
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE

MOMENTS = ("e", "var", "cov")
_MOST_LAWS = 3
_P, _X = s.Symbol("p"), s.Symbol("x")


class Distribution(NamedTuple):
    """The variables of a law, and how to read its density once they are bound."""

    variables: list[s.Node]
    density: Body
    ends: Ends | None = None  # of one variable, whose density is a formula on that range


def _stems(reader: Reader, nodes: Sequence[s.Node]) -> list[Name | None]:
    return [named.name.stem if (named := named_in(reader, each)) else None for each in nodes]


def _call_of(reader: Reader, head: s.Node, variables: Sequence[s.Node], near: Sequence[s.Node]) -> Call:
    """The density that a bare q stands for: as the step writes it, or as it was defined, or else of x."""
    named, scope = reader.scope.survey.mention(head), reader.scope
    assert named
    recent = [each[0].head for name, each in scope.definitions.items() if name.font == "density" and each[0].head]
    for nodes in (near, behind_step(reader), recent[::-1]):
        found = [call for call in densities_in(scope, nodes) if _is_like(reader, call[0], named.name)]
        found = [
            call for call in found if not variables or _stems(reader, parted(call[1])[0]) == _stems(reader, variables)
        ]
        if found:
            if len({tuple(_stems(reader, fence.items)) for _, fence in found}) > 1:
                reader.doubt(f"it is not said which density {unparse(head)} stands for", Gap.LAW)
            own, fence = next((call for call in found if call[0] == head), found[0])
            head = head if isinstance(head, s.Script) else own
            return applied(head, variables, parted(fence)[1]) if variables else (head, fence)
    if densities_in(scope, behind_step(reader)) and not (variables and named.name.letter != "p"):
        reader.doubt(f"it is not said which density {unparse(head)} stands for", Gap.LAW)
    return applied(head, variables or _written_variables(reader) or [_X])


def _is_like(reader: Reader, head: s.Node, name: Name) -> bool:
    own = reader.scope.survey.mention(head)
    return own is not None and (
        own.name == name or (name.is_bare and own.name._replace(sub="") == name and _has_parameter(head))
    )


def _has_parameter(head: s.Node) -> bool:
    sub = head.sub if isinstance(head, s.Script) else None
    return isinstance(sub, s.Symbol) and sub.letter in customs.LAW_PARAMETER


def _written_variables(reader: Reader) -> list[s.Node]:
    calls = densities_in(reader.scope, behind_step(reader))
    return min((parted(fence)[0] for _, fence in calls), key=len, default=[])


def is_law(reader: Reader, node: s.Node) -> bool:
    """Whether it is a density, a named law, or the bare letter of a law."""
    head, *rest = items_of(node)
    named = reader.scope.survey.mention(head)
    if len(rest) == 1 and isinstance(rest[0], s.Fence) and named:
        return named.name.letter in customs.LAW or bool(laws.law_in(node))
    return not rest and named is not None and named.name.letter in customs.BARE_LAW and not named.powers


def distribution(
    reader: Reader, node: s.Node, variables: Sequence[s.Node] = (), near: Sequence[s.Node] = ()
) -> Distribution:
    """Of `q(z | x)`, `q(. | x)`, `q` or `N(m, S)`. `variables` are those that it is said to be the law of."""
    if written := laws.law_in(node, is_sure=bool(variables)):
        (point, *others) = [written.point] if written.point and not variables else variables or [_X]
        if not others:
            return Distribution([point], lambda inner: laws.density(inner, written, inner.read(point)))
    head, *rest = items_of(bare(node))
    named = reader.scope.survey.mention(head)
    if named is None or named.powers or rest[1:] or not all(isinstance(each, s.Fence) for each in rest):
        raise Unreadable(f"{unparse(node)} is not understood as a distribution", at=node.span)
    if not rest or not isinstance(fence := rest[0], s.Fence):
        head, fence = _call_of(reader, head, variables, near)
    elif variables or isinstance(fence.items[0], s.Label):
        subjects, conditions = parted(fence)
        is_own = conditions or isinstance(subjects[0], s.Label) or _stems(reader, subjects) == _stems(reader, variables)
        _, fence = applied(head, variables or [_X], conditions if is_own else subjects)  # a ~ pi(s) is given s
    own = [each.sides[-1] if isinstance(each, s.Relation) else each for each in parted(fence)[0]]
    return Distribution(own, lambda inner: unknown_laws.value(inner, head, fence), _ends(reader, head, fence))


def _ends(reader: Reader, head: s.Node, fence: s.Fence) -> Ends | None:
    scope, (variable, *others) = reader.scope, parted(fence)[0]
    named = scope.survey.mention(head)
    formula = densities.definition_for(scope, named, fence) if named and isinstance(variable, s.Symbol) else None
    if not formula or others or laws.law_in(formula.body) or densities_in(scope, [formula.body]):
        return None
    ends = range_of(scope, formula, [variable])[1]
    return ends[0] if ends and any(ends[0]) and is_by_formulas(reader) else None


def mean(reader: Reader, law: Distribution, body: Body, kind: str | None = None) -> tuple[Draft, list[Slot]]:
    if law.ends and isinstance(x := law.variables[0], s.Symbol):
        limits = [(x, Name(x.letter).capital, law.ends)]
        return integral(reader, limits, lambda at: operations.multiplied(at, [law.density(at), body(at)])), []
    inner, slots = totals.binding(reader, law.variables, kind)
    gathered = reader.progress.probability
    density, value = operations.as_scalar(inner, law.density(inner), "a density"), body(inner)

    def build() -> t.Term:
        return t.Mean(value.term, list(map(gathered.part, slots)), density.term)

    return Draft(value.rows, value.cols, build), slots


def _moments_in(reader: Reader, nodes: Sequence[s.Node]) -> set[tuple[s.Node | None, tuple[s.Node, ...]]]:
    """The subscript and the conditions of each."""
    return {
        (head.sub if isinstance(head, s.Script) else None, tuple(parted(fence)[1]) if "|" in fence.separators else ())
        for head, fence in calls_in(nodes)
        if function_at(reader, head, fence) in MOMENTS
    }


def _names_a_law(reader: Reader, sub: s.Node | None) -> bool:
    return sub is not None and any(
        (isinstance(each, s.Relation) and each.signs == ("sim",)) or is_law(reader, each)
        for each in (sub.items if isinstance(sub, s.Sequence) else (sub,))
    )


def manner(reader: Reader, head: s.Node) -> str:
    """Whether the step's moments are "plain", "conditional", or taken "by densities"."""
    step = behind_step(reader)
    moments = _moments_in(reader, step)
    is_told = _names_a_law(reader, head.sub if isinstance(head, s.Script) else None)
    has_values = any(sub or any(isinstance(each, s.Relation) for each in given) for sub, given in moments)
    if is_told or densities_in(reader.scope, step) or (len(moments) > 1 and has_values):
        return reader.ask("densities in moments", None, {"by densities": NATURAL, "plain": PLAUSIBLE})
    if len(moments) == 1 and not has_values and _averages_its_condition(reader, step):
        return reader.ask("densities in moments", None, {"plain": NATURAL, "conditional": PLAUSIBLE})
    return "conditional" if len(moments) > 1 else "plain"


def _averages_its_condition(reader: Reader, nodes: Sequence[s.Node]) -> bool:
    """As E[g(Y) | Y] does."""
    names = reader.scope.survey.names
    parts = (parted(fence) for head, fence in calls_in(nodes) if function_at(reader, head, fence) in MOMENTS)
    return any(names(operand) & names(each) for operands, given in parts for operand in operands for each in given)


def _random_in(reader: Reader, operand: s.Node, given: Sequence[s.Node]) -> list[s.Node]:
    """The names in the operand that the step has a density of, or conditions on, or sums over."""
    step, survey = behind_step(reader), reader.scope.survey
    shown = [each for _, fence in densities_in(reader.scope, step) for each in parted(fence)[0]]
    shown += [each for sub, own in _moments_in(reader, step) for each in (*own, *(s.walk(sub) if sub else ()))]
    stems = set(_stems(reader, shown))

    def free(node: s.Node, fixed: set[Name | None]) -> list[s.Node]:
        if named := survey.mention(node):
            is_random = named.name.stem in stems or named.name.letter in customs.RANDOM_VARIABLE
            core = node.base if named.powers and isinstance(node, s.Script) and not node.sub else node
            return [core] if is_random and named.name.stem not in fixed and named.name.font != "blackboard" else []
        items = items_of(node)
        inner: dict[s.Node, list[s.Node]] = {
            after: parted(after)[1]
            for own, after in calls_in([node])
            if own in items and function_at(reader, own, after) in MOMENTS
        }
        parts = [part for child in s.children(node) for part in inner.get(child, [child])]
        return [each for part in parts for each in free(part, fixed)]

    return list(dict.fromkeys(free(operand, set(_stems(reader, given)))))


def _unsaid_law(reader: Reader, variables: list[s.Node], given: list[s.Node]) -> Call:
    """The law of E_z[...]. It is p(z), unless the step has another for z, as it has the q of a variational bound."""
    calls = densities_in(reader.scope, behind_step(reader))
    own = [call for call in calls if _stems(reader, parted(call[1])[0]) == _stems(reader, variables) and not given]
    options = sorted(
        [applied(_P, variables, given), *own[:_MOST_LAWS]], key=lambda call: "q" not in unparse(call[0]).lower()
    )
    if any(head != _P or len(fence.items) > len(variables) for head, fence in own):
        reader.doubt("it is not said under which law the expectation is taken", Gap.LAW, Gravity.GRAVE)
    costs = {
        unparse(s.Juxtaposition(call)): PLAUSIBLE if at else NATURAL for at, call in reversed(list(enumerate(options)))
    }
    answer = reader.ask("densities under an expectation", (*variables, *given, *costs), costs)
    head, fence = next(call for call in options if unparse(s.Juxtaposition(call)) == answer)
    return applied(head, variables, parted(fence)[1])


def _laws_of(reader: Reader, sub: s.Node | None, given: list[s.Node], operand: s.Node) -> list[Distribution]:
    """One for each part of a subscript such as `x ~ p, z ~ q(z | x)`, the outermost first."""
    if not _names_a_law(reader, sub):
        if isinstance(sub, s.Sequence) and "|" in sub.separators:
            variables, more = parted(s.Fence("(", ")", sub.items, sub.separators))
        else:
            variables, more = (variables_in(sub) if sub else _random_in(reader, operand, given)), []
        if not variables or not all(named_in(reader, each) for each in variables):
            raise Unreadable("it is not said over what the expectation is taken", at=operand.span)
        if sub is None:
            reader.doubt("it is not said over what the expectation is taken", Gap.LAW, Gravity.SLIGHT)
        head, fence = _unsaid_law(reader, variables, [*more, *given])
        return [Distribution(variables, lambda inner: unknown_laws.value(inner, head, fence))]
    if given:
        raise Unreadable("an expectation with both a law and a condition is not supported", at=operand.span)
    assert sub
    found, waiting = [], list[s.Node]()
    for part in sub.items if isinstance(sub, s.Sequence) else (sub,):
        if isinstance(part, s.Relation) and part.signs == ("sim",):
            found.append(distribution(reader, part.sides[1], [*waiting, *variables_in(part.sides[0])], [operand]))
            waiting = []
        elif is_law(reader, part):
            found.append(distribution(reader, part, near=[operand]))
        else:
            waiting.append(part)
    if waiting:
        raise Unreadable(f"the law of {unparse(waiting[0])} is not said", at=sub.span)
    return found


def _shows_its_dependence(reader: Reader, slots: list[Slot], operand: s.Node) -> bool:
    """Whether the operand holds one of the variables, and no hidden part of one, or else holds densities alone."""
    scope = reader.scope

    def outside(node: s.Node) -> s.Node:
        own = [each for call in densities_in(scope, [node]) for each in call]
        return s.Empty() if isinstance(node, s.Word) else rebuilt(node, lambda c: s.Empty() if c in own else outside(c))

    names = scope.closure(scope.survey.names(operand))
    holds_one = any(slot.name.stem == name.stem for slot in slots for name in names)
    return not totals.hidden_parts(reader, slots, operand) and (holds_one or not scope.survey.names(outside(operand)))


def with_law(reader: Reader, head: s.Node, given: list[s.Node], operand: s.Node) -> Callable[[Reader, Body], Draft]:
    """What takes the expectation of a body that is made from the operand."""
    found = _laws_of(reader, head.sub if isinstance(head, s.Script) else None, given, operand)

    def average(outer: Reader, body: Body, left: Sequence[Distribution] = tuple(found)) -> Draft:
        before = len(outer.progress.probability.bound)
        value, _ = mean(outer, left[0], (lambda inner: average(inner, body, left[1:])) if left[1:] else body)
        is_whole = len(left) == len(found) and not left[0].ends
        if is_whole and not _shows_its_dependence(outer, outer.progress.probability.bound[before:], operand):
            raise Unreadable("it is not shown how what is averaged depends on the variable", at=operand.span)
        return value

    return lambda outer, body: average(_with_values(outer, given), body)


def _with_values(reader: Reader, given: Sequence[s.Node]) -> Reader:
    """Under the condition Y = y, a Y stands for y."""
    pairs = ((named_in(reader, each), each) for each in given if isinstance(each, s.Relation) and each.signs == ("=",))
    values = {named.name.member(named.indices): reader.read(each.sides[1]) for named, each in pairs if named}
    return replace(reader, arguments={**reader.arguments, **values})


def conditional(reader: Reader, given: list[s.Node]) -> Callable[[Reader, Body], Draft]:
    """The same, where the assumptions say what is random."""
    reader.average_under(())
    conditions = [reader.read(each) for each in given]

    def expectation(term: t.Term) -> t.Term:
        variables = [laws.random_variable(each) for each in conditions]
        return t.ConditionalExpectation(term, variables) if variables else t.Expectation(term)

    return lambda outer, body: operations.mapped(expectation, body(outer))


def moment(reader: Reader, key: str, operands: Sequence[s.Node], average: Callable[[Reader, Body], Draft]) -> Draft:
    """A mean, or a covariance as the mean of a product less the product of the means."""
    if len(operands) > 1 + (key != "e"):
        raise Unreadable(f"{key} is given too many arguments")
    first, last = operands[0], operands[-1]
    left = average(reader, lambda inner: inner.read(first))
    if key == "e":
        return left
    right = average(reader, lambda inner: inner.read(last))
    for each in (left, right):
        reader.require(each.cols, ONE, "a covariance takes vectors, not {}", each, doubtful=True)

    def outer(a: Draft, b: Draft) -> Draft:
        return Draft(a.rows, b.rows, lambda: t.Mul(a.term, t.Transpose(b.term)))

    both = average(reader, lambda inner: outer(inner.read(first), inner.read(last)))
    return operations.added(reader, [both, operations.negated(outer(left, right))])

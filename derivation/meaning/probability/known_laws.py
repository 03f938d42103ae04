"""Moments, probabilities, f_X, F_X, M_X and entropies, where the notes give the laws of their variables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.chains import BETWEEN_NUMBERS
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import bare, items_of, subscripts
from derivation.meaning.probability import expectations
from derivation.meaning.probability import given_laws as given
from derivation.meaning.probability.arguments import parted
from derivation.meaning.probability.averaging import Density, Model, Table, added, is_bound
from derivation.meaning.probability.calls import ONE_LAW
from derivation.meaning.probability.given_densities import is_by_formulas
from derivation.meaning.probability.given_laws import Form
from derivation.meaning.probability.models import Setting, is_scaled, key_of, setting_of
from derivation.meaning.probability.plans import Plan, plan_for
from derivation.meaning.probability.totals import Body
from derivation.meaning.probability.worked_moments import bracketed_moment, moment_name
from derivation.meaning.reasons import Gap
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE

_1 = t.Constant(1)
_SIGNS = frozenset((*t.ORDERS, "=", "!="))
_POINT = t.Var("{u}")
Events = Callable[[], list[t.Relation]]


def _plan_in(
    scope: Scope, sides: Sequence[s.Node], nodes: Sequence[s.Node], conditions: Sequence[s.Node]
) -> Plan | None:
    """A small letter that the sides write is a parameter, although it has a law of its own."""
    if not given.given_laws(scope):
        return None
    written = (each for side in sides for each in given.mentioned(scope, side))
    fixed = frozenset(each for each in written if isinstance(each, s.Symbol) and each.letter.islower())
    return plan_for(scope, tuple(nodes), tuple(conditions), fixed)


def _plan(reader: Reader, nodes: Sequence[s.Node], conditions: Sequence[s.Node] = ()) -> Plan | None:
    return _plan_in(reader.scope, reader.progress.sides, nodes, conditions)


def _relations(node: s.Node) -> list[s.Node] | None:
    """The relations that an event joins by intersections."""
    node = bare(node.items[0] if isinstance(node, s.Fence) and len(node.items) == 1 else node)
    if isinstance(node, s.Infix) and set(node.operators) <= {"cap", "wedge"}:
        parts = list(map(_relations, node.operands))
        return [each for part in parts for each in part or ()] if all(parts) else None
    match node:
        case s.Relation((x, s.Fence("(" | "[" as opening, closing, (low, high))), ("in",)):
            return [s.Relation((low, x, high), tuple("<=" if each in "[]" else "<" for each in (opening, closing)))]
    return [node] if isinstance(node, s.Relation) and _SIGNS.issuperset(node.signs) else None


def _events_in(fence: s.Fence) -> tuple[list[s.Node], list[s.Node]] | None:
    subjects, conditions = parted(fence)
    if not all(map(_relations, subjects)):
        return None
    own, others = ([each for node in nodes for each in _relations(node) or [node]] for nodes in (subjects, conditions))
    return own, others


def _alternatives(fence: s.Fence) -> list[s.Fence] | None:
    """For a union of two events, or a set of two values: each alone, and both."""
    match bare(fence.items[0]) if fence.items and fence.separators[:1] != (",",) else None:
        case s.Infix((first, second), ("cup" | "vee",)):
            pass
        case s.Relation((x, s.Juxtaposition((a, s.Word("or"), y)), b), (sign, other)):
            first, second = s.Relation((x, a), (sign,)), s.Relation((y, b), (other,))
        case s.Relation((x, s.Fence("{", _, (a, b))), ("in",)):
            first, second = s.Relation((x, a), ("=",)), s.Relation((x, b), ("=",))
        case _:
            return None
    events = (first, second, s.Infix((first, second), ("cap",)))
    return [replace(fence, items=(each, *fence.items[1:])) for each in events]


def _events(outer: Reader, setting: Setting, nodes: Sequence[s.Node]) -> Events:
    """A bare Y among the conditions says that Y has the value which it has outside."""
    links: list[tuple[str, Draft, Draft]] = []
    for node in nodes:
        if not isinstance(node, s.Relation):
            links.append(("=", setting.reader.read(node), outer.read(node)))
            continue
        if not BETWEEN_NUMBERS.issuperset(node.signs):
            raise Unreadable("this kind of event is not supported", at=node.span)
        sides = [operations.as_scalar(outer, setting.reader.read(each), "a side of an event") for each in node.sides]
        links += [(sign, *pair) for sign, pair in zip(node.signs, pairwise(sides), strict=True)]
    if len(links) > 1 and any(each.number is None and not each.node for link in links for each in link[1:]):
        outer.doubt("it may not be said which of the bounds of the event is the lower", Gap.ASSUMPTION)
    return lambda: [t.Relation(sign, left.term, right.term) for sign, left, right in links]


def moment(reader: Reader, key: str, operands: Sequence[s.Node], conditions: Sequence[s.Node]) -> Draft | None:
    plan = None if reader.progress.strict else _plan(reader, operands, conditions)
    if plan is None or any(each.law.form is Form.UNKNOWN for each in plan.parts):
        return None
    is_nested = any(key_of(reader, each) in reader.arguments for part in plan.parts for each in part.variables)
    if (plan.is_plainly_named and not is_nested) or not is_by_formulas(reader):
        return None
    setting = setting_of(reader, plan)
    events = _events(reader, setting, plan.events)

    def average(_: Reader, body: Body) -> Draft:
        value = body(setting.reader)
        return setting.draft(value, lambda model: model.mean(value.term, (), events()))

    return expectations.moment(reader, key, operands, average)


def _chance(reader: Reader, subjects: Sequence[s.Node], plan: Plan) -> tuple[Setting, Callable[[Model], t.Term]]:
    setting = setting_of(reader, plan)
    events, conditions = _events(reader, setting, subjects), _events(reader, setting, plan.events)
    return setting, lambda model: model.probability(events(), conditions())


def probability(reader: Reader, fence: s.Fence) -> Draft | None:
    """P(X > a), P(a < X^2 < b), P(X + Y = n) or P(T > s + t | T > s)."""
    if either := _alternatives(fence):
        parts = [probability(reader, each) for each in either]
        found = [each for each in parts if each]
        return operations.added(reader, [*found[:2], operations.negated(found[2])]) if all(parts) else None
    events = _events_in(fence)
    plan = _plan(reader, *events) if events else None
    if not (events and plan and is_by_formulas(reader)):
        return None
    setting, take = _chance(reader, events[0], plan)
    return setting.draft(constant(ONE), take)


def _weight(model: Model, points: Sequence[t.Term]) -> t.Term:
    """The density of the innermost variables at these points."""
    own = [each for each in model.laws[: len(points)] if isinstance(each, Density)]
    is_slope = isinstance(weight := own[0].weight, t.Derivative)
    value = t.At(weight, own[0].x, points[0]) if is_slope else t.substitute(weight, {own[0].x: points[0]})
    return t.Div(value, model.total(_1)) if model.is_divided else value


def _density(reader: Reader, variable: s.Node, point: s.Node, conditions: Sequence[s.Node]) -> Draft | None:
    """Directly, as the marginal of a joint density, or as the derivative of P(Y <= y)."""
    plan = _plan(reader, [variable], conditions)
    if not plan or plan.events or any(each.law.is_discrete for each in plan.parts) or not is_by_formulas(reader):
        return None
    (part, *others), at = plan.parts, reader.read(point)
    if not others and variable in part.variables and len(part.variables) == 1 + bool(conditions and part.variables[1:]):
        return setting_of(reader, plan).draft(at, lambda model: _weight(model, [at.term]))
    if not others and variable in part.variables:
        whole = setting_of(reader, plan)
        sliced = setting_of(reader, plan._replace(held=(s.Relation((variable, point), ("=",)),)))
        return sliced.draft(at, lambda model: whole.model().scaled(model.total(_1)))
    setting = setting_of(reader, plan)
    value = operations.as_scalar(reader, setting.reader.read(variable), "a variable with a density")

    def slope(model: Model) -> t.Term:
        u = t.Var(f"{model.laws[0].x.name}'") if is_bound(at.term) else _POINT  # type: ignore[union-attr]
        model.shared.add(u.name)
        below = model.probability([t.Relation("<=", value.term, u)])
        model.inside = [t.substitute(each, {u: at.term}) for each in model.inside]
        return t.At(t.Derivative(below, u), u, at.term)

    return setting.draft(at, slope)


def _characteristic(head: s.Node, fence: s.Fence) -> tuple[str, s.Node, list[s.Node]] | None:
    """The letter, the variable and the conditions of f_X(a), p_X(a), F_X(a), M_X(t) or f_{X|Y}(a | b)."""
    if not (isinstance(head, s.Script) and isinstance(head.base, s.Symbol) and head.sub and head.sup is None):
        return None
    variables = subscripts(head.sub) if isinstance(head.sub, s.Sequence) else (head.sub,)
    letters = [each.base if isinstance(each, s.Script) else each for each in variables]
    if head.base.letter not in ("f", "F", "p", "M") or not all(
        isinstance(x, s.Symbol) and x.letter[0].isupper() for x in letters
    ):
        return None
    if len(variables) != len(fence.items) or fence.separators not in ((), ("|",)):
        return None
    pairs = zip(variables[1:], fence.items[1:], strict=True)
    return head.base.letter, variables[0], [s.Relation(pair, ("=",)) for pair in pairs]


def of_variable(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """The density, the distribution function or the generating function, where the notes do not define them."""
    if not (found := _characteristic(head, fence)):
        return None
    (letter, variable, conditions), point = found, fence.items[0]
    if letter == "f":
        return _density(reader, variable, point, conditions)
    if letter in ("F", "p"):
        event = s.Relation((variable, point), ("<=" if letter == "F" else "=",))
        return probability(reader, replace(fence, items=(event, *conditions)))
    plan = _plan(reader, [variable], conditions)
    if not plan or plan.events or any(each.law.form is Form.UNKNOWN for each in plan.parts):
        return None
    setting, rate = setting_of(reader, plan), reader.read(point)
    value = operations.apply("exp", operations.multiplied(reader, [rate, setting.reader.read(variable)]))
    return setting.draft(value, lambda model: model.mean(value.term))


def entropy(
    reader: Reader, variables: Sequence[s.Node], conditions: Sequence[s.Node], log: Callable[[Draft], Draft]
) -> Draft | None:
    """Of all the variables of one law, or of some of a table's, given others."""
    everything = (*variables, *conditions)
    plan = None if any(isinstance(each, s.Relation) for each in everything) else _plan(reader, everything)
    if not plan or plan.parts[1:] or (part := plan.parts[0]).law.form is Form.UNKNOWN or is_scaled(part.law):
        return None
    is_whole = {*everything} == {*part.variables} and not conditions
    if not (is_whole or (part.law.form is Form.TABLE and {*everything} <= {*part.variables})):
        return None
    if not is_by_formulas(reader):
        return None
    setting = setting_of(reader, plan)
    values = [setting.reader.read(each) for each in everything]
    in_base = log(operations.apply("exp", constant(ONE)))

    def take(model: Model) -> t.Term:
        def surprise(own: Sequence[Draft]) -> t.Term:
            law = model.laws[0]
            return t.Apply("log", law.marginal([each.term for each in own]) if isinstance(law, Table) else law.weight)

        known = [surprise(values[len(variables) :])] if conditions else []
        return t.Mul(in_base.term, model.mean(added([t.Neg(surprise(values)), *known])))

    return setting.draft(in_base, take)


def has_laws(scope: Scope, nodes: Sequence[s.Node]) -> bool:
    plan = _plan_in(scope, nodes, nodes, ())
    return plan is not None and plan.parts[0].law.form is not Form.UNKNOWN


def is_known(scope: Scope, node: s.Node) -> bool:
    """Whether the whole expression is such a quantity, of variables whose laws the notes give."""
    head, *rest = items_of(node := bracketed_moment(scope, node))
    if len(rest) != 1 or not isinstance(fence := rest[0], s.Fence) or not given.given_laws(scope):
        return False
    named = scope.survey.mention(head)
    if found := _characteristic(head, fence):
        return _plan_in(scope, [node], [found[1]], found[2]) is not None
    if moment_name(node):
        plan = _plan_in(scope, [node], *parted(fence))
        return plan is not None and not plan.is_plainly_named and plan.parts[0].law.form is not Form.UNKNOWN
    fence = (_alternatives(fence) or [fence])[-1]
    events = _events_in(fence) if named and named.name.letter in ONE_LAW else None
    return events is not None and _plan_in(scope, [node], *events) is not None

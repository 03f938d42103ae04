"""Which derivative the words "setting it to zero" mean: the one that was written last, or that of the objective."""

from dataclasses import replace

from derivation.judges import Judgement
from derivation.meaning import customs
from derivation.meaning.derivatives import leibniz
from derivation.meaning.names import ZERO, Name, bare, items_of
from derivation.meaning.optima import split_optimum
from derivation.meaning.records import Assumption, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.rules.links import Link
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality

_NEAR = 5  # paragraphs, over which an objective outlasts a heading
_RESTRICTING = (Quality.UNIT, Quality.SUMS_TO_ONE, Quality.ORTHOGONAL, Quality.ORTHONORMAL_COLUMNS)


def _variable_of(derivative: s.Node) -> s.Node | None:
    """Of a side that is one first derivative: a Leibniz fraction, a gradient with a subscript, or f'(x)."""
    head, *rest = items_of(derivative)
    if found := leibniz(head):
        return found[1][0] if len(found[1]) == 1 and (found[0] is None or not rest) else None
    match head, rest:
        case s.Script(s.Operator("nabla"), variable, None), [_, *_]:
            return variable
        case s.Script(_, _, s.Label("'")), [s.Fence("(", ")", (variable,))]:
            return variable
    return None


def _label(variable: Name) -> Name:
    """A name that no formula can write."""
    return Name(f"the derivative by {variable.latex}", "density", arity=variable.arity)


def with_derivative(link: Link, scope: Scope) -> Scope:
    """Keeps the derivative that a formula opens with, for a later solution."""
    side = link.statement.lhs
    variable = _variable_of(side) if link.is_first and link.statement.sign == "=" else None
    if not (variable and (named := scope.survey.mention(variable))):
        return scope
    return scope.defining(Definition(_label(named.name), (), (variable, variable), side, link.left.latex, scope.place))


def with_slope(link: Link, scope: Scope, judgement: Judgement) -> Scope:
    """An f'(x) that was worked out stands for its formula under an expectation, which a derivative is too much for."""
    match link.statement.lhs:
        case s.Juxtaposition((s.Script(_, _, s.Label("'" | "''")) as head, s.Fence("(", ")", (_,)) as fence)):
            named = scope.survey.mention(head)
        case _:
            return scope
    is_own = named and not named.indices and scope.parameters_of(named.name._replace(sup="")) == fence.items
    is_general = not {each.text for each in scope.assumptions if each.passing} & {each.text for each in judgement.uses}
    if not (named and is_own and is_general and link.is_first and link.statement.sign == "="):
        return scope
    if not any(name.arity and name.is_capital for name in scope.survey.names(link.statement.rhs)):
        return scope
    return scope.defining(Definition(named.name, (), fence.items, link.statement.rhs, link.text, scope.place))


def written_derivative(unknown: Name, scope: Scope) -> Definition | None:
    found = next(iter(scope.definitions.get(_label(unknown), ())), None)
    return found if found and not scope.is_stale(found.place) else None


def is_constrained(name: Name, scope: Scope) -> bool:
    """Whether the notes restrict it by more than a bound, so that its gradient need not vanish at an optimum."""
    problems = (found[0] for found in scope.definitions.values() if found[0].constraints)
    said = (each for each in scope.assumptions if name.stem in {own.stem for own in scope.names_in(each)})
    return any(not scope.is_stale(each.place) for each in problems) or any(
        each.quality in _RESTRICTING or (each.is_stated and not any(map(scope.survey.mention, each.nodes)))
        for each in said
    )


def _objective(unknown: Name, scope: Scope) -> Definition | None:
    objectives = (
        found[0]
        for name, found in scope.definitions.items()
        if (name.letter in customs.OBJECTIVE or name.font in ("word", "density") or found[0].constraints == ())
        and not (name.arity or (name.is_bold and found[0].constraints is None))
        and (not scope.is_stale(found[0].place) or scope.place.paragraph - found[0].place.paragraph <= _NEAR)
        and found[0].head
        and scope.leads_to(found[0].body, unknown)
    )
    return max(objectives, key=lambda each: (each.place.paragraph, each.place.line or 0), default=None)


def _gradient(objective: Definition, symbol: s.Node) -> s.Node:
    """A density or a product of them stands by its logarithm, whose slope does not vanish just where it is small."""
    body = problem[1] if (problem := split_optimum(objective.body)) else objective.body
    body = items_of(body)[-1] if objective.up_to_a_factor else body
    first, *rest = items_of(bare(body))
    if first == s.Word("exp") and len(rest) == 1:
        body = rest[0]
    elif objective.up_to_a_factor or objective.name.font == "density" or s.Operator("prod") in s.walk(body):
        body = s.Juxtaposition((s.Word("ln"), s.Fence("(", ")", (body,))))
    return s.Juxtaposition((s.Script(s.Operator("nabla"), symbol), s.Fence("(", ")", (body,))))


def stationary(symbol: s.Node, unknown: Name, scope: Scope) -> Scope | None:
    """The scope with the condition that the derivative is zero, which prose often skips."""
    written, objective = written_derivative(unknown, scope), _objective(unknown, scope)
    if written and (objective is None or objective.place.paragraph <= written.place.paragraph):
        slope = written.body
    elif objective:
        slope = _gradient(objective, symbol)
    else:
        return None
    return supposing_zero(slope, scope)


def supposing_zero(slope: s.Node, scope: Scope) -> Scope:
    """Of the conditions, only those stay that are drawn along with it."""
    condition = Assumption(Statement(slope, "=", ZERO), f"{unparse(slope)} = 0", scope.place, passing=True)
    kept = (each for each in scope.assumptions if not each.passing or each.place.paragraph == scope.place.paragraph)
    return replace(scope, assumptions=(*kept, condition))

"""`f_x = 2 x y`, after a definition of f in x and y, claims to be a partial derivative, and `H = ...` its Hessian."""

from derivation.meaning import customs
from derivation.meaning.names import TWO, Name, items_of, subscripts
from derivation.meaning.readings import Goal
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.rules import steps, stipulations
from derivation.rules.conclusions import warned_if_mended
from derivation.rules.decisions import Decision
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.worked.values import bracketed, is_near
from derivation.syntax.latex import syntax as s

_PARTIAL, _SECOND = s.Operator("partial"), s.Script(s.Operator("nabla"), None, TWO)


def _derivative(side: s.Node, scope: Scope) -> s.Node | None:
    """The subscripts must be variables of a function that was just defined, and no indices."""
    head, *rest = items_of(side)
    if not (isinstance(head, s.Script) and isinstance(head.base, s.Symbol) and head.sub and not head.sup):
        return None
    said = next(iter(scope.definitions.get(Name(head.base.letter, head.base.font), ())), None)
    if not (said and is_near(said.place, scope) and (said.parameters or head.base.letter in customs.OBJECTIVE)):
        return None
    variables, own = subscripts(head.sub), scope.survey.leaves(said.body)
    letters = {each.letter for each in variables if isinstance(each, s.Symbol) and each in own}
    if len(letters) < len({*variables}) or letters & (scope.survey.indices | scope.survey.sizes) or len(variables) > 2:
        return None
    if rest and [s.children(each) for each in rest] != [said.parameters]:
        below = s.Juxtaposition(tuple(each for variable in variables for each in (_PARTIAL, variable)))
        above = s.Juxtaposition((_PARTIAL if len(variables) == 1 else s.Script(_PARTIAL, None, TWO), head.base))
        is_point = said.parameters and [len(s.children(each)) for each in rest] == [len(said.parameters)]
        return s.Juxtaposition((s.Fraction(above, below), *rest), span=side.span) if is_point else None
    found: s.Node = head.base
    for variable in variables:
        slope = s.Fraction(_PARTIAL, s.Juxtaposition((_PARTIAL, variable)))
        found = s.Juxtaposition((slope, bracketed(found)), span=side.span)
    return found


def _hessian(statement: Statement, scope: Scope) -> s.Node | None:
    """For an H that is laid out as a matrix, just after a function of as many numbers."""
    head = items_of(statement.lhs)[0]
    if getattr(head, "base", head) != s.Symbol("H") or not isinstance(statement.rhs, s.Matrix):
        return None
    near = (found[0] for found in scope.definitions.values() if found[0].head and is_near(found[0].place, scope))
    function = next((each.head for each in near if len(each.parameters or ()) == len(statement.rhs.rows) > 1), None)
    is_general = scope.survey.names(statement.rhs) and function
    return s.Juxtaposition((_SECOND, *items_of(function)), span=statement.lhs.span) if function and is_general else None


def as_partial_derivative(link: Link, scope: Scope, options: Options) -> Decision | None:
    if not (
        link.is_first
        and link.statement.sign == "="
        and (side := _derivative(link.statement.lhs, scope) or _hessian(link.statement, scope))
    ):
        return None
    own = link.with_left(side)
    outcome = judge_step(Goal(own.statement), scope, seed=options.seed, effort=Effort.SECOND_LOOK)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), stipulations.stipulate(link, scope).scope, outcome)
    return None if link.is_stipulated else warned_if_mended(Failure(own, scope, outcome, options.seed), scope)

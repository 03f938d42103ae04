"""`x = 1`, just after equations with numbers for coefficients, claims to solve them.

It is accused where the equations show that x is never 1. Where they give x that value, it passes as any step does.
"""

from dataclasses import replace

from derivation.meaning.learning import head_of
from derivation.meaning.relevance import has_averages
from derivation.meaning.scope import Assumption, Scope, Statement
from derivation.rules import stipulations
from derivation.rules.decisions import Decision
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.worked.values import has_decimals, is_near, is_numeric, judged, refuted, unknowns_in
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role

_MOST_EQUATIONS = 4
_SAID_OF_A_RESULT = (None, Role.CLAIM, Role.CONSEQUENCE, Role.CONDITION)


def _is_of_a_system(said: Assumption, scope: Scope) -> bool:
    """Whether it sets a sum or a product of unknowns equal to a number."""
    equation = said.content
    if not isinstance(equation, Statement) or equation.qualifiers or not is_near(said.place, scope):
        return False
    is_combination = isinstance(equation.lhs, s.Sum | s.Juxtaposition) and head_of(equation.lhs, scope) is None
    is_combination &= not has_averages(scope, scope.survey.names(equation.lhs))
    return is_combination and is_numeric(equation.rhs, scope) and not has_decimals(equation.rhs)


def as_solution(link: Link, scope: Scope, options: Options) -> Decision | None:
    statement = link.statement
    if statement.sign != "=" or link.order or link.cues.hedged or link.role not in _SAID_OF_A_RESULT:
        return None
    if not link.is_first or not is_numeric(statement.rhs, scope) or has_decimals(statement.rhs):
        return None
    if link.is_in_a_chapter and not (link.is_implied or link.role is Role.CONSEQUENCE):
        return None  # in a chapter, a value that no word or arrow leads to is more often a new case
    is_named = head_of(statement.lhs, scope) is not None or isinstance(statement.lhs, s.Matrix | s.Fence)
    wanted = {name.whole for name in unknowns_in(statement.lhs, scope)}
    equations = [each for each in stipulations.equations(scope) if _is_of_a_system(each, scope)]
    latest = tuple(each for each in equations if each.place.paragraph == equations[-1].place.paragraph)
    is_about_it = any(wanted & {name.whole for name in scope.names_in(each)} for each in latest)
    if not (is_named and is_about_it) or len(latest) > _MOST_EQUATIONS:
        return None
    if any(each.place.line == scope.place.line and each.place.span == scope.place.span for each in latest):
        return None  # it is one more equation of the system
    never = judged(replace(statement, sign="!="), scope, options.seed, latest)
    if never is None or not never.passed:
        return None
    return refuted(link, scope, f"this does not solve {', '.join(each.text for each in latest)}{latest[0].place}")

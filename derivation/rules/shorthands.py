r"""Assumptions that say several things at once: `a, b > 0`, `0 < a, b < 1` and `y = \pm 1`."""

from dataclasses import replace

from derivation import terms as t
from derivation.meaning import learning
from derivation.meaning.directives import spelling
from derivation.meaning.names import is_numeral
from derivation.meaning.probability.laws import typical_member
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.rules.links import Link
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_BOUNDS = (*t.ORDERS, *t.LOEWNER_ORDERS, "!=")
_RISING = ("<", "<=")


def spelled_out(link: Link, scope: Scope) -> Scope | None:
    """The scope with each thing that the link says, if it is such a shorthand."""
    if link.is_questioned:
        return None
    return _of_each_listed(link, scope) or _of_both_between(link, scope) or _of_either_sign(link, scope)


def _of_each_listed(link: Link, scope: Scope) -> Scope | None:
    statement, listed = link.statement, link.statement.lhs
    if not (isinstance(listed, s.Sequence) and statement.sign in _BOUNDS and is_numeral(statement.rhs)):
        return None
    items = listed.items if (typical := typical_member(listed)) is listed else (typical,)
    names = (each.items[0] if isinstance(each, s.Fence) and each.open in ("|", "||") else each for each in items)
    if not all(map(scope.survey.mention, names)) or set(listed.separators) != {","}:
        return None
    return _assuming(link, scope, *(replace(statement, lhs=each, subject=each) for each in items))


def _of_both_between(link: Link, scope: Scope) -> Scope | None:
    """The link is the `b < 1`, and the `0 < a` has just been assumed."""
    upper, last = link.statement, scope.assumptions[-1] if scope.assumptions else None
    if not (last and last.place.span == scope.place.span and isinstance(lower := last.content, Statement)):
        return None
    is_range = lower.sign in _RISING and upper.sign in _RISING and is_numeral(lower.lhs) and is_numeral(upper.rhs)
    is_joined = link.is_alone and link.chain.statement.join is s.Join.COMMA
    if not (is_range and is_joined and scope.survey.mention(lower.rhs) and scope.survey.mention(upper.lhs)):
        return None
    others = replace(lower, rhs=upper.lhs), replace(upper, lhs=lower.rhs, subject=lower.rhs)
    return _assuming(link, scope, upper, *others)


def _of_either_sign(link: Link, scope: Scope) -> Scope | None:
    match link.statement:
        case Statement(name, "=", s.Sum((s.Number() as size,), ("pm",))) if link.is_stipulated:
            values = s.Fence("{", "}", (s.Sum((size,), ("-",)), size), (",",))
            return learning.membership(scope, name, values) if scope.survey.mention(name) else None
    return None


def _assuming(link: Link, scope: Scope, *statements: Statement) -> Scope:
    for each in statements:
        text = f"{unparse(each.lhs)} {spelling(each.sign)} {unparse(each.rhs)}"
        scope = scope.assuming(Assumption(each, text, scope.place, passing=link.cues.hedged))
    return scope

"""Signs to which a formula gives a meaning of its own: a norm, an inner product or an operation."""

import re

from derivation.meaning.names import MEASURING, TWO, Name, items_of
from derivation.meaning.own_signs import ARITHMETIC, OPERATORS, entries_of
from derivation.meaning.scope import Scope
from derivation.rules.links import Link
from derivation.syntax.latex import syntax as s

_OPERATION = re.compile(r"(?:addition|multiplication|operations?|加法|乘法|数乘)[^.。]*$", re.IGNORECASE)
_DEFINING = re.compile(r"(?:defin|定义|规定)[^.。]*$", re.IGNORECASE)


def sign_given_by(link: Link, scope: Scope) -> Name | None:
    """The sign that the link would define, if it is no identity: the left side applies it to arbitrary operands."""
    if not (link.statement.sign == "=" and link.is_first):
        return None
    if _gives_an_operation(link, scope):
        return ARITHMETIC
    return _brackets(link, scope) or _operator(link, scope)


def _operator(link: Link, scope: Scope) -> Name | None:
    """The star or the dot between two letters, where the link gives it by a formula in just those or their entries."""
    left, right = link.statement.lhs, link.statement.rhs
    if not (isinstance(left, s.Infix) and len(left.operands) == 2 and all(map(scope.survey.mention, left.operands))):
        return None
    own, used = ({name.letter for name in scope.survey.names(side)} for side in (left, right))
    is_circular = any(isinstance(each, s.Infix) and left.operators[0] in each.operators for each in s.walk(right))
    has_lengths = any(isinstance(each, s.Fence) and each.open in ("|", "||") for each in s.walk(right))
    if is_circular or has_lengths or link.cues.hedged:  # a condition, such as that two vectors are parallel
        return None
    return OPERATORS.get(left.operators[0]) if len(own) == 2 and own == used else None


def _brackets(link: Link, scope: Scope) -> Name | None:
    """The sign of a norm or an inner product of lone letters, where the link gives it by a formula in those letters."""
    left, right = link.statement.lhs, link.statement.rhs
    left = left.base if isinstance(left, s.Script) and (left.sub, left.sup) == (None, TWO) else left
    if not (isinstance(left, s.Fence) and left.open in MEASURING):
        return None
    letters, used = [scope.survey.mention(each) for each in left.items], {x.letter for x in scope.survey.names(right)}
    is_free = all(each and each.name.letter in used and each.name not in scope.definitions for each in letters)
    is_circular = any(isinstance(each, s.Fence) and each.open in MEASURING for each in s.walk(right))
    return MEASURING[left.open] if is_free and not is_circular and len(set(left.items)) == len(letters) else None


def _gives_an_operation(link: Link, scope: Scope) -> bool:
    """Whether it is the likes of (a, b) + (c, d) = (a + c, b d), or of x + y = x y after "define addition by"."""
    left, right = link.statement.lhs, link.statement.rhs
    operands = left.terms if isinstance(left, s.Sum) else left.operands if isinstance(left, s.Infix) else items_of(left)
    letters = [each for operand in operands for each in entries_of(operand) or (operand,)]
    if len(operands) != 2 or len(set(letters)) < len(letters) or not all(map(scope.survey.mention, letters)):
        return False
    if not frozenset() < scope.survey.names(right) <= scope.survey.names(left):
        return False
    if entries_of(operands[1]):
        return any(map(entries_of, right.values if isinstance(right, s.Cases) else (right,)))
    return link.is_stipulated and all(each.search(link.lead.read()) for each in (_OPERATION, _DEFINING))

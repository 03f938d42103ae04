r"""The relation is no identity, but an equation to be solved or something assumed, such as `S u = \lambda u`.

Later steps may use it, and list it. One that works out a derivative is never taken for a condition, nor is one that
rearranges its symbols at length unless a word says so.
"""

from collections.abc import Sequence

from derivation import terms as t
from derivation.meaning import learning
from derivation.meaning.names import is_numeral, items_of
from derivation.meaning.records import Statement
from derivation.rules import forms
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.links import Link
from derivation.rules.sides import sides_of, unknowns
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role
from derivation.terms import Claim

_LONGEST_FORM = 8  # nodes


def explain(failure: Failure) -> Explanation | None:
    link, claim = failure.link, failure.claim
    is_marked, is_joint = link.is_stipulated and link.is_alone, _is_joint_property(link)
    is_marked = is_marked and not forms.works_out(claim, t.Derivative)
    if link.is_implied or failure.is_solution or failure.is_law or failure.is_determined:
        return None
    if not (is_marked or is_joint or has_the_form(link, claim)):
        return None
    sides = (link.left.node, link.right.node)
    evidence = {
        "a word calls it a condition": is_marked and link.role in (Role.CONDITION, Role.CONSTRAINT, Role.UPDATE),
        "a word calls it an assumption": is_marked and link.role in (Role.ASSUMPTION, Role.DEFINITION, Role.EXAMPLE),
        "it rearranges its symbols, and is what the notes suppose": is_marked and _is_supposed_identity(failure),
        "it stands in an if clause": link.cues.hedged,
        "it states an independence": link.statement.sign == "perp",
        "it is an inequality": link.statement.sign not in ("=", "propto"),
        "a side has no unknown": bool(failure.left) != bool(failure.right),
        "it is as short as a usual property": forms.is_short(claim.goal),
        "its sides are names or numbers": all(
            is_numeral(each) or learning.head_of(each, failure.scope) for each in sides
        ),
        "it is a recurrence of a sequence that has no definition": _is_a_recurrence(failure),
        "it is one more row of a system": _is_a_row_of_a_system(failure),
        "it opens a chain of short products": is_joint,
        "each unknown is constrained already": failure.left | failure.right <= failure.constrained,
        "an unknown stands on one side only": failure.unrelated,
    }
    return Explanation(Rule.CONDITION, "it does not hold in general, so it is taken as a condition", evidence)


def has_the_form(link: Link, claim: Claim) -> bool:
    """Whether it stands alone or ends a chain in a number, and does not have the form of an identity."""
    left, right = map(unknowns, sides_of(claim))
    if not (left or right or t.free_symbols(claim.goal) or claim.facts) and link.formula.display:
        return False
    is_put_forward = link.role in (None, Role.CLAIM) and not link.follows
    rearranges = left == right and not forms.is_short(claim.goal) and is_put_forward
    expands = forms.opens_brackets(claim) and (is_put_forward or (link.role is Role.CONSEQUENCE and not link.follows))
    is_stated = (
        link.cues.roles == (Role.CLAIM,) and link.has_new_symbols and isinstance(sides_of(claim)[0], t.Derivative)
    )
    is_evaluated = forms.works_out(claim, t.Integral, t.Series, t.Limit) and left == right
    is_identity = is_evaluated or rearranges or expands or is_stated or forms.works_out(claim, t.Derivative)
    return (link.is_alone or (link.is_last and not right)) and not is_identity


def _is_a_row_of_a_system(failure: Failure) -> bool:
    """Whether it sets a sum of several unknowns to a number, under another such row. A system may have no solution."""
    link, scope = failure.link, failure.scope
    above = (each.content for each in scope.assumptions if each.place.span == scope.place.span)
    rows = [(each.lhs, each.rhs) for each in above if isinstance(each, Statement) and each.sign == "="]
    is_row = link.chain.statement.join == s.Join.ROW and link.is_alone and bool(rows)
    return is_row and _is_a_combination(*rows[0]) and _is_a_combination(link.left.node, link.right.node)


def _is_a_combination(left: s.Node, right: s.Node) -> bool:
    terms = left.terms if isinstance(left, s.Sum) else ()
    return is_numeral(right) and len({items_of(each)[-1] for each in terms if not is_numeral(each)}) > 1


def _is_a_recurrence(failure: Failure) -> bool:
    """Whether it has no unknown but one sequence, of which its sides have different members."""
    shifts = [failure.scope.survey.shifts(side.node) for side in (failure.link.left, failure.link.right)]
    is_of_one = len(failure.left | failure.right) == 1 and failure.left == failure.right
    return is_of_one and shifts[0] != shifts[1] and forms.is_identity(failure.claim)


def _is_supposed_identity(failure: Failure) -> bool:
    """Whether it has the same unknowns on both sides, and is the first thing said after "assume" or "suppose"."""
    scope, before = failure.scope, failure.scope.supposing
    is_first = before is not None and (before.section, before.assumptions) == (scope.place.section, scope.assumptions)
    return is_first and failure.link.role is Role.ASSUMPTION and bool(failure.left) and failure.left == failure.right


def _is_joint_property(link: Link) -> bool:
    """Whether it opens the likes of R R^T = R^T R = I, A x = A y = b, or |u| = |v| = |w| = 1."""
    sides = link.chain.statement.sides
    if len(sides) > 2 and is_numeral(sides[-1]) and not (link.is_last or link.follows) and _are_alike(sides[:-1]):
        return True
    is_short = len(sides) == 3 and [len(items_of(side)) for side in sides] == [2, 2, 1]
    return link.is_first and is_short and not link.follows


def _are_alike(sides: Sequence[s.Node]) -> bool:
    """Whether they are one short form in different letters."""
    walks = [s.walk(side) for side in sides]
    letters = [frozenset(each for each in walk if isinstance(each, s.Symbol | s.Number)) for walk in walks]
    kinds = {tuple(map(type, walk)) for walk in walks}
    return len(kinds) == 1 and len(walks[0]) <= _LONGEST_FORM and len(set(letters)) == len(sides)

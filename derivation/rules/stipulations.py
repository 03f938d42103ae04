"""Links that claim nothing: declarations, definitions and conditions, and what each adds to the scope."""

from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges import plausible
from derivation.meaning import customs, learning, relevance
from derivation.meaning.chains import DEFINING
from derivation.meaning.directives import spelling
from derivation.meaning.learning import Head
from derivation.meaning.names import ZERO, Name, is_numeral, items_of, letter_of
from derivation.meaning.optima import split_optimum
from derivation.meaning.readings import Goal, Readings, claim_of, readings_of
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.meaning.sums import free_letters
from derivation.rules.catalogue import Rule
from derivation.rules.forms import is_short
from derivation.rules.links import Link
from derivation.rules.outcomes import Outcome, unreadable
from derivation.rules.redefinitions import sign_given_by
from derivation.rules.sides import unknowns
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality, Role

_LASTING = frozenset((Role.ASSUMPTION, Role.CONSTRAINT, Role.DEFINITION))


@frozen
class Stipulation:
    scope: Scope
    rule: Rule
    reason: str = ""
    unfit: Outcome | None = None  # where it has no well-shaped reading, and so adds nothing


def declare(link: Link, scope: Scope) -> Stipulation:
    """A shape at the end of a chain is that of the name which heads it."""
    subject, space = link.statement.subject or link.statement.lhs, link.statement.rhs
    is_new = link.role is Role.DEFINITION and len(link.chain.statement.signs) == 1
    extended = learning.membership(scope, subject, space, is_fresh=is_new)
    if extended and any(learning.subjects_of(subject, extended)):
        return Stipulation(extended, Rule.DECLARATION, "a declaration")
    return Stipulation(scope, Rule.DECLARATION, "a statement of membership, taken on trust")


def is_typical_entry(side: s.Node) -> bool:
    """Whether it is the likes of (a_ij), which stands for a whole matrix."""
    inside = side.base if isinstance(side, s.Script) else side
    is_bracketed = isinstance(inside, s.Matrix) or (isinstance(inside, s.Fence) and inside.open in ("(", "[", "{"))
    is_raised = isinstance(side, s.Script) and side.sub is None
    return is_bracketed and not is_raised and len(s.children(inside)) == 1 and {"i", "j"} <= free_letters(inside)


def by_typical_entry(link: Link, scope: Scope) -> Scope | None:
    """The scope after `A = [a_ij]`, which makes A a matrix, of the size that a subscript gives, and no number."""
    head, body = left_head(link, scope), link.statement.rhs
    if not (head and not head.indices and head.parameters is None and is_typical_entry(body)):
        return None
    scope, size = scope.undefining(head.name), body.sub if isinstance(body, s.Script) else None
    if isinstance(size, s.Infix) and size.operators == ("times",):
        scope = learning.declare(scope, link.statement.lhs, *size.operands)
    elif head.name not in scope.declarations:
        scope = learning.declare(scope, link.statement.lhs, None, None)
    is_plain = all(name.stem == head.name.stem for name in scope.survey.names(s.children(body)[0]))
    return scope if is_plain else scope.obscuring((head.name,))


def heads(link: Link, scope: Scope) -> list[tuple[Head, Statement]]:
    """The sides that the link could define, each with the link turned so that it stands on the left."""
    statement = link.statement
    if statement.sign != "=":
        return []
    turned = replace(statement, lhs=statement.rhs, rhs=statement.lhs)
    ways = [turned, statement] if link.sign.name == "=:" else [statement] * link.is_first + [turned]
    found = [(head, way) for way in ways if (head := learning.head_of(way.lhs, scope))]
    if link.sign.name not in DEFINING:  # on the right, only a name that is new to the notes is being defined
        found = [(head, way) for head, way in found if way is statement or _may_be_new(head.name, link, scope)]
    found = [(head, way) for head, way in found if way is statement or head.name.latex not in customs.ZERO_MATRIX]
    return [(head, way) for head, way in found if not learning.is_circular(head, way.rhs, scope)]


def _may_be_new(name: Name, link: Link, scope: Scope) -> bool:
    """Whether it is no variable that the notes have used, no parameter of a law, and no bound of a constraint.

    Nor is a size new at the end of a calculation.
    """
    laws = (each for each in scope.assumptions if getattr(each.content, "sign", "") == "sim")
    is_parameter = any(name in scope.names_in(each) for each in laws if not scope.is_stale(each.place))
    is_a_result = not link.is_first and name == Name(name.letter) and name.letter in scope.survey.sizes
    return not (scope.has_met(name) or is_parameter or is_a_result or link.role is Role.CONSTRAINT)


def left_head(link: Link, scope: Scope) -> Head | None:
    return next((head for head, way in heads(link, scope) if way.lhs is link.statement.lhs), None)


def is_fresh(head: Head, scope: Scope) -> bool:
    return learning.definition_for(head, scope) is None


def can_define(link: Link, scope: Scope) -> bool:
    """Whether a side is a name that nothing so far defines or constrains."""
    return any(is_fresh(head, scope) and not _is_constrained(head, link, scope) for head, _ in heads(link, scope))


def equations(scope: Scope) -> list[Assumption]:
    statements = (
        each for each in scope.assumptions if isinstance(each.content, Statement) and each.content.sign == "="
    )
    return [each for each in statements if not (each.shapes_only or scope.is_stale(each.place))]


def _is_constrained(head: Head, link: Link, scope: Scope) -> bool:
    """Whether an equation ties the name to others, unless the link factors it into new ones, as X = U S V^T does."""
    mentioned = [names for each in equations(scope) if len(names := scope.names_in(each)) > 2]
    factors = scope.survey.names(link.statement.rhs)
    is_factorisation = len(factors) > 1 and factors.isdisjoint(set(scope.definitions).union(*mentioned))
    return any(head.name in names for names in mentioned) and not is_factorisation


def stipulate(link: Link, scope: Scope, reason: str = "") -> Stipulation:
    """A definition where a side can be defined, and else a condition that later steps may use."""
    if _is_special_case(link, scope):
        return _assumed(link, scope, "a special case")
    if link.role is Role.ASSUMPTION and _drops_a_condition(link.statement, scope):
        return _assumed(link, scope, reason)
    found = heads(link, scope)
    fresh = [each for each in found if is_fresh(each[0], scope)]
    own = [each for each in found if each[1].lhs is link.statement.lhs]
    chosen = own if link.role is Role.DEFINITION and own else fresh or own
    if chosen and not _is_solved_for(chosen[0][0], link, scope):
        return _defined(link, *chosen[0], scope)
    if link.is_first and (extended := restated(link, scope)) is not scope:
        return Stipulation(extended, Rule.DEFINITION, "a definition")
    return _assumed(link, scope, reason)


def _drops_a_condition(statement: Statement, scope: Scope) -> bool:
    """Whether it states an independence, as p(x | a, b) = p(x | a) does."""
    if statement.sign != "=" or not all(learning.is_density(side, scope) for side in (statement.lhs, statement.rhs)):
        return False
    (head, fence), (other, fewer) = items_of(statement.lhs), items_of(statement.rhs)
    return (
        head == other and s.children(fence)[0] == s.children(fewer)[0] and {*s.children(fewer)} < {*s.children(fence)}
    )


def _is_special_case(link: Link, scope: Scope) -> bool:
    """Whether a passing remark gives another value to a name that is defined, as in "with no noise, x = y"."""
    head = left_head(link, scope)
    definition = (
        learning.definition_for(head, scope)
        if head and head.name.font != "density" and head.parameters is None and not link.formula.display
        else None
    )
    is_meant = link.role is Role.DEFINITION or link.sign.name in DEFINING or link.order
    return definition is not None and not (is_meant or link.cues.hedged or scope.is_stale(definition.place))


def _is_solved_for(head: Head, link: Link, scope: Scope) -> bool:
    """Whether the name is an unknown whose value is being found, so that it must stay free in other formulas."""
    body = link.statement.rhs
    if head.parameters is not None or link.role is Role.DEFINITION or link.sign.name in DEFINING or split_optimum(body):
        return False
    if learning.is_arrangement(head, body, scope):
        return False
    is_lasting = (head.name.font == "density" and link.role is not Role.CONDITION) or _is_normaliser(head.name, scope)
    if is_lasting and not (scope.survey.names(body) or link.cues.hedged or link.is_implied):
        return False
    is_number = is_numeral(body) and head.name.letter not in scope.survey.sizes
    is_unknown = is_fresh(head, scope) and _is_constrained(head, link, scope)
    if _is_table_of_numbers(body, scope) and not (is_unknown or link.is_implied or link.cues.hedged):
        return False
    is_condition = link.role is Role.CONDITION and head.name == head.name.unmarked
    return is_number or is_unknown or link.is_implied or is_condition or link.cues.hedged


def _is_normaliser(name: Name, scope: Scope) -> bool:
    """Whether it is the c of a density c (x + y), whose value holds as long as the density does."""
    densities = (
        found[0]
        for own, found in scope.definitions.items()
        if own.font == "density" or scope.trait(own, Quality.DENSITY)
    )
    return name.letter in customs.CONSTANT_TERM and any(
        s.Symbol(name.letter) == items_of(each.body)[0] for each in densities
    )


def _is_table_of_numbers(node: s.Node, scope: Scope) -> bool:
    return isinstance(node, s.Matrix) and not scope.survey.names(node)


def _defined(link: Link, head: Head, statement: Statement, scope: Scope) -> Stipulation:
    extended = learning.define(_without_values(_solved(scope, head.name), head), head, statement, link.text)
    readings = _definiens(head, statement, extended)
    if reading := readings.first:
        reason = "a definition" if is_fresh(head, scope) else "a new definition"
        return Stipulation(extended.settling(reading.answers), Rule.DEFINITION, reason)
    obscure = scope.undefining(head.name).obscuring((head.name,))
    return Stipulation(obscure, Rule.DEFINITION, unfit=unreadable(readings))


def _solved(scope: Scope, name: Name) -> Scope:
    """Once w with a hat is defined, the equations in w that led to it no longer speak of w."""
    if name.unmarked == name:
        return scope
    ended = [each for each in equations(scope) if name.unmarked in scope.names_in(each) and not each.is_stated]
    return replace(
        scope, assumptions=tuple(each for each in scope.assumptions if each not in ended or not each.passing)
    )


def _without_values(scope: Scope, head: Head) -> Scope:
    """A definition ends a value that the name had before, as at the start of an algorithm."""
    ended = [
        each
        for each in scope.assumptions
        if isinstance(said := each.content, Statement)
        and said.sign == "="
        and is_numeral(said.rhs)
        and not each.place.by_directive
        and learning.head_of(said.lhs, scope) == head
    ]
    return replace(scope, assumptions=tuple(each for each in scope.assumptions if each not in ended))


def _definiens(head: Head, statement: Statement, scope: Scope) -> Readings[t.Proposition]:
    """The readings of a definition that the scope already holds, which tell whether its shapes fit."""
    names = Goal(statement).names(scope)
    if split_optimum(statement.rhs):
        statement = replace(statement, lhs=statement.rhs)
    elif head.name in scope.definitions:
        statement = replace(statement, rhs=statement.lhs)
    return readings_of(Goal(statement), scope, relevance.shaping(scope, names))


def restated(link: Link, scope: Scope) -> Scope:
    """Where a link could not be judged, later steps build on its right side as the meaning of the chain's subject.

    That is a name which the chain has just defined, or a density that is given by its logarithm or up to a factor.
    """
    subject, sign, body = link.statement.subject, link.statement.sign, link.statement.rhs
    if (
        link.formula.display
        and not link.is_first
        and subject
        and not learning.head_of(subject, scope)
        and learning.head_of(link.left.node, scope)
    ):
        subject = link.left.node  # a name in the middle of the chain
    if subject is None or sign not in ("=", "propto") or isinstance(body, s.Number | s.Broken):
        return scope
    text = f"{unparse(subject)} {spelling(sign)} {link.right.latex}"
    logged = learning.under_logarithm(subject, scope)
    is_scaled = "propto" in (each.name for each in link.chain.statement.signs) and learning.is_density(subject, scope)
    if sign == "propto" and not is_scaled:
        return scope
    if logged:
        subject, body = logged, _exponential(body)
    elif is_scaled:
        body = s.Juxtaposition((s.Fence("(", ")", (_exponential(s.Word("const")),)), s.Fence("(", ")", (body,))))
    head = learning.head_of(subject, scope)
    definition = learning.definition_for(head, scope) if head else None
    is_own = (
        definition.place.paragraph == scope.place.paragraph
        if definition
        else bool(head and (head.parameters or head.name.font == "density"))
    )
    is_own &= not link.is_first
    if head is None or not (logged or is_own or is_scaled) or learning.is_circular(head, body, scope):
        return scope
    statement = replace(link.statement, lhs=subject, sign="=", rhs=body)
    extended = learning.define(scope, head, replace(statement, sign="propto" if is_scaled else "="), text)
    if is_own and definition and head.name in extended.definitions:
        newest = extended.definitions[head.name][0]
        extended = extended.defining(replace(newest, replaces=definition.replaces or definition))
    reading = _definiens(head, statement, extended).first
    return extended.settling(reading.answers) if reading else scope


def _exponential(node: s.Node) -> s.Node:
    return s.Juxtaposition((s.Word("exp"), s.Fence("(", ")", (node,))))


def _assumed(link: Link, scope: Scope, reason: str) -> Stipulation:
    goal, sign = Goal(link.statement), link.statement.sign
    readings = readings_of(goal, scope, relevance.shaping(scope, goal.names(scope)))
    redefined = sign_given_by(link, scope)
    if redefined and not (readings.first and plausible(claim_of(readings.first), seed=0) is not False):
        return Stipulation(scope.marking((redefined,), Quality.DEFINED), Rule.DEFINITION, "a definition")
    if readings.first is None:
        return Stipulation(obscured(link, scope), Rule.ASSUMPTION, unfit=unreadable(readings))
    is_lasting = (link.role in _LASTING and not _is_special_case(link, scope)) or sign == "sim"
    is_assigned = (link.role is Role.UPDATE and sign not in t.ORDERS) or is_update(link.statement, scope)
    if is_assigned or (sign in ("!=", "propto") and not (is_lasting or _is_nonzero(link, scope))):
        return Stipulation(scope, Rule.ASSUMPTION, reason or "taken on trust")
    is_passing = link.cues.hedged or not (is_lasting or _is_property(readings.first.meaning))
    assumption = Assumption(
        _of_distinct_members(link.statement, scope), link.text, scope.place, passing=is_passing, is_stated=is_lasting
    )
    reason = reason or ("an assumption" if is_lasting else "a condition")
    return Stipulation(scope.assuming(assumption), Rule.ASSUMPTION, reason)


def _is_nonzero(link: Link, scope: Scope) -> bool:
    """Whether it is the likes of "along any d != 0"."""
    is_a_name = scope.survey.mention(link.statement.lhs) is not None
    return link.statement.sign == "!=" and link.statement.rhs == ZERO and is_a_name and not link.formula.display


def is_update(statement: Statement, scope: Scope) -> bool:
    """Whether it is the likes of w = w - g, which as an equation would say that g is zero."""
    terms = statement.rhs.terms if isinstance(statement.rhs, s.Sum) else ()
    return statement.sign == "=" and scope.survey.mention(statement.lhs) is not None and statement.lhs in terms[:1]


def _of_distinct_members(statement: Statement, scope: Scope) -> Statement:
    """Whoever assumes that u_i^T u_j = 0 means it for i other than j."""
    members = [named for node in s.walk(statement.lhs) if (named := scope.survey.mention(node)) and named.indices]
    if statement.qualifiers or statement.rhs != ZERO or len(members) != 2 or members[0].name != members[1].name:
        return statement
    first, second = (named.indices[0] for named in members)
    if first == second or not (letter_of(first) and letter_of(second)):
        return statement
    return replace(statement, qualifiers=(s.Relation((first, second), ("!=",)),))


def _is_property(proposition: t.Proposition) -> bool:
    """Whether it speaks of one unknown alone, as B^T B = I does."""
    differentiates = any(isinstance(term, t.Derivative) for term in t.subterms(proposition))
    is_solution = isinstance(proposition, t.Relation) and proposition.sign == "=" and isinstance(proposition.lhs, t.Var)
    return len(unknowns(proposition)) == 1 and not is_solution and is_short(proposition) and not differentiates


def obscured(link: Link, scope: Scope) -> Scope:
    """After a short statement that was not understood, its symbols may have properties that are not known."""
    names = Goal(link.statement).names(scope)
    return scope.obscuring(names) if link.is_alone and len(names) <= 3 else scope


def unassumed(before: Scope, after: Scope) -> Scope:
    """After a relation that is only mentioned, as in "unless x = 0": it may spare a later step, but passes none."""
    defined = (name for name, found in after.definitions.items() if found is not before.definitions.get(name))
    return provisional(before, replace(after, definitions=before.definitions)).obscuring(defined)


def provisional(before: Scope, after: Scope) -> Scope:
    """After a stipulation that may hold a slip: its condition passes no step, and an older definition is kept."""
    suspected = tuple(each for each in after.assumptions if each not in before.assumptions)
    for name, (newest, *_) in after.definitions.items():
        if (earlier := before.definitions.get(name)) and earlier[0] is not newest:
            after = after.defining(replace(newest, replaces=earlier[0].replaces or earlier[0]))
    kept = tuple(each for each in after.assumptions if each not in suspected)
    return replace(after, assumptions=kept, lapsed=(*after.lapsed, *suspected))

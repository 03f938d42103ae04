"""What the prose round a formula adds to the scope: shapes, assumptions and conventions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from derivation.meaning import learning, prose_laws, retractions, traits
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.names import (
    UNIT,
    bare,
    items_of,
)
from derivation.meaning.probability.laws import law_in, said_law, typical_member
from derivation.meaning.probability.worked_moments import moment_name
from derivation.meaning.qualities import CAVEATS, MOMENTS, OF_SQUARE, PROPOSITIONAL, SHARED
from derivation.meaning.records import Assumption, Attribution, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Prose
from derivation.syntax.prose.cues import Attribute, Cues, Quality, Reach, Topic

Subject = Callable[[int], s.Node | None]  # of the formula that is this block

_GUIDING = frozenset(
    (
        Quality.IDENTITY,
        Quality.ONES,
        Quality.SIGMOID,
        Quality.SOFTMAX,
        Quality.ELEMENTWISE,
        Quality.FUNCTION,
        Quality.DENSITY,
        Quality.NONLINEAR,
    )
)
_TRAITS = frozenset(
    (
        Quality.FIXED,
        Quality.CONSTANT,
        Quality.DEPENDENT,
        Quality.DESCRIBED,
        Quality.NORMALISING,
        Quality.RECTANGULAR,
        Quality.WIDE,
        Quality.ARBITRARY,
        Quality.BY_COLUMNS,
        Quality.BY_ROWS,
    )
)
_OF_MATRICES = frozenset(
    (
        *(OF_SQUARE.keys() - {Quality.COVARIANCE}),
        *(Quality.COMMUTING, Quality.DIAGONAL, Quality.SINGULAR, Quality.RECTANGULAR),
        *(Quality.FULL_COLUMN_RANK, Quality.FULL_ROW_RANK, Quality.ORTHONORMAL_COLUMNS, Quality.ORTHONORMAL_ROWS),
    )
)
_VALUES = {Quality.BINARY: r"\{0, 1\}", Quality.SIGN: r"\{-1, 1\}"}
_OBJECTIVE = s.Word("the objective")
_SIZED = (Quality.MATRIX, Quality.SQUARE, Quality.VECTOR, Quality.ROW_VECTOR)
_MEASURES = {Quality.WITH_DETERMINANT: "det", Quality.WITH_TRACE: "tr"}
_JOINT = frozenset(
    (Quality.ORTHOGONAL, Quality.ORTHONORMAL, Quality.INDEPENDENT, Quality.UNCORRELATED, Quality.COMMUTING, *SHARED)
)
_UNMODELLED = frozenset(
    (
        Quality.OBSCURE,
        Quality.TRIANGULAR,
        Quality.PROJECTION,
        Quality.MEAN,
        Quality.EIGENVECTOR,
        Quality.EIGENVALUE,
        Quality.COLUMN,
        Quality.ROW,
        Quality.ENTRY,
    )
)


def subject_of(statements: tuple[s.Statement, ...]) -> s.Node | None:
    """What an adjective said of a formula is said of: the name that it introduces, or the list that it is."""
    if not statements:
        return None
    sides = statements[0].sides
    if has_dots(sides) and all(sign.name in (">=", "<=", ">", "<") for sign in statements[0].signs):
        members = tuple(side for side in sides if not isinstance(side, s.Number))  # λ_1 >= ... >= λ_n >= 0
        return s.Sequence(members, (",",) * (len(members) - 1))
    if len(statements) > 1 and not any(statement.signs for statement in statements):
        return _endless(s.Sequence(tuple(each.sides[0] for each in statements), (",",) * (len(statements) - 1)))
    return _endless(statements[0].sides[0])


def _endless(listed: s.Node) -> s.Node:
    """The list X_1, X_2, ... that has no last member, as far as any n."""
    match listed:
        case s.Sequence((s.Script(base, s.Number(), None), s.Script(same, s.Number(), None), *_, s.Dots())) if (
            base == same
        ):
            return s.Sequence((listed.items[0], s.Dots(), s.Script(base, s.Symbol("n"))), (",", ","), span=listed.span)
    return listed


def spaces(cues: Cues) -> list[s.Statement]:
    """The R^{m × n} of "an m × n matrix", from which a survey learns that its letters are sizes."""
    shapes = (each.size for each in cues.attributes if each.size and each.quality in _SIZED)
    return [_space(each) for each in shapes]


@lru_cache(maxsize=256)
def _space(sizes: tuple[str, ...]) -> s.Statement:
    return s.Statement((parse_expression(r"\mathbb{R}^{" + r" \times ".join(sizes) + "}"),))


def listen(scope: Scope, position: int, cues: Cues, subject: Subject, *, is_declaration: bool) -> Scope:
    node = subject(position)
    if node is None or s.Broken in s.kinds(node):
        return scope
    if cues.varies:
        earlier = (
            scope.varying[0] if scope.varying and scope.varying[1].paragraph == scope.place.paragraph else frozenset()
        )
        scope = replace(scope, varying=(earlier | scope.survey.names(node), scope.place))
    if cues.is_qualified and is_declaration:
        scope = scope.obscuring(named.name for named in learning.subjects_of(node, scope))
    for attribute in cues.attributes:
        if attribute.negated:
            scope = retractions.denied(scope, node, attribute)
        else:
            scope = _heard(retractions.contradicted(scope, node, attribute), node, attribute, subject)
    return scope


def after_prose(scope: Scope, words: Prose, cues: Cues, subject: Subject) -> Scope:
    """With what the words end, and what a pronoun in them says, unless that may be just what they end."""
    scope = retractions.after_words(scope, cues)
    is_ending = any(each.reach is not Reach.TEMPORARY for each in cues.endings)
    for attribute in (each for each in cues.attributes if each.hedged or each.negated or not is_ending):
        said = Cues(attributes=(attribute,), hedged=attribute.hedged)
        for position in attribute.among:
            scope = listen(scope.at(words, said), position, said, subject, is_declaration=False)
    return scope


def _heard(scope: Scope, node: s.Node, attribute: Attribute, subject: Subject) -> Scope:
    quality, node = attribute.quality, bare(node)  # a process is written (M_n)
    names = [named.name for named in learning.subjects_of(node, scope)]
    of = subject(attribute.of) if attribute.of is not None else None
    of = parse_expression(attribute.value) if attribute.value else of
    if of and quality in _MEASURES and scope.survey.mention(node):
        measured = s.Juxtaposition((s.Word(_MEASURES[quality]), s.Fence("(", ")", (node,))))
        text = f"{unparse(measured)} = {unparse(of)}"
        return scope.assuming(Assumption(Statement(measured, "=", of), text, scope.place, passing=attribute.hedged))
    if shaped := _shaped(scope, node, attribute):
        return shaped
    if quality in _OF_MATRICES and all(name.is_capital and not name.arity for name in names):
        scope = learning.expect(scope, node, "matrix")
        scope = scope.unmarking(names, Quality.RECTANGULAR) if quality in OF_SQUARE else scope
    if quality is Quality.RECTANGULAR and not names:
        node = items_of(node)[0]  # the matrix of a system A x = b
    if quality in _TRAITS:
        return traits.said(scope, node, quality, (of,) if of else (), is_certain=attribute.is_certain)
    if quality is Quality.TABLE:
        return traits.said(scope, node, Quality.RECTANGULAR, is_certain=False)
    if quality is Quality.DISTRIBUTED:
        is_key = not attribute.law or attribute.law.isalpha()
        values = [subject(at) for at in attribute.among] if is_key else [parse_expression(attribute.law)]
        scope = said_law(scope, node, attribute.law if is_key else "", values)
        is_number = attribute.law not in ("", "normal") or prose_laws.is_of_numbers(scope, node)
        return learning.expect(scope, node, "scalar") if is_number else scope
    if law_in(node) or (quality is Quality.COVARIANCE and moment_name(node)):
        return scope  # "the Gaussian N(m, S)" and "the covariance Cov(x, y)" only name what is written
    if stated := _stated(scope, node, attribute, of, subject):
        return stated
    if quality in (Quality.ORTHONORMAL, Quality.BASIS) and not any(name.is_capital for name in names):
        scope = learning.expect(scope, node, "column")
    if quality is Quality.RANDOM:
        scope = scope.unmarking(names, Quality.FIXED, Quality.CONSTANT)
    if quality is Quality.INDEPENDENT and not (of or attribute.among or attribute.hedged):
        scope = prose_laws.with_independent_noise(scope, node)
    if quality in (Quality.IDENTITY, Quality.ONES) and len(items_of(node)) > 1:
        return scope  # it is said of a product, and not of its first factor
    if quality is Quality.DENSITY and (support := parse_expression(attribute.law) if attribute.law else of):
        scope = prose_laws.with_support(scope, node, support)
    if quality in _GUIDING:
        head = scope.survey.mention(items_of(node)[0])
        return scope.marking([head.name] if head else names, quality)
    is_said = quality in PROPOSITIONAL or quality is Quality.COMPLEX or (quality in CAVEATS and not attribute.hedged)
    if is_said and not any(isinstance(part, s.Relation) for part in s.walk(node)):
        others = [each for at in attribute.among if quality in _JOINT and not of and (each := subject(at))]
        said = Attribution(quality, tuple(others) or (node,), of)
        words = f"{', '.join(map(unparse, said.subjects))}: {quality}"
        words += f" {unparse(of)}" if of and quality in MOMENTS else ""
        return scope.assuming(Assumption(said, words, scope.place, passing=attribute.hedged))
    return scope.obscuring(names) if quality in _UNMODELLED else scope


def _stated(scope: Scope, node: s.Node, attribute: Attribute, of: s.Node | None, subject: Subject) -> Scope | None:
    """The scope after words that stand for a formula: a definition, a law, a set or a relation between events."""
    quality, among = attribute.quality, [subject(at) for at in attribute.among]
    match quality:
        case Quality.STACKED:
            return _stacked(scope, of, among) if of else scope
        case Quality.LISTED:
            return prose_laws.with_listed_law(scope, node, among, attribute.size)
        case Quality.DEFINED:
            return _defined_in_words(scope, node, of)
        case Quality.MEAN if of and (mean := _mean_of(of, scope)):
            return _defined_in_words(scope, node, mean)
        case Quality.HAT:
            implied = () if Topic.OTHER_FIT in scope.place.topics else (Quality.SYMMETRIC, Quality.IDEMPOTENT)
            for each in (*implied, Quality.PROJECTION):
                scope = _heard(scope, node, replace(attribute, quality=each), subject)
            return scope
        case Quality.OBJECTIVE:
            return _as_objective(scope, node)
        case Quality.EXCLUSIVE:
            return prose_laws.with_exclusive_events(scope, among, is_hedged=attribute.hedged)
        case Quality.CONTAINED if of:
            return prose_laws.with_contained_event(scope, node, of, is_hedged=attribute.hedged)
        case _ if quality in _VALUES:
            return learning.membership(scope, typical_member(node), parse_expression(_VALUES[quality])) or scope
    return None


def _stacked(scope: Scope, matrix: s.Node, written: Sequence[s.Node | None]) -> Scope:
    """After "A has the columns u and v", where those are defined and A is not."""
    columns = tuple(x for each in written if each for x in (each.items if isinstance(each, s.Sequence) else (each,)))
    head, heads = learning.head_of(matrix, scope), [learning.head_of(each, scope) for each in columns]
    if not (head and columns[1:] and all(each and learning.definition_for(each, scope) for each in heads)):
        return scope
    if learning.definition_for(head, scope):
        return scope
    statement = Statement(matrix, "=", s.Matrix((columns,)))
    defined = learning.define(scope, head, statement, f"{unparse(matrix)} = {unparse(statement.rhs)}")
    return defined.unmarking((each.name for each in heads if each), Quality.OBSCURE)


def _defined_in_words(scope: Scope, node: s.Node, body: s.Node | None) -> Scope:
    """As by "let r be the residual y - X w"."""
    head = learning.head_of(node, scope)
    if not (head and isinstance(body, s.Sum | s.Juxtaposition | s.Fraction | s.Infix | s.Script | s.Root)):
        return scope
    named = scope.survey.mention(body)
    if (named and not named.powers) or learning.definition_for(head, scope) or learning.is_circular(head, body, scope):
        return scope
    return learning.define(scope, head, Statement(node, "=", body), f"{unparse(node)} = {unparse(body)}")


def _mean_of(listed: s.Node, scope: Scope) -> s.Node | None:
    """The formula for the mean of x_1, ..., x_n, unless they may be random, and the mean that of their law."""
    first = None if typical_member(listed) is listed else contract(s.children(listed))[0]
    if not (isinstance(first, Run) and first.high and first.low == UNIT) or Topic.OTHER_MEAN in scope.place.topics:
        return None
    names = scope.survey.names(first.template)
    if any(each.is_capital or "averaged" in scope.survey.uses[each] for each in names):
        return None
    total = s.Script(s.Operator("sum"), s.Relation((s.Symbol(first.letter), UNIT), ("=",)), first.high)
    return s.Juxtaposition((s.Fraction(UNIT, first.high), total, first.template))


def _as_objective(scope: Scope, node: s.Node) -> Scope:
    """A formula that words optimise has no name. It is given one, so that a later solution is judged against it."""
    head = learning.head_of(_OBJECTIVE, scope)
    if not head or learning.head_of(node, scope) or len(scope.survey.names(node)) < 2:
        return scope
    return learning.define(scope, head, Statement(_OBJECTIVE, "=", node), f"the objective is {unparse(node)}")


def _shaped(scope: Scope, node: s.Node, attribute: Attribute) -> Scope | None:
    sizes: list[s.Node | None] = [parse_expression(size) for size in attribute.size]
    if any(isinstance(size, s.Broken) for size in sizes):
        sizes = []
    declare = partial(learning.declare, in_prose=True)
    match attribute.quality, sizes:
        case Quality.SCALAR, _:
            return declare(scope, node, UNIT, UNIT)
        case Quality.MATRIX | Quality.SQUARE | Quality.VECTOR | Quality.ROW_VECTOR, [rows, cols]:
            return declare(scope, node, rows, cols)
        case Quality.VECTOR, [rows]:
            return declare(scope, node, rows, UNIT)
        case Quality.ROW_VECTOR, _:
            return declare(scope, node, UNIT, sizes[0] if sizes else None)
        case Quality.SQUARE, _ if any(each.name.is_capital for each in learning.subjects_of(node, scope)):
            return declare(scope, node, sizes[0] if sizes else None, sizes[0] if sizes else None, square=True)
        case Quality.VECTOR | Quality.MATRIX, []:
            return learning.expect(scope, node, "column" if attribute.quality is Quality.VECTOR else "matrix")
    return None

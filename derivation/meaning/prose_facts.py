"""What the prose round a formula adds to the scope: shapes, assumptions and conventions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce
from itertools import combinations, pairwise

from derivation.meaning import customs, learning, retractions, traits
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.learning import is_density
from derivation.meaning.names import (
    MINUS_ONE,
    TRANSPOSE,
    TWO,
    UNIT,
    ZERO,
    bare,
    is_numeral,
    items_of,
    without_superscript,
)
from derivation.meaning.probability.laws import has_scalar_spread, is_of_a_number, law_in, said_law
from derivation.meaning.probability.worked_moments import moment_name
from derivation.meaning.qualities import CAVEATS, MOMENTS, OF_SQUARE, PROBABILISTIC, PROPOSITIONAL
from derivation.meaning.records import Assumption, Attribution, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Attribute, Cues, Quality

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
        Quality.NORMALISING,
        Quality.RECTANGULAR,
        Quality.WIDE,
        Quality.ARBITRARY,
    )
)
_OF_MATRICES = frozenset((*OF_SQUARE, Quality.COMMUTING, Quality.DIAGONAL, Quality.SINGULAR, Quality.RECTANGULAR)) - {
    Quality.COVARIANCE
}
_JOINT = frozenset(
    (Quality.ORTHOGONAL, Quality.ORTHONORMAL, Quality.INDEPENDENT, Quality.UNCORRELATED, Quality.COMMUTING)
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


def _heard(scope: Scope, node: s.Node, attribute: Attribute, subject: Subject) -> Scope:
    quality = attribute.quality
    names = [named.name for named in learning.subjects_of(node, scope)]
    of = subject(attribute.of) if attribute.of is not None else None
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
        is_number = attribute.law not in ("", "normal") or _is_of_numbers(scope, node)
        return learning.expect(scope, node, "scalar") if is_number else scope
    if law_in(node) or (quality is Quality.COVARIANCE and moment_name(node)):
        return scope  # "the Gaussian N(m, S)" and "the covariance Cov(x, y)" only name what is written
    if quality is Quality.STACKED:
        return _stacked(scope, of, [subject(at) for at in attribute.among]) if of else scope
    if quality is Quality.LISTED:
        return _listed_law(scope, node, [subject(at) for at in attribute.among], attribute.size)
    if quality is Quality.DEFINED:
        return _defined_in_words(scope, node, of)
    if quality is Quality.RANDOM:
        scope = scope.unmarking(names, Quality.FIXED, Quality.CONSTANT)
    if quality is Quality.INDEPENDENT and not (of or attribute.among or attribute.hedged):
        scope = _independent_of_the_rest(scope, node)
    if quality in (Quality.IDENTITY, Quality.ONES) and len(items_of(node)) > 1:
        return scope  # it is said of a product, and not of its first factor
    if quality is Quality.EXCLUSIVE:
        return scope if attribute.hedged else _exclusive(scope, [subject(at) for at in attribute.among])
    if quality is Quality.DENSITY and (support := parse_expression(attribute.law) if attribute.law else of):
        scope = _supported(scope, node, support)
    if quality in _GUIDING:
        head = scope.survey.mention(items_of(node)[0])
        return scope.marking([head.name] if head else names, quality)
    is_said = quality in PROPOSITIONAL or (quality in CAVEATS and not attribute.hedged)
    if is_said and not any(isinstance(part, s.Relation) for part in s.walk(node)):
        others = [each for at in attribute.among if quality in _JOINT and not of and (each := subject(at))]
        said = Attribution(quality, tuple(others) or (node,), of)
        words = f"{', '.join(map(unparse, said.subjects))}: {quality}"
        words += f" {unparse(of)}" if of and quality in MOMENTS else ""
        return scope.assuming(Assumption(said, words, scope.place, passing=attribute.hedged))
    return scope.obscuring(names) if quality in _UNMODELLED else scope


def _supported(scope: Scope, density: s.Node, support: s.Node) -> Scope:
    """After "the density f(x) = ... on [0, 1]", or on the square of an interval."""
    interval = support.base if isinstance(support, s.Script) and support.sup == TWO else support
    head, fence = learning.head_of(density, scope), items_of(density)[-1]
    said = learning.definition_for(head, scope) if head else None
    if not (said and isinstance(fence, s.Fence) and isinstance(interval, s.Fence) and set(fence.separators) <= {","}):
        return scope
    ranges = (s.Relation((each, interval), ("in",)) for each in fence.items)
    return scope.defining(replace(said, ranges=(*said.ranges, *ranges)))


def _exclusive(scope: Scope, subjects: Sequence[s.Node | None]) -> Scope:
    """No two of these events happen together."""
    events = [x for each in subjects if each for x in (each.items if isinstance(each, s.Sequence) else (each,))]
    for pair in combinations(events, 2) if all(map(scope.survey.mention, events)) else ():
        both = s.Juxtaposition((s.Symbol("P"), s.Fence("(", ")", (s.Infix(pair, ("cap",)),))))
        if head := learning.head_of(both, scope):
            scope = learning.define(scope, head, Statement(both, "=", ZERO), f"{unparse(both)} = 0")
    return scope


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


def _listed_law(scope: Scope, variable: s.Node, written: Sequence[s.Node | None], implied: Sequence[str]) -> Scope:
    """After "X takes the values 0 and 1 with probabilities a and b": the values, and then their probabilities."""
    listed = [x for each in written if each for x in (each.items if isinstance(each, s.Sequence) else (each,))]
    listed += map(parse_expression, implied)
    values, chances = listed[: len(listed) // 2], listed[len(listed) // 2 :]
    if len(values) != len(chances) or not all(map(is_numeral, values)) or not scope.survey.mention(variable):
        return scope
    for value, chance in zip(values, chances, strict=True):
        event = s.Juxtaposition((s.Symbol("P"), s.Fence("(", ")", (s.Relation((variable, value), ("=",)),))))
        if head := learning.head_of(event, scope):
            scope = learning.define(scope, head, Statement(event, "=", chance), f"{unparse(event)} = {unparse(chance)}")
    return learning.expect(scope, variable, "scalar")


def _is_of_numbers(scope: Scope, subject: s.Node) -> bool:
    """Whether the law that it was just given is one of numbers, and it is not written as more."""
    said = scope.assumptions[-1].nodes[-1] if scope.assumptions and scope.assumptions[-1].place == scope.place else None
    law = law_in(said, is_sure=True) if said else None
    is_plain = not any(each.is_bold or "array" in scope.survey.uses[each] for each in scope.survey.names(subject))
    return is_plain and law is not None and has_scalar_spread(law)


def _defined_in_words(scope: Scope, node: s.Node, body: s.Node | None) -> Scope:
    """As by "let r be the residual y - X w"."""
    head = learning.head_of(node, scope)
    if not (head and isinstance(body, s.Sum | s.Juxtaposition | s.Fraction | s.Infix | s.Script | s.Root)):
        return scope
    named = scope.survey.mention(body)
    if (named and not named.powers) or learning.definition_for(head, scope) or learning.is_circular(head, body, scope):
        return scope
    return learning.define(scope, head, Statement(node, "=", body), f"{unparse(node)} = {unparse(body)}")


def _independent_of_the_rest(scope: Scope, noise: s.Node) -> Scope:
    """ "Let e be independent noise" makes it independent of each variable that was given a law or a moment before."""
    own = scope.survey.mention(noise)
    if own is None or own.indices:
        return scope
    for other in dict.fromkeys(
        node for each in scope.assumptions if not scope.is_stale(each.place) for node in _random_in(each, scope)
    ):
        named = scope.survey.mention(other)
        if named and not (
            named.indices or named.name in (own.name, *scope.definitions) or scope.trait(named.name, Quality.DEPENDENT)
        ):
            pair = Attribution(Quality.INDEPENDENT, (noise, other))
            scope = scope.assuming(Assumption(pair, f"{unparse(noise)}, {unparse(other)}: independent", scope.place))
    return scope


def _random_in(assumption: Assumption, scope: Scope) -> Sequence[s.Node]:
    content = assumption.content
    if isinstance(content, Attribution):
        return content.subjects if content.quality in PROBABILISTIC else ()
    if content.sign == "sim":
        return (content.lhs,)
    uses = scope.survey.uses_under(content.lhs)
    mentions = ((node, scope.survey.mention(node)) for node in s.walk(content.lhs))
    return [node for node, named in mentions if named and "averaged" in uses.get(named.name, ())]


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
        case Quality.SQUARE, _:
            return declare(scope, node, sizes[0] if sizes else None, sizes[0] if sizes else None, square=True)
        case Quality.VECTOR | Quality.MATRIX, []:
            return learning.expect(scope, node, "column" if attribute.quality is Quality.VECTOR else "matrix")
    return None


def eigenpair(scope: Scope, formulas: Sequence[tuple[int, Cues]], subject: Subject) -> Scope:
    """`v` is an eigenvector of `A` with eigenvalue `λ`: the latest of each, among some formulas, make one equation."""
    found = {a.quality: (at, a) for at, cues in formulas for a in cues.attributes if not a.negated}
    if Quality.EIGENVECTOR not in found or Quality.EIGENVALUE not in found:
        return scope
    (vector_at, of_vector), (value_at, of_value) = found[Quality.EIGENVECTOR], found[Quality.EIGENVALUE]
    matrix_at = of_vector.of if of_vector.of is not None else of_value.of
    vector, value = (_any_member(subject(at), scope) for at in (vector_at, value_at))
    matrix = subject(matrix_at) if matrix_at is not None else None
    is_of_two = of_value.of is not None and of_vector.of is not None and subject(of_value.of) != matrix
    if not (vector and value and matrix) or vector[1] != value[1] or is_of_two:
        return scope
    operator = matrix if scope.survey.mention(matrix) else s.Fence("(", ")", (matrix,))
    statement = Statement(s.Juxtaposition((operator, vector[0])), "=", s.Juxtaposition((value[0], vector[0])))
    text = f"{unparse(statement.lhs)} = {unparse(statement.rhs)}"
    names = scope.survey.names(statement.rhs)
    return scope.unmarking(names, Quality.OBSCURE).assuming(Assumption(statement, text, scope.place))


def _any_member(node: s.Node | None, scope: Scope) -> tuple[s.Node, tuple[s.Node, ...]] | None:
    """A name, or the typical member of a list such as v_1, ..., v_n, with its indices."""
    if isinstance(node, s.Fence | s.Sequence):
        try:
            first, *others = contract(node.items)
        except Unreadable:
            return None
        node = None if others else first.template if isinstance(first, Run) else first
    named = scope.survey.mention(node) if node else None
    return (node, named.indices) if node and named and not named.powers else None


def gaussian_spreads(scope: Scope, statement: s.Statement) -> Scope:
    """The last argument of a Gaussian law or density is symmetric, and the s of a variance s^2 is positive."""
    sides = filter(_has_a_gaussian, statement.sides)
    for items in (node.items for side in sides for node in s.walk(side) if isinstance(node, s.Juxtaposition)):
        for law, fence in pairwise(items):
            if isinstance(fence, s.Fence) and len(fence.items) > 1 and _is_gaussian(law):
                spreads = fence.items[-2 if unparse(law).endswith("MN}") else -1 :]
                scope = reduce(_as_spread, spreads, scope)
    return scope


@lru_cache(maxsize=1024)
def _has_a_gaussian(side: s.Node) -> bool:
    return any(map(_is_gaussian, s.walk(side)))


def _is_gaussian(law: s.Node) -> bool:
    return getattr(law, "letter", None) == "N" or getattr(law, "text", None) in ("Normal", "MN")


def _as_spread(scope: Scope, spread: s.Node) -> Scope:
    """Sees through an inverse and a scalar factor, as in (t P)^{-1}."""
    if isinstance(spread, s.Script) and spread.sup == MINUS_ONE:
        spread = bare(without_superscript(spread))
    factors = [(factor, named) for factor in items_of(spread) if (named := scope.survey.mention(factor))]
    matrices = [factor for factor, named in factors if named.name.is_capital and named.name.letter != "I"]
    for factor, named in factors if len(factors) == len(items_of(spread)) and len(matrices) < 2 else ():
        base = without_superscript(factor) if isinstance(factor, s.Script) and named.powers else factor
        if factor in matrices and named.powers in ((), (MINUS_ONE,)):
            scope = _saying(scope, base, Quality.COVARIANCE)
        elif named.powers == (TWO,) and (named.name.letter in customs.DEVIATION or factor == spread):
            scope = _saying(scope, base, Quality.POSITIVE)
    return scope


def named_density(scope: Scope, statement: s.Statement) -> Scope:
    """A named law, with or without a condition, gives its variable a density."""
    subject, law = statement.sides[0], items_of(statement.sides[-1])
    letter: s.Node = s.Symbol("p")
    written = (
        law_in(statement.sides[-1], is_sure=law[0] == s.Word("Exp"))
        if [sign.name for sign in statement.signs] == ["sim"]
        else None
    )
    if written and is_of_a_number(written) and not isinstance(subject, s.Sequence):
        scope = learning.expect(scope, subject, "scalar")
    if (
        written is None
        or written.point
        or written.key in ("categorical", "uniform", "equally-likely", "student", "chi-squared")
    ):
        return scope
    if is_density(subject, scope) and isinstance(fence := items_of(subject)[-1], s.Fence):
        letter, subject = items_of(subject)[0], s.Sequence(fence.items, fence.separators)  # p(x | z) ~ N(...)
    items, separators = (subject.items, subject.separators) if isinstance(subject, s.Sequence) else ((subject,), ())
    density = s.Juxtaposition((letter, s.Fence("(", ")", items, separators)))
    head = learning.head_of(density, scope)
    if head is None or head.name.font != "density" or separators[:1] == (",",):
        return scope
    commas = (",",) * (len(written.parameters) - 1)
    formula = s.Juxtaposition((law[0], s.Fence("(", ")", (items[0], *written.parameters), (";", *commas))))
    return learning.define(scope, head, Statement(density, "=", formula), f"{head.name.latex} = {unparse(formula)}")


def is_factorised(statement: s.Statement, scope: Scope) -> bool:
    """Whether it has the form of A = U S V^T."""
    factors = items_of(statement.sides[-1])
    if len(statement.signs) != 1 or len(factors) != 3:
        return False
    powers = [each.powers for each in map(scope.survey.mention, factors) if each and each.name.is_capital]
    return powers == [(), (), (TRANSPOSE,)]


def factorisation(scope: Scope, statement: s.Statement, named: set[Quality], described: list[s.Node | None]) -> Scope:
    """What is known of the factors of a decomposition that prose has `named`, unless `described` otherwise."""
    factors = items_of(statement.sides[-1])
    if factors[0] in described:
        return scope
    assert isinstance(factors[2], s.Script)
    left, middle, right = factors[0], factors[1], without_superscript(factors[2])
    letters = [each.name.letter for each in map(scope.survey.mention, factors) if each]
    if (
        left == right
        and Quality.SPECTRAL in named
        and letters[0] in customs.EIGENVECTORS
        and letters[1] in customs.EIGENVALUES
    ):
        outer = (
            Quality.ORTHOGONAL if isinstance(left, s.Symbol) and Quality.TRUNCATED not in named else Quality.ORTHONORMAL
        )
        return _saying(_saying(scope, left, outer), middle, Quality.DIAGONAL)
    if Quality.SVD in named or tuple(letters) == customs.SINGULAR_FACTORS.letters:
        scope = _saying(_saying(scope, left, Quality.ORTHONORMAL), middle, Quality.DIAGONAL)
        return _saying(scope, right, Quality.ORTHONORMAL)
    return scope


def _saying(scope: Scope, node: s.Node, quality: Quality) -> Scope:
    return scope.assuming(Assumption(Attribution(quality, (node,)), f"{unparse(node)}: {quality}", scope.place))

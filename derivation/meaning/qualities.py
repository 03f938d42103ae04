"""What the adjectives of prose mean, as propositions."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

import sympy

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.choices import NATURAL
from derivation.meaning.context import Draft, Range, Reader
from derivation.meaning.ellipsis import Run, contract
from derivation.meaning.faults import Unreadable
from derivation.meaning.functions import FUNCTIONS
from derivation.meaning.indices import integer, new_range
from derivation.meaning.names import letter_of
from derivation.meaning.probability.identical_laws import shared_moment
from derivation.meaning.probability.laws import random_variable
from derivation.meaning.probability.unknown_laws import independence
from derivation.meaning.propositions import Build, all_of, for_all
from derivation.meaning.records import Attribution, Statement
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality
from derivation.terms import Proposition, Term


def _zero(like: Term) -> Term:
    return t.Constant(0) if like.shape == t.SCALAR else t.Zeros(*like.shape)


def _compared(sign: str) -> Callable[[Term], Proposition]:
    return lambda term: t.Relation(sign, term, _zero(term))


def _orthonormal_columns(term: Term) -> Proposition:
    gram = t.Mul(t.Transpose(term), term)
    return t.equal(gram, t.Constant(1) if gram.shape == t.SCALAR else t.Identity(term.shape.cols))


def _orthonormal_rows(term: Term) -> Proposition:
    return t.equal(t.Mul(term, t.Transpose(term)), t.Identity(term.shape.rows))


def _rows_sum_to_one(term: Term) -> Proposition:
    return t.equal(t.Mul(term, t.Ones(term.shape.cols, 1)), t.Ones(term.shape.rows, 1))


def _unit(term: Term) -> Proposition:
    if term.shape.cols == 1:
        return _orthonormal_columns(term)
    return t.equal(t.Diagonal(t.Mul(t.Transpose(term), term)), t.Ones(term.shape.cols, 1))


OF_SQUARE: dict[str, Callable[[Term], Proposition]] = {
    Quality.SYMMETRIC: lambda term: t.equal(t.Transpose(term), term),
    Quality.SKEW: lambda term: t.equal(t.Transpose(term), t.Neg(term)),
    Quality.DEFINITE: _compared("succ"),
    Quality.SEMIDEFINITE: _compared("succeq"),
    Quality.COVARIANCE: _compared("succeq"),
    Quality.NEGATIVE_DEFINITE: _compared("prec"),
    Quality.NEGATIVE_SEMIDEFINITE: _compared("preceq"),
    Quality.INVERTIBLE: lambda term: t.Is("invertible", term),
    Quality.POSITIVE_DIAGONAL: lambda term: _compared(">")(t.Diagonal(term)),
    Quality.IDEMPOTENT: lambda term: t.equal(t.Mul(term, term), term),
}
_OF_ANY: dict[str, Callable[[Term], Proposition]] = {
    **{name: partial(t.Is, name) for name in t.PROPERTIES},
    Quality.ORTHONORMAL: _orthonormal_columns,
    Quality.ORTHONORMAL_COLUMNS: _orthonormal_columns,
    Quality.ORTHONORMAL_ROWS: _orthonormal_rows,
    Quality.ORTHOGONAL_COLUMNS: lambda term: t.Is("diagonal", t.Mul(t.Transpose(term), term)),
    Quality.UNIT: _unit,
    Quality.FULL_RANK: lambda term: t.Is("full column rank", term),
    Quality.POSITIVE: _compared(">"),
    Quality.NEGATIVE: _compared("<"),
    Quality.NONNEGATIVE: _compared(">="),
    Quality.NONZERO: _compared("!="),
    Quality.ROWS_SUM_TO_ONE: _rows_sum_to_one,
    Quality.COLUMNS_SUM_TO_ONE: lambda term: _rows_sum_to_one(t.Transpose(term)),
    Quality.SUMS_TO_ONE: lambda term: t.equal(t.Inner(t.Ones(*term.shape), term), t.Constant(1)),
    Quality.ONE_HOT: lambda term: t.equal(t.Inner(t.Ones(*term.shape), term), t.Constant(1)),
}
_OF_RANDOM: dict[str, Callable[[t.Var], Proposition]] = {
    Quality.RANDOM: t.Random,
    Quality.GAUSSIAN: t.Random,
    Quality.ZERO_MEAN: lambda variable: t.equal(t.Expectation(variable), _zero(variable)),
}
_TOGETHER = (Quality.COMMUTING, Quality.ORTHOGONAL, Quality.CENTRED, Quality.INDEPENDENT, Quality.UNCORRELATED)
NEED_A_SQUARE = frozenset((*OF_SQUARE, Quality.ORTHOGONAL, Quality.COMMUTING, Quality.SINGULAR))
MOMENTS = (Quality.WITH_MEAN, Quality.WITH_COVARIANCE)
SHARED = (Quality.SAME_MEAN, Quality.SAME_COVARIANCE)
PROPOSITIONAL = frozenset((*OF_SQUARE, *_OF_ANY, *_OF_RANDOM, *_TOGETHER, *MOMENTS, *SHARED))
"""The qualities that give an assumption."""

CAVEATS = frozenset((Quality.COMPLEX, Quality.SINGULAR, Quality.EXCLUSIVE, Quality.CONTAINED))
"""The qualities that give none, but change how a step is read, or forbid some passes."""

PROBABILISTIC = frozenset((*_OF_RANDOM, *MOMENTS, *SHARED, Quality.INDEPENDENT, Quality.UNCORRELATED))

_IN_CHINESE = {
    "可逆": "invertible",
    "对称": "symmetric",
    "正定": "positive definite",
    "对角": "diagonal",
    "独立": "independent",
}


def in_words(statement: s.Statement) -> Attribution | None:
    r"""A formula such as `X^T X \text{ is invertible}`."""
    if statement.signs or not statement.remarks:
        return None
    words = " ".join(
        word for word in statement.remarks[0].rstrip(".,").split() if word not in ("is", "are", "of", "has")
    )
    quality = next(
        (english for chinese, english in _IN_CHINESE.items() if chinese in words and "不" not in words), words
    )
    return Attribution(quality, statement.sides) if quality in PROPOSITIONAL else None


_Member = tuple[Draft, list[Range]]


def attribution(reader: Reader, said: Attribution) -> Build:
    quality = said.quality
    subjects = contract([item for subject in said.subjects for item in _listed(subject)])
    has_tuple = any(_is_a_tuple(reader, each) for each in said.subjects)
    if quality == Quality.INDEPENDENT and reader.progress.probability.densities and not has_tuple:
        return independence(reader, [[each] for each in (*subjects, *filter(None, [said.of]))], ())
    members = [_member(reader, subject) for subject in subjects]
    if said.of is not None and quality in _TOGETHER:
        members.append(_member(reader, said.of))
    if quality in (Quality.ORTHOGONAL, Quality.ORTHONORMAL) and not reader.is_matrix(members[0][0]):
        return _orthogonal_vectors(reader, subjects, members, is_normal=quality == Quality.ORTHONORMAL)
    if quality in (Quality.ORTHOGONAL, Quality.ORTHONORMAL) and said.of is not None and quality in _TOGETHER:
        raise Unreadable("it is not said in what sense two matrices are orthogonal to each other")
    is_a_sample = len(said.subjects) == 1 and not said.of and all(ranges for _, ranges in members)
    if quality in (Quality.INDEPENDENT, *SHARED) and has_tuple and not is_a_sample:
        raise Unreadable("the joint law of a tuple is not supported")
    if quality == Quality.INDEPENDENT and has_tuple:
        return lambda: all_of([for_all(reader, t.Independent(random_variable(x)), own) for x, own in members])
    if quality == Quality.INDEPENDENT:
        return lambda: for_all(
            reader, t.Independent(*(random_variable(d) for d, _ in members)), [r for _, rs in members for r in rs]
        )
    if quality in SHARED:
        return _sharing(reader, quality, members)
    if quality == Quality.COMMUTING:
        for draft, _ in members:
            operations.square(reader, draft, "way to commute")
        return _pairwise(reader, members, lambda left, right: t.minus(t.Mul(left, right), t.Mul(right, left)))
    if quality == Quality.UNCORRELATED and len(members) == 1 == len(members[0][1]):
        return _uncorrelated_members(reader, members[0], _member(reader, subjects[0]))
    if quality == Quality.UNCORRELATED:
        return _pairwise(reader, members, t.Covariance)
    builds = [
        _moment(reader, said, *each) if quality in MOMENTS else _of_one(reader, quality, *each) for each in members
    ]
    return lambda: all_of([build() for build in builds])


def _listed(subject: s.Node) -> tuple[s.Node, ...]:
    return subject.items if isinstance(subject, s.Sequence | s.Fence) and len(subject.items) > 1 else (subject,)


def _is_a_tuple(reader: Reader, subject: s.Node) -> bool:
    """Whether it is the likes of (x_i, y_i), whose parts may depend on each other whatever is said of the whole."""
    is_round = isinstance(subject, s.Fence) and subject.open == "("
    return is_round and len({name.stem for name in reader.scope.survey.names(subject)}) > 1


def _member(reader: Reader, subject: s.Node) -> _Member:
    """The subject, with an index of its own where it is a family."""
    if isinstance(subject, s.Fence) and len(subject.items) == 1 and subject.open == "{":
        subject = subject.items[0]
    if isinstance(subject, Run) and subject.high is not None:
        ends = [integer(reader, end, is_size=True) for end in (subject.low, subject.high)]
        letters, subject = {subject.letter: ends}, subject.template
    else:
        named = reader.scope.survey.mention(subject)
        sizes = reader.scope.survey.sizes - reader.scope.survey.indices
        letters = {
            letter: []
            for index in (named.indices if named else ())
            if (letter := letter_of(index)) and letter not in sizes
        }
    ranges = []
    for letter, ends in letters.items():
        ranges.append(new_range(reader, letter, *ends))
        reader.progress.free[f"{letter} {len(reader.progress.free)}"] = ranges[-1]
    return reader.binding({each.letter: each.symbol for each in ranges}).read(subject), ranges


def _of_one(reader: Reader, quality: str, subject: Draft, ranges: list[Range]) -> Build:
    if quality == Quality.CENTRED:
        return _centred(reader, subject, ranges)
    if quality == Quality.SUMS_TO_ONE and (ranges or reader.is_scalar(subject) or reader.is_matrix(subject)):
        return _summing_to_one(reader, subject, ranges)
    if quality == Quality.FULL_RANK and _is_wide(reader, subject):
        quality = Quality.FULL_ROW_RANK
    if quality == Quality.RANDOM:  # a defined name is as random as what it is made of
        return lambda: for_all(
            reader,
            t.Random(subject.term) if isinstance(subject.term, t.Var) else t.equal(subject.term, subject.term),
            ranges,
        )
    if quality in _OF_RANDOM:
        return lambda: for_all(reader, _OF_RANDOM[quality](random_variable(subject)), ranges)
    if quality in (*OF_SQUARE, Quality.DIAGONAL, Quality.ORTHOGONAL) and not (
        reader.is_matrix(subject) or reader.progress.strict
    ):
        raise reader.mismatch(f"{{}} cannot be {quality}", subject)
    if quality in OF_SQUARE:
        operations.square(reader, subject, f"way to be {quality}")
    elif quality == Quality.ORTHOGONAL and not _is_called(reader, subject, Quality.RECTANGULAR):
        reader.sizes.unify(subject.rows, subject.cols)  # of a matrix that is declared tall, it speaks of the columns
    rule = OF_SQUARE.get(quality) or _OF_ANY.get(quality, _orthonormal_columns)
    return lambda: for_all(reader, rule(subject.term), ranges)


def _summing_to_one(reader: Reader, member: Draft, ranges: list[Range]) -> Build:
    if len(ranges) != 1 or not reader.is_scalar(member):
        raise Unreadable("it is not said over what the sum is taken")
    (found,) = ranges
    return lambda: t.equal(t.Sum(member.term, found.symbol, found.low, reader.sizes.value(found.high)), t.Constant(1))


def _is_wide(reader: Reader, subject: Draft) -> bool:
    rows, cols = map(reader.sizes.find, (subject.rows, subject.cols))
    if isinstance(rows, sympy.Integer) and isinstance(cols, sympy.Integer):
        return bool(rows < cols)
    said = (each.content for each in reader.scope.assumptions if isinstance(each.content, Statement))
    compared = {(letter_of(each.lhs), each.sign, letter_of(each.rhs)) for each in said}
    is_compared = not compared.isdisjoint({(str(rows), "<", str(cols)), (str(cols), ">", str(rows))})
    return is_compared or _is_called(reader, subject, Quality.WIDE)


def _is_called(reader: Reader, subject: Draft, quality: Quality) -> bool:
    named = reader.scope.survey.mention(subject.node) if subject.node else None
    return named is not None and reader.scope.recent_trait(named.name, quality) is not None


def _moment(reader: Reader, said: Attribution, subject: Draft, ranges: list[Range]) -> Build:
    if said.of is None:
        raise Unreadable("the value of the moment is not given")
    moment = FUNCTIONS["e" if said.quality == Quality.WITH_MEAN else "cov"](reader, [subject])
    value = reader.binding({each.letter: each.symbol for each in ranges}).read(said.of)
    moment, value = operations.alike(reader, (moment, value), "a moment of shape {} cannot be {}")
    return lambda: for_all(reader, t.And(t.Random(random_variable(subject)), t.equal(moment.term, value.term)), ranges)


def _sharing(reader: Reader, quality: str, members: list[_Member]) -> Build:
    """Single variables share one law, and each family has its own."""
    if singles := [draft for draft, ranges in members if not ranges]:
        operations.alike(reader, singles, "{} and {} cannot have one law")

    def build() -> Proposition:
        pairs = ((random_variable(x), random_variable(x if own else singles[0]), own) for x, own in members)
        return all_of([for_all(reader, shared_moment(quality, x, first), own) for x, first, own in pairs])

    return build


def _centred(reader: Reader, subject: Draft, ranges: list[Range]) -> Build:
    if ranges:
        found = ranges[0]
        return lambda: for_all(
            reader,
            _compared("=")(t.Sum(subject.term, found.symbol, found.low, reader.sizes.value(found.high))),
            ranges[1:],
        )
    if reader.progress.averages and not reader.is_matrix(subject):
        return _of_one(reader, Quality.ZERO_MEAN, subject, ranges)
    if not reader.is_matrix(subject):
        raise Unreadable("it is not said over what the mean is taken")
    if reader.ask("examples", subject.node, {"rows": NATURAL, "columns": NATURAL}) == "rows":
        subject = operations.transposed(subject)
    return lambda: _compared("=")(t.Mul(subject.term, t.Ones(subject.term.shape.cols, 1)))


def _orthogonal_vectors(reader: Reader, subjects: list[s.Node], members: list[_Member], is_normal: bool) -> Build:
    for draft, _ in members:
        if not reader.is_column(draft):
            raise reader.mismatch("{} is not a vector", draft)
    if len(members) > 1:
        builds = [_pairwise(reader, members, lambda left, right: t.Mul(t.Transpose(left), right))]
        builds += [_of_one(reader, Quality.UNIT, *member) for member in members if is_normal]
        return lambda: all_of([build() for build in builds])
    (first, ranges), (second, others) = members[0], _member(reader, subjects[0])
    if len(ranges) != 1:
        raise Unreadable("it is not said to what the vector is orthogonal")

    def build() -> Proposition:
        product, delta = t.Mul(t.Transpose(first.term), second.term), t.Delta(ranges[0].symbol, others[0].symbol)
        return for_all(reader, t.equal(product, delta if is_normal else t.Mul(delta, product)), ranges + others)

    return build


def _uncorrelated_members(reader: Reader, one: _Member, other: _Member) -> Build:
    def build() -> Proposition:
        ranges, moment = one[1] + other[1], t.Covariance(one[0].term, other[0].term)
        delta = t.Delta(*(each.symbol for each in ranges))
        return for_all(reader, t.equal(moment, t.Mul(delta, t.Covariance(one[0].term, one[0].term))), ranges)

    return build


def _pairwise(reader: Reader, members: list[_Member], product: Callable[[Term, Term], Term]) -> Build:
    pairs = list(combinations(members, 2))
    if not pairs:
        raise Unreadable("it is said of one thing alone")
    if product is not t.Covariance:
        operations.alike(reader, [draft for draft, _ in members], "{} and {} do not have one shape")
    return lambda: all_of(
        [for_all(reader, _compared("=")(product(a.term, b.term)), own + other) for (a, own), (b, other) in pairs]
    )

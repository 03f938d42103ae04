"""Superscripts and subscripts that act on a value: transposes, inverses, powers, entries and slices."""

from derivation import terms as t
from derivation.meaning import customs, derivatives, entries, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import (
    PRIME,
    TRANSPOSE,
    TWO,
    UNIT,
    ZERO,
    Name,
    bare,
    items_of,
    joined,
    letters_in,
    subscripts,
)
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.sizes import Dimension
from derivation.meaning.transposes import SMALL_T
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Convention, Topic
from derivation.terms import ONE, Index, length

_RIVAL_EXPONENTIAL = "exp of a matrix means the matrix exponential"
_PLUS = s.Label("+")
_AFTER_A_MINUS = (  # in the superscript of a transposed inverse
    (TRANSPOSE,),
    (UNIT, TRANSPOSE),
    (s.Script(UNIT, None, TRANSPOSE),),
    (s.Script(UNIT, None, PRIME),),
)
_PSEUDO_INVERSES = (s.Label("dagger"), _PLUS)


def scripted(reader: Reader, value: Draft, script: s.Script) -> Draft:
    if script.sub == _PLUS and isinstance(script.base, s.Fence):
        value = operations.apply("relu", value)
    elif script.sub is not None:
        if _names_what_is_held(reader, script):
            raise Unreadable("a subscript on a partial derivative may name what is held fixed", at=script.span)
        value = picked(reader, value, script.sub)
    return value if script.sup is None else raised(reader, value, script.sup)


def _names_what_is_held(reader: Reader, script: s.Script) -> bool:
    """Whether it is the likes of (∂U/∂T)_V, whose subscript has no index."""
    survey, inside = reader.scope.survey, bare(script.base)
    is_partial = isinstance(inside, s.Fraction) and items_of(inside.numerator)[0] == s.Operator("partial")
    letters = letters_in(script.sub) if is_partial and script.sub else ()
    return bool(letters) and not any(x in survey.indices or x in customs.CASE_INDEX for x in letters)


def _takes_t_as_an_exponent(reader: Reader, base: Draft) -> bool:
    """Whether the base is a number, in notes where T is a count or has a value."""
    scope = reader.scope
    named = scope.survey.mention(base.node) if base.node else None
    is_number = reader.is_scalar(base) or (named is not None and scope.has_a_value(named.name))
    is_count = "T" in scope.survey.sizes or scope.has_a_value(Name("T"))
    return is_number and is_count and not isinstance(base.node, s.Fence)


def _small_t_transposes(reader: Reader) -> bool:
    """Whether this reading takes a t over a matrix for a transpose. The less likely meaning only spares a step."""
    usual, other = ("transpose", "power") if reader.scope.survey.small_t_transposes else ("power", "transpose")
    return reader.ask("small t", None, {usual: NATURAL}, {other: STRAINED}) == "transpose"


def raised(reader: Reader, base: Draft, sup: s.Node) -> Draft:
    items = items_of(sup)
    if TRANSPOSE in s.walk(sup) and _takes_t_as_an_exponent(reader, base):
        return powered(reader, base, reader.read(sup))
    if sup == PRIME and reader.is_scalar(base) and not _may_transpose_a_number(reader, base):
        return _primed(reader, base, sup)
    if sup in (TRANSPOSE, PRIME) or (sup == SMALL_T and reader.is_matrix(base) and _small_t_transposes(reader)):
        operations.expect_an_array(reader, base, "is transposed")
        reader.progress.transposes = True
        return operations.transposed(base)
    is_difference = base.node is not None and isinstance(bare(base.node), s.Sum) and reader.is_scalar(base)
    if sup == _PLUS and is_difference:
        reader.remark("a plus sign over a sum of numbers is read as its positive part")
        return operations.apply("relu", base)
    if sup in _PSEUDO_INVERSES:
        return Draft(base.cols, base.rows, lambda: t.PseudoInverse(base.term), base.node)
    if isinstance(sup, s.Sum) and sup.signs == ("-",) and items_of(sup.terms[0]) in _AFTER_A_MINUS:
        return operations.transposed(inverted(reader, base))
    named = reader.scope.survey.mention(base.node) if sup == ZERO and base.node else None
    if named and "exponential" not in reader.scope.survey.uses[named.name]:
        reader.doubt("a superscript 0 may be a label", Gap.NOTATION, Gravity.GRAVE)
    if len(items) > 1 and TRANSPOSE in (items[0], items[-1]):
        first, second = (items[0], joined(items[1:])) if items[0] == TRANSPOSE else (joined(items[:-1]), items[-1])
        return raised(reader, raised(reader, base, first), second)
    if isinstance(sup, s.Sum) and len(sup.terms) == 2 and sup.terms[0] == TRANSPOSE:
        raise Unreadable(f"the superscript {unparse(sup)} is not understood", at=sup.span)
    exponent = reader.read(sup)
    if not reader.is_scalar(exponent):
        raise reader.mismatch("an exponent must be a scalar, not {}", exponent, doubtful=True)
    return powered(reader, base, exponent)


def _may_transpose_a_number(reader: Reader, base: Draft) -> bool:
    """Whether primes transpose in these notes, and the number is no bracket of functions, as (f / g)' is."""
    names = reader.scope.survey.names(base.node) if isinstance(base.node, s.Fence) else ()
    is_of_functions = bool(names) and all(each.letter in customs.GENERIC_FUNCTION and not each.font for each in names)
    return reader.scope.survey.primes_transpose and not is_of_functions


def _primed(reader: Reader, base: Draft, prime: s.Node) -> Draft:
    """As in the rules of a first course in calculus, where the variable is x."""
    x = Name(customs.ARGUMENT.letters[0])
    if reader.progress.strict or not isinstance(base.node, s.Fence) or x not in reader.scope.survey.names(base.node):
        raise Unreadable("a prime on a scalar expression does not name its variable", at=prime.span)
    reader.remark("a prime on brackets is read as the derivative by x")
    reader.doubt("it is not said what else depends on x")
    return derivatives.derivative(reader, base, reader.meaning(x))


def inverted(reader: Reader, base: Draft) -> Draft:
    return operations.mapped(t.Inverse, operations.square(reader, base, "inverse"))


def powered(reader: Reader, base: Draft, exponent: Draft) -> Draft:
    def entrywise() -> Draft:
        return operations.mapped(lambda term: t.Apply("pow", term, exponent.term), base)

    if exponent.number == -1:
        return inverted(reader, base)
    if reader.is_column(base) or reader.is_row(base):
        if exponent.number is None or not exponent.number.is_Number:
            raise Unreadable("a letter over a vector may be a power, an index or a transpose")
        loose = {"length": NATURAL} if exponent.number == 2 else {}
        if reader.ask("power of a vector", exponent.number, {"entrywise": PLAUSIBLE}, loose) == "length":
            return operations.inner(reader, base, base)
        return entrywise()
    if (
        reader.is_matrix(base)
        and reader.ask("power", base.node, {"power": NATURAL}, {"entrywise": UNLIKELY}) != "power"
    ):
        return entrywise()
    return operations.mapped(lambda term: t.Power(term, exponent.term), operations.square(reader, base, "powers"))


def exponential(reader: Reader, operand: Draft, *, is_power: bool = False) -> Draft:
    """`is_power` is for e^A, which of a square matrix is first the matrix exponential. exp(A) acts on entries."""
    declared = Convention.MATRIX_EXPONENTIAL in reader.scope.conventions
    if reader.is_matrix(operand) and is_power:
        if reader.ask("e^A", None, {"matrix": NATURAL, "entrywise": NATURAL}) == "matrix":
            return operations.mapped(t.MatrixExp, operations.square(reader, operand, "exponential"))
        if declared:
            reader.weaken("e^A acts on each entry, although the notes speak of the matrix exponential", Loss.NOTATION)
    elif reader.is_matrix(operand):
        options = {"matrix": NATURAL, "entrywise": PLAUSIBLE} if declared else {"entrywise": NATURAL}
        if reader.ask("exponential", None, options, {"matrix": PLAUSIBLE, **options}) == "matrix":
            if not declared:
                reader.progress.rivals[_RIVAL_EXPONENTIAL] = None
            return operations.mapped(t.MatrixExp, operations.square(reader, operand, "exponential"))
        if declared:
            reader.weaken("exp acts on each entry, although the notes speak of the matrix exponential", Loss.NOTATION)
        if reader.sizes.find(operand.rows) is reader.sizes.find(operand.cols):
            reader.doubt("the exponential of a square matrix is taken entry by entry")
    return operations.apply("exp", operand)


def is_slice(sub: s.Node | None) -> bool:
    """Whether a subscript has a colon, as in A_{:,j} or x_{1:k}."""
    if isinstance(sub, s.Sequence):
        return ":" in sub.separators or s.Label(":") in sub.items
    return isinstance(sub, s.Juxtaposition) and s.Label(":") in sub.items


def picked(reader: Reader, whole: Draft, sub: s.Node) -> Draft:
    """An entry, a row, a column or a slice."""
    if is_slice(sub):
        return _sliced(reader, whole, sub)
    parts = subscripts(sub)
    if isinstance(sub, s.Infix) and sub.operators == ("times",):
        return whole  # a reminder of the shape
    indices = tuple(integer(reader, part) for part in parts)
    if len(indices) == 1 and reader.is_matrix(whole):
        if reader.ask("one index", whole.node, {"column": PLAUSIBLE, "row": STRAINED}) == "row":
            return entries.row(reader, whole, indices[0])
        return entries.column(reader, whole, indices[0])
    return entries.entry(reader, whole, indices)


def _sliced(reader: Reader, whole: Draft, sub: s.Node) -> Draft:
    assert isinstance(sub, s.Sequence | s.Juxtaposition)
    separators = sub.separators if isinstance(sub, s.Sequence) else (",",) * (len(sub.items) - 1)
    axes: list[list[s.Node]] = [[sub.items[0]]]
    for separator, item in zip(separators, sub.items[1:], strict=True):
        if separator == ":":
            axes[-1].append(item)
        else:
            axes.append([item])
    if len(axes) == 1:
        whole, axes = operations.as_column(reader, whole), [axes[0], [s.Label(":")]]
    if len(axes) != 2 or any(len(axis) > 2 for axis in axes):
        raise Unreadable(f"the subscript {unparse(sub)} is not understood", at=sub.span)
    bounds = [None if axis == [s.Label(":")] else tuple(integer(reader, bare(end)) for end in axis) for axis in axes]
    match bounds:
        case [None, (index,)]:
            return entries.column(reader, whole, index)
        case [(index,), None]:
            return entries.row(reader, whole, index)

    def ends(axis: tuple[Index, ...] | None, size: Dimension) -> tuple[Index, Index]:
        return (ONE, reader.sizes.value(size)) if axis is None else (axis[0], axis[-1])

    if reader.is_scalar(whole):
        raise reader.mismatch("{} cannot be sliced", whole)
    rows, cols = (
        size if axis is None else length(axis[0], axis[-1])
        for axis, size in zip(bounds, (whole.rows, whole.cols), strict=True)
    )
    return Draft(rows, cols, lambda: t.Slice(whole.term, *ends(bounds[0], whole.rows), *ends(bounds[1], whole.cols)))


_NORMS = {"1": "1", "2": "2", "F": "F", "Fro": "F", "fro": "F", "infty": "inf", "*": "nuclear", "op": "spectral"}
_MATRIX_NORMS = {"F": Topic.FROBENIUS_NORM, "2": Topic.SPECTRAL_NORM}
_RIVAL_NORM = r"\|A\|_2 means the Frobenius norm"


def names_norm(sub: s.Node | None) -> bool:
    """Whether single bars with this subscript are a norm, as in |x|_2."""
    return sub in (UNIT, TWO, s.Symbol("F"), s.Symbol("infty"))


def norm(reader: Reader, operand: Draft, sub: s.Node | None) -> Draft:
    match sub:
        case s.Symbol(text) | s.Word(text) | s.Label(text):
            kind = _NORMS.get(text)
        case s.Number(value):
            kind = _NORMS.get(str(value))
        case _:
            kind = None if sub else "2"
    if kind is None:
        assert sub
        return _other_norm(reader, operand, sub)
    if sub is None and reader.scope.survey.bars_are_doubled and reader.is_matrix(operand):
        return barred(reader, operand)
    if sub is None:
        reader.weaken_if_redefined("||", Topic.OTHER_NORM)
    if kind == "2" and reader.is_matrix(operand):
        kind = _matrix_norm(reader, is_marked=sub is not None)
    if kind == "1" and reader.is_matrix(operand):
        reader.doubt("the 1-norm of a matrix may mean the sum of its entries' sizes")
    return scalar(lambda: t.Norm(operand.term, "2" if kind == "spectral" else kind))


def _matrix_norm(reader: Reader, is_marked: bool) -> str:
    declared = Convention.FROBENIUS in reader.scope.conventions
    options = {"F": NATURAL, "2": PLAUSIBLE} if not is_marked else {"2": NATURAL}
    kind = reader.ask("matrix norm", is_marked, options, {"F": PLAUSIBLE, **options})
    if not ((is_marked and kind == "2") or reader.speaks_of(_MATRIX_NORMS[kind])):
        for topic in _MATRIX_NORMS.values():
            reader.weaken_under(topic, f"{_MATRIX_NORMS[kind]} is meant")
    if kind == "F" and is_marked and not declared:
        reader.progress.rivals[_RIVAL_NORM] = None
    return kind


def _p_norm(vector: t.Term, order: t.Term) -> t.Term:
    total = t.Inner(t.Ones(*vector.shape), t.Apply("pow", t.Apply("abs", vector), order))
    return t.Power(total, t.Div(t.Constant(1), order))


def _other_norm(reader: Reader, operand: Draft, sub: s.Node) -> Draft:
    """The p-norm of a vector, or its length in the metric of a matrix."""
    named = reader.scope.survey.mention(sub)
    if sub == s.Word("max"):
        return scalar(lambda: t.Largest(t.Apply("abs", operand.term)))
    is_order = named.name.letter in customs.NORM_ORDER if named else isinstance(sub, s.Number | s.Fraction)
    if is_order and sub != ZERO and not reader.is_matrix(operand):
        order = operations.as_scalar(reader, reader.read(sub), "the order of a norm")
        return scalar(lambda: _p_norm(operand.term, order.term))
    if named is None or not named.name.is_capital or not reader.is_column(operand):
        raise Unreadable(f"the norm with subscript {unparse(sub)} is not supported", at=sub.span)
    reader.doubt("a norm weighted by a matrix has several definitions")
    form = operations.multiplied(reader, (operations.transposed(operand), reader.read(sub), operand))
    return operations.apply("sqrt", operations.as_scalar(reader, form, "a squared length"))


def barred(reader: Reader, operand: Draft) -> Draft:
    """A determinant, an absolute value or a length."""
    reader.weaken_under(Topic.OTHER_BARS, "bars have their usual meaning")
    if reader.is_matrix(operand):
        if reader.ask("bars", "matrix", {"det": NATURAL}, {"abs": UNLIKELY}) == "det":
            operations.square(reader, operand, "determinant")
            return scalar(lambda: t.Det(operand.term))
    elif (
        not reader.is_scalar(operand) and reader.ask("bars", "vector", {"abs": PLAUSIBLE}, {"length": NATURAL}) != "abs"
    ):
        return scalar(lambda: t.Norm(operand.term, "2"))
    return operations.apply("abs", operand)

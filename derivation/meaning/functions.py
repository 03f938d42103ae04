"""The functions that everyone knows by name, in one table."""

from collections.abc import Callable, Sequence
from functools import reduce

from derivation import terms as t
from derivation.meaning import operations, scripts
from derivation.meaning.analysis.matrix_functions import of_the_whole_matrix
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.sizes import total
from derivation.syntax.prose.cues import Topic
from derivation.terms import ONE

Function = Callable[[Reader, Sequence[Draft]], Draft]


def _unary(rule: Callable[[Reader, Draft], Draft]) -> Function:
    def function(reader: Reader, arguments: Sequence[Draft]) -> Draft:
        if len(arguments) != 1:
            raise Unreadable("a function of one argument is given several")
        return rule(reader, arguments[0])

    return function


def _of_square(node: type[t.Unary], noun: str) -> Function:
    def rule(reader: Reader, operand: Draft) -> Draft:
        operations.square(reader, operand, noun)
        return scalar(lambda: node(operand.term))

    return _unary(rule)


def _extreme(name: str) -> Function:
    def pair(reader: Reader, left: Draft, right: Draft) -> Draft:
        model = right if reader.is_scalar(left) else left
        if not (reader.is_scalar(left) or reader.is_scalar(right)):
            operations.alike(reader, (left, right), "cannot compare {} and {}")
        return Draft(model.rows, model.cols, lambda: t.Apply(name, left.term, right.term))

    def function(reader: Reader, arguments: Sequence[Draft]) -> Draft:
        if len(arguments) < 2:
            if reader.is_scalar(arguments[0]) or reader.is_matrix(arguments[0]):
                raise Unreadable(f"it is not said over what the {name} is taken")
            signed = (lambda term: term) if name == "max" else t.Neg
            return scalar(lambda: signed(t.Largest(signed(arguments[0].term))))
        return reduce(lambda left, right: pair(reader, left, right), arguments)

    return function


def _diag(reader: Reader, arguments: Sequence[Draft]) -> Draft:
    if len(arguments) > 1:
        return block_diagonal(reader, arguments)
    operand = arguments[0]
    if reader.is_scalar(operand):
        raise Unreadable("diag of one scalar is not understood")
    if not reader.is_matrix(operand):
        return operations.diagonal_matrix(operations.as_column(reader, operand))
    operations.square(reader, operand, "diagonal")
    diagonal = Draft(operand.rows, ONE, lambda: t.Diagonal(operand.term))
    is_vector = reader.ask("diag of a matrix", None, {"vector": NATURAL, "matrix": PLAUSIBLE}) == "vector"
    return diagonal if is_vector else operations.diagonal_matrix(diagonal)


def block_diagonal(reader: Reader, blocks: Sequence[Draft]) -> Draft:
    def build() -> t.Term:
        parts = [block.term for block in blocks]
        return t.Block(
            *(
                [b if i == j else t.Zeros(a.shape.rows, b.shape.cols) for j, b in enumerate(parts)]
                for i, a in enumerate(parts)
            )
        )

    return Draft(total((b.rows for b in blocks), is_sum=True), total((b.cols for b in blocks), is_sum=True), build)


def _vec(reader: Reader, operand: Draft) -> Draft:
    reader.weaken_under(Topic.ROW_MAJOR, "vec stacks the columns")
    return Draft(total((operand.cols, operand.rows), is_sum=False), ONE, lambda: t.Vec(operand.term))


def _softmax(reader: Reader, operand: Draft) -> Draft:
    """Of a matrix, that of each row, as in attention, or else of each column."""
    if not (reader.is_column(operand) or reader.is_row(operand)):
        rival = {} if reader.speaks_of(Topic.SOFTMAX_OF_ROWS) else {"columns": PLAUSIBLE}
        if reader.ask("softmax", None, {"rows": NATURAL}, rival) == "columns":
            reader.remark("the softmax of a matrix is taken of each column")
            return operations.transposed(operations.mapped(t.Softmax, operations.transposed(operand)))
        reader.remark("the softmax of a matrix is taken of each row")
    return operations.mapped(t.Softmax, operand)


def _logarithm(term: t.Term) -> t.Term:
    """Of a name that was defined by its logarithm, that definition."""
    body = term.body if isinstance(term, t.Named) else None
    return body.arguments[0] if isinstance(body, t.Apply) and body.function == "exp" else t.Apply("log", term)


def _of_numbers(name: str) -> Function:
    def function(reader: Reader, arguments: Sequence[Draft]) -> Draft:
        if len(arguments) != t.SCALAR_FUNCTIONS[name].arity:
            raise Unreadable(f"{name} is given {len(arguments)} arguments")
        if whole := of_the_whole_matrix(reader, name, arguments[0]):
            return whole
        first, *_ = operations.alike(reader, arguments, "cannot pair the entries of {} and {}")
        return operations.mapped(lambda _: t.scalar_function(name, *(each.term for each in arguments)), first)

    return function


def _adjugate(matrix: t.Term) -> t.Term:
    """The transposed gradient of the determinant, which exists at singular matrices too."""
    unknown = t.Var(f"X_{{{len(t.subterms(matrix))}}}", *matrix.shape)
    cofactors = t.At(*t.bind(t.Derivative(t.Det(unknown), unknown), unknown), matrix)
    return t.Named(r"\operatorname{adj}", t.Transpose(cofactors), (), [matrix])


def _expectation(_: Reader, operand: Draft) -> Draft:
    return operations.mapped(t.Expectation, operand)


def _covariance(reader: Reader, arguments: Sequence[Draft]) -> Draft:
    if len(arguments) > 2:
        raise Unreadable("a covariance takes one argument or two")
    left, right = arguments[0], arguments[-1]
    for operand in (left, right):
        reader.require(operand.cols, ONE, "a covariance takes vectors, not {}", operand, doubtful=True)
    return Draft(left.rows, right.rows, lambda: t.Covariance(left.term, right.term))


_ALSO_LAWS = ("gamma", "beta", "binomial", "Phi")  # as words. `analysis/letters.py` reads their letters
FUNCTIONS: dict[str, Function] = {
    **{name: _of_numbers(name) for name in t.SCALAR_FUNCTIONS if name not in _ALSO_LAWS},
    "log": _unary(
        lambda reader, operand: of_the_whole_matrix(reader, "log", operand) or operations.mapped(_logarithm, operand)
    ),
    "exp": _unary(scripts.exponential),
    "expm": _unary(
        lambda reader, operand: operations.mapped(t.MatrixExp, operations.square(reader, operand, "exponential"))
    ),
    "softmax": _unary(_softmax),
    "max": _extreme("max"),
    "min": _extreme("min"),
    "tr": _of_square(t.Trace, "trace"),
    "det": _of_square(t.Det, "determinant"),
    "rank": _unary(lambda _, operand: scalar(lambda: t.Rank(operand.term))),
    "inv": _unary(scripts.inverted),
    "adj": _unary(lambda reader, operand: operations.mapped(_adjugate, operations.square(reader, operand, "adjugate"))),
    "diag": _diag,
    "vec": _unary(_vec),
    "e": _unary(_expectation),
    "var": _covariance,
    "cov": _covariance,
}
_SYNONYMS = {
    **{word: name for name, function in t.SCALAR_FUNCTIONS.items() for word in function.spellings.split()},
    "trace": "tr",
    "sp": "tr",
    "rk": "rank",
    "lg": "log",
    "adjugate": "adj",
}


def function_named(word: str) -> str | None:
    """The key in FUNCTIONS of a word, however it is capitalised."""
    key = _SYNONYMS.get(word.lower(), word.lower())
    return key if key in FUNCTIONS and word != "e" else None

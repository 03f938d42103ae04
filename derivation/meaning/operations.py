"""The operations of matrix algebra on drafts: each constrains the shapes of its operands."""

from collections.abc import Callable, Iterator, Sequence

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY, Question
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.faults import Mismatch
from derivation.meaning.names import bare, items_of
from derivation.meaning.reasons import Loss
from derivation.meaning.sizes import Dimension, Unknown, total
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Convention, Topic
from derivation.terms import ONE, Term

_PRODUCTS = {  # what else a multiplication sign may stand for
    "cdot": (Topic.VECTORS,),
    "times": (Topic.VECTORS, Topic.CROSS_PRODUCT),
    "*": (Topic.CONVOLUTION,),
}


def mapped(operation: Callable[[Term], Term], operand: Draft) -> Draft:
    """An operation that keeps the shape."""
    return Draft(operand.rows, operand.cols, lambda: operation(operand.term), operand.node)


def apply(function: str, operand: Draft) -> Draft:
    return mapped(lambda term: t.Apply(function, term), operand)


def negated(operand: Draft) -> Draft:
    return constant(-operand.number) if operand.number is not None else mapped(t.Neg, operand)


def transposed(operand: Draft) -> Draft:
    return Draft(operand.cols, operand.rows, lambda: t.Transpose(operand.term), operand.node)


def square(reader: Reader, operand: Draft, noun: str) -> Draft:
    is_argument = isinstance(operand.node, s.Fence) and all(isinstance(item, s.Symbol) for item in operand.node.items)
    complaint = f"{{}} is not square, so it has no {noun}"
    reader.require(operand.rows, operand.cols, complaint, operand, doubtful=is_argument and reader.is_column(operand))
    if noun in ("trace", "determinant"):
        expect_an_array(reader, operand, f"has a {noun}")
    return operand


def expect_an_array(reader: Reader, operand: Draft, sign: str) -> None:
    """What is transposed, or has a determinant, is seldom made of numbers alone unless the notes declare them."""
    if operand.node is not None and reader.is_scalar(operand) and operand.number is None:
        kinds = list(_kinds(reader, operand.node))
        if "guessed" in kinds and "array" not in kinds:
            reader.weaken(f"{unparse(operand.node)} is a number, although it {sign}", Loss.MATRIX)


def _kinds(reader: Reader, node: s.Node) -> Iterator[str]:
    """Of each factor or term, whether it is a "guessed" number, or is or may hold an "array"."""
    answers, items = reader.progress.chooser.answers, items_of(node := bare(node))
    if isinstance(node, s.Sum):
        yield from (kind for term in node.terms for kind in _kinds(reader, term))
        return
    is_argument = False
    for item in items:
        named = reader.scope.survey.mention(item)
        value = answers.get(Question("value of", (named.name, 1))) if named else None
        if is_argument or isinstance(item, s.Number):
            pass
        elif value:
            yield "guessed" if value in ("scalar", "entrywise") else "array"
        elif named and named.name.arity < 2 and answers.get(Question("kind", named.name)) == "scalar":
            yield "guessed"
        elif named and len(items) == 1 and named.name.arity < 2 and not reader.progress.strict:
            yield "declared" if named.name in reader.scope.declarations else "guessed"
        else:
            yield from _kinds(reader, item) if bare(item) is not item else ("array",)
        is_argument = value is not None


def filled(reader: Reader, kind: type[t.Zeros | t.Ones], rows: Dimension, cols: Dimension) -> Draft:
    return Draft(rows, cols, lambda: kind(reader.sizes.value(rows), reader.sizes.value(cols)))


def zeros(reader: Reader) -> Draft:
    return filled(reader, t.Zeros, Unknown(proper=False), Unknown(proper=False))


def identity(reader: Reader, size: Dimension) -> Draft:
    return Draft(size, size, lambda: t.Identity(reader.sizes.value(size)))


def spread(reader: Reader, value: Draft, like: Draft) -> Draft:
    """A scalar in every entry."""
    if value.number == 0:
        return filled(reader, t.Zeros, like.rows, like.cols)
    ones = filled(reader, t.Ones, like.rows, like.cols)
    return ones if value.number == 1 else Draft(like.rows, like.cols, lambda: t.Mul(value.term, ones.term))


def alike(reader: Reader, operands: Sequence[Draft], complaint: str, *, spreading: bool = False) -> list[Draft]:
    """The operands in one shape. A zero takes any shape; where `spreading`, so may another scalar."""
    model = next((each for each in operands if not reader.is_scalar(each)), operands[0])
    fitted: list[Draft] = []
    for operand in operands:
        if spreading and operand.number == 1 and _is_the_identity_beside(reader, model):
            operand = identity(reader, model.rows)
        elif (
            reader.is_scalar(operand)
            and not reader.is_scalar(model)
            and (operand.number == 0 or (spreading and _spreads(reader, operand, model)))
        ):
            operand = spread(reader, operand, model)
        pair = (operand, model) if not fitted else (model, operand)
        broadcasts = spreading and any(map(reader.is_matrix, pair))  # as in NumPy
        is_along_rows = broadcasts and any(_fills_a_row(reader, *each) for each in (pair, pair[::-1]))
        is_along_columns = broadcasts and any(map(reader.is_column, pair))
        try:
            reader.require(operand.rows, model.rows, complaint, *pair, doubtful=is_along_rows)
            reader.require(operand.cols, model.cols, complaint, *pair, doubtful=is_along_columns)
        except Mismatch as fault:
            fault.kinds_differ = reader.is_matrix(operand) != reader.is_matrix(model)
            raise
        fitted.append(operand)
    return fitted


def _is_the_identity_beside(reader: Reader, model: Draft) -> bool:
    """Whether a 1 is I, as in (1 - A)(1 + A)."""
    if not reader.is_matrix(model) or reader.sizes.find(model.rows) != reader.sizes.find(model.cols):
        return False
    return reader.ask("one beside a square matrix", None, {"number": NATURAL}, {"identity": STRAINED}) == "identity"


def _fills_a_row(reader: Reader, vector: Draft, matrix: Draft) -> bool:
    """A column does so only if it is a bias, or in notes that speak of broadcasting."""
    is_meant = Convention.BROADCASTING in reader.scope.conventions or getattr(vector.node, "letter", "") in customs.BIAS
    is_as_long = reader.is_column(vector) and reader.sizes.find(vector.rows) == reader.sizes.find(matrix.cols)
    return reader.is_row(vector) or (is_as_long and is_meant)


def _spreads(reader: Reader, value: Draft, like: Draft) -> bool:
    if isinstance(rows := reader.sizes.find(like.rows), Unknown) and not rows.proper:
        return False
    if value.number is not None and value.number.is_Number:
        is_vector = not reader.is_matrix(like)
        options = {"spread": NATURAL} if is_vector else {"no": NATURAL}
        return reader.ask("number in each entry", is_vector, options, {"spread": STRAINED - is_vector}) == "spread"
    loose = {} if reader.is_matrix(like) else {"spread": UNLIKELY}
    return reader.ask("scalar in each entry", value.node, {"no": NATURAL}, loose) == "spread"


def added(reader: Reader, summands: Sequence[Draft]) -> Draft:
    if len(summands) == 1:
        return summands[0]
    numbers = [summand.number for summand in summands if summand.number is not None]
    parts = alike(reader, summands, "cannot add {} and {}", spreading=True)
    number = sum(numbers[1:], numbers[0]) if len(numbers) == len(summands) else None
    if number is not None:
        return constant(number)
    return Draft(parts[0].rows, parts[0].cols, lambda: t.Add(*(part.term for part in parts)))


def multiplied(reader: Reader, factors: Sequence[Draft]) -> Draft:
    """A product in which any run of factors that makes a scalar, such as x^T y, counts as one."""
    if len(factors) == 1:
        return factors[0]
    if all(factor.number is not None for factor in factors):
        value = ONE
        for factor in factors:
            value = value * factor.number
        return constant(value)
    runs = [_Run(reader)]
    for factor in factors:
        run = runs[-1]
        if run.last and reader.is_row(factor) and not reader.sizes.is_one(run.cols):
            runs.append(run := _Run(reader))
        run.append(factor)
        if len(runs) > 1 and run.last is None:
            runs[-2].append(runs.pop().draft())
    if len(runs) > 1:
        first, second = runs[-2].last, runs[-1].first
        assert first
        assert second
        raise reader.mismatch("cannot multiply {} by {}", first, second)
    return runs[0].draft()


class _Run:
    """A product from the left. `first` and `last` are its outer factors that are no scalars, if it is none itself."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.factors: list[Draft] = []
        self.first: Draft | None = None
        self.last: Draft | None = None

    @property
    def cols(self) -> Dimension:
        return self.last.cols if self.last else ONE

    def append(self, factor: Draft) -> None:
        reader = self.reader
        if not reader.is_scalar(factor):
            if self.last is None:
                self.first = factor
            elif self.first is self.last and reader.is_column(self.last) and reader.is_column(factor):
                factor = self._two_columns(self.last, factor)
            else:
                reader.require(self.last.cols, factor.rows, "cannot multiply {} by {}", self.last, factor)
            self.last = factor
        self.factors.append(factor)
        if self.first and reader.sizes.is_one(self.first.rows) and reader.sizes.is_one(self.cols):
            self.first = self.last = None

    def _two_columns(self, left: Draft, right: Draft) -> Draft:
        """Notes that declare no shapes sometimes mean a dot product, or one entry by entry."""
        reader = self.reader
        loose = {} if reader.progress.declarations else {"dot": UNLIKELY, "entrywise": UNLIKELY}
        answer = reader.ask("two columns", None, {"product": NATURAL}, loose)
        reader.require(
            left.cols if answer == "product" else left.rows, right.rows, "cannot multiply {} by {}", left, right
        )
        self.first = transposed(left) if answer == "dot" else diagonal_matrix(left)
        self.factors[self.factors.index(left)] = self.first
        return right

    def draft(self) -> Draft:
        factors = tuple(self.factors)
        rows = self.first.rows if self.first else ONE
        return Draft(rows, self.cols, lambda: t.Mul(*(factor.term for factor in factors)))


def diagonal_matrix(column: Draft) -> Draft:
    return Draft(column.rows, column.rows, lambda: t.Diag(column.term), column.node)


def dotted(reader: Reader, left: Draft, right: Draft, operator: str) -> Draft:
    """A written multiplication sign, which between two vectors may be a dot product or one entry by entry."""
    if operator == "*":
        return _or_another_operation(lambda: _times(reader, left, right, operator))
    return _times(reader, left, right, operator)


def _or_another_operation(multiply: Callable[[], Draft]) -> Draft:
    """A star or a ring between arrays that do not fit is more likely a convolution or a composition than a mistake."""
    try:
        return multiply()
    except Mismatch as fault:
        fault.is_doubtful = True
        raise


def _times(reader: Reader, left: Draft, right: Draft, operator: str) -> Draft:
    if (reader.is_column(left) and reader.is_column(right)) or (reader.is_row(left) and reader.is_row(right)):
        length = reader.sizes.find(left.rows if reader.is_column(left) else left.cols)
        if operator == "times" and (length == 3 or isinstance(length, Unknown)):
            rival = STRAINED if length == 3 else PLAUSIBLE
            if reader.ask("cross", None, {"cross product": NATURAL}, {"other": rival}) == "cross product":
                return _cross(reader, left, right)
        if operator == "times":
            reader.weaken("× multiplies the entries of two vectors, and is no cross product", Loss.NOTATION)
        options = {"dot": NATURAL} if operator == "cdot" else {"entrywise": NATURAL}
        answer = reader.ask("sign between vectors", operator, options, {"entrywise": PLAUSIBLE, **options})
        if answer == "entrywise" and operator == "cdot":
            reader.weaken_under(Topic.VECTORS, "the dot multiplies entry by entry")
        return inner(reader, left, right) if answer == "dot" else hadamard(reader, left, right)
    if reader.is_matrix(left) and reader.is_matrix(right):
        is_square = len({reader.sizes.find(each) for each in (left.rows, left.cols, right.rows, right.cols)}) == 1
        cost = UNLIKELY if operator != "*" else STRAINED if is_square else PLAUSIBLE
        loose = {"entrywise": cost} | ({"inner": UNLIKELY} if operator == "cdot" else {})
        if (answer := reader.ask("sign between matrices", operator, {"product": NATURAL}, loose)) != "product":
            return (hadamard if answer == "entrywise" else inner)(reader, left, right)
    if all(each.number is None for each in (left, right)):
        is_of_guesses = all(_is_a_guessed_number(reader, each) for each in (left, right))
        for topic in _PRODUCTS.get(operator, ()) if is_of_guesses or operator == "*" else ():
            reader.weaken_under(topic, "the sign is that of an ordinary product")
    return multiplied(reader, (left, right))


def _is_a_guessed_number(reader: Reader, operand: Draft) -> bool:
    return operand.node is not None and reader.is_scalar(operand) and "array" not in _kinds(reader, operand.node)


def circled(reader: Reader, left: Draft, right: Draft) -> Draft:
    """A ring between arrays multiplies their entries. Between other things it more likely composes functions."""
    if all(_is_a_guessed_number(reader, each) for each in (left, right)):
        reader.weaken("∘ multiplies two numbers, and is no composition", Loss.NOTATION)
    reader.weaken_under(Topic.COMPOSITION, "∘ multiplies entries")
    return _or_another_operation(lambda: hadamard(reader, left, right))


def _cross(reader: Reader, left: Draft, right: Draft) -> Draft:
    alike(reader, (left, right), "cannot take the cross product of {} and {}")
    a, b = as_column(reader, left), as_column(reader, right)
    reader.require(a.rows, 3 * ONE, "a cross product takes vectors of three entries, not {}", left)

    def build() -> Term:
        x, y = ([t.entry(side.term, place) for place in (1, 2, 3)] for side in (a, b))
        return t.Block(*([t.minus(t.Mul(x[k - 2], y[k - 1]), t.Mul(x[k - 1], y[k - 2]))] for k in range(3)))

    product = Draft(a.rows, ONE, build)
    return product if reader.is_column(left) else transposed(product)


def divided(reader: Reader, numerator: Draft, denominator: Draft) -> Draft:
    if (
        numerator.number is not None
        and denominator.number is not None
        and denominator.number.is_Number
        and denominator.number != 0
    ):
        return constant(numerator.number / denominator.number)
    if not reader.is_scalar(denominator):
        loose = {"after": NATURAL, "before": STRAINED} if reader.is_matrix(denominator) else {}
        if (side := reader.ask("quotient", bool(loose), {"entrywise": PLAUSIBLE * bool(loose)}, loose)) != "entrywise":
            reader.remark("division by a matrix is read as a product with its inverse")
            inverse = mapped(t.Inverse, square(reader, denominator, "inverse"))
            return multiplied(reader, (numerator, inverse) if side == "after" else (inverse, numerator))
        if reader.is_matrix(denominator) and reader.is_scalar(numerator):
            raise reader.mismatch("cannot divide {} by {}", numerator, denominator)
        numerator, denominator = alike(reader, (numerator, denominator), "cannot divide {} by {}", spreading=True)
        reader.doubt("a quotient of arrays is read entry by entry")
    return Draft(numerator.rows, numerator.cols, lambda: t.Div(numerator.term, denominator.term))


def inner(reader: Reader, left: Draft, right: Draft) -> Draft:
    left, right = alike(reader, (left, right), "cannot take the inner product of {} and {}")
    return scalar(lambda: t.Inner(left.term, right.term))


def hadamard(reader: Reader, left: Draft, right: Draft) -> Draft:
    left, right = alike(reader, (left, right), "cannot multiply {} and {} entry by entry")
    return Draft(left.rows, left.cols, lambda: t.Hadamard(left.term, right.term))


def tensor_product(reader: Reader, left: Draft, right: Draft) -> Draft:
    """A circled cross between two columns may be their outer product."""
    are_columns = reader.is_column(left) and reader.is_column(right)
    if are_columns and reader.ask("otimes", None, {"Kronecker": NATURAL}, {"outer": PLAUSIBLE}) == "outer":
        reader.remark("⊗ between two vectors is read as their outer product")
        return multiplied(reader, (left, transposed(right)))
    return kronecker(left, right)


def kronecker(left: Draft, right: Draft) -> Draft:
    rows, cols = total((left.rows, right.rows), is_sum=False), total((left.cols, right.cols), is_sum=False)
    return Draft(rows, cols, lambda: t.Kron(left.term, right.term))


def as_column(reader: Reader, operand: Draft) -> Draft:
    return transposed(operand) if reader.is_row(operand) else operand


def as_scalar(reader: Reader, operand: Draft, noun: str) -> Draft:
    if not reader.is_scalar(operand):
        raise reader.mismatch(f"{noun} must be a scalar, not {{}}", operand)
    return operand

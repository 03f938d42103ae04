"""Terms as trees of Python expressions over arrays: one row for each kind of term.

A row or a column is an array of one axis, as people write it. Indices count from 0, so the code's k is one less than
the formula's. All that comes from an author's text is identifiers; every template is written in this package.
"""

import ast
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import deepcopy
from dataclasses import field, replace
from functools import reduce
from typing import Any

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.terms import SCALAR, Term
from derivation.terms.numpy_names import NORM_ORDERS
from derivation.terms.typeset import latex
from derivation.writing.code.libraries import Library
from derivation.writing.code.signature import Identifiers, Parameter, axes_of, family

Code = ast.expr


def filled(template: str, *operands: Code | int, **named: Code) -> Code:
    """The template as a tree, with the operands in place of its braces, and so with any brackets that they need."""
    trees = [ast.Constant(operand) if isinstance(operand, int) else operand for operand in operands]
    holes = {f"_{place}": tree for place, tree in enumerate(trees)}

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Code:
            return (holes | named).get(node.id, node)

    tree: Code = Filler().visit(ast.parse(template.format(*holes), mode="eval").body)
    return tree


def printed(code: Code) -> str:
    """Without the second pair of brackets that `unparse` puts round the generator of a sum."""

    class Bare(ast.NodeTransformer):
        def visit_GeneratorExp(self, node: ast.GeneratorExp) -> Code:
            return ast.Name(ast.unparse(self.generic_visit(node))[1:-1])

    return ast.unparse(Bare().visit(deepcopy(code)))


def _joined(sign: str, parts: Sequence[Code]) -> Code:
    return reduce(lambda left, right: filled(f"{{}} {sign} {{}}", left, right), parts)


@frozen
class Translator:
    library: Library
    names: Identifiers
    parameters: Mapping[Hashable, Parameter]
    indices: frozenset[sympy.Symbol] = frozenset()  # the symbols that count from 0 in the code
    tensors: dict[str, Code] = field(default_factory=dict)  # of the numbers among the arguments that must become one
    definitions: dict[str, Code] = field(default_factory=dict)  # of the defined names, each after those that it uses

    def __call__(self, term: Term) -> Code:
        if type(term) not in _ROWS:
            what = "an unknown function" if isinstance(term, t.Opaque | t.Activation) else "no operation on arrays"
            raise DerivationError(f"there is no code for {latex(term)}, which is {what}")
        return _ROWS[type(term)](self, term)

    def call(self, operation: str, *operands: Code | int) -> Code:
        plain = f"{self.library.module}.{operation}({', '.join(['{}'] * len(operands))})"
        arrays = (ast.Name(each.name) for each in self.parameters.values() if each.axes)
        like = next(arrays, filled("torch.float64"))
        return filled(self.library.spellings.get(operation, plain), *operands, like=like)

    def array(self, term: Term) -> Code:
        """PyTorch's functions take no plain numbers, so a scalar that may be one is made a tensor."""
        used = [self.parameters[family(each)] for each in t.variables(term)]
        if "number" not in self.library.spellings or term.shape != SCALAR or any(each.axes for each in used):
            return self(term)
        self.tensors.update({each.name: self.call("number", ast.Name(each.name)) for each in used})
        return self(term) if used else self.call("number", self(term))

    def matrix(self, term: Term) -> Code:
        """With two axes."""
        if term.shape == SCALAR:
            return filled("{}[None, None]", self.call("asarray", self.array(term)))
        return filled(
            "{}[:, None]" if term.shape.cols == 1 else "{}[None, :]" if term.shape.rows == 1 else "{}", self(term)
        )

    def number(self, value: sympy.Expr) -> Code:
        """A size, an index or a constant."""
        return self._arithmetic(value.xreplace({index: index + 1 for index in self.indices}))

    def _arithmetic(self, value: sympy.Expr) -> Code:
        numerator, denominator = sympy.fraction(value)
        if value.is_Symbol:
            return ast.Name(self.names.of(value, value.name))
        if value.is_Add:
            terms = sorted(value.as_ordered_terms(), key=lambda part: part.could_extract_minus_sign())
            return _signed([(part.could_extract_minus_sign(), part) for part in terms], self._magnitude)
        if value.could_extract_minus_sign():
            return filled("-{}", self._arithmetic(-value))
        if value.is_Integer:
            return ast.Constant(int(value))
        if denominator != 1:
            return _joined("/", [self._arithmetic(numerator), self._arithmetic(denominator)])
        if value.is_Mul or value.is_Pow:
            return _joined("*" if value.is_Mul else "**", list(map(self._arithmetic, value.args)))
        return filled(f"{self.library.module}.pi") if value is sympy.pi else ast.Constant(float(value))

    def _magnitude(self, value: sympy.Expr) -> Code:
        return self._arithmetic(-value if value.could_extract_minus_sign() else value)

    def loop(self, index: sympy.Symbol, low: t.Index, high: t.Index) -> ast.comprehension:
        limits = [self.number(high)] if low == 1 else [self.number(low - 1), self.number(high)]
        values = ast.Call(ast.Name("range"), limits, [])
        return ast.comprehension(ast.Name(self.names.of(index, index.name)), values, [], 0)

    def each(self, binder: t.Binder) -> tuple[Code, list[ast.comprehension]]:
        """The two parts of a comprehension: the body, and the loop over the index."""
        return replace(self, indices=self.indices | {binder.index}).array(binder.body), [self.loop(*binder.args[1:])]


def _signed(parts: Sequence[tuple[bool, Any]], write: Callable[[Any], Code]) -> Code:
    """The sum of the parts, of which those that are marked are taken away."""
    (is_negative, first), *others = parts
    code = filled("-{}", write(first)) if is_negative else write(first)
    for is_negative, part in others:
        code = filled("{} - {}" if is_negative else "{} + {}", code, write(part))
    return code


def _variable(write: Translator, term: t.Var) -> Code:
    parameter = write.parameters[family(term)]
    places = [write.number(index - first) for index, first in zip(term.indices, parameter.firsts, strict=True)]
    return _subscripted(ast.Name(parameter.name), places)


def _subscripted(code: Code, places: list[Code]) -> Code:
    return ast.Subscript(code, places[0] if len(places) == 1 else ast.Tuple(places)) if places else code


def _named(write: Translator, term: t.Named) -> Code:
    if term.arguments or t.free_symbols(term) & write.indices:
        return write(term.body)
    if (name := write.names.of(term, latex(term))) not in write.definitions:
        write.definitions[name] = write(term.body)
    return ast.Name(name)


def _sum(write: Translator, term: t.Add) -> Code:
    """Beside an array of the full shape, a matrix of ones is written 1."""
    parts = [(True, part.operand) if isinstance(part, t.Neg) else (False, part) for part in term.summands]
    broadcasts = not all(isinstance(part, t.Ones) for _, part in parts)
    return _signed(parts, lambda part: ast.Constant(1) if broadcasts and isinstance(part, t.Ones) else write(part))


def _product(write: Translator, term: t.Mul) -> Code:
    """The scalars, among them any run of matrices whose product is one, times the product of the rest."""
    scalars: list[Code] = []
    run: list[Term] = []
    for factor in term.factors:
        if factor.shape == SCALAR:
            scalars.append(write(factor))
        elif t.Mul(*run, factor).shape == SCALAR:
            scalars, run = [*scalars, _matrix_product(write, [*run, factor])], []
        else:
            run.append(factor)
    return _joined("*", [*scalars, _matrix_product(write, run)] if run else scalars)


def _matrix_product(write: Translator, factors: list[Term]) -> Code:
    """An inverse is applied by solving, and a diagonal matrix by scaling rows. Neither is formed."""
    code: Code | None = None
    for place, factor in enumerate(factors):
        is_applied = isinstance(factor, t.Inverse | t.Diag) and place + 1 < len(factors)
        right = _applied(write, factor, factors[place + 1 :]) if is_applied else write(factor)
        if code is None:
            code = right
        else:
            code = write.call("outer", code, right) if factor.shape.rows == 1 else filled("{} @ {}", code, right)
        if is_applied:
            break
    assert code is not None
    return code


def _applied(write: Translator, matrix: Any, rest: list[Term]) -> Code:
    operand, right = write(matrix.operand), _matrix_product(write, rest)
    if isinstance(matrix, t.Inverse):
        return write.call("solve", operand, right)
    return filled("{} * {}" if rest[-1].shape.cols == 1 else "{}[:, None] * {}", operand, right)


def _power(write: Translator, term: t.Power) -> Code:
    match term.base, term.exponent:
        case t.Norm(operand, kind), t.Constant(2) if kind == "F" or (kind == "2" and 1 in operand.shape):
            return write.call("sum", filled("{} ** 2", write.array(operand)))
        case base, exponent if base.shape == SCALAR:
            return filled("{} ** {}", write(base), write(exponent))
        case base, t.Constant(count) | t.Neg(t.Constant(count)) if count.is_Integer or count.free_symbols:
            return write.call("matrix_power", write(base), write(term.exponent))
    return write.call("matrix root", write(term.base), write(term.exponent))


def _norm(write: Translator, term: t.Norm) -> Code:
    is_vector = 1 in term.operand.shape
    if term.operand.shape == SCALAR:
        return write.call("abs", write.array(term.operand))
    if term.kind == "F" or (is_vector and term.kind in ("2", "nuclear")):
        return write.call("norm", write(term.operand))
    template = f"np.linalg.norm({{}}, {NORM_ORDERS[term.kind]})"
    return filled(template, write(term.operand), np=ast.Name(write.library.module))


def _entrywise(write: Translator, term: t.Apply) -> Code:
    match term:
        case t.Apply("log", (t.Det(operand),)) if operand.shape != SCALAR:
            return write.call("log det", write(operand))
    return write.call(term.function, *map(write.array, term.arguments))


def _slice(write: Translator, term: t.Slice) -> Code:
    cuts = zip((term.top, term.left), (term.bottom, term.right), term.operand.shape, strict=True)
    places: list[Code] = [
        write.number(low - 1)
        if low == high
        else ast.Slice(None if low == 1 else write.number(low - 1), None if high == size else write.number(high))
        for low, high, size in cuts
        if size != 1
    ]
    return _subscripted(write(term.operand), places)


def _block(write: Translator, term: t.Block) -> Code:
    if term.shape == SCALAR:
        return write(term.grid[0][0])
    if 1 in term.shape:
        return write.call("hstack", ast.List([write.array(block) for row in term.grid for block in row]))

    def joined(row: Sequence[Term]) -> Code:
        parts = map(write.array if row[0].shape.rows == 1 else write.matrix, row)
        return write.call("hstack", ast.List(list(parts)))

    return write.call("vstack", ast.List(list(map(joined, term.grid))))


def _columns(write: Translator, term: t.Columns) -> Code:
    stacked = write.call("stack", ast.ListComp(*write.each(term)))
    return filled("{}.T" if len(axes_of(term)) == 2 else "{}.ravel()", stacked)


def _cases(write: Translator, term: t.Cases) -> Code:
    def test(condition: Any) -> Code:
        if isinstance(condition, t.And):
            return _joined("&", list(map(test, condition.parts)))
        sign = "==" if condition.sign == "=" else condition.sign
        return filled(f"{{}} {sign} {{}}", write(condition.lhs), write(condition.rhs))

    code = write(term.values[-1]) if len(term.values) > len(term.conditions) else filled("float('nan')")
    for value, condition in reversed(list(zip(term.values, term.conditions, strict=False))):
        code = filled("{} if {} else {}", write(value), test(condition), code)
    return code


Row = Callable[[Translator, Any], Code]


def _of_matrix(operation: str, of_scalar: str = "{}") -> Row:
    """An operation on one array, and what it does to a scalar."""

    def row(write: Translator, term: t.Unary) -> Code:
        operand = write(term.operand)
        return filled(of_scalar, operand) if term.operand.shape == SCALAR else write.call(operation, operand)

    return row


def _of_two_axes(operation: str) -> Row:
    """An operation that needs to tell a row from a column."""

    def row(write: Translator, term: Term) -> Code:
        code = write.call(operation, *map(write.matrix, term.args))
        is_array = not isinstance(term, t.Rank) and 1 in term.shape
        return filled("{}[0, 0]" if term.shape == SCALAR else "{}.ravel()", code) if is_array else code

    return row


def _constant(operation: str, scalar: int) -> Row:
    def row(write: Translator, term: Term) -> Code:
        sizes = list(map(write.number, term.args if isinstance(term, t.Identity) else axes_of(term)))
        shape = sizes[0] if len(sizes) == 1 else ast.Tuple(sizes)
        return ast.Constant(scalar) if term.shape == SCALAR else write.call(operation, shape)

    return row


def _infix(template: str) -> Row:
    return lambda write, term: filled(template, *map(write, term.args))


def _of_both_axes(template: str) -> Row:
    """An operation that leaves a row, a column or a scalar as it is."""
    return lambda write, term: filled("{}" if 1 in term.operand.shape else template, write(term.operand))


_ROWS: dict[type, Row] = {
    t.Var: _variable,
    t.Named: _named,
    t.Constant: lambda write, term: write.number(term.value),
    t.Delta: lambda write, term: filled("float({} == {})", *(write.number(index - 1) for index in term.args)),
    t.Identity: _constant("eye", 1),
    t.Zeros: _constant("zeros", 0),
    t.Ones: _constant("ones", 1),
    t.Add: _sum,
    t.Mul: _product,
    t.Div: _infix("{} / {}"),
    t.Power: _power,
    t.Neg: _infix("-{}"),
    t.Transpose: _of_both_axes("{}.T"),
    t.Inverse: _of_matrix("inv", "1 / {}"),
    t.PseudoInverse: _of_two_axes("pinv"),
    t.MatrixExp: _of_two_axes("expm"),
    t.Trace: _of_matrix("trace"),
    t.Det: _of_matrix("det"),
    t.Rank: _of_two_axes("matrix_rank"),
    t.Softmax: _of_matrix("softmax", "{} ** 0"),
    t.Diag: _of_matrix("diag"),
    t.Diagonal: _of_matrix("diag"),
    t.Vec: _of_both_axes("{}.T.ravel()"),
    t.Largest: lambda write, term: filled("{}.max()", write.array(term.operand)),
    t.Norm: _norm,
    t.Eigenvalue: lambda write, term: write.call("eigenvalue", write.matrix(term.operand), write.number(-term.rank)),
    t.Apply: _entrywise,
    t.Inner: lambda write, term: write.call("sum", filled("{} * {}", *map(write.array, term.args))),
    t.Hadamard: _infix("{} * {}"),
    t.Kron: _of_two_axes("kron"),
    t.Slice: _slice,
    t.Block: _block,
    t.Sum: lambda write, term: filled("sum({})", ast.GeneratorExp(*write.each(term))),
    t.Product: lambda write, term: filled("{}.prod()", write.call("stack", ast.ListComp(*write.each(term)))),
    t.Columns: _columns,
    t.Cases: _cases,
}

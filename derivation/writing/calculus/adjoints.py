"""From a differential to a derivative, by moving the direction out.

The rules of differentiation are those of `proof.differential`. Here are only the adjoints of the linear operations
that a differential is made of.
"""

from collections.abc import Iterator

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.judges.proof import differential
from derivation.terms import SCALAR, Term
from derivation.terms.algebra import Algebra, Polynomial, Word, single
from derivation.terms.typeset import latex
from derivation.writing.calculus.dependence import depends, unfolded, zero

_ONE = t.Constant(1)


def derivative(term: Term, variable: Term, algebra: Algebra) -> Term:
    """The gradient or the Jacobian, not yet simplified."""
    direction = _ONE if variable.shape == SCALAR else t.Var("#direction", *variable.shape)
    change = _differential(term, variable, direction)
    if variable.shape == SCALAR:
        return change
    return adjoint(change, _ONE, direction) if term.shape == SCALAR else _coefficient(change, direction, algebra)


def is_unknown_derivative(node: t.Node) -> bool:
    """Whether it is a derivative of a function that is declared and not defined, which stays as it is."""
    return isinstance(node, t.Derivative) and (
        isinstance(node.operand, t.Opaque) or is_unknown_derivative(node.operand)
    )


def _differential(term: Term, variable: Term, direction: Term) -> Term:
    """An unknown function, such as K(theta), moves by its own derivative."""
    term = unfolded(term, variable) if _unknown_functions(term, variable) else term
    functions = _unknown_functions(term, variable)
    stand_ins = {each: t.Var(f"#function{place}", *each.shape) for place, each in enumerate(functions)}
    moves = {variable: direction}
    for function, stand_in in stand_ins.items():
        if variable.shape != SCALAR and function.shape != SCALAR and function.shape.cols * variable.shape.cols != 1:
            raise DerivationError(
                f"the derivative of {latex(function)} by {latex(variable)} is no matrix: differentiate by one entry"
            )
        slope = t.Derivative(function, variable)
        is_gradient = function.shape == SCALAR != variable.shape
        moves[stand_in] = t.Inner(slope, direction) if is_gradient else t.Mul(slope, direction)
    change = differential(t.substitute(term, stand_ins), moves)
    return t.substitute(change, {stand_in: function for function, stand_in in stand_ins.items()})


def _unknown_functions(node: t.Node, variable: Term) -> list[Term]:
    if not depends(node, variable):
        return []
    if isinstance(node, t.Opaque) or is_unknown_derivative(node):
        return [node]
    inner = dict.fromkeys(each for child in t.children(node) for each in _unknown_functions(child, variable))
    if isinstance(node, t.Binder) and (bound := [each for each in inner if node.index in t.free_symbols(each)]):
        raise DerivationError(f"{latex(bound[0])} is not defined, so its derivative is not known")
    return list(inner)


def adjoint(linear: Term, weight: Term, direction: t.Var) -> Term:
    """The G for which <weight, linear> = <G, direction>."""
    if linear == direction:
        return weight
    if not depends(linear, direction):
        return zero(direction.shape)
    if isinstance(linear, t.Sum | t.Columns):
        index = t.fresh_index(linear.index, t.free_symbols(weight) | t.free_symbols(linear))
        share = weight if isinstance(linear, t.Sum) else t.column(weight, index - linear.low + 1)
        body = t.reindex(linear.body, {linear.index: index})
        return t.Sum(adjoint(body, share, direction), index, linear.low, linear.high)
    if isinstance(linear, t.Expectation):
        return t.Expectation(adjoint(linear.operand, weight, direction))
    parts = [adjoint(part, share, direction) for part, share in _shares(linear, weight) if depends(part, direction)]
    if not parts:
        raise DerivationError(f"the derivative through {type(linear).__name__} cannot be written in matrix notation")
    return t.Add(*parts) if len(parts) > 1 else parts[0]


def _shares(linear: Term, weight: Term) -> Iterator[tuple[Term, Term]]:
    """Each operand, with the weight that falls on it if it is the one that moves."""
    match linear:
        case t.Add(summands) | t.Mul((_,) as summands):
            yield from ((summand, weight) for summand in summands)
        case t.Neg(operand) | t.Transpose(operand):
            yield operand, type(linear)(weight)
        case t.Mul((*others, right)):
            left = t.Mul(*others) if len(others) > 1 else others[0]
            yield left, _across(left, right, weight) or t.Mul(weight, t.Transpose(right))
            yield right, _across(right, left, weight) or t.Mul(t.Transpose(left), weight)
        case t.Inner(left, right):
            yield from ((left, t.Mul(weight, right)), (right, t.Mul(weight, left)))
        case t.Hadamard(left, right):
            yield from ((left, t.Hadamard(weight, right)), (right, t.Hadamard(weight, left)))
        case t.Div(numerator, denominator):
            yield numerator, t.Div(weight, denominator)
        case t.Trace(operand):
            yield operand, t.Mul(weight, t.Identity(operand.shape.rows))
        case t.Diag(operand):
            yield operand, t.Diagonal(weight)
        case t.Diagonal(operand):
            yield operand, t.Diag(weight)
        case t.Slice(operand, top, bottom, first, last):
            rows, cols = operand.shape
            down, across = (
                t.Slice(t.Identity(rows), 1, rows, top, bottom),
                t.Slice(t.Identity(cols), first, last, 1, cols),
            )
            yield operand, t.Mul(down, weight, across)
        case t.Vec(operand):
            rows, cols = operand.shape
            j = t.fresh_index(sympy.Symbol("j"), t.free_symbols(weight))
            yield operand, t.Columns(t.Slice(weight, sympy.expand((j - 1) * rows + 1), j * rows, 1, 1), j, 1, cols)
        case t.Block(grid):
            top = 0
            for blocks in grid:
                left_edge = 0
                for block in blocks:
                    rows, cols = block.shape
                    yield block, t.Slice(weight, top + 1, top + rows, left_edge + 1, left_edge + cols)
                    left_edge += cols
                top += rows


def _across(moving: Term, fixed: Term, weight: Term) -> Term | None:
    """The weight on one factor of a product in which either is a scalar."""
    if fixed.shape == SCALAR:
        return t.Mul(fixed, weight)
    return t.Inner(fixed, weight) if moving.shape == SCALAR else None


def _coefficient(linear: Term, vector: t.Var, algebra: Algebra) -> Term:
    """The matrix M for which the column `linear` is M times `vector`."""
    if linear.shape == SCALAR:
        return t.Transpose(adjoint(linear, _ONE, vector))
    polynomial = algebra.polynomial(linear, lambda part: depends(part, vector))
    parts = [_of_monomial(single(linear.shape, *m, c), vector, algebra) for m, c in polynomial]
    return t.Add(*parts) if parts else t.Zeros(linear.shape.rows, vector.shape.rows)


def _of_monomial(monomial: Polynomial, vector: t.Var, algebra: Algebra) -> Term:
    (scalars, word), number = monomial.first
    for scalar, _ in scalars:
        if depends(scalar.term, vector):
            rest = algebra.spelled(monomial.scaled(1, ((scalar, -1),)))
            return t.Mul(rest, _coefficient(scalar.term, vector, algebra))
    place = next(place for place, factor in enumerate(word) if depends(factor.term, vector))
    scale = algebra.spelled(single(SCALAR, scalars, (), number))
    return t.Mul(scale, *(factor.term for factor in word[:place]), _of_word(word[place:], vector, algebra))


def _of_word(word: Word, vector: t.Var, algebra: Algebra) -> Term:
    """Of a column whose first factor holds the vector."""
    first, *others = (factor.term for factor in word)
    match first, others:
        case t.Var(), [] if first == vector:
            return t.Identity(vector.shape.rows)
        case t.Diag(operand), _:
            return t.Mul(t.Diag(t.Mul(*others)), _coefficient(operand, vector, algebra))
        case t.Hadamard(left, right), []:
            moving, fixed = (left, right) if depends(left, vector) else (right, left)
            return t.Mul(t.Diag(fixed), _coefficient(moving, vector, algebra))
        case t.Div(numerator, denominator), []:
            return t.Mul(t.Diag(t.Div(t.Ones(*first.shape), denominator)), _coefficient(numerator, vector, algebra))
        case t.Expectation(operand), []:
            return t.Expectation(_coefficient(operand, vector, algebra))
        case t.Sum(body, index, low, high), _ if not any(index in t.free_symbols(other) for other in others):
            return t.Sum(_coefficient(t.Mul(body, *others), vector, algebra), index, low, high)
    column = t.Mul(first, *others)
    i = t.fresh_index(sympy.Symbol("i"), t.free_symbols(column))
    unit = t.column(t.Identity(column.shape.rows), i)
    return t.Sum(t.Mul(unit, t.Transpose(adjoint(column, unit, vector))), i, 1, column.shape.rows)

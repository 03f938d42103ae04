"""A term for which SymPy has no expression, such as a softmax or the vector x_k, as a SymPy matrix expression."""

from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from derivation.terms import Term
from derivation.terms.typeset import latex


class Held(sympy.MatrixExpr):
    """SymPy can add, multiply and print it, and it is the same term when it is handed back."""

    @property
    def term(self) -> Term:
        term: Term = self.args[0]
        return term

    @property
    def shape(self) -> tuple[sympy.Expr, sympy.Expr]:
        return self.term.shape.rows, self.term.shape.cols

    def doit(self, **hints: object) -> "Held":
        return self

    def _entry(self, i: sympy.Expr, j: sympy.Expr, **options: object) -> sympy.Expr:
        return MatrixElement(self, i, j)

    def _latex(self, printer: Any) -> str:
        return latex(self.term)

    _sympystr = _latex

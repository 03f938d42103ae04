"""The premises of the rules of analysis: who proves them, and what it takes for a function to be continuous."""

from collections.abc import Callable
from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.laws import constant_value
from derivation.terms import SCALAR, Term

ZERO, ONE = t.Constant(0), t.Constant(1)
_ENTIRE = ("exp", "sin", "cos", "tanh", "sigmoid", "arctan", "erf")
_POLYNOMIAL = (
    *(t.Var, t.Named, t.Add, t.Neg, t.Mul, t.Transpose, t.Trace, t.Inner, t.Hadamard, t.Det, t.Block, t.Slice),
    *(t.Identity, t.Zeros, t.Ones, t.Delta, t.Diag, t.Opaque, t.Activation, t.Softmax, t.MatrixExp),
)


@frozen
class Premises:
    """`prove` is the kernel. It keeps each proof that it finds, and `cite` keeps the name of a rule with its result."""

    prove: Callable[[t.Claim], bool]
    cite: Callable[[str, t.Node], None]
    facts: tuple[t.Fact, ...]

    def given(self, *propositions: t.Proposition) -> "Premises":
        return replace(self, facts=(*self.facts, *(t.Fact(each, "the premise") for each in propositions)))

    def holds(self, proposition: t.Proposition) -> bool:
        return self.prove(t.Claim(proposition, self.facts))

    def has_sign(self, term: Term, sign: str) -> bool:
        return self.holds(t.Relation(sign, term, t.Zeros(*term.shape)))

    def granting(self, node: t.Node, *unbound: t.Var) -> "Premises":
        """With the existence of what the node writes, but for the parts that hold these variables."""
        return self.given(*(t.equal(part, part) for part in dict.fromkeys(_written(node, unbound))))

    def is_smooth(self, term: t.Node, variable: t.Var) -> bool:
        """Whether the term exists, and is smooth in the variable, wherever the facts hold."""
        match term:
            case t.Constant(value):
                inside = (
                    value.is_number
                    or bool(value.is_polynomial())
                    or self.has_sign(t.Constant(value.as_numer_denom()[1]), "!=")
                )
            case t.Div(_, bottom):
                inside = bottom.shape == SCALAR and self.is_smooth(bottom, variable) and self.has_sign(bottom, "!=")
                return inside and self.is_smooth(term.numerator, variable)
            case t.Inverse(operand):
                return self.is_smooth(operand, variable) and self.holds(t.Is("invertible", operand))
            case t.Power(t.Norm(operand, kind), t.Constant(2)) if kind == "F" or (kind == "2" and 1 in operand.shape):
                return self.is_smooth(operand, variable)
            case t.Power(base, exponent):
                parts = self.is_smooth(base, variable) and self.is_smooth(exponent, variable)
                return parts and self._has_power(base, exponent)
            case t.Apply("log" | "sqrt", (operand,)):
                return self.is_smooth(operand, variable) and self.has_sign(operand, ">")
            case t.Apply(function, (operand,)):
                inside = function in _ENTIRE or (
                    function == "abs" and (variable not in t.variables(operand) or self.has_sign(operand, "!="))
                )
            case _:
                inside = isinstance(term, _POLYNOMIAL)
        return inside and all(self.is_smooth(child, variable) for child in t.children(term))

    def _has_power(self, base: Term, exponent: Term) -> bool:
        count = constant_value(exponent)
        if count is not None and (
            count.is_Integer or ((count - count.as_coeff_Add()[0]).is_Symbol and count.as_coeff_Add()[0].is_Integer)
        ):
            return self.has_sign(exponent, ">=") or (base.shape == SCALAR and self.has_sign(base, "!="))
        return base.shape == SCALAR and self.has_sign(base, ">")


def _written(node: t.Node, unbound: tuple[t.Var, ...]) -> list[Term]:
    inner = (t.Nonstrict, t.Binder)
    if isinstance(node, Term) and not any(isinstance(part, inner) or part in unbound for part in t.subterms(node)):
        return (
            [node] if any(isinstance(part, t.Div | t.Inverse | t.Power | t.Apply) for part in t.subterms(node)) else []
        )
    if isinstance(node, (*inner, t.Implies, t.Iff)):
        return []
    return [part for child in t.children(node) for part in _written(child, unbound)]


def put(body: Term, variable: t.Var, value: Term) -> Term:
    if any(isinstance(part, t.Nonstrict) for part in t.subterms(body)):
        raise Unsupported("a value is put only into a term that binds no variable")
    return t.substitute(body, {variable: value})

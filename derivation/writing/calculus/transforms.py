"""An easier objective with the same best points: a length squared, the logarithm of a product, or blocks opened."""

from derivation import terms as t
from derivation.terms import SCALAR, Named, Term
from derivation.terms.algebra import Algebra
from derivation.writing.calculus import phrases
from derivation.writing.calculus.partitions import Restated, blockwise
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Posed, Task
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS
from derivation.writing.calculus.signs import Signs
from derivation.writing.handout import Chain, Definition, Link, Prose


def transformed(task: Task, problem: Posed) -> Restated | None:
    """The new objective by name, and the steps that lead to it."""
    body = task.objective.body
    if (square := _square(body, problem.facts)) is not None:
        name = Named(task.letters.fresh(*OBJECTIVE_LETTERS), square)
        return Restated(name, (Prose(phrases.BY_SQUARE), Definition(name)))
    if task.direction < 0 and _is_likelihood(body, problem):
        name = Named(task.letters.fresh(r"\ell", *OBJECTIVE_LETTERS), Algebra().tidy(_logarithm(body)))
        chain = Chain(t.Apply("log", task.objective), (Link(name.body, phrases.LAWS_OF_LOGARITHMS),))
        return Restated(name, (Prose(phrases.BY_LOGARITHM), chain, say(phrases.CALL_IT, f=name), Definition(name)))
    if opened := blockwise(task.objective, problem.unknowns[0], problem.facts, task.letters):
        name = Named(task.letters.fresh(*OBJECTIVE_LETTERS), opened.term)
        return opened._replace(term=name, steps=(*opened.steps, say(phrases.CALL_IT, f=name), Definition(name)))
    return None


def _square(term: Term, facts: tuple[t.Fact, ...]) -> Term | None:
    match term:
        case t.Norm(operand, kind) if kind == "F" or (kind == "2" and 1 in operand.shape):
            return t.Power(term, t.Constant(2))
        case t.Apply("sqrt", (operand,)) if Signs(facts).of(operand).direction > 0:
            return operand
    return None


def _is_likelihood(term: Term, problem: Posed) -> bool:
    """Whether it is a product over the data, or a product of powers whose exponents are data."""
    factors = term.factors if isinstance(term, t.Mul) else (term,)
    return all(factor.shape == SCALAR for factor in factors) and any(
        isinstance(factor, t.Product) or (isinstance(factor, t.Power) and not _is_number(factor.exponent))
        for factor in factors
        if problem.moves(factor)
    )


def _is_number(term: Term) -> bool:
    return not t.variables(term) and not t.free_symbols(term)


def _logarithm(term: Term) -> Term:
    match term:
        case t.Product(body, index, low, high):
            return t.Sum(_logarithm(body), index, low, high)
        case t.Mul(factors) if all(factor.shape == SCALAR for factor in factors):
            return t.Add(*map(_logarithm, factors))
        case t.Div(numerator, denominator):
            return t.minus(_logarithm(numerator), _logarithm(denominator))
        case t.Power(base, exponent) if not (isinstance(exponent, t.Constant) and exponent.value.is_even):
            return t.Mul(exponent, _logarithm(base))
        case t.Apply("exp", (operand,)):
            return operand
        case t.Apply("sqrt", (operand,)):
            return t.Div(t.Apply("log", operand), t.Constant(2))
    return t.Apply("log", term)

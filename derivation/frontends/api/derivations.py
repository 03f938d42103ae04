"""`grad`, `minimize` and `maximize`."""

from collections.abc import Callable
from dataclasses import dataclass

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frontends.api.answers import Extremum, Gradient
from derivation.frontends.api.arrays import Posed
from derivation.frontends.api.inputs import Math, Several, setting, several, single
from derivation.terms import bridge
from derivation.terms.typeset import Notation, latex
from derivation.writing import calculus
from derivation.writing.handout import Handout


@dataclass(frozen=True)
class _Problem:
    expression: t.Term
    unknowns: tuple[t.Term, ...]
    constraints: tuple[t.Proposition, ...]
    facts: tuple[t.Fact, ...]
    words: bridge.Vocabulary

    @property
    def posed(self) -> Posed:
        return Posed(self.expression, self.facts)


def grad(
    expression: Math,
    wrt: Several,
    *,
    let: Several = (),
    assume: Several = (),
    notation: Notation | None = None,
    language: str = "en",
    detail: str = "full",
    seed: int = 0,
) -> Gradient:
    """The gradient of a scalar, in the shape of `wrt`, or a column's Jacobian. `wrt=[x, x]` gives a Hessian."""
    problem, notation = _problem(expression, wrt, let, assume, ()), notation or Notation()
    *inner, last = problem.unknowns
    if any(unknown != last for unknown in inner):
        raise DerivationError("a gradient is taken by one variable: name it once, or twice for the Hessian")
    operand = problem.expression
    for unknown in inner:
        operand = t.Derivative(operand, unknown)
    found = calculus.grad(operand, last, problem.facts)
    handout = Handout(found.pieces, notation, language, detail, seed)
    return Gradient(
        handout, problem.words, problem.posed, found.result, last, _absence(problem.expression, last, notation)
    )


def _absence(expression: t.Term, unknown: t.Term, notation: Notation) -> str | None:
    """A gradient by a letter that the expression lacks is zero, but more often the letter is mistyped."""
    present = {part.name for part in t.subterms(expression) if isinstance(part, t.Var | t.Named)}
    asked = {part.name for part in t.subterms(unknown) if isinstance(part, t.Var | t.Named)}
    if present & asked:
        return None
    others = f", only {', '.join(sorted(present))}" if present else ""
    return f"the gradient is zero because the expression has no {latex(unknown, notation)}{others}"


def minimize(
    objective: Math,
    wrt: Several,
    *,
    subject_to: Several = (),
    let: Several = (),
    assume: Several = (),
    notation: Notation | None = None,
    language: str = "en",
    detail: str = "full",
    seed: int = 0,
) -> Extremum:
    """Derive the least value of a scalar over the unknowns `wrt`, under the constraints `subject_to`."""
    problem = _problem(objective, wrt, let, assume, subject_to, is_objective=True)
    return _extremum(calculus.minimize, problem, notation, language, detail, seed)


def maximize(
    objective: Math,
    wrt: Several,
    *,
    subject_to: Several = (),
    let: Several = (),
    assume: Several = (),
    notation: Notation | None = None,
    language: str = "en",
    detail: str = "full",
    seed: int = 0,
) -> Extremum:
    """Derive the greatest value of a scalar over the unknowns `wrt`, under the constraints `subject_to`."""
    problem = _problem(objective, wrt, let, assume, subject_to, is_objective=True)
    return _extremum(calculus.maximize, problem, notation, language, detail, seed)


def _extremum(
    seek: Callable[..., calculus.Extremum],
    problem: _Problem,
    notation: Notation | None,
    language: str,
    detail: str,
    seed: int,
) -> Extremum:
    found = seek(problem.expression, problem.unknowns, problem.facts, problem.constraints)
    handout = Handout(found.pieces, notation or Notation(), language, detail, seed)
    return Extremum(handout, problem.words, problem.posed, found)


def _problem(
    expression: Math, wrt: Several, let: Several, assume: Several, subject_to: Several, is_objective: bool = False
) -> _Problem:
    expression, unknowns, constraints = single(expression), several(wrt), several(subject_to)
    if not unknowns:
        raise DerivationError("`wrt` must name at least one variable")
    given = setting(expression, *unknowns, *constraints, let=let, assume=assume)
    if not given.has_latex:
        stated = tuple(map(given.proposition, constraints))
        return _Problem(given.term(expression), tuple(map(given.term, unknowns)), stated, given.facts(), given.words)
    from derivation.meaning import read_problem

    read = read_problem(
        given.term_latex(expression),
        wrt=tuple(map(given.term_latex, unknowns)),
        let=given.let_latex(),
        assume=given.assume_latex(),
        subject_to=tuple(map(given.statement_latex, constraints)),
        is_objective=is_objective,
    )
    return _Problem(read.expression, read.unknowns, read.constraints, read.facts, given.words)

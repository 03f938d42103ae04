"""What `grad`, `minimize` and `maximize` return: the steps, and the results as SymPy expressions.

No result is given out before the judges have heard every step, and none that rests on a step they reject.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frontends.api.arrays import Posed, gradient_function, remarks, solution_function
from derivation.frontends.api.checks import weakest
from derivation.results import Step, Verdict
from derivation.terms import bridge
from derivation.terms.typeset import latex
from derivation.writing import calculus
from derivation.writing.code import ArrayFunction
from derivation.writing.handout import Handout


@dataclass(frozen=True, repr=False)
class Derived:
    handout: Handout
    _words: bridge.Vocabulary
    _posed: Posed

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.handout.steps

    @property
    def verdict(self) -> Verdict:
        """That of the weakest step."""
        return weakest(self.steps).verdict

    def markdown(self, *, clean: bool = False) -> str:
        return self.handout.markdown(clean=clean)

    def latex(self, standalone: bool = False, *, clean: bool = False) -> str:
        return self.handout.latex(standalone, clean=clean)

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __call__(self, /, *arrays: Any, **named: Any) -> Any:
        """The result at these values. The parameters are those of the function that `code` prints."""
        return self._function(*arrays, **named)

    @cached_property
    def _function(self) -> ArrayFunction:
        raise NotImplementedError

    def _require_no_finding(self) -> None:
        for step in self.steps:
            if step.verdict.is_finding or step.disagreement:
                raise DerivationError(
                    f"the judges reject the step {step.lhs} {step.relation} {step.rhs}: {step.reason}"
                )

    def _given_out(self, term: t.Term, like: t.Term | None = None) -> sympy.Expr:
        self._require_no_finding()
        own = self._words.unknowns.get(like.name) if isinstance(like, t.Var) else None
        return bridge.to_sympy(term, self._words, like=own)


@dataclass(frozen=True, repr=False)
class Gradient(Derived):
    _term: t.Term
    _variable: t.Term
    note: str | None = None  # says so where the expression lacks the variable

    @property
    def result(self) -> sympy.Expr:
        return self._given_out(self._term, like=self._variable)

    @property
    def result_latex(self) -> str:
        return latex(self._term, self.handout.notation)

    def code(self, library: str = "numpy") -> str:
        """The source of a function `gradient`, for "numpy" or "torch"."""
        return self._function.source(library, remarks(latex(self._term), self._posed.facts))

    @cached_property
    def _function(self) -> ArrayFunction:
        self._require_no_finding()
        return gradient_function(self._term, self._variable, self._posed)

    def __repr__(self) -> str:
        return f"<Gradient {self.result_latex}{f': {self.note}' if self.note else ''}>"


@dataclass(frozen=True, repr=False)
class Extremum(Derived):
    _found: calculus.Extremum

    @property
    def _unknowns(self) -> tuple[t.Term, ...]:
        return self._found.unknowns

    @property
    def verified(self) -> bool:
        """Whether the conclusion stands: the optimum, that there is none, or the conditions that it must meet."""
        return self._found.verified and not self.handout.failures

    @property
    def doubt(self) -> str | None:
        """Why the conclusion is not verified."""
        return None if self.verified else (self._found.doubt or calculus.FAILED_STEP).en.rstrip(".")

    @property
    def outcome(self) -> calculus.Outcome:
        return self._found.outcome

    @property
    def solutions(self) -> dict[sympy.Expr, sympy.Expr]:
        """Of the unknowns that have a closed form."""
        return self._by_symbol(self._found.established)

    @property
    def candidates(self) -> dict[sympy.Expr, sympy.Expr]:
        """The point that the derivation reached, whether or not it is verified."""
        return self._by_symbol(self._found.solutions)

    def _by_symbol(self, found: Mapping[t.Term, t.Term]) -> dict[sympy.Expr, sympy.Expr]:
        return {
            self._given_out(t.Var(u.name, *u.shape) if isinstance(u, t.Named) else u): self._given_out(found[u], like=u)
            for u in found
        }

    @property
    def solution(self) -> sympy.Expr | tuple[sympy.Expr, ...] | None:
        """The best value of the unknown, or a tuple for several. None unless each has a closed form."""
        found = self._found.established
        if self._found.dual or not all(unknown in found for unknown in self._unknowns):
            return None
        values = tuple(self._given_out(found[unknown], like=unknown) for unknown in self._unknowns)
        return values if len(values) > 1 else values[0]

    @property
    def value(self) -> sympy.Expr | None:
        """Of the objective at the solution."""
        stands = self._found.verified or self._found.established
        return self._given_out(self._found.value) if stands and self._found.value is not None else None

    @property
    def conditions(self) -> tuple[sympy.Eq, ...]:
        """The equations that a solution must meet."""
        sides = (map(self._given_out, (each.lhs, each.rhs)) for each in self._conditions if each.sign == "=")
        return tuple(sympy.Eq(lhs, rhs, evaluate=False) for lhs, rhs in sides)

    @property
    def dual(self) -> str | None:
        """The dual problem, as LaTeX, where inequalities leave no closed form and the dual has been derived."""
        return None if self._found.dual is None else latex(self._found.dual.problem, self.handout.notation)

    @property
    def needs(self) -> tuple[str, ...]:
        """What had to be assumed besides `assume`, as LaTeX."""
        return tuple(latex(fact.proposition, self.handout.notation) for fact in self._found.needs)

    @property
    def result_latex(self) -> str:
        """The solution of a single unknown. Else equations: the solutions, or the conditions and what is solved."""
        found, notation = self._found.established, self.handout.notation
        solved = [t.equal(unknown, found[unknown]) for unknown in self._unknowns if unknown in found]
        if self._found.dual:
            return r", \quad ".join(latex(part, notation) for part in (*solved, self._found.dual.problem))
        if len(self._unknowns) == 1 and self._unknowns[0] in found:
            return latex(found[self._unknowns[0]], notation)
        open_ = () if len(solved) == len(self._unknowns) else self._conditions
        return r", \quad ".join(latex(equation, notation) for equation in (*solved, *open_))

    def code(self, library: str = "numpy") -> str:
        """The source of a function `solution`, for "numpy" or "torch"."""
        said = remarks(f"{self.outcome} optimum: {self.result_latex}", (*self._posed.facts, *self._found.needs))
        return self._function.source(library, said)

    @cached_property
    def _function(self) -> ArrayFunction:
        self._require_no_finding()
        return solution_function({} if self._found.dual else self._found.established, self._unknowns, self._posed)

    @property
    def _conditions(self) -> tuple[t.Relation, ...]:
        return (self._found.eigenproblem.equation,) if self._found.eigenproblem else self._found.conditions

    def __repr__(self) -> str:
        return f"<Extremum ({self.outcome}{'' if self.verified else ', not verified'}) {self.result_latex}>"

"""What `grad`, `minimize` and `maximize` return: the steps, and the results as SymPy expressions.

No result is given out before the judges have heard every step, and none that rests on a step they reject.
"""

from dataclasses import dataclass

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frontends.api.checks import weakest
from derivation.results import Step, Verdict
from derivation.terms import bridge
from derivation.terms.typeset import latex
from derivation.writing import calculus
from derivation.writing.handout import Handout


@dataclass(frozen=True, repr=False)
class Derived:
    handout: Handout
    _words: bridge.Vocabulary

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.handout.steps

    @property
    def verdict(self) -> Verdict:
        """That of the weakest step."""
        return weakest(self.steps).verdict

    def markdown(self) -> str:
        return self.handout.markdown()

    def latex(self, standalone: bool = False) -> str:
        return self.handout.latex(standalone)

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def _given_out(self, term: t.Term, like: t.Term | None = None) -> sympy.Expr:
        for step in self.steps:
            if step.verdict.is_finding or step.disagreement:
                raise DerivationError(
                    f"the judges reject the step {step.lhs} {step.relation} {step.rhs}: {step.reason}"
                )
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

    def __repr__(self) -> str:
        return f"<Gradient {self.result_latex}{f': {self.note}' if self.note else ''}>"


@dataclass(frozen=True, repr=False)
class Extremum(Derived):
    _found: calculus.Extremum
    _unknowns: tuple[t.Term, ...]

    @property
    def outcome(self) -> calculus.Outcome:
        return self._found.outcome

    @property
    def solutions(self) -> dict[sympy.Expr, sympy.Expr]:
        """Of the unknowns that have a closed form."""
        found = self._found.solutions
        return {
            self._given_out(t.Var(u.name, *u.shape) if isinstance(u, t.Named) else u): self._given_out(found[u], like=u)
            for u in found
        }

    @property
    def solution(self) -> sympy.Expr | tuple[sympy.Expr, ...] | None:
        """The best value of the unknown, or a tuple for several. None unless each has a closed form."""
        found = self._found.solutions
        if self.outcome is calculus.Outcome.NONE or not all(unknown in found for unknown in self._unknowns):
            return None
        values = tuple(self._given_out(found[unknown], like=unknown) for unknown in self._unknowns)
        return values if len(values) > 1 else values[0]

    @property
    def value(self) -> sympy.Expr | None:
        """Of the objective at the solution."""
        return None if self._found.value is None else self._given_out(self._found.value)

    @property
    def conditions(self) -> tuple[sympy.Eq, ...]:
        """The equations that a solution must meet."""
        sides = (map(self._given_out, (condition.lhs, condition.rhs)) for condition in self._conditions)
        return tuple(sympy.Eq(lhs, rhs, evaluate=False) for lhs, rhs in sides)

    @property
    def needs(self) -> tuple[str, ...]:
        """What had to be assumed besides `assume`, as LaTeX."""
        return tuple(latex(fact.proposition, self.handout.notation) for fact in self._found.needs)

    @property
    def result_latex(self) -> str:
        """The solution of a single unknown. Else equations: the solutions, or the conditions and what is solved."""
        found, notation = self._found.solutions, self.handout.notation
        if self.outcome is calculus.Outcome.NONE:
            found = {}
        if len(self._unknowns) == 1 and self._unknowns[0] in found:
            return latex(found[self._unknowns[0]], notation)
        solved = [t.equal(unknown, found[unknown]) for unknown in self._unknowns if unknown in found]
        open_ = () if len(solved) == len(self._unknowns) else self._conditions
        return r", \quad ".join(latex(equation, notation) for equation in (*solved, *open_))

    @property
    def _conditions(self) -> tuple[t.Relation, ...]:
        return (self._found.eigenproblem.equation,) if self._found.eigenproblem else self._found.conditions

    def __repr__(self) -> str:
        return f"<Extremum ({self.outcome}) {self.result_latex}>"

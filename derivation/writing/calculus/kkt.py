"""The Lagrangian of a problem with inequalities, and its Karush-Kuhn-Tucker conditions."""

from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Named, Proposition, Relation, Term, Var, equal
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.conditions import closed
from derivation.writing.calculus.dependence import is_zero, zero
from derivation.writing.calculus.obligations import quantifiers, unquantified
from derivation.writing.calculus.problem import Extremum, Outcome, Posed, Task
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.stationary import Slope
from derivation.writing.handout import Assumption, Definition, Prose, Range, Scope

_SIDES = {"=": 0, "<=": 1, "preceq": 1, ">=": -1, "succeq": -1}
_LETTERS = {  # by whether the constraint is an equation, and whether it is a family
    (False, False): (r"\lambda", r"\mu", r"\gamma"),
    (False, True): (r"\alpha", r"\mu", r"\beta", r"\gamma"),
    (True, False): (r"\nu", r"\eta"),
    (True, True): (r"\nu", r"\eta"),
}
_MATRIX_LETTERS = (r"\Lambda", r"\Gamma", r"\Theta", r"\Omega")
_NUMBERED_FROM = 3  # scalar inequalities, whose multipliers then share a letter


@frozen
class Constraint:
    """`moving` is at most `fixed` where `side` is 1, at least where it is -1, and equal where it is 0."""

    written: Proposition
    moving: Term
    fixed: Term
    side: int
    multiplier: Var

    @classmethod
    def of(cls, written: Proposition, problem: Posed, task: Task, is_numbered: bool) -> "Constraint":
        said, over = unquantified(written), quantifiers(written)
        assert isinstance(said, Relation)
        moving, fixed, side = said.lhs, said.rhs, _SIDES[said.sign]
        if not problem.moves(moving):
            moving, fixed, side = fixed, moving, -side
        if isinstance(moving, t.Norm) and moving.kind in ("2", "F") and not problem.moves(fixed):
            squared = t.Constant(fixed.value**2) if isinstance(fixed, t.Constant) else t.Power(fixed, t.Constant(2))
            moving, fixed = t.Power(moving, t.Constant(2)), squared
        letters = _LETTERS[not side, bool(over)] if 1 in moving.shape else _MATRIX_LETTERS
        name = task.letters.numbered(letters[0]) if is_numbered and side else task.letters.fresh(*letters)
        return cls(written, moving, fixed, side, Var(name, *moving.shape, tuple(span.index for span in over)))

    @property
    def over(self) -> tuple[Range, ...]:
        return quantifiers(self.written)

    @property
    def gap(self) -> Term:
        return self.moving if is_zero(self.fixed) else t.minus(self.moving, self.fixed)

    @property
    def _is_loewner(self) -> bool:
        return getattr(unquantified(self.written), "sign", "") in t.LOEWNER_ORDERS

    def penalty(self, direction: int) -> Term:
        total = inner(self.multiplier, self.gap)
        for span in reversed(self.over):
            total = t.Sum(total, span.index, span.low, span.high)
        return total if (self.side or 1) * direction > 0 else t.Neg(total)

    @property
    def sign(self) -> Relation:
        return Relation("succeq" if self._is_loewner else ">=", self.multiplier, zero(self.multiplier.shape))

    @property
    def slackness(self) -> Relation:
        is_plain = self.gap.shape == SCALAR or self._is_loewner
        return equal((t.Mul if is_plain else t.Hadamard)(self.multiplier, self.gap), zero(self.gap.shape))


def inner(weights: Term, term: Term) -> Term:
    """The inner product, as a textbook writes it for this shape."""
    if term.shape == SCALAR:
        return t.Mul(weights, term)
    product = t.Mul(t.Transpose(weights), term)
    return product if product.shape == SCALAR else t.Trace(product)


@frozen
class Conditions:
    task: Task  # whose objective is the Lagrangian, and whose facts give the signs of the multipliers
    constraints: tuple[Constraint, ...]
    slopes: tuple[Slope, ...]

    @classmethod
    def of(cls, task: Task, problem: Posed) -> "Conditions":
        plain = [each for each in problem.inequalities if isinstance(each, Relation) and each.lhs.shape == SCALAR]
        constraints = tuple(
            Constraint.of(each, problem, task, each in plain and len(plain) >= _NUMBERED_FROM)
            for each in (*problem.inequalities, *problem.equations)
        )
        penalties = (each.penalty(task.direction) for each in constraints)
        summands = task.objective.body.summands if isinstance(task.objective.body, t.Add) else (task.objective.body,)
        function = Named(task.letters.fresh(r"\mathcal{L}", r"\mathcal{J}"), t.Add(*summands, *penalties))
        slopes = tuple(Slope.of(replace(task, objective=function), unknown) for unknown in problem.unknowns)
        signs = (closed(each.sign, function) for each in constraints if each.side)
        return cls(replace(task, objective=function).assuming(*signs), constraints, slopes)

    @property
    def inequalities(self) -> tuple[Constraint, ...]:
        return tuple(each for each in self.constraints if each.side)

    @property
    def multipliers(self) -> tuple[Var, ...]:
        return tuple(each.multiplier for each in self.constraints)

    def stated(self) -> Extremum:
        """The Lagrangian, its derivatives and the conditions. None of the conditions stays assumed."""
        function = self.task.objective
        lines = (
            *(
                (slope.condition, case_phrases.IS_STATIONARY)
                for slope in self.slopes
                if not is_zero(slope.condition.lhs)
            ),
            *((unquantified(each.written), case_phrases.PRIMAL_FEASIBLE) for each in self.constraints),
            *((each.sign, case_phrases.DUAL_FEASIBLE) for each in self.inequalities),
            *((each.slackness, case_phrases.SLACKNESS) for each in self.inequalities),
        )
        words = phrases.LAGRANGIAN if len(self.constraints) == 1 else phrases.LAGRANGIAN_SEVERAL
        over = tuple(dict.fromkeys(span for each in self.constraints for span in each.over))
        parts = (
            *phrases.introduce(words, *self.multipliers, over=over),
            Definition(function),
            *(part for slope in self.slopes for part in slope.parts),
            Prose(case_phrases.KKT if self.inequalities else case_phrases.LAGRANGE_CONDITIONS),
            Scope(tuple(Assumption(line, ranges(line, function), remark) for line, remark in lines)),
        )
        conditions = tuple(line for line, _ in lines if isinstance(line, Relation))
        return Extremum(Outcome.NO_CLOSED_FORM, conditions=conditions, parts=parts)

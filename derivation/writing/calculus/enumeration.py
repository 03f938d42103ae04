"""Problems in a few scalars: every point that can be an extremum is listed, and their values are compared.

A case chooses a side of each kink, or the kink itself, and the inequalities that are active. In a case all is smooth.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple, TypeVar

import sympy

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Node, Proposition, Relation, Term, Var
from derivation.writing.calculus.kinks import Kink, kink, rough_parts
from derivation.writing.calculus.kkt import Conditions, Constraint
from derivation.writing.calculus.limits import MAX_CASES
from derivation.writing.calculus.obligations import Standing, existence, standing
from derivation.writing.calculus.problem import Posed, Task
from derivation.writing.calculus.scalars import Root, Scalars, Unsolved, real_roots

N = TypeVar("N", bound=Node)

_ZERO = t.Constant(0)
_ALLOWED = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}  # signs of lhs - rhs


@frozen
class Case:
    sides: tuple[tuple[Kink, int], ...]
    active: tuple[Constraint, ...]

    def piece(self, node: N) -> N:
        """With the branch of each kink that holds in this case. Outer kinks come first, so inner ones are met."""
        for each, side in self.sides:
            branch = each.above if side > 0 else _ZERO if each.below is None else each.below
            node = t.substitute(node, {each.term: branch})
        return node

    @property
    def bounds(self) -> list[Relation]:
        return [Relation(">=" if side > 0 else "<=", each.gap, _ZERO) for each, side in self.sides if side]

    @property
    def gaps(self) -> list[Term]:
        """All that is zero in this case."""
        return [*(each.gap for each in self.active), *(each.gap for each, side in self.sides if not side)]


class Candidate(NamedTuple):
    case: Case | None  # None for a point at which the constraints are not regular
    point: dict[Term, Term]
    multipliers: dict[Term, Term]
    broken: Relation | None  # a condition that it fails
    value: Term | None

    @property
    def attained(self) -> Term:
        """The value of a candidate that is known to be feasible."""
        assert self.value is not None
        return self.value


def is_in_scalars(problem: Posed) -> bool:
    plain = all(isinstance(u, Var) and u.shape == SCALAR and not u.indices for u in problem.unknowns)
    return plain and all(isinstance(each, Relation) and each.lhs.shape == SCALAR for each in problem.constraints)


class Enumeration:
    """Raises Unsolved where the problem is not one in scalars, or where the data decide which points are feasible."""

    def __init__(self, task: Task, problem: Posed) -> None:
        self.problem = problem
        rough = dict.fromkeys(part for node in problem.nodes for part in rough_parts(node, problem))
        rough_first = sorted(rough, key=lambda part: -len(t.subterms(part)))
        self.kinks = [each for part in rough_first if (each := kink(part)) and part.shape == SCALAR]
        if len(self.kinks) < len(rough) or 3 ** len(rough) * 2 ** len(problem.inequalities) > MAX_CASES:
            raise Unsolved("there are too many cases, or a kink has no two sides")
        self.conditions = Conditions.of(task, problem) if problem.equations or problem.inequalities else None
        self.constraints = self.conditions.constraints if self.conditions else ()
        self.scalars = Scalars((*problem.unknowns, *(each.multiplier for each in self.constraints)), problem.facts)
        self.symbols = [self.scalars.expression(unknown) for unknown in problem.unknowns]
        self.objective = self.scalars.expression(problem.objective)
        self.is_complete = True
        self.candidates = list(self._distinct(each for case in self.cases() for each in self._candidates(case)))

    def cases(self) -> Iterator[Case]:
        """More equations than unknowns give no point that fewer of them do not."""
        equations = tuple(each for each in self.constraints if not each.side)
        inequalities = [each for each in self.constraints if each.side]
        for sides in product(*((1, 0) if each.below is None else (1, -1, 0) for each in self.kinks)):
            for count in range(len(inequalities) + 1):
                for active in combinations(inequalities, count):
                    case = Case(tuple(zip(self.kinks, sides, strict=True)), (*active, *equations))
                    if len(case.gaps) <= max(len(self.symbols), len(equations)):
                        yield case

    def _candidates(self, case: Case) -> Iterator[Candidate]:
        expression, direction = self.scalars.expression, self.problem.direction
        gaps = [expression(case.piece(gap)) for gap in case.gaps]
        multipliers = [expression(each.multiplier) for each in case.active]
        hidden = sympy.symbols(f"kink:{len(gaps) - len(multipliers)}", real=True)
        function = expression(case.piece(t.Add(self.problem.objective, *(c.penalty(direction) for c in case.active))))
        function += sum(m * gap for m, gap in zip(hidden, gaps[len(multipliers) :], strict=True))
        for root in self._roots([*map(function.diff, self.symbols), *gaps], [*self.symbols, *multipliers, *hidden]):
            yield self._candidate(case, root)
        slopes = sympy.Matrix([[gap.diff(symbol) for symbol in self.symbols] for gap in gaps])
        if slopes.has(*self.symbols):
            minors = [slopes[:, list(columns)].det() for columns in combinations(range(slopes.cols), slopes.rows)]
            irregular = (self._candidate(None, root) for root in self._roots([*gaps, *minors], self.symbols))
            yield from (each for each in irregular if each.broken is None)

    def _roots(self, equations: list[sympy.Expr], unknowns: list[sympy.Symbol]) -> list[Root]:
        try:
            roots = real_roots(equations, unknowns)
            for root in roots:
                list(map(self.scalars.spelled, root.values()))
        except Unsolved:
            self.is_complete = False
            return []
        return sorted(roots, key=lambda root: [value.could_extract_minus_sign() for value in root.values()])

    def _candidate(self, case: Case | None, root: Root) -> Candidate:
        scalars, problem, active = self.scalars, self.problem, case.active if case else ()
        point, multipliers = (
            {each: scalars.term(root[scalars.expression(each)]) for each in letters}
            for letters in (problem.unknowns, [each.multiplier for each in active])
        )
        duties = (
            *(case.bounds if case else ()),
            *(each for node in (problem.objective, *problem.constraints) for each in existence(node, problem.moves)),
            *problem.constraints,
            *(each.sign for each in active if each.side),
        )
        broken = next((each for each in duties if not self.meets(each, root, point | multipliers)), None)
        assert broken is None or isinstance(broken, Relation)
        value = None if broken else scalars.term(sympy.expand(sympy.radsimp(self.objective.xreplace(root))))
        return Candidate(case, point, multipliers, broken, value)

    def meets(self, duty: Proposition, root: Root, values: dict[Term, Term]) -> bool:
        """A strict inequality that the data decide counts as met, and is assumed in the end."""
        assert isinstance(duty, Relation)
        excess = self.scalars.expression(t.minus(duty.lhs, duty.rhs)).xreplace(root)
        if excess.is_number:
            number = excess.evalf(50, chop=1e-40)
            return bool(number.is_real) and int(sympy.sign(number)) in _ALLOWED[duty.sign]
        if sympy.simplify(excess) == 0:
            return 0 in _ALLOWED[duty.sign]
        verdict = standing(t.substitute(duty, values), self.problem.facts)
        if verdict is Standing.OPEN and 0 in _ALLOWED[duty.sign]:
            raise Unsolved("the data decide which points are feasible")
        return verdict is not Standing.NEVER

    @staticmethod
    def _distinct(candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        accepted = set()
        for each in candidates:
            if (place := tuple(each.point.values())) not in accepted:
                accepted |= set() if each.broken else {place}
                yield each

    def witness(self, value: Term) -> Candidate | None:
        """A feasible point in small numbers that does better than this value."""
        steps = [sympy.S(number) for number in (0, 1, -1, 2, -2, 3, -3, "1/2", "-1/2", "1/10", 10, -10, 100, -100)]
        duties = (*existence(self.problem.objective, self.problem.moves), *self.problem.constraints)
        better = Relation("<" if self.problem.direction > 0 else ">", self.problem.objective, value)
        for numbers in list(product(steps, repeat=min(len(self.symbols), 2))):
            root = dict(zip(self.symbols, (*numbers, *numbers[-1:] * len(self.symbols)), strict=False))
            if all(self.meets(duty, root, {}) for duty in (*duties, better)):
                return self._candidate(None, root)
        return None

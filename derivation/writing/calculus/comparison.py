"""The derivation for a problem in a few scalars: its candidates, case by case, and the best of them or none."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby

import numpy as np
import sympy

from derivation import terms as t
from derivation.judges import judge
from derivation.terms import Claim, Derivative, Fact, Named, Relation, Term, equal
from derivation.terms.algebra import size
from derivation.writing.calculus import case_phrases, endings, phrases
from derivation.writing.calculus.conditions import SEED, signed
from derivation.writing.calculus.differentiation import Differentiation
from derivation.writing.calculus.enumeration import Candidate, Case, Enumeration
from derivation.writing.calculus.obligations import holds, opposite
from derivation.writing.calculus.phrases import filled, say
from derivation.writing.calculus.problem import Extremum, Outcome, Posed, Task
from derivation.writing.calculus.scalars import Unsolved
from derivation.writing.calculus.stationary import Slope
from derivation.writing.handout import Assumption, Chain, Definition, Link, Piece, Prose, Scope, Text


def by_cases(task: Task, problem: Posed) -> Extremum | None:
    """None where the candidates cannot be listed, or decide nothing. The task's facts leave out the domain."""
    try:
        return _Comparison(task, problem).derived()
    except Unsolved:
        return None


class _Comparison:
    def __init__(self, task: Task, problem: Posed) -> None:
        self.task, self.problem, self.listed = task, problem, Enumeration(task, problem)
        self.feasible = [each for each in self.listed.candidates if each.value is not None]
        self.is_in_numbers = self.listed.objective.free_symbols <= set(self.listed.symbols)
        self.hessian: Named | None = None

    def derived(self) -> Extremum | None:
        task, found = self.task, self._conditions()
        if self.is_in_numbers:
            self.feasible.sort(
                key=lambda each: task.direction * self.listed.scalars.expression(each.attained).evalf(30)
            )
        contenders = self.feasible[:1] if self.is_in_numbers else self.feasible
        verdicts = {each.value: judge(self._bound(each.attained), seed=SEED) for each in contenders}
        if best := [each for each in self.feasible if each.value in verdicts and verdicts[each.value].passed]:
            bound = self._bound(best[0].attained).goal
            assumed = (Assumption(each, shown=False) for each in self.problem.constraints)
            chain = Chain(task.objective, (Link(bound.rhs, case_phrases.EVERYWHERE, bound.sign),))
            found = found.then(
                *self._listing(), Prose(task.either(case_phrases.BEST_CANDIDATE)), Scope((*assumed, chain))
            )
            found = found.then(Prose(case_phrases.SEVERAL_BEST)) if best[1:] else found
            return replace(found, outcome=Outcome.GLOBAL, solutions=best[0].point)
        if not self.listed.is_complete:
            return None
        if not self.feasible:
            last = say(task.either(case_phrases.NO_CANDIDATE), f=task.objective)
            return found.then(*self._monotone(found), *self._listing(), last, outcome=Outcome.NONE)
        is_beaten = self.is_in_numbers and all(verdict.failed for verdict in verdicts.values())
        return self._beaten(found) if is_beaten else None

    def _bound(self, value: Term) -> Claim:
        goal = Relation(">=" if self.task.direction > 0 else "<=", self.task.objective, value)
        return Claim(goal, (*self.problem.facts, *map(Fact, self.problem.constraints)))

    def _conditions(self) -> Extremum:
        listed, task = self.listed, self.task
        if listed.conditions:
            found = listed.conditions.stated()
            found = found.then(Prose(case_phrases.ACTIVE_OR_NOT)) if listed.conditions.inequalities else found
        elif listed.kinks:
            found = Extremum(Outcome.NO_CLOSED_FORM)
        else:
            slopes = [self._factored(Slope.of(task, unknown)) for unknown in self.problem.unknowns]
            parts = tuple(part for slope in slopes for part in slope.parts)
            found = Extremum(Outcome.NO_CLOSED_FORM, conditions=tuple(slope.condition for slope in slopes), parts=parts)
        return found.then(Prose(task.either(case_phrases.KINKED)), *self._pieces()) if listed.kinks else found

    def _factored(self, slope: Slope) -> Slope:
        scalars, gradient = self.listed.scalars, slope.condition.lhs
        factored = sympy.factor(scalars.expression(gradient))
        if sum(part.has(*self.listed.symbols) for part in sympy.Mul.make_args(factored)) < 2:
            return slope
        if isinstance(gradient, t.Mul) and size(scalars.spelled(factored)) <= size(gradient):
            return slope
        links = (*slope.chain.links, Link(scalars.spelled(factored), case_phrases.FACTOR))
        return replace(slope, chain=replace(slope.chain, links=links))

    def _pieces(self) -> Iterator[Piece]:
        """The derivative on each side of the kinks, where there is one unknown and the side is not empty."""
        (unknown, *others), facts = self.problem.unknowns, self.problem.facts
        for case in () if others or self.listed.constraints else self.listed.cases():
            sides = [signed(each.gap, side) for each, side in case.sides if side]
            if not case.gaps and not any(holds(opposite(a), (*facts, Fact(b))) for a, b in combinations(sides, 2)):
                chain = Differentiation(case.piece(self.task.objective.body), unknown, facts).chain()
                chain = replace(chain, links=(replace(chain.links[-1], reason=phrases.DIFFERENTIATE),))
                yield from (Prose(_joined(_label(case), case_phrases.PIECE)), chain)

    def _monotone(self, found: Extremum) -> Iterator[Piece]:
        if len(found.conditions) == 1:
            for sign in (signed(found.conditions[0].lhs, direction) for direction in (1, -1)):
                if holds(sign, (*self.problem.facts, *self.problem.domain)):
                    assumed = (Assumption(each, shown=False) for each in self.problem.constraints)
                    start = Derivative(self.task.objective, self.problem.unknowns[0])
                    yield Scope((*assumed, Chain(start, (Link(sign.rhs, case_phrases.EVERYWHERE, sign.sign),))))

    def _listing(self) -> Iterator[Piece]:
        for case, group in groupby(self.listed.candidates, lambda each: each.case):
            for place, each in enumerate(group):
                if place or not (case is None or case.sides or self.problem.inequalities):
                    yield Prose(case_phrases.NEXT_POINT if place else case_phrases.ONE_POINT)
                elif case is None:
                    yield Prose(case_phrases.IRREGULAR)
                else:
                    yield Prose(_joined(_label(case), case_phrases.CASE_POINT))
                yield self._shown(each, *self._kind(each)[1])

    def _shown(self, candidate: Candidate, *more: Piece) -> Scope:
        values = [equal(*pair) for pair in (candidate.point | candidate.multipliers).items()]
        point = Assumption(t.And(*values) if values[1:] else values[0])
        if candidate.value is not None:
            return Scope((point, Chain(self.task.objective, (Link(candidate.value, case_phrases.THERE),)), *more))
        assert candidate.broken is not None  # it has either a value or a broken condition
        met = opposite(candidate.broken)
        check = Chain(met.lhs, (Link(met.rhs, case_phrases.THERE, met.sign),))
        return Scope((point, Prose(case_phrases.RULED_OUT), check))

    def _kind(self, candidate: Candidate) -> tuple[int | None, tuple[Piece, ...]]:
        """1 for a local minimum, -1 for a local maximum and 0 for a saddle, where the Hessian is shown and tells."""
        if self.hessian is None or candidate.value is None:
            return None, ()
        scalars = self.listed.scalars
        root = {scalars.expression(unknown): scalars.expression(value) for unknown, value in candidate.point.items()}
        matrix = sympy.hessian(self.listed.objective, self.listed.symbols).xreplace(root)
        signs = set(np.sign(np.linalg.eigvalsh(np.array(matrix.evalf(), dtype=float)).round(9)).astype(int).tolist())
        kind = 0 if signs >= {1, -1} else None if 0 in signs else signs.pop()
        there = _matrix([[scalars.term(entry) for entry in row] for row in matrix.tolist()])
        why = case_phrases.THERE if there.shape == t.SCALAR else phrases.BY_EIGENVALUES
        links = [Link(there, case_phrases.THERE)]
        links += [Link((sign := signed(there, kind)).rhs, why, sign.sign)] if kind else []
        return kind, (Chain(self.hessian, tuple(links)), *(() if kind is None else (Prose(case_phrases.KINDS[kind]),)))

    def _beaten(self, found: Extremum) -> Extremum:
        """Without constraints, the points are classified, and the best local extremum is kept."""
        task, unknowns = self.task, self.problem.unknowns
        if not self.listed.constraints and not self.listed.kinks:
            grid = [[Derivative(Derivative(task.objective, u), v) for v in unknowns] for u in unknowns]
            self.hessian = Named(task.letters.fresh("H"), _matrix(grid))
            second = sympy.hessian(self.listed.objective, self.listed.symbols).tolist()
            worked = _matrix([[self.listed.scalars.term(entry) for entry in row] for row in second])
            chain = Chain(self.hessian, (Link(worked, phrases.DIFFERENTIATE),))
            found = found.then(
                Prose(case_phrases.HESSIAN if grid[1:] else phrases.SECOND_ORDER), Definition(self.hessian), chain
            )
        found = found.then(*self._listing())
        if witness := self.listed.witness(self.feasible[0].attained):
            found = found.then(Prose(case_phrases.WITNESS), self._shown(witness))
        local = next((each for each in self.feasible if self._kind(each)[0] == task.direction), None)
        if local is not None:
            return replace(found, outcome=Outcome.LOCAL, solutions=local.point, doubt=endings.ONLY_LOCAL)
        return found.then(say(task.either(case_phrases.LOWER_ELSEWHERE), f=task.objective), outcome=Outcome.NONE)


def _matrix(grid: list[list[Term]]) -> Term:
    return t.Block(*grid) if grid[1:] else grid[0][0]


def _label(case: Case) -> list[Text]:
    active = [filled(case_phrases.IS_ACTIVE, gap=each.multiplier) for each in case.active if each.side]
    sides = [filled(case_phrases.WHERE[side], gap=each.gap) for each, side in case.sides]
    return [*sides, *active] or [case_phrases.NONE_ACTIVE]


def _joined(clauses: list[Text], last: Text) -> Text:
    """ "Where this and that, `last`", with a hole of its own for each clause's term."""
    en, zh = (
        [getattr(clause, language).replace("$gap$", f"$gap{place}$") for place, clause in enumerate(clauses)]
        for language in ("en", "zh")
    )
    parts = tuple((f"gap{place}", part) for place, clause in enumerate(clauses) for _, part in clause.parts)
    return Text(f"Where {' and '.join(en)}, {last.en}", f"当 {'、'.join(zh)}时，{last.zh}", parts)

"""Minima and maxima. The methods that suit a problem are tried in turn, until one reaches a verified conclusion."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms import SCALAR, Fact, Named, Proposition, Term
from derivation.terms.typeset import latex
from derivation.writing.calculus import endings, phrases
from derivation.writing.calculus.comparison import by_cases
from derivation.writing.calculus.conclusion import concluded
from derivation.writing.calculus.constraints import posed
from derivation.writing.calculus.dependence import depends, written_out
from derivation.writing.calculus.elimination import eliminated
from derivation.writing.calculus.enumeration import is_in_scalars
from derivation.writing.calculus.inequalities import by_kkt
from derivation.writing.calculus.kinks import is_smooth, rough_parts
from derivation.writing.calculus.limits import require_small
from derivation.writing.calculus.obligations import is_equation
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import SOLVED, Extremum, Outcome, Posed, Task
from derivation.writing.calculus.setting import (
    Letters,
    displayed,
    of_indicators,
    ranges,
    setting,
    with_legend,
    with_numbered_points,
)
from derivation.writing.calculus.subgradients import by_subgradients
from derivation.writing.calculus.transforms import transformed
from derivation.writing.calculus.unknowns import Change, all_as_written, of_covariances
from derivation.writing.calculus.verification import Written, doubt
from derivation.writing.handout import Definition, Piece, Prose

Method = Callable[[Task, Posed], Extremum | None]

_SEARCHED = (Outcome.GLOBAL, Outcome.LOCAL, Outcome.EIGENPROBLEM)


def minimize(
    objective: Term,
    unknowns: Iterable[Term],
    facts: Iterable[Fact] = (),
    constraints: Iterable[Proposition] = (),
    names: Iterable[Named] = (),
) -> Extremum:
    """A constraint is an equation, an inequality, or a family of either. So is a fact that speaks of an unknown."""
    return _extremum(1, objective, tuple(unknowns), (*facts, *map(Fact, constraints)), tuple(names))


def maximize(
    objective: Term,
    unknowns: Iterable[Term],
    facts: Iterable[Fact] = (),
    constraints: Iterable[Proposition] = (),
    names: Iterable[Named] = (),
) -> Extremum:
    return _extremum(-1, objective, tuple(unknowns), (*facts, *map(Fact, constraints)), tuple(names))


def _extremum(
    direction: int, objective: Term, named: tuple[Term, ...], facts: tuple[Fact, ...], names: tuple[Named, ...]
) -> Extremum:
    """`named` are the unknowns as the caller names them, which the solutions keep."""
    if objective.shape != SCALAR:
        raise DerivationError(f"an objective must be a scalar, and this one is {objective.shape}")
    require_small(objective)
    if not named:
        raise DerivationError("name at least one unknown")
    objective = with_numbered_points(objective)
    facts += of_indicators((objective,))
    stated = (objective, *(fact.proposition for fact in facts))
    meant = all_as_written(named, stated)
    unknowns = tuple(dict.fromkeys(each for group in meant.values() for each in group))
    letters = Letters((*stated, *unknowns, *names))
    changes = {unknown: change for unknown in unknowns if (change := Change.of(unknown, letters, stated))}
    variables = {changes[u].old if u in changes else u: changes[u].value if u in changes else u for u in unknowns}
    covariances = of_covariances(objective, unknowns, facts)
    facts += covariances
    written = Written(posed(objective, direction, tuple(variables), facts, names), variables)
    for change in changes.values():
        objective, facts, names = change.forth(objective), change.facts(facts), ()
    solved_for = tuple(each for u in unknowns for each in (changes[u].new if u in changes else (u,)))
    problem = posed(objective, direction, solved_for, facts, names)
    binding = (objective, *problem.equations, *problem.inequalities)
    if idle := next((u for u in solved_for if not any(depends(node, u) for node in binding)), None):
        raise DerivationError(f"the objective does not depend on {latex(idle)}")
    found = _best_attempt(problem, written)
    told = tuple(piece for change in changes.values() for piece in change.told)
    solutions: dict[Term, Term] = {}
    for name, group in meant.items():
        values = [changes[u].solution(found.solutions) if u in changes else found.solutions.get(u) for u in group]
        if known := [value for value in values if value is not None]:
            solutions |= {name: known[0]} if len(group) == 1 else dict(zip(group, known, strict=False))
    shown = tuple(each for name, group in meant.items() for each in (group if group[1:] else (name,)))
    return replace(
        found,
        unknowns=shown,
        needs=(*covariances, *found.needs),
        solutions=solutions,
        parts=(*told, *found.parts),
        pieces=with_legend((*told, *found.pieces)),
    )


def _best_attempt(problem: Posed, written: Written) -> Extremum:
    """The first verified extremum, or absence of one. Else a local one, verified conditions, or the first attempt."""
    attempts = []
    for found in _attempts(problem, written):
        if found.verified and found.outcome is not Outcome.NO_CLOSED_FORM:
            return found
        attempts.append(found)
    local = (found for found in attempts[::-1] if found.outcome is Outcome.LOCAL)
    return next(local, None) or next((found for found in attempts if found.verified), attempts[0])


def _attempts(problem: Posed, written: Written) -> Iterator[Extremum]:
    for method in _methods(_easier(problem.task(), problem)[1]):
        task = problem.task() if method is not by_cases else replace(problem.task(), facts=problem.facts)
        inner_task, inner, lead = _easier(task, problem)
        if (found := method(inner_task, inner)) is None:
            continue
        found = replace(found, parts=(*lead, *found.parts), is_only=found.is_only and is_smooth(inner))
        found = _judged(found, task, problem, written)
        found = replace(
            found,
            needs=tuple(Fact(written_out(n.proposition, inner_task.names[len(task.names) :])) for n in found.needs),
        )
        if method is not _relaxed or (found.verified and found.outcome in (Outcome.GLOBAL, Outcome.LOCAL)):
            yield found


def _easier(task: Task, problem: Posed) -> tuple[Task, Posed, tuple[Piece, ...]]:
    if (change := transformed(task, problem)) is None:
        return task, problem, ()
    objective, steps, facts, names = change
    task = replace(task, objective=objective, facts=(*task.facts, *facts), names=(*task.names, *names))
    return task, replace(problem, objective=objective, facts=(*problem.facts, *facts)), steps


def _methods(problem: Posed) -> Iterator[Method]:
    is_rough = any(rough_parts(problem.objective, problem))
    in_scalars = is_in_scalars(problem)
    in_numbers = in_scalars and all(v in problem.unknowns for node in problem.nodes for v in t.variables(node))
    if not is_rough and not problem.inequalities:
        yield _smooth
    if in_numbers:
        yield by_cases
    if is_rough:
        yield by_subgradients
    if problem.inequalities and not any(map(is_equation, problem.inequalities)):
        yield _relaxed
    if problem.inequalities and not is_rough:
        yield by_kkt
    if in_scalars and not in_numbers:
        yield by_cases
    if is_rough:
        yield _smooth


def _smooth(task: Task, problem: Posed) -> Extremum:
    """Where there are kinks or inequalities after all, a stationary point may be shown best, but nothing else."""
    found = by_kkt(task, problem) if problem.inequalities else eliminated(task, problem.unknowns, problem.equations)
    is_sound = is_smooth(problem) or found.outcome not in (Outcome.NONE, Outcome.NO_CLOSED_FORM)
    return found if is_sound else replace(found, doubt=endings.NOT_SMOOTH)


def _relaxed(task: Task, problem: Posed) -> Extremum | None:
    """The best point without the inequalities, which is the answer if it meets them."""
    if not all(any(depends(node, u) for node in (problem.objective, *problem.equations)) for u in problem.unknowns):
        return None
    found = eliminated(task, problem.unknowns, problem.equations)
    return replace(found, parts=(Prose(phrases.RELAXED), *found.parts)) if found.outcome in SOLVED else None


def _judged(found: Extremum, task: Task, problem: Posed, written: Written) -> Extremum:
    """With its conclusion, which is taken back unless it is verified, and with its setting."""
    named = task.objective
    listed = tuple(each for each in problem.constraints if Fact(each) not in task.facts)
    statement: tuple[Piece, ...] = (say(task.either(phrases.TASK)), Definition(named, ranges(named)))
    over = (Prose(phrases.OVER), *displayed(t.Optimum(problem.kind, named, problem.unknowns, listed)))
    opening = setting((named, *problem.unknowns, *listed, *problem.names), task.facts, named)
    opening += (*statement, *(over if listed or len(problem.unknowns) > 1 else ()))
    if found.outcome in SOLVED and found.solutions:
        found = concluded(found, task, problem)
    if why := found.doubt or doubt(found, opening, problem, written):
        found = endings.doubted(found, task, why)
    searched = (Prose(endings.SEARCHED),) if found.verified and found.outcome in _SEARCHED else ()
    parts = (*(() if named is problem.objective else statement), *map(endings.unboxed, found.parts))
    return replace(found, parts=parts, pieces=(*opening, *found.parts, *searched))

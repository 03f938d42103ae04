"""Relations of probability that have the form of a definition or an assumption, and yet claim something.

Bayes' rule has a new density on its left, and `A x + b ~ N(m, S)` has the sign of an assumption.
"""

from derivation.meaning import learning
from derivation.meaning.names import items_of
from derivation.meaning.probability.information import is_measure
from derivation.meaning.probability.laws import law_in
from derivation.meaning.probability.unknown_laws import densities_in, is_determined
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.scope import Scope
from derivation.rules import steps, stipulations
from derivation.rules.conclusions import upheld, weighed
from derivation.rules.decisions import Decision, undecided
from derivation.rules.explanations import unsaid_independence
from derivation.rules.failure import Failure
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Result
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role


def as_law(link: Link, scope: Scope, options: Options) -> Decision | None:
    """For a density or a measure of information on the left. None where it may be a definition or a model."""
    lhs, rhs = link.statement.lhs, link.statement.rhs
    head = learning.head_of(lhs, scope)
    if head is None or not link.is_first or link.statement.sign not in ("=", "propto"):
        return None
    is_measured = is_measure(lhs)
    relates = bool(densities_in(scope, [rhs])) or any(map(is_measure, s.walk(rhs)))
    if not (is_measured or (head.name.font == "density" and (relates or is_determined(scope, lhs)))):
        return None
    outcome = judge_step(Goal(link.statement), scope, seed=options.seed)
    if outcome.passed:
        tells = relates and not is_measured and stipulations.is_fresh(head, scope)
        after = stipulations.stipulate(link, scope).scope if tells else scope
        return Decision(steps.passed(link, outcome, options), after, outcome)
    failure = Failure(link, scope, outcome, options.seed, is_law=True)
    if outcome.result is not Result.FAILED or failure.doubts(Gravity.GRAVE) or link.role is Role.UPDATE:
        return None
    if unsaid_independence.explain(failure):
        return None
    decision = weighed(failure, options)
    return decision if decision.is_remark or decision.warning or decision.step.verdict.is_pass else None


def as_distribution(link: Link, scope: Scope, options: Options) -> Decision | None:
    """For the law of an expression, or of a name with a definition. None where it is assumed."""
    statement = link.statement
    head = learning.head_of(statement.lhs, scope)
    is_made = (head is None and not isinstance(statement.lhs, s.Sequence | s.Matrix | s.Fence)) or (
        head is not None and head.parameters is None and learning.definition_for(head, scope) is not None
    )
    if not is_made or link.order or not law_in(statement.rhs, is_sure=True) or s.Dots() in items_of(statement.lhs):
        return None
    outcome = judge_step(Goal(statement), scope, seed=options.seed)
    if outcome.passed:
        return upheld(link, scope, outcome, options)
    if outcome.result is Result.FAILED:
        return weighed(Failure(link, scope, outcome, options.seed, is_law=True), options)
    return undecided(link, scope, outcome) if outcome.result is Result.UNDECIDED else None

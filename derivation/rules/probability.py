"""Relations of probability that have the form of a definition or an assumption, and yet claim something.

Bayes' rule has a new density on its left, and `A x + b ~ N(m, S)` has the sign of an assumption.
"""

from dataclasses import replace

from derivation.meaning import customs, learning
from derivation.meaning.names import Name, as_relation, items_of
from derivation.meaning.probability.calls import densities_in
from derivation.meaning.probability.given_densities import is_determined, is_posterior
from derivation.meaning.probability.information import is_measure
from derivation.meaning.probability.known_laws import is_known
from derivation.meaning.probability.laws import has_scalar_spread, law_in, typical_member
from derivation.meaning.probability.supports import counted_values, orders_in
from derivation.meaning.probability.worked_moments import is_worked_moment, moment_name, with_value
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.records import Assumption, Attribution, Statement
from derivation.meaning.scope import Scope
from derivation.results import Verdict
from derivation.rules import steps, stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.conclusions import upheld, weighed
from derivation.rules.decisions import Decision, given, undecided
from derivation.rules.explanations import unsaid_independence
from derivation.rules.failure import Failure
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Result
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality, Role


def as_law(link: Link, scope: Scope, options: Options) -> Decision | None:
    """For a density or a measure of information on the left. None where it may be a definition or a model."""
    lhs, rhs = link.statement.lhs, link.statement.rhs
    if not link.is_first or link.statement.sign not in ("=", "propto"):
        return None
    head, is_modelled = learning.head_of(lhs, scope), is_known(scope, lhs)
    if head is None and not is_modelled:
        return None
    is_measured, is_density = is_measure(lhs), head is not None and head.name.font == "density"
    relates = bool(densities_in(scope, [rhs])) or any(map(is_measure, s.walk(rhs)))
    relates |= link.statement.sign == "propto" and is_posterior(scope, lhs)
    if not (is_measured or is_modelled or (is_density and (relates or is_determined(scope, lhs)))):
        return None
    decision = judged_as_law(link, scope, options, relates=relates)
    tells = not is_measured and (not is_density if is_modelled else relates)
    if decision and decision.step.verdict.is_pass and tells and head and stipulations.is_fresh(head, scope):
        return replace(decision, scope=stipulations.stipulate(link, scope).scope)
    return decision


def judged_as_law(link: Link, scope: Scope, options: Options, *, relates: bool = False) -> Decision | None:
    """A pass or a remark. Unless it `relates` densities to each other, what words stipulate is not accused."""
    outcome = judge_step(Goal(link.statement), scope, seed=options.seed)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    failure = Failure(link, scope, outcome, options.seed, is_law=True)
    if outcome.result is not Result.FAILED or failure.doubts(Gravity.GRAVE) or link.role is Role.UPDATE:
        return None
    if link.is_stipulated and not relates:
        return None
    if unsaid_independence.explain(failure):
        return None
    decision = weighed(failure, options)
    return decision if decision.is_remark or decision.warning or decision.step.verdict.is_pass else None


def as_bare_law(link: Link, scope: Scope) -> Decision | None:
    """`q = N(m, S)` defines the density q, at each variable that the section writes it with."""
    letter, law = link.statement.lhs, link.statement.rhs
    named, written = scope.survey.mention(letter), law_in(law)
    if not (named and written and link.is_first) or written.point or named.name.letter not in customs.BARE_LAW:
        return None
    points = sorted(point for name, point in scope.survey.links_in(scope.place.section) if name == named.name)
    for point in [each for each in points if each.is_bare and not each.arity] or [Name("x")]:
        density = s.Juxtaposition((letter, s.Fence("(", ")", (s.Symbol(point.letter, point.font),))))
        if not (head := learning.head_of(density, scope)) or head.name.font != "density":
            return None
        scope = learning.define(scope, head, Statement(density, "=", law), link.text)
    return given(link, scope, Rule.DEFINITION, "a definition of a density")


def as_sample(link: Link, scope: Scope) -> Decision | None:
    """`X, Y ~ N(0, 1)` and `X_1, ..., X_n ~ N(0, 1)` give each of them that law."""
    statement, listed = link.statement, link.statement.lhs
    if not (
        isinstance(listed, s.Sequence)
        and set(listed.separators) == {","}
        and (law := law_in(statement.rhs, is_sure=True))
    ):
        return None
    typical = typical_member(listed)
    members = listed.items if typical is listed else (typical,)
    if not all(map(scope.survey.mention, members)):
        return None
    scope = learning.expect(scope, listed, "scalar") if has_scalar_spread(law) else scope
    for member in members:
        own = replace(statement, lhs=member, subject=None, is_iid=statement.is_iid and len(members) == 1)
        scope = scope.assuming(Assumption(own, link.text, scope.place, passing=link.cues.hedged))
    if statement.is_iid and len(members) > 1:
        scope = scope.assuming(Assumption(Attribution(Quality.INDEPENDENT, members), link.text, scope.place))
    return given(link, scope, Rule.ASSUMPTION, "an assumption")


def with_worked_moment(link: Link, scope: Scope, decision: Decision) -> Scope:
    """The link's right side becomes the value of the moment that heads its chain, where no law has given that."""
    subject, value, signs = link.statement.subject, link.statement.rhs, link.chain.statement.signs
    name = moment_name(subject) if subject else None
    if not (subject and name) or decision.is_remark or link.is_questioned or link.cues.hedged:
        return scope
    if isinstance(value, s.Broken) or any(each.name != "=" for each in signs if each.span <= link.sign.span):
        return scope
    earlier = scope.definitions.get(name, ())
    goes_on = not link.is_first and any(each.place.passage == scope.place.passage for each in earlier)
    used = decision.outcome.reading.definitions if decision.outcome and decision.outcome.reading else ()
    is_unexplained = decision.step.verdict is Verdict.UNREAD or (decision.step.set_aside and link.formula.display)
    is_open = goes_on or is_unexplained or any(map(is_worked_moment, used))
    return with_value(scope, subject, value) if is_open else scope


def with_support(link: Link, scope: Scope) -> Scope:
    """A range that follows the formula of a law in its paragraph is kept with that formula."""
    relation = as_relation(link.chain.statement)
    newest = (found[0] for found in scope.definitions.values())
    near = [each for each in newest if each.head and each.place.paragraph == scope.place.paragraph]
    said = max(near, key=lambda each: (each.place.line or 0, each.place.span), default=None)
    if not (link.is_first and said and said.head and isinstance(fence := items_of(said.head)[-1], s.Fence)):
        return scope
    letters = {each.sides[-1] if isinstance(each, s.Relation) else each for each in fence.items}
    is_range = not letters.isdisjoint(side for order in orders_in(relation) for side in order)
    if not (is_range or counted_values(said.head, [relation])) or relation in said.ranges:
        return scope
    return scope.defining(replace(said, ranges=(*said.ranges, relation)))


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

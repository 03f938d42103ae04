r"""`f(x) = ...` defines a function, and after the words "the Gaussian density" it also claims to be that density.

The formula is compared with the law's own, in the formula's letters. One that differs and still sums to 1 is the
density of something else, and is left alone.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import permutations

from derivation import terms as t
from derivation.judges import judge
from derivation.meaning import customs
from derivation.meaning.names import MINUS_ONE, TWO, UNIT, ZERO, Name, items_of, without_superscript
from derivation.meaning.probability.calls import calls_in, densities_in
from derivation.meaning.probability.laws import law_in, said_law
from derivation.meaning.readings import Goal
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.rules import steps, stipulations
from derivation.rules.conclusions import concluded
from derivation.rules.decisions import Decision
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Result
from derivation.rules.ruling import Level, rule_on
from derivation.rules.sides import sides_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.named_laws import laws_named
from derivation.terms.distributions import LAWS, Parameter, law_of

_NOT_PARAMETERS = ("e", "pi", "Gamma", "B", "I", "T")
_COUNTING = ("bernoulli", "binomial", "poisson", "geometric")  # which P(X = k) may be, although no word names them
_PLAIN_WORDS = (s.Word("exp"), s.Word("det"), s.Word("Gamma"))


def as_quoted_density(link: Link, scope: Scope, options: Options) -> Decision | None:
    letter, fence = items_of(link.statement.lhs)[0], items_of(link.statement.lhs)[-1]
    named, body = scope.survey.mention(letter), link.statement.rhs
    if not (named and named.name.letter in customs.QUOTED_DENSITY and isinstance(fence, s.Fence) and link.is_first):
        return None
    first = fence.items[0]
    if isinstance(first, s.Relation) and first.signs != ("=",):
        return None
    point = first.sides[-1] if isinstance(first, s.Relation) else first
    is_formula = not (densities_in(scope, [body]) or any(law_in(s.Juxtaposition(call)) for call in calls_in([body])))
    if not is_formula or any(isinstance(each, s.Word) and each not in _PLAIN_WORDS for each in s.walk(body)):
        return None
    letters, failures = _letters(body, point, scope), []
    keys = laws_named(link.lead.read())[:2]
    is_averaged = isinstance(first, s.Relation) and any(
        "averaged" in scope.survey.uses[x] for x in scope.survey.names(first)
    )
    for key in dict.fromkeys((*keys, *_COUNTING * is_averaged)) if letters is not None else ():
        for values in _parameters(key, letters or []):
            separators = ("|", *(",",) * (len(values) - 1))
            law = s.Juxtaposition((s.Word(key.capitalize()), s.Fence("(", ")", (point, *values), separators)))
            statement, supposed = replace(link.statement, lhs=law), _with_conditions(scope, key, values)
            outcome = judge_step(Goal(statement), supposed, seed=options.seed, effort=Effort.SECOND_LOOK)
            if outcome.passed:
                step = steps.passed(link, outcome, options)
                step = replace(step, reason=f"it is the density of the {key} law; {step.reason}")
                after = stipulations.stipulate(link, scope).scope
                return Decision(step, _with_law(after, first, key, values), outcome)
            if outcome.result is Result.FAILED and key in keys:
                own = replace(link, statement=statement, left=replace(link.left, node=law))
                failures.append(Failure(own, supposed, outcome, options.seed, is_law=True))
    return _misquoted(failures, link, scope, options)


def _with_law(scope: Scope, argument: s.Node, key: str, values: tuple[s.Node, ...]) -> Scope:
    """The X of P(X = k), or the capital of the x of f(x), has that law, where the notes take moments of it."""
    variable = argument.sides[0] if isinstance(argument, s.Relation) else argument
    if not isinstance(variable, s.Symbol) or len(variable.letter) > 1:
        return scope
    random = replace(variable, letter=variable.letter.upper())
    uses = scope.survey.uses[Name(random.letter, random.font)]
    return said_law(scope, random, key, values) if "averaged" in uses and "array" not in uses else scope


def _misquoted(failures: list[Failure], link: Link, scope: Scope, options: Options) -> Decision | None:
    """Only where one edit of the formula gives the law, or the formula has all the marks of a Gaussian."""
    if any(_sums_to_one(each) for each in failures[:1]):
        return None
    for failure in failures[:2]:
        ruling = rule_on(failure)
        repair = ruling.accusation.repair if ruling.accusation else None
        is_gaussian = s.Symbol("pi") in s.walk(link.statement.rhs) and not t.holds_any(failure.claim.goal, t.Opaque)
        if ruling.level is not Level.SILENCE and ((repair and not repair.edits_left) or (is_gaussian and not repair)):
            decision = replace(concluded(failure, ruling, options), ruling=ruling)
            reason = f"it is not {unparse(failure.link.statement.lhs)}, which the words before it name"
            if decision.step.verdict.is_finding:
                return replace(decision, step=replace(decision.step, reason=reason), scope=scope)
            return replace(decision, scope=stipulations.stipulate(link, scope).scope)
    return None


def _sums_to_one(failure: Failure) -> bool:
    law, formula = sides_of(failure.claim)
    if not (law_of(law) and isinstance(law.arguments[0], t.Var) and isinstance(failure.claim.goal, t.Relation)):
        return False
    ratio, x = t.bind(t.Div(formula, law), law.arguments[0])
    total = t.Mean(ratio, [t.Outcome(t.Quantity(x.name), x)], t.substitute(law, {law.arguments[0]: x}))
    return judge(t.Claim(t.equal(total, t.Constant(1)), failure.claim.facts), seed=failure.seed, cited=True).passed


def _letters(body: s.Node, point: s.Node, scope: Scope) -> list[s.Node] | None:
    """The names in the formula that may be parameters. None if it lacks the point."""

    def named(node: s.Node) -> Iterator[s.Node]:
        if isinstance(node, s.Script) and node.sup is not None and (own := scope.survey.mention(node)) and own.powers:
            yield from (*named(without_superscript(node)), *named(node.sup))
        elif own := scope.survey.mention(node):
            is_sign = own.name.font == "word" or own.name.letter in _NOT_PARAMETERS
            yield from () if is_sign else (node,)
        else:
            yield from (each for child in s.children(node) for each in named(child))

    found = list(dict.fromkeys(named(body)))
    return [each for each in found if each != point] if point in found else None


def _letter(node: s.Node) -> str:
    return next(each.letter for each in s.walk(node) if isinstance(each, s.Symbol))


def _parameters(key: str, letters: list[s.Node]) -> list[tuple[s.Node, ...]]:
    """The ways in which these letters may be the parameters of the law."""
    if key != "normal":
        orders = permutations(letters) if len(letters) == len(LAWS[key].parameters) else ()
        is_counted = LAWS[key].parameters[0] is Parameter.COUNT
        return [each for each in orders if not is_counted or _letter(each[0]) in customs.SIZE.set - {"p", "q"}]
    means = [each for each in letters if _letter(each) in customs.MEAN] or [ZERO]
    spreads = [each for each in letters if each not in means and _letter(each) not in customs.SIZE] or [UNIT]
    if len(means) > 1 or len(spreads) > 1:
        return []
    spread = spreads[0]
    if spread == UNIT or _letter(spread) == "Sigma":
        return [(means[0], spread)]
    powers = [TWO] if _letter(spread) == "sigma" else [UNIT, MINUS_ONE, *[TWO] * _letter(spread).islower()]
    return [(means[0], s.Script(spread, None, power) if power != UNIT else spread) for power in powers]


def _with_conditions(scope: Scope, key: str, values: tuple[s.Node, ...]) -> Scope:
    """That the parameters are in their ranges."""
    conditions = []
    for kind, value in zip(LAWS[key].parameters, values, strict=True):
        base = without_superscript(value) if isinstance(value, s.Script) and value.sup else value
        if kind in (Parameter.POSITIVE, Parameter.PROBABILITY, Parameter.SPREAD) and base != UNIT:
            conditions.append(Statement(base, "succ" if _letter(base)[0].isupper() else ">", ZERO))
        conditions += [Statement(base, "<", UNIT)] * (kind is Parameter.PROBABILITY)
    said = (Assumption(each, f"{unparse(each.lhs)} is a parameter of the law", scope.place) for each in conditions)
    return reduce(Scope.assuming, said, scope)

r"""A sentence such as "the median is `m = \ln 2 / \lambda`" defines m, and makes a claim about a law.

The glossary says what each such result claims. One that holds of a subject in view passes. One that does not earns a
warning if a small edit mends it, or if the words are plain and can mean only one subject.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from derivation.judges import judge
from derivation.meaning.names import TWO, UNIT, ZERO, items_of, rebuilt
from derivation.meaning.probability.given_laws import Form, GivenLaw, given_laws
from derivation.meaning.probability.known_laws import has_laws
from derivation.meaning.probability.models import normaliser
from derivation.meaning.probability.supports import counted_range, range_of
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.records import Definition, Place, Statement
from derivation.meaning.relevance import has_averages
from derivation.meaning.scope import Scope
from derivation.rules import steps, stipulations
from derivation.rules.conclusions import warned_if_mended
from derivation.rules.decisions import Decision
from derivation.rules.explanations.rounding import is_rounding
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome
from derivation.rules.outcomes import Result as Fared
from derivation.rules.worked.glossary import RESULTS, Of, Result
from derivation.rules.worked.known_numbers import DATA, is_literal
from derivation.rules.worked.values import bracketed, doubted, has_decimals, is_near, is_numeric
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.quantities import WORDS

_MOST_SUBJECTS = 2
_HOLE = s.Symbol("v", "fraktur")
_OFFSET = s.Number(Fraction(1, 7))
_DRESS = re.compile(r"\\(?:math[a-z]+|boldsymbol|operatorname|text)|[\\{}\s]")


class _Subject(NamedTuple):
    place: Place
    label: str
    parts: dict[str, str]  # in LaTeX, by their names in a test


def _newest(scope: Scope, is_wanted: Callable[[Definition], bool]) -> list[Definition]:
    found = (each for own in scope.definitions.values() for each in own[:1] if each.head and is_wanted(each))
    return sorted(found, key=lambda each: (each.place.paragraph, each.place.line or 0, each.place.span), reverse=True)


def _variables(scope: Scope) -> Iterator[_Subject]:
    for law in (each for each in given_laws(scope) if each.said and len(each.variables) == 1):
        label = unparse(law.variables[0])
        yield _Subject(law.said[0].place, label, {"X": label} | ({} if law.is_discrete else {"continuous": label}))
    for said in _newest(scope, lambda each: each.name.is_capital and each.parameters is None):
        if has_laws(scope, [said.body]) and not has_averages(scope, scope.survey.names(said.body)):
            yield _Subject(said.place, label := said.name.latex, {"X": label, "continuous": label})


def _total(scope: Scope, law: GivenLaw, said: Definition) -> str | None:
    """The sum or the integral of a law's formula over its range, with 1 for its unknown factor."""
    text, ends = range_of(scope, said, law.letters)
    if (factor := normaliser(said)) is None:
        return None
    total = unparse(bracketed(_put(text, factor, bracketed(UNIT))))
    for letter, own in zip(
        law.letters, [counted_range(said, x) for x in law.letters] if law.is_discrete else ends or (), strict=False
    ):
        if own is None:
            return None
        x, low, high = (
            unparse(letter),
            unparse(own.low) if own.low else r"-\infty",
            unparse(own.high) if own.high else r"\infty",
        )
        total = (
            rf"(\sum_{{{x} = {low}}}^{{{high}}} {total})"
            if law.is_discrete
            else rf"(\int_{{{low}}}^{{{high}}} {total} \, d{x})"
        )
    return total if ends or law.is_discrete else None


def _samples(scope: Scope) -> Iterator[_Subject]:
    """The members are numbered by the letter that the notes first sum over."""
    index, (_, size) = next(iter(scope.survey.limits.items()), ("i", (None, s.Symbol("n"))))
    for law in (each for each in given_laws(scope) if each.said):
        said, parts = law.said[0], {"i": index, "n": unparse(size)}
        if law.named and (named := scope.survey.mention(law.variables[0])):
            member = f"{named.name.stem.latex.lower()}_{index}"
            yield _Subject(said.place, said.text, parts | {"p_i": f"p({member})"})
        elif isinstance(said, Definition) and law.form in (Form.DENSITY, Form.MASSES):
            (x, *others), (body, ends) = law.letters, range_of(scope, said, law.letters)
            if total := _total(scope, law, said):
                parts["total"] = total
            if not others:
                parts |= {
                    "p_i": unparse(_put(body, x, s.Script(x, s.Symbol(index)))),
                    "p": unparse(body),
                    "x": unparse(x),
                }
            if ends and not law.is_discrete:
                low, high = ends[0]
                parts |= {"low": unparse(low) if low else r"-\infty", "high": unparse(high) if high else r"\infty"}
            yield _Subject(said.place, said.text, parts)


def _functions(scope: Scope) -> Iterator[_Subject]:
    for said in _newest(scope, lambda each: len(each.parameters or ()) == 1 and each.name.font != "density"):
        (variable,), names = said.parameters or (), scope.survey.names(said.body)
        if scope.survey.names(variable) <= names and not any("array" in scope.survey.uses[each] for each in names):
            yield _Subject(
                said.place, label := unparse(items_of(said.head or said.body)[0]), {"f": label, "x": unparse(variable)}
            )


def _arrays(scope: Scope, *, are_matrices: bool) -> list[Definition]:
    def is_one(said: Definition) -> bool:
        behind = (
            x.body for name in scope.closure(scope.survey.names(said.body)) for x in scope.definitions.get(name, ())
        )
        grids = [
            each
            for body in (said.body, *(behind if are_matrices else ()))
            for each in s.walk(body)
            if isinstance(each, s.Matrix)
        ]
        is_matrix = any(len(each.rows) > 1 and len(each.rows[0]) > 1 for each in grids)
        is_listed = bool(grids) or any(isinstance(x, s.Fence) and len(x.items) > 1 for x in s.walk(said.body))
        return is_listed and is_matrix == are_matrices and not said.parameters and is_numeric(said.body, scope)

    return _newest(scope, is_one)


def _matrices(scope: Scope) -> Iterator[_Subject]:
    for said in _arrays(scope, are_matrices=True):
        yield _Subject(said.place, label := unparse(said.head or said.body), {"A": f"{{{label}}}"})


def _systems(scope: Scope) -> Iterator[_Subject]:
    sides = [each for each in _arrays(scope, are_matrices=False) if each.name.letter in "by"]
    for matrix, said in product(_matrices(scope), sides[:1]):
        label = unparse(said.head or said.body)
        yield _Subject(matrix.place, f"{matrix.label} and {label}", matrix.parts | {"b": label})


def _data(scope: Scope) -> Iterator[_Subject]:
    for said in (each for each in reversed(scope.values) if each.name == DATA):
        numbers = [f"({unparse(each)})" for each in s.children(said.body)]
        parts = {"sum": " + ".join(numbers), "squares": " + ".join(f"{each}^2" for each in numbers)}
        yield _Subject(said.place, "the data", parts | {"n": str(len(numbers))})


_SUBJECTS: dict[Of, Callable[[Scope], Iterator[_Subject]]] = {
    Of.VARIABLE: _variables,
    Of.SAMPLE: _samples,
    Of.FUNCTION: _functions,
    Of.MATRIX: _matrices,
    Of.SYSTEM: _systems,
    Of.ARGUMENT: lambda scope: iter((_Subject(scope.place, "its argument", {}),)),
    Of.DATA: _data,
}


def _put(node: s.Node, old: s.Node, new: s.Node) -> s.Node:
    """Outside `new`, the result stands nowhere in the source."""
    if isinstance(node, s.Script) and node.base == old and isinstance(new, s.Script) and node.sub is None:
        return replace(new, sup=node.sup)
    return new if node == old else replace(rebuilt(node, lambda child: _put(child, old, new)), span=s.NOWHERE)


def _claims(tests: tuple[str, ...], parts: dict[str, str], link: Link) -> Iterator[tuple[Link, Statement | None]]:
    """The link as each test reads it. One that only gives the left side a meaning keeps the author's right side.

    Any other comes with the same test of another value, which shows whether the value matters to it.
    """
    for test in tests:
        if not set(re.findall(r"<(\w+)>", test)) <= parts.keys():
            continue
        text = re.sub(r"<(\w+)>", lambda name: f" {parts[name[1]]} ", test).replace("#", r"\mathfrak{v}")
        relation = parse_expression(text)
        assert isinstance(relation, s.Relation)
        (left, right), (sign,) = relation.sides, relation.signs
        if right == _HOLE and _HOLE not in s.walk(left):
            yield link.with_left(replace(_put(left, _HOLE, _HOLE), span=link.statement.lhs.span)), None
        elif link.statement.sign == "=":
            value = bracketed(link.statement.rhs)
            other = bracketed(s.Sum((s.Juxtaposition((TWO, value)), _OFFSET), ("+", "+")))
            control = Statement(_put(left, _HOLE, other), sign, _put(right, _HOLE, other))
            claim = link.with_left(_put(left, _HOLE, value)).with_right(_put(right, _HOLE, value))
            yield replace(claim, statement=replace(claim.statement, sign=sign)), control


def _spelt(side: s.Node) -> tuple[str, dict[str, str]]:
    """The left side as the glossary spells it, with its argument."""
    first, *rest = items_of(side)
    if len(rest) == 1 and isinstance(rest[0], s.Fence) and rest[0].open == "(" and rest[0].items:
        argument = rest[0].items[0]
        is_letter = isinstance(getattr(argument, "base", argument), s.Symbol) and "," not in rest[0].separators[:1]
        return (_DRESS.sub("", unparse(first)) + "()", {"v": unparse(argument)}) if is_letter else ("", {})
    return _DRESS.sub("", unparse(side)), {}


def _is_surely_false(link: Link, claim: Link, scope: Scope, outcome: Outcome, seed: int) -> bool:
    """Whether it fails in no unknowns but those of its subject, and by more than rounding."""
    reading, rhs = outcome.reading, link.statement.rhs
    if outcome.result is not Fared.FAILED or not (reading and outcome.claim) or outcome.is_partial or reading.strains:
        return False
    if any(each.gravity > Gravity.SLIGHT for each in reading.doubts) or link.has_unit:
        return False
    failure = Failure(claim, scope, outcome, seed)
    if claim.statement.rhs is rhs:
        is_exact = not is_rounding(outcome.claim, (claim.statement.lhs, rhs), seed)
        is_closed = not (failure.left | failure.right) - failure.constrained and bool(failure.right) == bool(
            failure.left
        )
    else:
        is_exact, is_closed = not has_decimals(rhs), is_literal(rhs, scope) == (not failure.left | failure.right)
    return is_exact and is_closed and judge(outcome.claim, seed=seed).failed


def _meets_the_rest(result: Result, parts: dict[str, str], link: Link, scope: Scope, seed: int) -> bool:
    if result.is_triangular and not _is_triangular(link.statement.rhs):
        return False
    claims = (claim.statement for claim, _ in _claims(result.also, parts, link))
    return not result.also or any(judge_step(Goal(each), scope, seed=seed).passed for each in claims)


def _is_triangular(side: s.Node) -> bool:
    """Whether it is written out with zeros on one side of its diagonal, and no minus on that."""
    *scales, matrix = items_of(side)
    if not isinstance(matrix, s.Matrix) or any(isinstance(each, s.Matrix) for each in scales):
        return False
    cells = {(i, j): cell for i, row in enumerate(matrix.rows) for j, cell in enumerate(row)}
    filled = [j - i for (i, j), cell in cells.items() if cell not in (ZERO, s.Empty())]
    diagonal = (cell for (i, j), cell in cells.items() if i == j)
    is_positive = not any(isinstance(each, s.Sum) and each.signs[0] == "-" for each in diagonal)
    return is_positive and min(filled, default=0) * max(filled, default=0) >= 0


def _decided(
    result: Result, parts: dict[str, str], link: Link, scope: Scope, after: Scope, options: Options
) -> Decision | None:
    own = unparse(items_of(link.statement.lhs)[0])
    in_reach = (x for x in _SUBJECTS[result.of](scope) if scope.is_in_view(x.place) or not link.is_in_long_notes)
    newest = {each.label: each for each in reversed(list(in_reach)) if each.label != own}
    subjects, failed = sorted(newest.values(), key=lambda each: -each.place.paragraph)[:_MOST_SUBJECTS], []
    effort = Effort.SECOND_LOOK if link.is_in_long_notes else Effort.FULL
    for subject in subjects:
        named = parts | subject.parts
        counts = {named[each] for each in "kn" if named.get(each, "").isalpha()}
        scope = replace(scope, survey=replace(scope.survey, sizes=scope.survey.sizes | counts)) if counts else scope
        for claim, control in _claims(result.tests, named, link):
            outcome = judge_step(Goal(claim.statement), scope, seed=options.seed, effort=effort)
            if outcome.passed and control and judge_step(Goal(control), scope, seed=options.seed, effort=effort).passed:
                return None
            if outcome.passed and not _meets_the_rest(result, named, link, scope, options.seed):
                return None
            if outcome.passed:
                step, what = (
                    steps.passed(link, outcome, options),
                    f"it is the {result.name} of {subject.label}{subject.place}",
                )
                return Decision(replace(step, reading=(what, *step.reading)), after, outcome)
            failed.append((claim, outcome))
    is_named = result.name in link.cues.quantities or result.name not in WORDS
    if len(subjects) != 1 or not (failed and is_named) or link.cues.hedged or link.cues.is_changed:
        return None
    (claim, outcome), after = failed[0], stipulations.provisional(scope, after)
    if claim.statement.rhs is link.statement.rhs and (
        mended := warned_if_mended(Failure(claim, scope, outcome, options.seed), after)
    ):
        return mended
    is_plain = link.cues.quantity == result.name and (result.of is not Of.VARIABLE or is_near(subjects[0].place, scope))
    if not (is_plain and _is_surely_false(link, claim, scope, outcome, options.seed)):
        return None
    return doubted(link, after, f"this is not the {result.name} of {subjects[0].label}{subjects[0].place}")


def as_named_result(link: Link, scope: Scope, decision: Decision, options: Options) -> Decision:
    """For a link that was taken on trust, or was not decided."""
    statement = link.statement
    if decision.step.verdict.is_pass or decision.is_remark or not link.is_first or link.order or link.is_questioned:
        return decision
    if link.sign.name not in ("=", "approx") or isinstance(statement.rhs, s.Broken):
        return decision
    spelt, arguments = _spelt(statement.lhs)
    for result in RESULTS:
        left = re.fullmatch(result.left, spelt)
        if left and (result.is_customary or result.name in link.cues.quantities):
            found = _decided(result, arguments | left.groupdict(), link, scope, decision.scope, options)
            if found:
                return found
    return decision

"""Which factors of a product are notation of probability, and how many tokens each takes."""

from collections.abc import Callable

from derivation import terms as t
from derivation.meaning import operations, scripts, sums
from derivation.meaning.applications import function_at
from derivation.meaning.context import Draft, Reader
from derivation.meaning.derivatives import order_of
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name, letter_of
from derivation.meaning.probability import (
    expectations,
    formula_laws,
    information,
    known_laws,
    laws,
    totals,
    unknown_laws,
)
from derivation.meaning.probability.arguments import as_run, named_in, parted, variables_in, with_definitions
from derivation.meaning.probability.calls import ONE_LAW, behind_step, calls_in, densities_in, is_density
from derivation.meaning.probability.domains import is_everywhere, is_whole_set, weaken_unless_bounded
from derivation.meaning.probability.given_densities import has_formula
from derivation.meaning.probability.spellings import written_law
from derivation.meaning.probability.worked_moments import worked_value
from derivation.meaning.reasons import Gap
from derivation.meaning.tokens import Taken, Token, Tokens, fence_of, syntax_of, with_scripts
from derivation.syntax.latex import syntax as s

Chain = Callable[[Reader, Tokens], Draft]
_SCALED_MOMENTS = {"sd": 1, "corr": 2, "cor": 2}  # with the number of their arguments
_INTEGRALS = {"int": 1, "iint": 2, "iiint": 3}


def probability_factor(reader: Reader, tokens: Tokens, chain: Chain) -> Taken | None:
    """`chain` reads some tokens as a product."""
    head, rest = tokens[0], tokens[1:]
    if not rest or isinstance(head, str):
        return None
    if (operator := sums.operator_of(head)) is not None:
        return _sum(reader, head, rest, chain) if operator == "sum" else _integral(reader, tokens, chain)
    if (key := function_at(reader, head, rest[0])) in expectations.MOMENTS:
        return _moment(reader, str(key), head, rest)
    if (fence := fence_of(rest[0])) and (value := _standardised(reader, head, fence) or _applied(reader, head, fence)):
        return with_scripts(reader, value, rest[0]), rest[1:]
    return None


def _standardised(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """A standard deviation or a correlation of numbers, by its formula in variances."""
    if not isinstance(head, s.Word) or "|" in fence.separators or reader.scope.is_bound(Name(head.text, "word")):
        return None
    if _SCALED_MOMENTS.get(head.text.lower()) != len(fence.items):
        return None
    variances = (s.Juxtaposition((s.Word("Var"), s.Fence("(", ")", (each,)))) for each in fence.items)
    deviations = [operations.as_scalar(reader, reader.read(each), "a variance") for each in variances]
    deviations = [operations.apply("sqrt", each) for each in deviations]
    if len(deviations) == 1:
        return deviations[0]
    covariance = reader.read(s.Juxtaposition((s.Word("Cov"), fence)))
    return operations.divided(reader, covariance, operations.multiplied(reader, deviations))


def _applied(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    scope = reader.scope
    if (named := scope.survey.mention(head)) is None:
        return None
    if (law := written_law(head, fence)) and not scope.is_bound(named.name):
        if law.point is not None:
            return laws.density(reader, law, reader.read(law.point))
        if point := _implied_point(reader, s.Juxtaposition((head, fence))):
            return laws.density(reader, law, point)
    if not named.powers and (value := information.measure(reader, head, fence)):
        return value
    if not scope.is_bound(named.name) and (value := known_laws.of_variable(reader, head, fence)):
        return value
    if len(named.powers) > 1 or not is_density(scope, head, fence):
        return None
    is_event = named.name.letter in ONE_LAW and not (has_formula(scope, named, fence) or named.name.sub)
    value = known_laws.probability(reader, fence) if is_event else None
    value = value or unknown_laws.value(reader, head, fence)
    return scripts.raised(reader, value, named.powers[0]) if named.powers else value


def _implied_point(reader: Reader, law: s.Node) -> Draft | None:
    """In p(x) = N(m, S), the law is taken at x."""
    heads = [each.head for each in reader.expanding if each.head and each.body == law]
    sides = reader.progress.sides
    calls = densities_in(reader.scope, heads or (sides if law in sides else ()))
    subjects = parted(calls[0][1])[0] if calls else []
    return reader.read(subjects[0]) if len(subjects) == 1 and not isinstance(subjects[0], s.Relation) else None


def _moment(reader: Reader, key: str, head: s.Node, rest: Tokens) -> Taken | None:
    if value := worked_value(reader, head, rest[0]):
        return with_scripts(reader, value, rest[0]), rest[1:]
    fence, manner = fence_of(rest[0]), expectations.manner(reader, head)
    is_of_a_sample = any(isinstance(each, s.Symbol) and each.accents for each in s.walk(head)[:2])
    if is_of_a_sample or (isinstance(head, s.Script) and head.sup) or isinstance(rest[0], str):
        return None
    if fence:
        (operands, given), after = parted(fence), rest[1:]
    else:
        after = _after_operand(reader, rest)
        operands, given = [syntax_of(rest[: len(rest) - len(after)])], []
    if not operands:
        raise Unreadable("the brackets of a moment are empty", at=head.span)
    value = None
    if not isinstance(head, s.Script):
        value = formula_laws.moment(reader, key, operands, given)
        value = value or known_laws.moment(reader, key, operands, given)
    if value is None and manner == "by densities":
        operand = s.Sequence(tuple(operands), (",",) * (len(operands) - 1))
        value = expectations.moment(reader, key, operands, expectations.with_law(reader, head, given, operand))
    elif value is None and manner == "conditional" and given:
        value = expectations.moment(reader, key, operands, expectations.conditional(reader, given))
    if value is None:
        return None
    return (with_scripts(reader, value, rest[0]) if fence else value), after


def _after_operand(reader: Reader, tokens: Tokens) -> Tokens:
    """With no brackets, an expectation reaches to a written operator, or to another that does not come at once."""
    are_moments = [
        isinstance(each, s.Node) and function_at(reader, each, "") in expectations.MOMENTS for each in tokens
    ]
    for at, token in enumerate(tokens):
        if isinstance(token, str) or (at and are_moments[at] and not are_moments[at - 1]):
            return tokens[at:]
    return ()


def arguments_of_laws(reader: Reader, nodes: list[s.Node]) -> list[s.Node]:
    """The arguments of the densities in these expressions, and in the definitions that they use."""
    scope = reader.scope
    calls = calls_in(with_definitions(scope, nodes))
    own = (fence for head, fence in calls if is_density(scope, head, fence) or written_law(head, fence))
    return [each for fence in own for nodes in parted(fence) for each in nodes]


def _sum(reader: Reader, head: s.Node, rest: Tokens, chain: Chain) -> Taken | None:
    """A sum with no upper limit, over what a density of the step is taken at."""
    if not isinstance(head, s.Script) or head.sub is None or head.sup is not None:
        return None
    parts, operand = variables_in(head.sub), syntax_of(rest)
    if any(isinstance(each, s.Relation) and each.signs != ("in",) for each in parts):
        return None
    names = [named_in(reader, each) for each in parts]
    arguments = arguments_of_laws(reader, [operand, *reader.progress.sides])
    values = (each.sides[-1] if isinstance(each, s.Relation) else each for each in arguments)
    stems = {named.name.stem for each in values if (named := named_in(reader, each))}
    counters = sums.free_letters(operand)
    if not all(named and named.name.stem in stems for named in names) or any(
        letter_of(_variable(each)) in counters for each in parts
    ):
        return None
    for part in parts:
        if isinstance(part, s.Relation) and not is_whole_set(reader, part.sides[-1], part.sides[0]):
            reader.doubt("a sum over a set is read as one over all values", Gap.OPERATOR)
            return None
    return totals.total(reader, parts, t.DISCRETE, lambda inner: chain(inner, rest), operand), ()


def _variable(part: s.Node) -> s.Node:
    return part.sides[0] if isinstance(part, s.Relation) else part


def _signs(token: Token) -> int:
    """How many integral signs it is."""
    return _INTEGRALS.get(sums.operator_of(token) or "", 0) if isinstance(token, s.Node) else 0


def _differentials(tokens: Tokens) -> tuple[int, int] | None:
    """Where the differentials start and stop that close the first integral sign."""
    depth = 0
    for at, token in enumerate(tokens[:-1]):
        depth += _signs(token)
        if _is_differential(tokens[at : at + 2]) and (depth := depth - 1) == 0:
            stop = at + 2
            while _is_differential(tokens[stop : stop + 2]):
                stop += 2
            return at - 2 * (_signs(tokens[0]) - 1), stop
    return None


def _is_differential(pair: Tokens) -> bool:
    return len(pair) == 2 and isinstance(pair[0], s.Symbol) and order_of(pair[0]) == 1 and isinstance(pair[1], s.Node)


def _integral(reader: Reader, tokens: Tokens, chain: Chain) -> Taken | None:
    head = syntax_of(tokens[:1])
    if not _signs(head) or not (found := _differentials(tokens)):
        return None
    start, stop = found
    variables = [each for token in tokens[start + 1 : stop : 2] for each in variables_in(syntax_of([token]))]
    integrand, after = (tokens[1:start], tokens[stop:]) if start > 1 else (tokens[stop:], ())
    if not any(isinstance(token, s.Node) for token in integrand):
        return None
    operand = syntax_of(integrand)
    names = [named.name if (named := named_in(reader, each)) else Name("?") for each in variables]
    is_vector = any(name.is_bold or "array" in reader.scope.survey.uses[name] for name in names)
    is_about_chance = (
        is_vector or arguments_of_laws(reader, [operand, *behind_step(reader)]) or any(map(as_run, variables))
    )
    if not (is_about_chance and is_everywhere(reader, head, variables[0], operand)):
        return None
    weaken_unless_bounded(reader, head, variables[0])
    return totals.total(reader, variables, t.CONTINUOUS, lambda inner: chain(inner, integrand), operand), after

"""Entropy, cross-entropy, divergence and mutual information, each as the expectation that it is."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import sympy

from derivation import terms as t
from derivation.meaning import customs, densities, operations
from derivation.meaning.analysis.approximations import exact_value
from derivation.meaning.applications import in_its_base
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.definitions import expand
from derivation.meaning.names import Name, items_of, letter_of
from derivation.meaning.probability import known_laws, laws, unknown_laws
from derivation.meaning.probability.arguments import named_in, parted, slot_of
from derivation.meaning.probability.calls import behind_step, calls_in, densities_in, step_has_densities
from derivation.meaning.probability.expectations import Distribution, distribution, is_law, mean
from derivation.meaning.probability.spellings import is_divergence
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality

_H = s.Symbol("H")


def _log(reader: Reader, value: Draft) -> Draft:
    """In the base of the step's own logarithms."""
    scripts = (each for side in behind_step(reader) for each in s.walk(side) if isinstance(each, s.Script))
    natural = operations.apply("log", value)
    if base := next((each.sub for each in scripts if each.base == s.Word("log") and each.sub != s.Symbol("e")), None):
        return operations.divided(reader, natural, operations.apply("log", reader.read(base)))
    return in_its_base(reader, natural, value)


def _as_distribution(reader: Reader, nodes: Sequence[s.Node]) -> list[Distribution]:
    """Laws of the same variables. One that names them tells the others."""
    telling = min(nodes, key=lambda node: len(items_of(node)) == 1 or getattr(laws.law_in(node), "point", 1) is None)
    first = distribution(reader, telling, near=nodes)
    return [first if node is telling else _of_variables(reader, node, first.variables) for node in nodes]


def _of_variables(reader: Reader, node: s.Node, variables: list[s.Node]) -> Distribution:
    calls = densities_in(reader.scope, [node])
    if len(items_of(node)) > 2 and calls:  # a product such as p(x) p(y)
        return Distribution(variables, lambda inner: inner.read(node))
    return distribution(reader, node, variables)


def _of_laws(reader: Reader, nodes: Sequence[s.Node], is_relative: bool, kind: str | None) -> Draft:
    first, last = (found := _as_distribution(reader, nodes))[0], found[-1]

    def body(inner: Reader) -> Draft:
        other = _log(inner, last.density(inner))
        own = [_log(inner, first.density(inner))] if is_relative else []
        return operations.added(inner, [*own, operations.negated(other)])

    return mean(reader, first, body, kind)[0]


def _density(reader: Reader, subjects: list[s.Node], given: Sequence[s.Node]) -> Draft:
    own, conditions = ([slot_of(reader, each) for each in nodes] for nodes in (subjects, given))
    return unknown_laws.of_slots(reader, own, conditions)


def _entropy(reader: Reader, subjects: list[s.Node], given: list[s.Node], kind: str) -> Draft:
    """Given Y it is averaged over Y too, and given Y = y it is not."""
    if value := known_laws.entropy(reader, subjects, given, partial(_log, reader)):
        return value
    fixed = [each for each in given if isinstance(each, s.Relation)]
    everything = [*subjects, *(each for each in given if each not in fixed)]
    joint = Distribution(everything, lambda inner: _density(inner, everything, fixed))
    return mean(reader, joint, lambda inner: operations.negated(_log(inner, _density(inner, subjects, given))), kind)[0]


def _groups(fence: s.Fence) -> tuple[list[s.Node], list[s.Node], list[s.Node]] | None:
    """The X, Y and Z of I(X; Y | Z), or of I(X, Y)."""
    bar = fence.separators.index("|") + 1 if "|" in fence.separators else len(fence.items)
    if ";" not in fence.separators and bar != 2:
        return None
    cut = fence.separators.index(";") + 1 if ";" in fence.separators else 1
    return list(fence.items[:cut]), list(fence.items[cut:bar]), list(fence.items[bar:])


def _are_variables(reader: Reader, nodes: Sequence[s.Node]) -> bool:
    names = [named_in(reader, each) for each in nodes]
    return all(named and not named.powers for named in names) and len(set(nodes)) == len(nodes)


def _speaks_of_information(reader: Reader, fence: s.Fence) -> bool:
    """H(x) is as often a Hessian, and h(x, y) any function."""
    calls = calls_in(behind_step(reader))
    is_marked = any(
        isinstance(head, s.Symbol) and head.letter in customs.INFORMATION and {"|", ";"} & set(own.separators)
        for head, own in calls
    )
    names = [named.name for each in fence.items if (named := named_in(reader, each))]
    return is_marked or all(name.letter in customs.RANDOM_VARIABLE for name in names) or step_has_densities(reader)


def _has_own_meaning(reader: Reader, head: s.Node, fence: s.Fence) -> bool:
    """Whether the notes declare the letter, or define it otherwise than by densities."""
    scope = reader.scope
    if (named := scope.survey.mention(head)) is None or named.name in scope.declarations:
        return True
    if named.name.letter == "h" and (scope.recent_trait(named.name, Quality.FUNCTION) or reader.progress.averages):
        return True  # as in E[h(X) Y]
    if densities.is_of_variables(scope, named.name, fence) and named.name not in scope.definitions:
        said = densities.definition_for(scope, named, fence)
        if said is None or not densities_in(scope, [said.body]):
            return False
    own = densities.density(scope, named, fence).name
    bodies = [each.body for name in (named.name, own) for each in scope.definitions.get(name, ())]
    if bodies and densities_in(scope, bodies) and not reader.progress.strict:
        return reader.ask("definition of a measure", named.name, {"usual": NATURAL, "own": PLAUSIBLE}) == "own"
    return bool(bodies)


def _shares(scope: Scope, nodes: Sequence[s.Node]) -> list[Fraction] | None:
    """The numbers of (1/2, 1/4, 1/4), or of a name that was defined so, if they sum to 1."""
    named = scope.survey.mention(nodes[0]) if len(nodes) == 1 else None
    body = next((each.body for each in scope.definitions.get(named.name, ())), nodes[0]) if named else nodes[0]
    values = list(map(exact_value, body.items if isinstance(body, s.Fence) and len(nodes) == 1 else nodes))
    return [each or Fraction(0) for each in values] if None not in values and sum(filter(None, values)) == 1 else None


def _of_lists(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """An entropy, a cross-entropy or a divergence of probabilities that are listed."""
    scope, is_relative = reader.scope, is_divergence(head, fence)
    if not (fence.items and (is_relative or head == _H)) or _has_own_meaning(reader, head, fence):
        return None
    alone = None if is_relative else _shares(scope, fence.items)
    first, last = (
        (alone, alone) if alone else (_shares(scope, fence.items[:1]), _shares(scope, fence.items[1:] or fence.items))
    )
    if not (first and last and len(first) == len(last) > 1) or any(
        a and not b for a, b in zip(first, last, strict=True)
    ):
        return None

    def term(share: Fraction, other: Fraction) -> Draft:
        ratio = (share if is_relative else 1) / other
        return operations.multiplied(reader, [_number(share), _log(reader, _number(ratio))])

    return operations.added(reader, [term(*each) for each in zip(first, last, strict=True) if each[0]])


def _number(value: Fraction) -> Draft:
    return constant(sympy.Rational(value.numerator, value.denominator))


def _as_worked_out(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """The value that the notes have given to H(X). Between two measures, the definitions are likelier meant."""
    scope, sides = reader.scope, reader.progress.sides
    named = scope.survey.mention(head)
    is_own = named and densities.is_of_variables(scope, named.name, fence)
    said = densities.definition_for(scope, named, fence) if named and is_own else None
    if said is None or densities_in(scope, [said.body]) or said in reader.expanding:
        return None
    usual = PLAUSIBLE if all(any(map(is_measure, s.walk(each))) for each in sides) else NATURAL
    costs = {"as worked out": usual, "by its law": PLAUSIBLE - usual}
    return expand(reader, said, ()) if reader.ask("densities' measures", None, costs) == "as worked out" else None


def measure(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    if value := _as_worked_out(reader, head, fence) or _of_lists(reader, head, fence):
        return value
    if is_divergence(head, fence) and all(is_law(reader, each) or items_of(each)[2:] for each in fence.items):
        return None if _has_own_meaning(reader, head, fence) else _of_laws(reader, fence.items, True, None)
    if not isinstance(head, s.Symbol) or head.accents or head.letter not in customs.INFORMATION or not fence.items:
        return None
    is_matrix = head.font == "bold" or (head.letter != "I" and "array" in reader.scope.survey.uses[Name(head.letter)])
    if is_matrix or _has_own_meaning(reader, head, fence):
        return None
    kind = t.CONTINUOUS if head.letter == "h" else t.DISCRETE
    if head.letter != "I" and len(fence.items) < 3 and all(is_law(reader, each) for each in fence.items):
        _doubt_a_number(reader, fence.items)
        return _of_laws(reader, fence.items, False, kind)
    is_plain_h = head.letter == "h" and not all(
        named and named.name.is_capital for named in (named_in(reader, each) for each in fence.items)
    )
    if is_plain_h or not (_are_variables(reader, fence.items) and _speaks_of_information(reader, fence)):
        return None
    if head.letter != "I":
        return _entropy(reader, *parted(fence), kind)
    if groups := _groups(fence):
        first, second, given = groups
        parts = (_entropy(reader, first, each, kind) for each in (given, second + given))
        return operations.added(reader, [next(parts), operations.negated(next(parts))])
    return None


def _doubt_a_number(reader: Reader, nodes: Sequence[s.Node]) -> None:
    """H(p) may be that of a coin, or of a vector of probabilities."""
    if len(items_of(nodes[0])) == 1 and not step_has_densities(reader):
        reader.doubt(f"{unparse(nodes[0])} is read as a distribution", Gap.LAW, Gravity.SLIGHT)


def is_measure(node: s.Node) -> bool:
    """Whether the whole expression has the form of KL(p || q), H(X) or I(X; Y)."""
    head, *rest = items_of(node)
    if len(rest) != 1 or not isinstance(fence := rest[0], s.Fence):
        return False
    letter, first = getattr(head, "letter", None), letter_of(fence.items[0]) if fence.items else None
    is_of_a_law = letter != "h" or first in customs.BARE_LAW.set | customs.RANDOM_VARIABLE.set
    return is_divergence(head, fence) or (isinstance(head, s.Symbol) and letter in customs.INFORMATION and is_of_a_law)

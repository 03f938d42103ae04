"""What directives and the command line say of symbols, and the formulas that are read under that alone."""

import re
from collections.abc import Callable, Sequence

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.meaning import propositions, traits
from derivation.meaning.chains import COMPARISONS, Chain, chains
from derivation.meaning.context import Reader
from derivation.meaning.learning import define, head_of, is_circular, membership, subjects_of
from derivation.meaning.qualities import in_words
from derivation.meaning.readings import Goal, Reading, Readings, T, claim_of, readings_of
from derivation.meaning.records import Assumption, Place, Statement
from derivation.meaning.scope import Scope
from derivation.meaning.survey import survey
from derivation.syntax.latex import parse
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Directive
from derivation.syntax.prose.cues import Quality

_QUALITIES = {
    "fixed": Quality.FIXED,
    "random": Quality.RANDOM,
    "depends": Quality.DEPENDENT,
    "function": Quality.FUNCTION,
}
_EXAMPLES = {
    "fixed": r"fixed \gamma",
    "random": "random e",
    "depends": r"depends Z on \theta",
    "function": "function H",
}
_ON, _AND = re.compile(r"\s+on\s+"), re.compile(r"\sand\s")


def follow(scope: Scope, directive: Directive, statements: Sequence[s.Statement]) -> Scope:
    """The scope after a directive that says something of symbols. `statements` are those of `let` or `assume`."""
    scope = scope.at(directive)
    if directive.word not in _QUALITIES:
        return obey(scope, directive.word, statements)
    subjects, *sources = _ON.split(directive.argument, maxsplit=1)
    if bool(sources) != (directive.word == "depends"):
        raise DerivationError(f"`{directive.word}` is written as in `{_EXAMPLES[directive.word]}`")
    on = tuple(node for text in sources for node in _symbols(text, directive, scope))
    for subject in _symbols(subjects, directive, scope):
        scope = traits.said(scope, subject, _QUALITIES[directive.word], on)
    return scope


def _symbols(text: str, directive: Directive, scope: Scope) -> list[s.Node]:
    statements = parse(_AND.sub(",", text).replace("$", " "), directive.macros, directive.offset)
    sides = (statement.sides[0] for statement in statements)
    nodes = [node for side in sides for node in (side.items if isinstance(side, s.Sequence) else (side,))]
    nodes = [node for node in nodes if not isinstance(node, s.Dots)]
    if not nodes or any(each.signs for each in statements) or not all([*subjects_of(node, scope)] for node in nodes):
        raise DerivationError(f"`{directive.word}` takes symbols, as in `{_EXAMPLES[directive.word]}`")
    return nodes


def obey(scope: Scope, word: str, statements: Sequence[s.Statement]) -> Scope:
    """The scope after `let` or `assume`. Raises DerivationError for what is neither a declaration nor a relation."""
    found = [chain for chain in chains(statements, scope.survey) if not chain.is_aside]
    for node in (node for statement in statements for side in statement.sides for node in s.walk(side)):
        if isinstance(node, s.Broken):
            raise DerivationError(f"`{word}` cannot be read: {node.cause}")
    if not found or not all(chain.statement.signs or in_words(chain.statement) for chain in found):
        raise DerivationError(rf"`{word}` takes a relation, such as `B \in \mathbb{{R}}^{{n \times c}}` or `B^T B = I`")
    for chain in found:
        scope = with_words(scope, chain.statement)
        for position in range(len(chain.statement.signs)):
            scope = _obey_link(scope, word, chain, position)
    return scope


def with_words(scope: Scope, statement: s.Statement) -> Scope:
    if said := in_words(statement):
        return scope.assuming(Assumption(said, rf"{statement.latex[0]} \text{{ {statement.remarks[0]}}}", scope.place))
    return scope


def _obey_link(scope: Scope, word: str, chain: Chain, position: int) -> Scope:
    link = chain.link(position)
    text = link_text(chain, position)
    if link.sign == "in":
        declared = membership(scope, link.lhs, link.rhs)
        if declared is None:
            raise DerivationError(rf"`{word} {text}` gives no shape: write a space such as \mathbb{{R}}^{{n \times c}}")
        return declared
    if link.sign not in COMPARISONS:
        raise DerivationError(f"`{word} {text}` is not a relation that can be assumed")
    head = head_of(link.lhs, scope) if word == "let" and link.sign == "=" and chain.left_of(position) == 0 else None
    if head and not is_circular(head, link.rhs, scope):
        return define(scope, head, link, text)
    return scope.assuming(Assumption(link, text, scope.place))


_SPELLINGS = {"!=": r"\neq", "<=": r"\le", ">=": r"\ge", "<<": r"\ll", ">>": r"\gg", "<-": r"\leftarrow", "->": r"\to"}


def spelling(sign: str) -> str:
    return _SPELLINGS.get(sign, f"\\{sign}" if sign.isalpha() else sign)


def link_text(chain: Chain, position: int) -> str:
    sides, sign = chain.statement.latex, chain.statement.signs[position]
    return f"{sides[chain.left_of(position)]} {spelling(sign.name)} {sides[position + 1]}"


def stated(formulas: Sequence[str], let: Sequence[str] = (), assume: Sequence[str] = ()) -> Scope:
    """The scope in which these formulas are read when nothing but `let` and `assume` is known."""
    orders = [(word, parse(text)) for word, texts in (("let", let), ("assume", assume)) for text in texts]
    statements = [each for _, parsed in orders for each in parsed] + [each for text in formulas for each in parse(text)]
    scope = Scope(survey(statements), Place(by_directive=True))
    for word, parsed in orders:
        scope = obey(scope, word, parsed)
    return scope


@frozen
class Problem:
    expression: t.Term
    unknowns: tuple[t.Term, ...]
    constraints: tuple[t.Proposition, ...]
    facts: tuple[t.Fact, ...]


def read_problem(
    expression: str,
    *,
    wrt: str | Sequence[str] = (),
    let: Sequence[str] = (),
    assume: Sequence[str] = (),
    subject_to: Sequence[str] = (),
    is_objective: bool = False,
) -> Problem:
    """An expression with its unknowns and constraints, in one consistent set of shapes. An objective is a scalar."""
    names = [wrt] if isinstance(wrt, str) else list(wrt)
    scope = stated([expression, *names, *subject_to], let, assume)
    node = _expression(expression)
    listed = [_expression(name) for name in names]
    unknowns = [item for each in listed for item in (each.items if isinstance(each, s.Sequence) else (each,))]
    constraints = [link for text in subject_to for link in _links(text, scope)]

    def read(reader: Reader) -> Callable[[], tuple[t.Term, tuple[t.Term, ...], tuple[t.Proposition, ...]]]:
        value, variables = reader.read(node), [reader.read(unknown) for unknown in unknowns]
        for side in (value.rows, value.cols) if is_objective else ():
            reader.require(side, t.ONE, "an objective must be a scalar, and this one is {}", value)
        if any(variable.number is not None for variable in variables):
            raise reader.mismatch("a size or a number cannot be an unknown")
        reader.progress.free = {}
        conditions = [propositions.quantified(reader, propositions.relation(reader, each)) for each in constraints]
        return lambda: (value.term, tuple(each.term for each in variables), tuple(build() for build in conditions))

    nodes = [node, *unknowns, *(side for each in constraints for side in (each.lhs, each.rhs))]
    present = frozenset().union(*map(scope.survey.names, nodes))
    reading = _cheapest(Readings(scope, read, present, scope.assumptions, strict=True))
    return Problem(*reading.meaning, reading.facts)


def read_term(text: str, *, let: Sequence[str] = ()) -> t.Term:
    return read_problem(text, let=let).expression


def read_claim(text: str, *, let: Sequence[str] = (), assume: Sequence[str] = ()) -> t.Claim:
    """One relation, or an implication or equivalence between two."""
    scope = stated([text], let, assume)
    links, join = _links(text, scope), parse(text)[-1].join
    if len(links) == 2 and join in (s.Join.IMPLIES, s.Join.IFF):
        goal = Goal(links[1], links[0], both_ways=join == s.Join.IFF)
    elif len(links) == 1:
        goal = Goal(links[0])
    else:
        raise DerivationError(f"`{text}` is not one relation")
    return claim_of(_cheapest(readings_of(goal, scope, scope.assumptions, strict=True)))


def _cheapest(readings: Readings[T]) -> Reading[T]:
    if readings.first is None:
        raise readings.faults[0]
    return readings.first


def _expression(text: str) -> s.Node:
    statements = parse(text)
    if not statements or any(statement.signs for statement in statements):
        raise DerivationError(f"`{text}` is not an expression")
    sides = tuple(statement.sides[0] for statement in statements)
    return sides[0] if len(sides) == 1 else s.Sequence(sides, (",",) * (len(sides) - 1))


def _links(text: str, scope: Scope) -> list[Statement]:
    found = [chain for chain in chains(parse(text), scope.survey) if not chain.is_aside]
    if not found or not all(chain.statement.signs for chain in found):
        raise DerivationError(f"`{text}` is not a relation")
    return [chain.link(position) for chain in found for position in range(len(chain.statement.signs))]

r"""The numbers that the notes have given to names, or to the likes of `\det A` and `E[X]`, and a step with them put in.

Each is the end of a chain, whether or not its links were decided. It outlasts a heading, as the data of a problem do,
and ends when something that it is made of changes.
"""

from dataclasses import replace
from fractions import Fraction
from functools import reduce

from derivation.frozen import frozen
from derivation.meaning import customs
from derivation.meaning.ellipsis import distance
from derivation.meaning.learning import Head, head_of
from derivation.meaning.names import (
    EULER_AND_PI,
    TRANSPOSE,
    TWO,
    Name,
    is_numeral,
    items_of,
    joined,
    letters_in,
    rebuilt,
    without_superscript,
)
from derivation.meaning.records import Definition, Statement, numbers_in
from derivation.meaning.scope import Scope
from derivation.rules.decisions import Decision
from derivation.rules.links import Link
from derivation.rules.worked.values import bracketed
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_MOST_VALUES = 48
_FUNCTIONS = frozenset(("ln", "log", "exp", "sin", "cos", "tan", "arctan", "tanh"))
_EXPRESSION, DATA = Name("an expression"), Name("the data")  # in place of names
_FEWEST_DATA, _MOST_STEPS = 3, 12


@frozen
class Filled:
    statement: Statement
    scope: Scope
    values: tuple[Definition, ...]  # those that were put in


def is_literal(node: s.Node, scope: Scope) -> bool:
    """Whether it is written with numbers alone."""
    names = scope.survey.names(node) - EULER_AND_PI
    has_gap = any(isinstance(each, s.Dots | s.Broken | s.Empty | s.Sequence) for each in s.walk(node))
    return not has_gap and all(each.font == "word" and each.letter in _FUNCTIONS for each in names)


def with_data(scope: Scope, listed: s.Node) -> Scope:
    """After a list of numbers, which may be a sample."""
    items = listed.items if isinstance(listed, s.Sequence | s.Fence) and {*listed.separators} == {","} else ()
    if len(items) < _FEWEST_DATA or not all(map(is_numeral, items)):
        return scope
    data = Definition(DATA, (), None, listed, unparse(listed), scope.place)
    return replace(scope, values=(*scope.values, data)[-_MOST_VALUES:])


def _is_an_acronym(node: s.Node) -> bool:
    letters = [
        each for each in items_of(node) if isinstance(each, s.Symbol) and each.letter.isupper() and not each.font
    ]
    return len(letters) == len(items_of(node)) > 1


def _head_and_value(subject: s.Node, number: s.Node, scope: Scope) -> tuple[Head, s.Node] | None:
    if isinstance(subject, s.Script) and subject.sup == TWO:
        root = head_of(without_superscript(subject), scope)
        if root and root.name.letter in customs.SQUARED:
            return root, s.Root(number, span=number.span)
    if (head := head_of(subject, scope)) and head.parameters is None and head.name.font != "density":
        return (head, number) if all(map(is_numeral, head.indices)) else None
    first, *rest = items_of(subject)
    is_call = len(rest) == 1 and not is_numeral(first) and (isinstance(rest[0], s.Fence) or isinstance(first, s.Word))
    is_whole = (
        is_call
        or (_is_an_acronym(subject) and is_numeral(number))
        or (isinstance(subject, s.Fence) and subject.open in ("|", "||", "<"))
    )
    return (Head(_EXPRESSION, ()), number) if is_whole and not is_literal(subject, scope) else None


def _changed(before: Scope, after: Scope) -> set[Name]:
    """The names that have just been given another definition, shape or law."""
    laws = (
        x for x in after.assumptions[-1:] if x not in before.assumptions and getattr(x.content, "sign", "") == "sim"
    )
    redefined = {x for x, own in after.definitions.items() if own is not before.definitions.get(x) and not x.arity}
    declared = {x for x, own in after.declarations.items() if own is not before.declarations.get(x)}
    return redefined.union(declared, *(after.survey.names(each.nodes[0]) for each in laws))


def with_number(link: Link, before: Scope, decision: Decision) -> Scope:
    """The scope after the link, with the number that it gives to the subject of its chain."""
    scope, statement = decision.scope, link.statement
    subject, number = statement.subject or statement.lhs, statement.rhs
    signs = {each.name for each in link.chain.statement.signs if each.span <= link.sign.span}
    is_given = signs <= {"=", ":=", "<-", "approx"} and is_literal(number, scope) and not link.is_questioned
    found = _head_and_value(subject, number, scope) if is_given else None
    earlier = next((each for each in scope.values if each.head == subject), None)
    is_same_formula = earlier is not None and not link.is_first
    is_revised = bool(found and earlier and earlier.body != found[1] and not is_same_formula)
    changed = _changed(before, scope) | ({found[0].name} if found and is_revised else set())

    def stays(each: Definition) -> bool:
        names = scope.closure(scope.survey.names(each.head)) if each.head and changed else frozenset()
        return changed.isdisjoint(names - ({each.name} if each.indices else set())) and not (found and each is earlier)

    kept = tuple(filter(stays, scope.values))
    is_one_of_two = is_revised and earlier is not None and earlier.place.passage == scope.place.passage
    is_rounded_off = is_same_formula and statement.sign == "approx"
    if found and earlier and is_rounded_off and not decision.is_remark:
        kept = (*kept, earlier)
    elif found and not (decision.is_remark or is_one_of_two or link.cues.is_mentioned):
        text, is_revised = f"{unparse(subject)} = {unparse(number)}", is_revised or bool(earlier and earlier.is_revised)
        kept = (*kept, Definition(*found[0], found[1], text, scope.place, head=subject, is_revised=is_revised))
    return scope if kept == scope.values else replace(scope, values=kept[-_MOST_VALUES:])


def _substituted(node: s.Node, values: dict[s.Node, Definition], used: list[Definition]) -> s.Node:
    """With its number for each expression that has one. A power of a call stays a power."""
    if node in values:
        used.append(values[node])
        return bracketed(values[node].body)
    items, at = list(items_of(node)), 0
    while at < len(items) - 1:
        last = items[at + 1]
        operand = last.base if isinstance(last, s.Script) and isinstance(last.base, s.Fence) else last
        is_whole = isinstance(operand, s.Fence) or at + 2 == len(items)
        if is_whole and (call := s.Juxtaposition((items[at], operand))) in values:
            number = _substituted(call, values, used)
            items[at : at + 2] = [number if operand is last else replace(last, base=number)]  # type: ignore[call-arg]
        at += 1
    node = joined(tuple(items)) if len(items) < len(items_of(node)) else node
    return rebuilt(node, lambda child: _substituted(child, values, used))


def _unrolled(side: s.Node, scope: Scope, values: list[Definition]) -> Scope:
    """With a definition for each member of a recurrence, from the last that has a number to the one that is written."""
    for named in filter(None, map(scope.survey.mention, s.walk(side))):
        own = scope.definitions.get(named.name, ())
        lettered = (x for x in own if x.numbers is None and letters_in(s.Sequence(x.indices, ())))
        rule = next((x for x in lettered if scope.leads_to(x.body, x.name)), None)
        wanted = numbers_in(named.indices)
        if not (rule and wanted and len(wanted) == len(letters_in(rule.indices[0])) == 1):
            continue
        letter, known = s.Symbol(letters_in(rule.indices[0])[0]), [*own, *(x for x in values if x.name == named.name)]
        start = max((x.numbers[0] for x in known if x.numbers and x.numbers < wanted), default=-_MOST_STEPS)
        ahead = distance(letter, rule.indices[0])
        for step in range(start + 1, wanted[0] + 1) if wanted[0] - start < _MOST_STEPS and ahead in (0, 1) else ():
            body = _with_index(rule.body, letter, s.Number(Fraction(step - int(ahead))))
            scope = scope.defining(
                replace(rule, indices=(s.Number(Fraction(step)),), body=body, general=False, head=None)
            )
    return scope


def _columns(side: s.Node, scope: Scope) -> list[Definition]:
    """The x of a sum over x_i: its members 1 to n if those have numbers, or else the one list of data."""
    running = {
        x.name for x in map(scope.survey.mention, s.walk(side)) if x and x.name.arity == 1 and not numbers_in(x.indices)
    }
    lists, found = [each for each in scope.values if each.name == DATA], []
    for name in sorted(
        each for each in running if each.whole not in scope.definitions and s.Operator("sum") in s.walk(side)
    ):
        members = sorted((each for each in scope.values if each.name == name), key=lambda each: each.numbers or ())
        if members[1:] and [each.numbers for each in members] == [(at + 1,) for at in range(len(members))]:
            entries, said = [each.body for each in members], members[0]
        elif len(lists) == len(running) == 1 and name.letter in customs.DATA and name not in scope.definitions:
            entries, said = list(s.children(lists[0].body)), lists[0]
        else:
            continue
        column = s.Matrix(tuple((each,) for each in entries))
        text = f"{name.whole.latex} = ({', '.join(map(unparse, entries))})"
        found += [Definition(name.whole, (), None, column, text, said.place)] * all(map(is_numeral, entries))
    return found


def _with_index(node: s.Node, letter: s.Node, number: s.Node) -> s.Node:
    return number if node == letter else rebuilt(node, lambda child: _with_index(child, letter, number))


def filled_in(statement: Statement, scope: Scope) -> Filled:
    """The step with numbers for what its left side has and its right side lacks.

    A definition that can be worked out is used before the number that was claimed for it. Nothing is put for the whole
    left side, since a number is not confirmed by saying it again.
    """
    kept = scope.closure(scope.survey.names(statement.rhs))
    usable = [each for each in scope.values if each.head not in (None, statement.lhs)]
    usable = [each for each in usable if not (each.place.is_supposed and scope.is_stale(each.place))]
    expressions = {
        x.head: x for x in usable if x.head and x.name == _EXPRESSION and x.head not in s.walk(statement.rhs)
    }
    used: list[Definition] = []
    left = _substituted(statement.lhs, expressions, used) if expressions else statement.lhs

    scope = _unrolled(left, scope, usable)
    used += (gathered := _columns(left, scope))
    columns = {each.name for each in gathered}
    scope = reduce(Scope.undefining, (each._replace(arity=1) for each in columns), scope)

    closed: dict[Definition, bool] = {}

    def is_worked_out(said: Definition) -> bool:
        if said not in closed:
            closed[said] = False
            closed[said] = fill(said.body, frozenset().union(*map(scope.survey.names, said.parameters or ())))
        return closed[said]

    def fill(node: s.Node, bound: frozenset[Name]) -> bool:
        """Whether all its names have numbers."""
        if (named := scope.survey.mention(node)) is None:
            return sum(not fill(child, bound) for child in s.children(node)) == 0
        name, numbers = named.name, numbers_in(named.indices)
        said = [x for x in scope.definitions.get(name, ()) if None in (numbers, x.numbers) or numbers == x.numbers]
        said = [x for x in said if x.numbers is not None] or said or list(scope.definitions.get(name.whole, ()))
        own = [x for x in usable if x.name == name and numbers in (None, x.numbers) and name not in kept | bound]
        worked = [each.numbers for each in said if is_worked_out(each)]
        given = {each.numbers: each.body for each in said if is_literal(each.body, scope)}
        is_new = [each.is_revised and each.numbers in given for each in own]
        used.extend(each for each, new in zip(own, is_new, strict=True) if new or each.numbers not in worked)
        is_known = name in EULER_AND_PI | bound | {Name("I")} or name.font == "word" or node == TRANSPOSE
        return sum(not fill(power, bound) for power in named.powers) == 0 and bool(own or worked or is_known)

    fill(left, frozenset())
    values, valued = tuple(dict.fromkeys(used)), scope
    for each in values:
        valued = (
            valued if each.name == _EXPRESSION or each.name.whole in columns - {each.name} else valued.defining(each)
        )
    return Filled(replace(statement, lhs=left), valued, values)

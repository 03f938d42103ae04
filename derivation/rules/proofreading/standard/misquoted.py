"""A well-known formula that the notes name, and write with one small change."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product, takewhile
from operator import itemgetter
from random import Random
from typing import NamedTuple

from derivation.meaning.names import items_of, joined
from derivation.meaning.sums import operator_of
from derivation.rules.proofreading.standard.outline import (
    NoOutline,
    Operation,
    Outline,
    Quantity,
    Values,
    is_derivative,
    outline,
    power,
    quantities,
    size,
    value_of,
)
from derivation.rules.proofreading.standard.table import FORMULAS, PARTS, ROLES, TERMS, Change, Standard, filled
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import parse, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula, Heading, Prose

_BLOCKS, _CHARACTERS = 12, 300  # before a formula, in which words may name it
_CHARACTERS_BEFORE_A_TERM = 120
_FEWEST_NODES, _MOST_NODES = 4, 150
_FEWEST_IN_A_PART = 12  # nodes
_MOST_QUANTITIES = 6
_DIGITS = 9
_SIGNS = ("=", ":=", "<-", "equiv")


class _Form(NamedTuple):
    latex: str
    size: int
    values: Values
    value: complex | None
    changes: dict[complex | None, Change]  # by the value that the form has after each


def misquoted_formulas(written: Written, notes: Notes) -> Iterator[Suspicion]:
    for equation in written.equations:
        subject, *others = equation.sides
        fitting = _for_left_side(_spelt(subject))
        if not (fitting and (named := _named(fitting, _words_before(written, notes)))):
            continue
        for _, side in takewhile(lambda pair: pair[0].name in _SIGNS, zip(equation.signs, others, strict=True)):
            nodes = s.walk(side)
            if _FEWEST_NODES <= len(nodes) <= _MOST_NODES and s.Operator("int") not in nodes:  # a dx is no factor
                yield from _compared(side, subject, named)
    if len(written.sides) == 1 and _FEWEST_NODES <= len(written.nodes) <= _MOST_NODES:
        words = _words_before(written, notes)[-_CHARACTERS_BEFORE_A_TERM:]
        yield from _compared(written.sides[0], s.Empty(), _named(TERMS, words))
    if hinted := _hinted_by(written.formula.text):
        yield from (found for part in _parts(written) for found in _compared(part, s.Empty(), hinted))


def _named(standards: Sequence[Standard], words: str) -> list[Standard]:
    return [each for each in standards if each.is_named_by(words)]


@lru_cache(maxsize=4096)
def _hinted_by(text: str) -> list[Standard]:
    return [each for each in PARTS if re.search(each.words, text)]


def _parts(written: Written) -> Iterator[s.Node]:
    """Its sums and fractions, and each two or three neighbours in a product, unless they scale an integral."""
    for node in written.nodes:
        items = node.items if isinstance(node, s.Juxtaposition) else ()
        items = items[max((at for at, each in enumerate(items) if operator_of(each) == "int"), default=0) :]
        runs = [joined(items[at : at + count]) for count in (3, 2) for at in range(len(items) - count + 1)]
        parts = [node] if isinstance(node, s.Sum | s.Fraction | s.Infix) else runs
        yield from (each for each in parts if _FEWEST_IN_A_PART <= len(s.walk(each)) <= _MOST_NODES)


@lru_cache(maxsize=1024)
def _for_left_side(spelling: str) -> list[Standard]:
    return [each for each in FORMULAS if re.match(each.left, spelling)]


def _compared(side: s.Node, subject: s.Node, named: Sequence[Standard]) -> Iterator[Suspicion]:
    """Nothing is suspected of a side that is any form of any formula that is named."""
    try:
        tree = outline(side) if named else 0.0
    except NoOutline:
        return
    own, found = quantities(tree), []
    for standard in named if size(tree) > 1 and 0 < len(own) <= _MOST_QUANTITIES else ():
        for form in _forms(standard):
            lacking = len(form.values) - len(own)
            for values in _renamings(own, form, subject) if lacking in (0, 1) else ():
                if (value := _rounded(tree, values)) == form.value:
                    return
                change = form.changes.get(value) if value is not None else None
                if change and (size(tree) < form.size if change in (Change.TERM, Change.FACTOR) else not lacking):
                    found.append(
                        (lacking, f"this looks like {standard.name}, but {change}: it is usually {form.latex}")
                    )
    if found:
        yield Suspicion(side, min(found, key=itemgetter(0))[1])


def _words_before(written: Written, notes: Notes) -> str:
    """Back to the last heading, or to the display before the last."""
    pieces, displays = [], 0
    for block in reversed(notes.blocks[max(written.position - _BLOCKS, 0) : written.position]):
        displays += isinstance(block, Formula) and block.display
        if displays > 1:
            break
        pieces += [block.text[-_CHARACTERS:]] if isinstance(block, Prose | Heading) else []
        if isinstance(block, Heading):
            break
    return " ".join(reversed(pieces))[-_CHARACTERS:].lower()


@lru_cache(maxsize=4096)
def _spelt(node: s.Node) -> str:
    """As the table's patterns expect it: with no fonts, backslashes, braces or spaces."""
    return re.sub(r"\\(?:operatorname|math[a-z]+|boldsymbol|text|vec)|[\\{} ]", "", unparse(node))


def _renamings(own: Sequence[Quantity], form: _Form, subject: s.Node) -> Iterator[Values]:
    """Each way to take the notes' quantities for different letters of the form."""
    letters = [[letter for letter in form.values if _may_play(each, letter, subject)] for each in own]
    for chosen in product(*letters):
        if len(set(chosen)) == len(own):
            yield {each: form.values[letter] for each, letter in zip(own, chosen, strict=True)}


def _may_play(quantity: Quantity, letter: Quantity, subject: s.Node) -> bool:
    spelt, role = _spelt(quantity.node), _spelt(letter.node).partition("_")[0]
    if quantity.is_running != letter.is_running:
        return False
    if role == "w":
        return _first_letter(quantity.node) == _first_letter(subject) and not is_derivative(quantity.node)
    return role not in ROLES or re.fullmatch(ROLES[role], spelt) is not None


def _first_letter(node: s.Node) -> str | None:
    return next((each.letter for each in s.walk(items_of(node)[0]) if isinstance(each, s.Symbol)), None)


@cache
def _forms(standard: Standard) -> list[_Form]:
    found = []
    for template in (*standard.forms, *standard.others):
        for latex in filled(template):
            tree, random = outline(parse(latex)[0].sides[0]), Random(0)
            values = {each: (random.uniform(0.2, 0.9), random.uniform(0.2, 0.9)) for each in quantities(tree)}
            changes: dict[complex | None, Change] = {}
            for changed, change in (
                sorted(_changes(tree), key=lambda each: list(Change).index(each[1]))
                if template in standard.forms
                else ()
            ):
                if change not in standard.allows:
                    changes.setdefault(_rounded(changed, values), change)
            found.append(_Form(latex, size(tree), values, _rounded(tree, values), changes))
    return found


def _changes(tree: Outline) -> Iterator[tuple[Outline, Change]]:
    """Each outline that is one small change away."""
    yield Operation("-", (tree,)), Change.SIGN
    if isinstance(tree, float):
        return
    yield from ((power(tree, exponent), Change.POWER) for exponent in (2.0, 0.5))
    yield power(tree, -1.0), Change.QUOTIENT
    if isinstance(tree, Quantity):
        return
    name, operands = tree
    if name not in ("+", "*", "-", "abs"):
        yield operands[0], Change.POWER if name == "^" else Change.FUNCTION
    if name in ("log", "exp", "-") and isinstance(inner := operands[0], Operation) and inner.name == "+":
        yield from ((Operation("+", each), Change.BRACKET) for each in _on_one_term(name, inner.operands))
    for at, operand in enumerate(operands[:1] if name == "^" else operands):
        before, after = operands[:at], operands[at + 1 :]
        if name in ("+", "*") and (before or after):
            yield Operation(name, before + after), Change.TERM if name == "+" else Change.FACTOR
        if name == "+" and not before and len(after) == 1:  # with the sign that followed it
            yield Operation("-", after), Change.TERM
        yield from ((Operation(name, (*before, changed, *after)), change) for changed, change in _changes(operand))


def _on_one_term(function: str, terms: tuple[Outline, ...]) -> Iterator[tuple[Outline, ...]]:
    """The terms of a sum, with a function of the whole applied to one of them, inside its sign."""
    for at, term in enumerate(terms):
        if isinstance(term, float) and function == "log":
            continue
        is_negated = isinstance(term, Operation) and term.name == "-"
        applied = Operation(function, term.operands if isinstance(term, Operation) and is_negated else (term,))
        yield (*terms[:at], Operation("-", (applied,)) if is_negated else applied, *terms[at + 1 :])


def _rounded(tree: Outline, values: Values) -> complex | None:
    try:
        value = value_of(tree, values)
    except (ArithmeticError, ValueError):
        return None
    return complex(*(float(f"{part:.{_DIGITS}g}") * (abs(part) > 1e-12) for part in (value.real, value.imag)))

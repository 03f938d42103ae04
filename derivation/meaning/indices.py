"""Indices and sizes as written, and the ranges over which indices run."""

from collections import defaultdict
from functools import cache

import sympy

from derivation.errors import LimitExceeded
from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, Question
from derivation.meaning.context import Range, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.limits import LARGEST_SIZE
from derivation.meaning.names import Name, bare, is_numeral, letter_of, letters_in, subscripts
from derivation.meaning.records import Definition
from derivation.meaning.sizes import Dimension, Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE, Index, free_symbols, fresh_index

# How strongly a range suggests an unknown size. The lowest number is granted first.
TAIL_RANGE, WHOLE_RANGE, SAME_LETTER, USUAL_RANGE = range(4)

_VALUE_SECTIONS = 10  # after so many, a value was that of an example


@cache
def symbol_for(letter: str) -> sympy.Symbol:
    stem = letter.rstrip("'")
    return sympy.Symbol(letter if len(stem) == 1 else f"\\{letter}")


def integer(reader: Reader, node: s.Node, *, is_size: bool = False) -> Index:
    """A size or an index. In an index, a letter that is neither bound nor a size runs over all its values."""
    node = node if type(node) is s.Symbol else bare(node)
    if letter := letter_of(node):
        return _letter(reader, letter, is_size)
    match node:
        case s.Number(value) if value.denominator == 1:
            if (whole := value.numerator) > LARGEST_SIZE:
                raise LimitExceeded(f"a size or an index is past the limit of {LARGEST_SIZE}")
            return sympy.Integer(whole)
        case s.Sum(terms, signs) if set(signs) <= {"+", "-"}:
            parts = (integer(reader, term, is_size=is_size) for term in terms)
            return sympy.Add(*(part if sign == "+" else -part for part, sign in zip(parts, signs, strict=True)))
        case s.Juxtaposition(parts) | s.Infix(parts, ("cdot",)):
            return sympy.expand(sympy.Mul(*(integer(reader, part, is_size=is_size) for part in parts)))
        case s.Script(base, None, s.Number(value)) if value == 2:
            return sympy.expand(integer(reader, base, is_size=is_size) ** 2)
        case s.Script(s.Symbol(letter, "", ()) as base, sub, sup) if is_size and letter != "infty":
            return _subscripted_size(reader, base, sub, sup)
    raise Unreadable(f"{unparse(node)} is not understood as {'a size' if is_size else 'an index'}", at=node.span)


def _subscripted_size(reader: Reader, base: s.Symbol, sub: s.Node | None, sup: s.Node | None) -> Index:
    """A size such as n_k or n^{[l]} is a size of its own for each value of the index."""
    labels = []
    for part in (*(subscripts(sub) if sub else ()), *((sup,) if sup else ())):
        part = part.items[0] if isinstance(part, s.Fence) and len(part.items) == 1 else part
        if any(letter in reader.indices for letter in letters_in(part)):
            value = integer(reader, part)
            if any(is_summed(reader, symbol) for symbol in free_symbols(value)):
                raise Unreadable("a size that changes with the index of a sum is not supported", at=base.span)
            labels.append(str(value))
        else:
            labels.append(unparse(part))
    return sympy.Symbol(f"{unparse(base)}_{{{','.join(labels).replace(' ', '')}}}")


def is_summed(reader: Reader, symbol: sympy.Symbol) -> bool:
    known = reader.progress.ranges.get(symbol)
    return known is not None and reader.progress.free.get(known.letter) is not known


def _letter(reader: Reader, letter: str, is_size: bool) -> Index:
    survey = reader.scope.survey
    if letter in reader.indices:
        return reader.indices[letter]
    if argument := reader.arguments.get(Name(letter)):
        return _whole_number(letter, argument.number)
    if letter == "infty":
        raise Unreadable("an infinite range is not supported")
    if letter in reader.progress.free:
        return reader.progress.free[letter].symbol
    for definition in reader.scope.definitions.get(Name(letter), ()):
        is_current = isinstance(definition.body, s.Number) and not reader.scope.is_stale(definition.place)
        if is_current and not is_past_example(reader, definition):
            reader.progress.definitions[definition] = None
            return integer(reader, definition.body)
    counts = letter in survey.indices or letter in customs.INDEX
    if is_size and is_random_count(reader, Name(letter)):
        raise Unreadable(f"the number {letter} of terms is random, which is not supported")
    if (letter in survey.sizes and (is_size or not counts)) or (is_size and not counts):
        return symbol_for(letter)
    return free_range(reader, letter).symbol


def is_random_count(reader: Reader, name: Name) -> bool:
    """Whether it is the N of a sum to N, in a step with an expectation and notes that take its mean."""
    return reader.progress.averages and name.is_capital and "averaged" in reader.scope.survey.uses[name]


def is_past_example(reader: Reader, definition: Definition) -> bool:
    """Whether it is a value, such as I or 1000, that its name had many sections back or in an example that is over.

    After "take n = 1, for example" and other words, a step that keeps n on both sides is about any n.
    """
    scope, place, name, body = reader.scope, definition.place, definition.name, definition.body
    if scope.place.section - place.section > (0 if place.is_example else _VALUE_SECTIONS) and not place.by_directive:
        is_past = all(each.letter == "I" for each in scope.survey.names_behind(definition))
    else:
        is_over = place.is_example and place.passage != scope.place.passage
        is_past = is_over and (is_numeral(body) or body == s.Symbol("I")) and name in reader.progress.on_both_sides
    return is_past and reader.ask("example", name, {"past": NATURAL}, {"meant": STRAINED}) == "past"


def _whole_number(parameter: str, value: sympy.Expr | None) -> Index:
    """The argument of a function whose parameter stands as an index or a limit."""
    if value is None or not value.subs(dict.fromkeys(value.free_symbols, 1)).is_Integer or not value.is_polynomial():
        raise Unreadable(f"{parameter} counts in a definition, and what is put for it is not known to be whole")
    if value.is_Integer and value > LARGEST_SIZE:
        raise LimitExceeded(f"a size or an index is past the limit of {LARGEST_SIZE}")
    return value


def free_range(reader: Reader, letter: str) -> Range:
    if letter not in reader.progress.free:
        reader.progress.free[letter] = new_range(reader, letter)
    return reader.progress.free[letter]


def new_range(reader: Reader, letter: str, low: Index = ONE, high: Dimension | None = None) -> Range:
    """A range for a letter, whose symbol is none that is in use around it."""
    taken = frozenset().union(*map(free_symbols, reader.indices.values()))
    taken |= {each.symbol for each in reader.progress.free.values()}
    if letter in reader.scope.survey.sizes:
        taken |= {symbol_for(letter)}
    symbol = fresh_index(symbol_for(letter), taken)
    found = reader.progress.ranges[symbol] = Range(symbol, letter, low, high or Unknown(), is_open=high is None)
    if found.is_open:
        wishes = reader.progress.wishes
        wishes.append((SAME_LETTER, found.high, extent(reader, letter)))
        usual = letter_of(reader.scope.survey.limits.get(letter, (s.Empty(),))[-1])
        if usual and usual not in reader.scope.survey.indices and usual != "infty":
            wishes.append((USUAL_RANGE, found.high, symbol_for(usual)))
    return found


def extent(reader: Reader, key: object) -> Unknown:
    """How far a letter without limits, or one index of a family, runs."""
    extents = reader.progress.extents
    return extents.get(key) or extents.setdefault(key, Unknown())


def runs_over(reader: Reader, index: Index, size: Dimension) -> None:
    """Note that an index picks from this many entries or members."""
    if index.is_Integer:
        reader.progress.picked.append((size, int(index)))
        return
    shift, symbol = (0, index) if index.is_Symbol else index.as_coeff_Add()
    found = reader.progress.ranges.get(symbol)
    if found is None:
        return
    if not found.is_open:
        high = reader.sizes.find(found.high)
        if isinstance(high, sympy.Expr) and free_symbols(high) & reader.progress.ranges.keys():
            return
        end = high + shift if shift > 0 and isinstance(high, sympy.Expr) else high
        reader.progress.wishes.append((WHOLE_RANGE if found.low.is_Integer else TAIL_RANGE, size, end))
    elif shift == 0 and not reader.sizes.unify(found.high, size):
        reader.doubt(f"it is not clear how far {found.letter} runs")


def grant_wishes(reader: Reader) -> None:
    """Give each size that is still unknown the end of a range that runs over it."""
    for _, size, end in sorted(reader.progress.wishes, key=lambda wish: wish[0]):
        if isinstance(reader.sizes.find(size), Unknown):
            reader.sizes.unify(size, end)


def identify_sizes(reader: Reader) -> list[Question]:
    """Offers a value for the sizes that are still unknown, and returns the questions that this asked."""
    start = len(reader.progress.chooser.log)
    if reader.progress.picked and not reader.progress.strict:
        _as_written_out(reader)
    if reader.progress.counted:
        _as_counted(reader)
    return reader.progress.chooser.log[start:]


def _as_written_out(reader: Reader) -> None:
    """In x^T x = x_1^2 + x_2^2, a vector of no stated size may have just the entries that are written."""
    goal, written = reader.progress.goal, defaultdict[Dimension, set[int]](set)
    for size, index in reader.progress.picked:
        written[reader.sizes.find(size)].add(index)
    for size, indices in written.items():
        if isinstance(size, Unknown) and len(indices) > 1 and indices == {*range(1, len(indices) + 1)}:
            cost = NATURAL if goal and goal.sign == "=" else STRAINED
            if reader.ask("length", None, {"any": NATURAL, "as written": cost}) == "as written":
                reader.sizes.unify(size, sympy.Integer(len(indices)))
                reader.remark(f"a size that is not stated is read as {len(indices)}, since so many entries are written")


def _as_counted(reader: Reader) -> None:
    """A size that measures nothing in the step, as the n of tr I_n, may be one of those that are still unknown."""
    progress = reader.progress
    dimensions = [size for shape in progress.shapes.values() for size in shape] + [
        each.high for each in progress.ranges.values()
    ]
    for size in progress.counted:
        found = list(dict.fromkeys(map(reader.sizes.find, dimensions)))
        unknown = [each for each in found if isinstance(each, Unknown)][:3]
        if unknown and size not in found:
            reader.doubt(f"it is not said what {size} is the size of")
            answer = reader.ask(
                "size of", size, {"nothing": NATURAL}, {str(at): PLAUSIBLE for at in range(len(unknown))}
            )
            if answer.isdigit() and int(answer) < len(unknown):
                reader.sizes.unify(unknown[int(answer)], size)

"""What a name stands for: a constant, a definition, a part of something larger, or a variable of its own."""

from collections.abc import Callable, Mapping

import sympy

from derivation import terms as t
from derivation.prose.cues import Quality
from derivation.reading import operations
from derivation.reading.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY
from derivation.reading.context import Draft, Range, Reader, constant, scalar
from derivation.reading.faults import Misfit, Misreading, Unreadable
from derivation.reading.indices import extent, integer, runs_over, symbol_for
from derivation.reading.kinds import declared, shape_of
from derivation.reading.names import SLOT, UNIT, UPPER_INDEX, Name, letter_of, letters_in
from derivation.reading.scope import Definition
from derivation.reading.sizes import Unknown
from derivation.reading.sums import free_letters
from derivation.terms import ONE, Index

Indices = tuple[Index, ...]


def canonical(reader: Reader, name: Name) -> Name:
    """The name, or its twin in the other weight where the author means one thing by both."""
    scope, twin = reader.scope, name.twin
    if twin == name or name in reader.arguments or scope.is_bound(name):
        return name
    if twin in reader.arguments and not name.arity:
        return twin if name.plain.letter not in reader.indices else name
    if not scope.is_bound(twin) and (name.is_bold or twin not in reader.progress.present):
        return name
    is_size = not name.arity and name.letter in scope.survey.sizes and not name.is_bold
    is_entry = name.arity and not name.is_bold and name.whole.twin in reader.progress.present
    gathers = name.is_bold and not name.is_capital and twin._replace(arity=name.arity + 1) in scope.survey.running
    same = PLAUSIBLE if is_size or is_entry or gathers else NATURAL
    loose = {"same": same, "different": PLAUSIBLE - same}
    if gathers and twin in scope.definitions:
        return name
    return twin if reader.ask("bold or plain", name, {"different": NATURAL}, loose) == "same" else name


def meaning(reader: Reader, name: Name, indices: Indices = ()) -> Draft:
    letter = name.letter + name.sup
    if not (name.font or name.accents or name.sub or name.arity):
        if letter in reader.indices:
            return constant(reader.indices[letter])
        if letter in reader.progress.free and name not in reader.arguments:
            return constant(reader.progress.free[letter].symbol)
    _check_label(reader, name)
    name = canonical(reader, name)
    if name in reader.arguments:
        return reader.arguments[name]
    if found := definition_of(reader, name, indices):
        return declared(reader, name, indices, expand(reader, found, indices))
    if special := _special(reader, name, indices):
        return special
    options = _parts(reader, name, indices) if indices else _wholes(reader, name)
    answer = reader.ask("subscript", name, {key: cost for key, (cost, _) in options.items()}) if options else ""
    if answer not in options or answer == _OWN:
        return variable(reader, name, indices)
    reader.remark(f"{name.latex} {'with indices ' if indices else ''}is read as {answer}")
    return declared(reader, name, indices, options[answer][1]())


def _check_label(reader: Reader, name: Name) -> None:
    """A label that holds a running index would make one name of many things."""
    if name.sub and reader.indices and not name.sub.startswith(("\\text", "\\math", "\\operatorname")):
        pieces = "".join(each if each.isalpha() or each == "\\" else " " for each in name.sub).split()
        if any(piece in reader.indices for piece in pieces):
            raise Unreadable(f"the subscript of {name.latex} is not understood")


def variable(reader: Reader, name: Name, indices: Indices) -> Draft:
    """An unknown. Members with literal indices, such as W_1 and W_2, may differ in shape unless the step has W_i."""
    label = name.latex
    apart = bool(indices) and _stands_apart(reader, name, indices)
    if apart:
        written = ",".join(map(str, indices))
        label = (
            f"{label}^{{({written})}}" if UPPER_INDEX in name.sup and "^" not in label else f"{{{label}}}_{{{written}}}"
        )
        label = label.replace(f"{{{name.latex}}}", name.latex) if "_" not in name.latex else label
    elif UPPER_INDEX in name.sup and name._replace(sup=name.whole.sup) in reader.progress.present:
        label = f"{{{label}}}^{{(\\cdot)}}"
    shape = shape_of(reader, name, indices, (name, indices) if apart else name)
    if shape is None:
        reader.progress.counted[size := symbol_for(name.letter + name.sup)] = None
        return constant(size)
    rows, cols = shape
    for position, index in enumerate(indices):
        runs_over(reader, index, extent(reader, (name.plain, position)))
    value = reader.sizes.value
    return Draft(rows, cols, lambda: t.Var(label, value(rows), value(cols), () if apart else indices))


def _stands_apart(reader: Reader, name: Name, indices: Indices) -> bool:
    declaration = reader.scope.declarations.get(name)
    if declaration:
        sized_by = {letter for size in (declaration.rows, declaration.cols) if size for letter in letters_in(size)}
        if not sized_by.isdisjoint(map(letter_of, declaration.indices)):
            return True
    if not all(index.is_Integer for index in indices):
        return False
    if name.plain not in reader.scope.survey.running:
        return True
    usual = (
        NATURAL
        if name.member(map(str, indices)) in reader.scope.declarations and not reader.progress.strict
        else STRAINED
    )
    return (
        reader.ask("members", name, {"alike": PLAUSIBLE if usual == NATURAL else NATURAL}, {"apart": usual}) == "apart"
    )


def definition_of(reader: Reader, name: Name, indices: Indices) -> Definition | None:
    """The definition in force for these indices. A recurrence is written out once, at the indices that it names."""
    for definition in reader.scope.definitions.get(name, ()):
        if definition.constraints is not None:
            reader.doubt(f"{name.latex} is the solution of an optimisation problem")
            return None
        if definition in reader.expanding and not definition.general:
            continue
        if definition.general or _written_as(reader, definition, indices):
            if definition in reader.expanding or _recurs(reader, definition, indices):
                reader.doubt(f"{name.latex} is defined by a recurrence")
                return None
            return definition if _is_in_force(reader, definition) else None
    return None


def _is_in_force(reader: Reader, definition: Definition) -> bool:
    if not reader.scope.is_stale(definition.place):
        return True
    return reader.ask("old definitions", definition.place.section, {"kept": NATURAL, "dropped": PLAUSIBLE}) == "kept"


def _written_as(reader: Reader, definition: Definition, indices: Indices) -> bool:
    letters = {letter: symbol_for(letter) for node in definition.indices for letter in letters_in(node)}
    written = tuple(integer(reader.binding(letters), node) for node in definition.indices)
    return written == indices


def _recurs(reader: Reader, definition: Definition, indices: Indices) -> bool:
    if not definition.general or all(index.is_Symbol for index in indices):
        return False
    return reader.scope.leads_to(definition.body, definition.name)


def expand(
    reader: Reader, definition: Definition, indices: Indices, arguments: Mapping[Name, Draft] | None = None
) -> Draft:
    reader.progress.definitions[definition] = None
    bound = dict(zip(map(letter_of, definition.indices), indices, strict=True)) if definition.general else {}
    outer = {
        letter: index
        for letter, index in reader.indices.items()
        if Name(letter) not in (arguments or {}) and not _is_global(reader, definition, letter)
    }
    inner = Reader(
        reader.progress,
        {**outer, **{letter: index for letter, index in bound.items() if letter}},
        {**reader.arguments, **(arguments or {})},
        reader.expanding | {definition},
    )
    try:
        body = inner.read_once(definition)
    except Misreading as fault:
        fault.suspects = None if arguments else fault.suspects  # the reading of an argument may be to blame
        raise
    shown = tuple((arguments or {}).values())

    label = definition.name.latex
    return Draft(body.rows, body.cols, lambda: t.Named(label, body.term, indices, [each.term for each in shown]))


def _is_global(reader: Reader, definition: Definition, letter: str) -> bool:
    """Whether the letter is a declared number in the definition, which a sum around its use does not capture."""
    is_parameter = letter in map(letter_of, definition.parameters or ())
    return (
        Name(letter) in reader.scope.declarations and not is_parameter and letter not in free_letters(definition.body)
    )


def _special(reader: Reader, name: Name, indices: Indices) -> Draft | None:
    """I, pi, e, the Kronecker delta and unit vectors, unless the notes give these letters another meaning."""
    scope = reader.scope
    qualities = scope.qualities.get(name, frozenset())
    if Quality.ONES in qualities:
        return declared(reader, name, indices, operations.filled(reader, t.Ones, Unknown(), ONE))
    if Quality.IDENTITY in qualities and name.letter != "I" and not name.sup and not indices:
        return operations.identity(reader, Unknown())
    if name.accents or name.sub or name.sup or (scope.is_bound(name) and name.letter not in ("I", "e")):
        return None
    if name.letter == "I" and not indices:
        loose = {"ones": PLAUSIBLE, "other": STRAINED} if "reused" in scope.survey.uses[name] else {"ones": UNLIKELY}
        answer = reader.ask("I", None, {"identity": NATURAL}, loose)
        if answer != "identity":
            return operations.filled(reader, t.Ones, Unknown(), ONE) if answer == "ones" else None
        return operations.identity(reader, Unknown(proper=False))
    if name in (Name("pi"), Name("e")) and not scope.is_bound(name) and scope.survey.uses[name].isdisjoint(_ARRAYS):
        usual = name.letter == "pi" and name._replace(arity=1) not in reader.progress.present
        options = {"number": NATURAL if usual else PLAUSIBLE, "variable": STRAINED if usual else NATURAL}
        if reader.ask("constant", name, options) == "number":
            return constant(sympy.pi) if name.letter == "pi" else operations.apply("exp", constant(ONE))
    if (
        name == Name("delta", arity=2)
        and reader.ask("delta", name, {"Kronecker": NATURAL}, {"variable": STRAINED}) == "Kronecker"
    ):
        return scalar(lambda: t.Delta(*indices))
    if (
        name.plain == Name("e", arity=1)
        and not scope.is_bound(name)
        and not scope.is_bound(name.whole)
        and reader.ask("unit vector", name, {"unit": NATURAL, "variable": PLAUSIBLE}) == "unit"
    ):
        reader.remark(f"{name.latex} with an index is read as a unit vector")
        reader.doubt(f"{name.latex} may not be a unit vector")
        return column(reader, operations.identity(reader, Unknown()), indices[0])
    return None


_ARRAYS = frozenset(("array", "measured", "applied"))
_OWN = "a variable of its own"
_Options = dict[str, tuple[int, Callable[[], Draft]]]


def _parts(reader: Reader, name: Name, indices: Indices) -> _Options:
    """The things in the step of which x_i or x_ij may be a part."""
    if SLOT in name.sub:
        return {}
    options: _Options = {}
    if name.stem in reader.scope.survey.from_zero and len(indices) == 1:
        indices, written = (indices[0] + 1,), indices
    else:
        written = indices
    is_entry = not (name.is_bold or UPPER_INDEX in name.sup) or len(indices) == 2
    uses = reader.scope.survey.uses[name]
    declaration = reader.scope.declarations.get(name)
    is_array = len(indices) == 1 and (
        not uses.isdisjoint(("array", "measured")) if declaration is None else declaration.rows != UNIT
    )
    entry_cost = NATURAL if is_entry and not is_array else STRAINED
    for whole in _present(reader, name.whole) + ([] if name.is_capital else _present(reader, name.whole.capital)):
        options |= _parts_of(reader, whole, name, indices, entry_cost)
    if len(indices) == 2:
        for member in _present(reader, name._replace(arity=1)):
            for first, order in ((0, "second"), (1, "first")):
                options[f"an entry of {member.latex}, numbered by the {order} index"] = (
                    NATURAL if first == 0 else PLAUSIBLE,
                    lambda member=member, first=first: entry(  # type: ignore[misc]
                        reader, meaning(reader, member, (indices[first],)), (indices[1 - first],)
                    ),
                )
    if not options:
        return {}
    cheapest = min(cost for cost, _ in options.values())
    is_declared_part = any(reader.scope.is_bound(whole) for whole in _present(reader, name.whole)) and is_entry
    own = NATURAL if cheapest > NATURAL else PLAUSIBLE
    if is_declared_part and name not in reader.scope.declarations and not is_array:
        own = UNLIKELY
    return {**options, _OWN: (own, lambda: variable(reader, name, written))}


def _parts_of(reader: Reader, whole: Name, name: Name, indices: Indices, entry_cost: int) -> _Options:
    def read() -> Draft:
        return meaning(reader, whole)

    def row_as_column() -> Draft:
        return operations.transposed(row(reader, read(), indices[0]))

    label = whole.latex
    if len(indices) == 2 and whole.is_capital:
        return {
            f"an entry of {label}": (
                STRAINED if name.is_bold and name.is_capital and indices[0].is_Integer else NATURAL,
                lambda: entry(reader, read(), indices),
            ),
            **_loosely(
                reader,
                f"an entry of the transpose of {label}",
                PLAUSIBLE + name.is_capital,
                lambda: entry(reader, read(), indices[::-1]),
            ),
        }
    if len(indices) == 2:
        return {f"an entry of {label}": (PLAUSIBLE, lambda: entry(reader, read(), indices))}
    if len(indices) != 1:
        return {}
    if not whole.is_capital:
        return {f"an entry of {label}": (entry_cost, lambda: entry(reader, read(), indices))}
    is_literal = indices[0].is_Integer and name.is_capital
    cost = STRAINED if is_literal else PLAUSIBLE if name.is_capital or entry_cost == NATURAL else NATURAL
    scalar_cost = entry_cost + (not name.is_capital and name.letter not in ("lambda", "sigma", "d"))
    on_diagonal = (indices[0], indices[0])
    return {
        f"a column of {label}": (cost, lambda: column(reader, read(), indices[0])),
        f"a row of {label}, as a column": (cost, row_as_column),
        f"a row of {label}": (STRAINED, lambda: row(reader, read(), indices[0])),
        **(
            {f"an entry of {label}": (entry_cost, lambda: entry(reader, read(), indices))}
            if name.is_capital
            else {f"a diagonal entry of {label}": (scalar_cost, lambda: entry(reader, read(), on_diagonal))}
        ),
    }


def _loosely(reader: Reader, answer: str, cost: int, read: Callable[[], Draft]) -> _Options:
    return {} if reader.progress.strict else {answer: (cost, read)}


def _present(reader: Reader, name: Name) -> list[Name]:
    """The weights of this name that the step has, but for one whose definition is being written out."""
    expanding = {definition.name for definition in reader.expanding}
    found = [
        each
        for each in dict.fromkeys((name.plain.twin, name.plain))
        if each in reader.progress.present
        or each in reader.arguments
        or (reader.progress.strict and each in reader.scope.declarations)
    ]
    found = [each for each in found if each not in expanding and not _is_made_of_parts(reader, each)]
    return [
        each
        for each in found
        if each.font or each.letter not in reader.scope.survey.sizes or reader.scope.is_bound(each)
    ][:1]


def _is_made_of_parts(reader: Reader, name: Name) -> bool:
    if name in reader.arguments:
        return False
    definitions = reader.scope.definitions.get(name, ())
    mentioned = reader.scope.survey.names(definitions[0].body) if definitions else frozenset()
    if any(other.stem == name.stem and other.arity > name.arity for other in mentioned) and _is_in_force(
        reader, definitions[0]
    ):
        return True
    is_defined = (
        bool(definitions) and definitions[0].constraints is None and not reader.scope.is_stale(definitions[0].place)
    )
    return not is_defined and any(member.arity > name.arity for member in _defined_members(reader, name))


def _defined_members(reader: Reader, name: Name) -> list[Name]:
    """The defined families that an undefined name may gather: z_i for Z, or y_c for y."""
    return [
        member
        for member, definitions in reader.scope.definitions.items()
        if member.stem == name.stem
        and 0 < member.arity <= 2
        and definitions[0].general
        and definitions[0].parameters is None
        and (name.is_capital or not (member.is_capital or member.is_bold))
        and definitions[0] not in reader.expanding
        and name not in reader.scope.survey.names(definitions[0].body)
        and _is_in_force(reader, definitions[0])
    ]


def _wholes(reader: Reader, name: Name) -> _Options:
    """The ways in which an undefined name may gather the members of a defined family."""
    options: _Options = {}
    for member in _defined_members(reader, name):

        def columns(member: Name = member) -> Draft:
            return _gathered(reader, member, ())

        def rows(member: Name = member) -> Draft:
            return operations.transposed(_gathered(reader, member, ()))

        ways = [("columns", columns), ("rows", rows)] if name.is_capital and member.arity == 1 else [("entries", rows)]
        options |= {f"the array whose {way} are the {member.latex}": (NATURAL, read) for way, read in ways}
    return {**options, _OWN: (PLAUSIBLE, lambda: variable(reader, name, ()))} if options else {}


def _gathered(reader: Reader, member: Name, known: Indices) -> Draft:
    if len(known) == member.arity:
        return meaning(reader, member, known)
    taken = frozenset(reader.progress.ranges) | frozenset(map(symbol_for, reader.scope.survey.sizes))
    index = t.fresh_index(sympy.Symbol("ij"[len(known)]), taken)
    count = extent(reader, (member.plain, len(known)))
    reader.progress.ranges[index] = Range(index, index.name, ONE, count, is_open=True)
    body = _gathered(reader, member, (*known, index))
    body = operations.as_column(reader, body)
    reader.require(body.cols, ONE, "{} cannot be a column of a matrix", body)
    return Draft(body.rows, count, lambda: t.Columns(body.term, index, 1, reader.sizes.value(count)))


def entry(reader: Reader, whole: Draft, indices: Indices) -> Draft:
    if len(indices) == 1:
        if reader.is_scalar(whole) or reader.is_matrix(whole):
            raise reader.mismatch("one index cannot pick an entry of {}", whole, kind=Misfit)
        vector = operations.as_column(reader, whole)
        runs_over(reader, indices[0], vector.rows)
        return scalar(lambda: t.entry(vector.term, indices[0]))
    if len(indices) > 2 or not reader.is_matrix(whole):
        raise reader.mismatch(f"{len(indices)} indices cannot pick an entry of {{}}", whole, kind=Misfit)
    runs_over(reader, indices[0], whole.rows)
    runs_over(reader, indices[1], whole.cols)
    return scalar(lambda: t.entry(whole.term, *indices))


def column(reader: Reader, whole: Draft, index: Index) -> Draft:
    if not reader.is_matrix(whole):
        raise reader.mismatch("{} has no columns to pick from", whole, kind=Misfit)
    runs_over(reader, index, whole.cols)
    return Draft(whole.rows, ONE, lambda: t.column(whole.term, index))


def row(reader: Reader, whole: Draft, index: Index) -> Draft:
    if not reader.is_matrix(whole):
        raise reader.mismatch("{} has no rows to pick from", whole, kind=Misfit)
    runs_over(reader, index, whole.rows)
    return Draft(ONE, whole.cols, lambda: t.row(whole.term, index))

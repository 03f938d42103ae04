"""Which definition of a name is in force, and its body written out."""

from collections.abc import Mapping

from derivation import terms as t
from derivation.reading.choices import NATURAL, PLAUSIBLE
from derivation.reading.context import Draft, Reader
from derivation.reading.entries import Indices
from derivation.reading.faults import Misreading
from derivation.reading.indices import integer, symbol_for
from derivation.reading.names import Name, letter_of, letters_in
from derivation.reading.scope import Definition
from derivation.reading.sums import free_letters


def definition_of(reader: Reader, name: Name, indices: Indices) -> Definition | None:
    """The definition in force for these indices. A recurrence is written out once, at the indices that it names."""
    for definition in sorted(reader.scope.definitions.get(name, ()), key=lambda each: each.general):
        if definition.constraints is not None:
            reader.doubt(f"{name.latex} is the solution of an optimisation problem")
            return None
        if definition in reader.expanding and not definition.general:
            continue
        if definition.general or _written_as(reader, definition, indices):
            if definition in reader.expanding or _recurs(reader, definition, indices):
                reader.doubt(f"{name.latex} is defined by a recurrence")
                return None
            return definition if is_in_force(reader, definition) else None
    return None


def is_in_force(reader: Reader, definition: Definition) -> bool:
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

"""What a name stands for: a constant, a definition, a part of something larger, or a variable of its own."""

from functools import reduce

import sympy

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.constants import well_known
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.definitions import blame, definition_of, expand
from derivation.meaning.derivatives import derivative
from derivation.meaning.entries import Indices
from derivation.meaning.faults import Misreading
from derivation.meaning.indices import extent, free_range, runs_over, symbol_for
from derivation.meaning.kinds import declared, shape_of
from derivation.meaning.names import UPPER_INDEX, Name, letter_of, letters_in
from derivation.meaning.parts import as_part, as_whole
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.sums import free_letters
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality

_PI, _NUMBER_OR_FUNCTION = Name("pi"), {"number": NATURAL, "function": PLAUSIBLE}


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
    if UPPER_INDEX in name.sup and not name.is_bold and reader.scope.survey.is_numbered_above(name):
        reader.doubt(
            f"a superscript of {name.whole.latex} is read as an index, and may be a power", gravity=Gravity.GRAVE
        )
    letter = name.letter + name.sup
    if not (name.font or name.accents or name.sub or name.arity):
        if letter in reader.indices:
            return constant(reader.indices[letter])
        if name not in reader.arguments and (letter in reader.progress.free or _is_free_index(reader, name)):
            return constant(free_range(reader, letter).symbol)
    name = canonical(reader, _solved_for(reader, name))
    if name in reader.arguments:
        return reader.arguments[name]
    if name == _PI and reader.scope.parameters_of(name) and reader.ask("pi", None, _NUMBER_OR_FUNCTION) == "number":
        return constant(sympy.pi)
    if found := definition_of(reader, name, indices):
        value = expand(reader, found, indices)
        try:
            return declared(reader, name, indices, value)
        except Misreading as fault:
            blame(reader, fault, found)
            raise
    if slope := _slope(reader, name, indices):
        return slope
    if special := well_known(reader, name, indices):
        return special
    options = as_part(reader, name, indices) if indices else as_whole(reader, name)
    answer = reader.ask("subscript", name, {key: cost for key, (cost, _) in options.items()}) if options else ""
    read = options[answer][1] if answer in options else None
    if read is None:
        return variable(reader, name, indices)
    reader.remark(f"{name.latex} {'with indices ' if indices else ''}is read as {answer}")
    return declared(reader, name, indices, read())


def _is_free_index(reader: Reader, name: Name) -> bool:
    """Whether it is the i of (-1)^i a_i, which numbers a member further on in the step."""
    if name.letter not in customs.INDEX or name.sup or reader.scope.is_bound(name):
        return False
    mentions = (reader.scope.survey.mention(node) for side in reader.progress.sides for node in s.walk(side))
    is_subscript = any(name.symbol in each.indices for each in mentions if each)
    return is_subscript and any(name.letter in free_letters(side) for side in reader.progress.sides)


def _slope(reader: Reader, name: Name, indices: Indices) -> Draft | None:
    """y', or y with a dot, where the notes say of which one variable y is a function."""
    if name.accents and not reader.scope.is_bound(name) and (found := reader.scope.differentiated(name)):
        value, by = meaning(reader, found[0], indices), reader.read(reader.scope.parameters_of(found[0])[0])
        return reduce(lambda slope, _: derivative(reader, slope, by), range(found[1]), value)
    if name.sup != "'" and name.accents != ("dot",):
        return None
    said = reader.scope.recent_trait(base := _unmarked(name), Quality.DEPENDENT)
    if reader.scope.is_bound(name) or not (said and said.is_certain and len(said.on) == 1):
        return None
    if reader.scope.survey.primes_transpose or not reader.is_scalar(variable := reader.read(said.on[0])):
        return None
    reader.remark(f"{name.latex} is read as the derivative of {base.latex} by {unparse(said.on[0])}")
    return derivative(reader, meaning(reader, base, indices), variable)


def _unmarked(name: Name) -> Name:
    return name._replace(accents=(), sup="")


def _doubt_its_mark(reader: Reader, name: Name) -> None:
    """In a claim that has x too, an undeclared x^+ or x with a bar may be made from x in a way that is not known."""
    is_marked = not {"bar", "dot", "ddot"}.isdisjoint(name.accents) or (
        name.sup.strip("'") and UPPER_INDEX not in name.sup
    )
    if is_marked and _unmarked(name) in reader.progress.written and not reader.scope.is_bound(name):
        why = f"the mark on {name.latex} may be an operator, which is not known"
        reader.doubt(why, Gap.OPERATOR, Gravity.GRAVE, symbol=name.latex, directive=f"let {name.latex} = ...")


def _solved_for(reader: Reader, name: Name) -> Name:
    """After an equation in w, a step that has only w with a hat or a star means that w."""
    unknown, scope, progress = name.unmarked, reader.scope, reader.progress
    if unknown == name or unknown in progress.written or unknown not in progress.present:
        return name
    is_defined = any(each.constraints is None for each in scope.definitions.get(name, ()))
    if (
        is_defined
        or unknown in scope.definitions
        or not (name in progress.written or any(unknown in scope.names_in(each) for each in scope.assumptions))
        or not (len(name.letter) > 1 or "varied" in scope.survey.uses[unknown])
    ):
        return name
    if reader.ask("solution", name, {"own": PLAUSIBLE}, {"solution": NATURAL}) == "own":
        return name
    reader.remark(f"{name.latex} is read as the {unknown.latex} that is solved for")
    return unknown


def _in_label(reader: Reader, name: Name) -> Indices:
    """The running indices in a label such as z_i | x_i, without which one name would stand for many things."""
    if not (name.sub and reader.indices) or name.sub.startswith(("\\text", "\\math", "\\operatorname")):
        return ()
    pieces = "".join(each if each.isalpha() or each == "\\" else " " for each in name.sub).split()
    return tuple(reader.indices[piece] for piece in dict.fromkeys(pieces) if piece in reader.indices)


def variable(reader: Reader, name: Name, indices: Indices) -> Draft:
    """An unknown. Members with literal indices, such as W_1 and W_2, may differ in shape unless the step has W_i."""
    label = name.latex
    apart = bool(indices) and _stands_apart(reader, name, indices)
    if apart:
        written = ",".join([str(int(index)) if index.is_Integer else str(index) for index in indices])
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
    reader.progress.names[label] = name
    if reader.progress.strict:
        _doubt_its_mark(reader, name)
    for position, index in enumerate(indices):
        runs_over(reader, index, extent(reader, (name.plain, position)))
    value, running = reader.sizes.value, _in_label(reader, name)
    if running:
        reader.doubt(f"the subscript of {name.latex} is not understood", symbol=name.latex)
    return Draft(rows, cols, lambda: t.Var(label, value(rows), value(cols), (*(() if apart else indices), *running)))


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
    usual = NATURAL if name.member(indices) in reader.scope.declarations and not reader.progress.strict else STRAINED
    return (
        reader.ask("members", name, {"alike": PLAUSIBLE if usual == NATURAL else NATURAL}, {"apart": usual}) == "apart"
    )

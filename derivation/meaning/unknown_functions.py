"""Functions and operators that the notes do not define. They stand as symbols, with values of any shape."""

from collections.abc import Sequence

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.arguments import is_a_mere_label, is_a_time, is_array_function
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY, Question
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import is_summed
from derivation.meaning.kinds import Dimensions, declared_values
from derivation.meaning.names import UPPER_INDEX, Name
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.sizes import Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality
from derivation.terms import ONE, Index


def unknown_function(reader: Reader, name: Name, indices: tuple[Index, ...], arguments: Sequence[Draft]) -> Draft:
    if len(arguments) == 1 and (value := _array_at(reader, name, indices, arguments[0])):
        return value
    _doubt_unless_arbitrary(reader, name)
    if shape := declared_values(reader, name, indices):
        return _opaque(reader, name, indices, arguments, shape)
    expected = _expected_values(reader, name)
    reader.progress.guesses += expected is None
    kind = reader.ask("value of", (name, len(arguments)), _costs(reader, name, indices, arguments, expected))
    if kind == "entrywise":
        label = name.latex + "".join(f"^{{({each})}}" for each in indices)
        value = operations.mapped(lambda term: t.Activation(label, 0, term), arguments[0])
    else:
        fresh = (ONE if kind == "scalar" else Unknown(), Unknown() if kind == "matrix" else ONE)
        value = _opaque(reader, name, indices, arguments, fresh)
    said = reader.scope.recent_trait(name, Quality.MATRIX)
    if (expected and reader.is_scalar(value)) or (said and not reader.is_matrix(value)):
        only_if = f"the values of {name.latex} are {'numbers' if reader.is_scalar(value) else 'vectors'}"
        cure = rf"let {name.latex}(x) \in ..."
        reader.weaken(only_if, Loss.MATRIX, symbol=name.latex, place=said.place if said else None, directive=cure)
    return value


def _array_at(reader: Reader, name: Name, indices: tuple[Index, ...], argument: Draft) -> Draft | None:
    """The value of a declared array at an argument. It is in doubt unless that is one time, and nothing is assumed."""
    scope, node = reader.scope, argument.node
    if not (node and is_array_function(reader, name, node)):
        return None
    if is_a_mere_label(reader, name, node):
        return reader.meaning(name, indices)
    shape, is_time = declared_values(reader, name, indices, is_called=True), is_a_time(scope, node)
    for size in (argument.rows, argument.cols) if is_time else ():
        reader.require(size, ONE, "the time {} is no number", argument, doubtful=True)
    (first,) = reader.progress.first_arguments.get((name, 1), (argument,))
    is_constrained = any(name in scope.names_in(each) for each in scope.assumptions)
    if is_constrained or not is_time or first.node != node or isinstance(node, s.Number):
        _doubt_unless_arbitrary(reader, name)
    return _opaque(reader, name, indices, (argument,), shape) if shape else None


def unknown_operator(reader: Reader, word: Name) -> None:
    """A word that stands before something, as in perm A, may act on it although it is read as a factor."""
    label = word.latex
    if word in reader.progress.written and not reader.scope.is_bound(word):
        why = f"{label} may be an operator, which is not known"
        reader.doubt(why, Gap.OPERATOR, Gravity.GRAVE, symbol=label, directive=f"let {label}(x) = ...")
        if "last" not in reader.scope.survey.uses[word]:
            reader.weaken(
                f"{label} is a factor, and no operator", Loss.CALL, symbol=label, directive=rf"let {label} \in ..."
            )


def _doubt_unless_arbitrary(reader: Reader, name: Name) -> None:
    is_generic = reader.progress.strict and name.letter in customs.GENERIC_FUNCTION
    if not (is_generic or reader.scope.recent_trait(name, Quality.ARBITRARY)):
        message, cure = f"{name.latex} is an unknown function", f"let {name.latex}(x) = ..."
        reader.doubt(message, Gap.FUNCTION, Gravity.GRAVE, symbol=name.latex, directive=cure)


def _expected_values(reader: Reader, name: Name) -> str | None:
    """ "matrix" or "column", where prose, typography or use shows that its values are no numbers."""
    scope = reader.scope
    if scope.recent_trait(name, Quality.MATRIX):
        return "matrix"
    if scope.recent_trait(name, Quality.VECTOR):
        return "column"
    if name.is_bold or "array-valued" in scope.survey.uses[name]:
        return "matrix" if name.is_capital else "column"
    return None


def _costs(
    reader: Reader, name: Name, indices: tuple[Index, ...], arguments: Sequence[Draft], expected: str | None
) -> dict[str, int]:
    costs = {"scalar": NATURAL, "column": PLAUSIBLE, "matrix": STRAINED}
    if expected:
        costs = {"column": PLAUSIBLE, "matrix": PLAUSIBLE, "scalar": UNLIKELY} | {expected: NATURAL}
    elif is_customary := _is_customarily_a_matrix(reader, name):
        costs = {"matrix": NATURAL, "scalar": PLAUSIBLE, "column": STRAINED}
    is_summed_over = any(is_summed(reader, symbol) for index in indices for symbol in t.free_symbols(index))
    if len(arguments) > 1 or (indices and UPPER_INDEX not in name.sup) or is_summed_over:
        return costs
    acts_on_entries = name.letter in customs.ACTIVATION or reader.scope.trait(name, Quality.ELEMENTWISE)
    is_natural = not (expected or is_customary) and (reader.is_scalar(arguments[0]) or acts_on_entries)
    return {"entrywise": NATURAL if is_natural else PLAUSIBLE, **costs}


def _is_customarily_a_matrix(reader: Reader, name: Name) -> bool:
    """A(t) is a matrix beside B(t), or under a trace. Alone it may be a log-partition function or an advantage."""
    uses = reader.progress.uses.get(name, frozenset())
    is_said_otherwise = reader.scope.settled.get(Question("value of", (name, 1))) in ("scalar", "entrywise")
    return "square-valued" in uses or (
        name.letter in customs.MATRIX_VALUED and "multiplied" in uses and not is_said_otherwise
    )


def _opaque(
    reader: Reader, name: Name, indices: tuple[Index, ...], arguments: Sequence[Draft], shape: Dimensions
) -> Draft:
    rows, cols = reader.progress.shapes.setdefault(("value of", name, len(arguments)), shape)
    first = reader.progress.first_arguments.setdefault((name, len(arguments)), arguments)
    for earlier, argument in zip(first, arguments, strict=True):
        if not (reader.sizes.unify(earlier.rows, argument.rows) and reader.sizes.unify(earlier.cols, argument.cols)):
            raise Unreadable(f"the unknown function {name.latex} is applied to arguments of different shapes")
    value = reader.sizes.value
    return Draft(
        rows, cols, lambda: t.Opaque(name.latex, value(rows), value(cols), [each.term for each in arguments], indices)
    )

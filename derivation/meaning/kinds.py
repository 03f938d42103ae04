"""The shape of a name: as declared, or else as its typography and its uses in the document suggest."""

from collections.abc import Hashable

from sympy import Symbol

from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY, Question
from derivation.meaning.context import Draft, Reader
from derivation.meaning.indices import integer, is_random_count
from derivation.meaning.names import SLOT, Name, letter_of, letters_in
from derivation.meaning.reasons import Loss
from derivation.meaning.records import Declaration
from derivation.meaning.sizes import Dimension, Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality
from derivation.terms import ONE, Index

Dimensions = tuple[Dimension, Dimension]


def shape_of(reader: Reader, name: Name, indices: tuple[Index, ...], key: Hashable) -> Dimensions | None:
    """The shape of a variable, or None where the name is a size."""
    shapes = reader.progress.shapes
    if declaration := _declaration(reader, name, indices):
        if key not in shapes:
            shapes[key] = _dimensions(reader, declaration, indices)
        if not (shapes[key] == (ONE, ONE) and _is_size(reader, name)):
            return shapes[key]
        return None
    kind = reader.progress.chooser.again(Question("kind", name)) or _kind(reader, name)
    if (
        kind != "matrix"
        and name.is_capital
        and not name.arity
        and (said := reader.scope.recent_trait(name, Quality.MATRIX))
    ):
        only_if = f"{name.latex} is no matrix, although it is called one{said.place}"
        reader.weaken(only_if, Loss.MATRIX, symbol=name.latex, place=said.place)
    if kind == "matrix" and reader.progress.chooser.costs[Question("kind", name)][kind] >= UNLIKELY:
        cure = rf"let {name.latex} \in \mathbb{{R}}^{{m \times n}}"
        reader.weaken(f"{name.latex} is a matrix", Loss.NOTATION, symbol=name.latex, directive=cure)
    if kind == "size":
        return None
    if key not in shapes:
        shapes[key] = (
            Unknown() if kind in ("column", "matrix") else ONE,
            Unknown() if kind in ("row", "matrix") else ONE,
        )
    return shapes[key]


def _kind(reader: Reader, name: Name) -> str:
    usual, loose = _costs(reader, name)
    if "stationary" in reader.scope.survey.uses[name] and "row" in loose:  # the row of `v P = v`
        usual, loose = {"row": NATURAL, **{kind: PLAUSIBLE for kind in usual if kind != "matrix"}}, {}
    if "row" in loose and "listed" in reader.scope.survey.uses[name]:
        loose["row"] = PLAUSIBLE
    return reader.ask("kind", name, usual, loose)


def declared(reader: Reader, name: Name, indices: tuple[Index, ...], draft: Draft) -> Draft:
    """The draft, held to the shape that was declared for its name."""
    if declaration := _declaration(reader, name, indices):
        expected = Draft(*_dimensions(reader, declaration, indices), draft.build)
        label = name.latex.replace("{", "{{").replace("}", "}}")
        complaint = f"{label} is declared{declaration.place} as {{}}, but works out as {{}}"
        is_near = reader.scope.place.paragraph - declaration.place.paragraph <= 2
        sizes = [reader.sizes.find(size) for size in (expected.rows, expected.cols, draft.cols, draft.rows)]
        is_plain = (
            declaration.place == reader.scope.place
            and all(isinstance(size, Symbol) or size is ONE for size in sizes)
            and (sizes[1] is ONE) == (sizes[2] is ONE)
        )
        is_turned = sizes[:2] == sizes[2:]
        for ours, theirs in ((expected.rows, draft.rows), (expected.cols, draft.cols)):
            reader.require(ours, theirs, complaint, expected, draft, doubtful=not (is_plain or (is_near and is_turned)))
    return draft


def declared_values(
    reader: Reader, function: Name, indices: tuple[Index, ...], *, is_called: bool = False
) -> Dimensions | None:
    """The declared shape of a function's values, as by A(t) in R^{n x n}, or of an array that is called."""
    found = reader.scope.declarations.get(function.member(indices)) or reader.scope.declarations.get(function)
    is_of_values = found is not None and (is_called or found.parameters is not None)
    declaration = _declaration(reader, function, indices) if is_of_values else None
    return _dimensions(reader, declaration, indices) if declaration else None


def _declaration(reader: Reader, name: Name, indices: tuple[Index, ...]) -> Declaration | None:
    scope = reader.scope
    declaration = scope.declarations.get(name.member(indices)) or scope.declarations.get(name)
    if declaration is None:
        return None
    if scope.is_stale(declaration.place):
        options = {"kept": NATURAL, "dropped": PLAUSIBLE}
        if reader.ask("old declarations", (scope.era(declaration.place), name.arity > 0), options) == "dropped":
            return None
    reader.progress.declarations[declaration] = None
    return declaration


def _dimensions(reader: Reader, declaration: Declaration, indices: tuple[Index, ...]) -> Dimensions:
    bound = {
        letter: index for node, index in zip(declaration.indices, indices, strict=False) if (letter := letter_of(node))
    }
    plain = Reader(reader.progress, bound, reader.arguments, reader.expanding)

    def size(node: s.Node | None) -> Dimension:
        return Unknown() if node is None else integer(plain, node, is_size=True)

    reader.sizes.reserve(letter for node in (declaration.rows, declaration.cols) if node for letter in letters_in(node))
    rows = size(declaration.rows)
    return rows, rows if declaration.square else size(declaration.cols)


def _is_size(reader: Reader, name: Name) -> bool:
    is_letter = not (name.font or name.accents or name.sub or name.arity)
    is_period = name.letter in reader.scope.survey.periods and "in a wave" in reader.progress.uses.get(name, ())
    return (
        is_letter
        and not is_random_count(reader, name)
        and (is_period or name.letter + name.sup in reader.scope.survey.sizes)
    )


def _costs(reader: Reader, name: Name) -> tuple[dict[str, int], dict[str, int]]:
    """The costs of each kind, under the product's conventions and under the looser habits of real notes."""
    survey = reader.scope.survey
    uses = survey.uses[name] | (survey.uses[name.twin] if name.is_bold else set())
    is_array = bool(uses & {"array", "square", "measured"})
    may_be_scalar = bool(uses & {"scalar", "coefficient"}) or "array" not in uses
    if _is_size(reader, name):
        other = "matrix" if name.is_capital else "column"
        return {"size": NATURAL, other: PLAUSIBLE if is_array else UNLIKELY}, {
            other: PLAUSIBLE
        } if "applied" in uses else {}
    if name.arity == 1 and name.sub.endswith((r"\cdot", r"\bullet")) and name.sub.startswith(SLOT):
        return {"scalar": NATURAL + is_array, "row": PLAUSIBLE - is_array, "column": PLAUSIBLE}, {}
    is_block = name.arity == 2 and name.is_capital and name.plain not in survey.running
    if is_block and uses & {"array", "square", "inverted"}:
        return {"matrix": NATURAL, "scalar": PLAUSIBLE}, {}
    if name.font in ("calligraphic", "word") or (name.arity > 1 and not name.is_bold and not is_array):
        loose = {"matrix" if name.is_capital else "column": STRAINED}
        return {"scalar": NATURAL + is_array, "column": STRAINED - is_array}, loose
    if name.is_capital:
        is_scalar = (name.letter in customs.NUMBER and "applied" not in uses) or bool(
            uses & {"scalar", "differentiated"}
        )
        is_scalar &= "scalar" in uses or "beside a capital" not in reader.progress.uses.get(name, ())
        is_scalar |= "compared with" in uses  # in an event
        is_scalar |= "averaged" in uses and "applied" not in uses  # a random variable
        is_scalar |= "variate" in reader.progress.uses.get(name, ())
        is_scalar |= name.arity == 1 and "variate" in survey.uses[Name(name.letter, name.font, ("bar",))]  # a sample
        column = PLAUSIBLE if name.letter in customs.VECTOR or name.arity else STRAINED
        if name.is_bold or is_array:
            return {"matrix": NATURAL, "column": column}, {"scalar": UNLIKELY} if is_scalar and not name.is_bold else {}
        if is_scalar:
            return {"scalar": NATURAL, "matrix": PLAUSIBLE, "column": PLAUSIBLE if "averaged" in uses else STRAINED}, {}
        return {"matrix": NATURAL, "column": column, "scalar": STRAINED}, {}
    if name.is_bold:
        return {"column": NATURAL}, {
            "row": UNLIKELY,
            "matrix": UNLIKELY,
            **({} if is_array else {"scalar": UNLIKELY if "applied" in uses else STRAINED}),
        }
    if is_array:
        scalar = {"scalar": PLAUSIBLE if may_be_scalar else UNLIKELY}
        return {"column": NATURAL, "matrix": UNLIKELY}, {"row": UNLIKELY, **scalar}
    if "applied" in uses and not uses & {"scalar", "coefficient"} and name.letter not in customs.FACTOR:
        return {"column": NATURAL, "scalar": PLAUSIBLE}, {"row": UNLIKELY}
    return {"scalar": NATURAL, "column": PLAUSIBLE}, {"row": UNLIKELY, "matrix": UNLIKELY}

"""A matrix that a reading makes square, although the notes suggest that it is not."""

from collections.abc import Iterator

from derivation import terms as t
from derivation.meaning.context import Reader
from derivation.meaning.faults import Mismatch
from derivation.meaning.names import UNIT, Name
from derivation.meaning.qualities import NEED_A_SQUARE
from derivation.meaning.reasons import Loss
from derivation.meaning.records import Place, Trait
from derivation.syntax.prose.cues import Quality

_JUST_SAID = 1  # paragraphs


def require_rectangles(reader: Reader) -> None:
    """A step that needs a matrix square, just after it was called tall or rectangular, is ill-shaped."""
    scope = reader.scope
    for name in _made_square(reader):
        said = scope.recent_trait(name, Quality.RECTANGULAR)
        if said and said.is_certain and scope.place.paragraph - said.place.paragraph <= _JUST_SAID:
            fault = Mismatch(f"{name.latex} would have to be square, but it is called rectangular{said.place}")
            fault.suspects = tuple(each for each in reader.progress.chooser.log if each.topic != "kind")
            raise fault


def weaken_squares(reader: Reader, goal: t.Node) -> None:
    scope = reader.scope
    for name in _made_square(reader):
        if any(each.quality in NEED_A_SQUARE and name in scope.names_in(each) for each in scope.assumptions):
            continue
        if (place := _shown_rectangular(reader, name, goal)) is not None:
            only_if = f"{name.latex} is square, which the notes do not say"
            cure = rf"let {name.latex} \in \mathbb{{R}}^{{n \times n}}"
            reader.weaken(only_if, Loss.RECTANGLE, symbol=name.latex, place=place, directive=cure)


def _made_square(reader: Reader) -> Iterator[Name]:
    """The matrices that are square in this reading, and by no declaration."""
    progress, find = reader.progress, reader.sizes.find
    declared = {each.name for each in progress.declarations}
    for key, (rows, cols) in progress.shapes.items():
        name, indices = (key, ()) if isinstance(key, Name) else key[:2] if isinstance(key, tuple) else (None, ())
        is_square = find(rows) == find(cols) and not reader.sizes.is_one(rows)
        if isinstance(name, Name) and is_square and declared.isdisjoint((name, name.member(indices))):
            said = reader.scope.trait(name, Quality.RECTANGULAR)
            yield from [name] * (not (indices and said and said.on) or name.member(indices) in _members(reader, said))


def _members(reader: Reader, said: Trait | None) -> set[Name]:
    """Those that it was said of: a tall W_1 says nothing of W_2."""
    mentions = map(reader.scope.survey.mention, said.on if said else ())
    return {each.name.member(each.indices) for each in mentions if each}


def _shown_rectangular(reader: Reader, name: Name, goal: t.Node) -> Place | None:
    """By prose, by a declaration in this section that was dropped, or by a step that writes (X^T X)^{-1}."""
    scope = reader.scope
    if (said := scope.trait(name, Quality.RECTANGULAR)) and said.place.section == scope.place.section:
        return said.place
    old = scope.declarations.get(name)
    if old and old.place.section == scope.place.section and old.rows != old.cols and UNIT not in (old.rows, old.cols):
        return old.place
    return Place() if old is None and name.latex in _in_inverted_grams(goal) else None


def _in_inverted_grams(goal: t.Node) -> Iterator[str]:
    for node in t.subterms(goal):
        match node:
            case t.Inverse(t.Mul((t.Transpose(t.Var() as one), other) | (other, t.Transpose(t.Var() as one)))) if (
                one == other
            ):
                yield one.name

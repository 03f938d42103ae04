"""The symbol table: all that a scope holds of one name, with where it was said and by whom."""

from collections.abc import Iterator
from enum import StrEnum

from derivation.frozen import frozen
from derivation.meaning.choices import Question
from derivation.meaning.names import UNIT, Name
from derivation.meaning.qualities import PROBABILISTIC
from derivation.meaning.readings import declared_as
from derivation.meaning.records import Assumption, Declaration, Place, Statement, Trait
from derivation.meaning.scope import Scope
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality


class Standing(StrEnum):
    DECLARED = "declared"  # by a directive or a formula
    SAID = "said"  # in prose
    INFERRED = "inferred"  # from how the name is used
    PROPOSED = "proposed"  # by a reviewer


@frozen
class Entry:
    topic: str  # "kind", "shape", "definition", "assumption", "random", "fixed" or "depends"
    text: str  # with its mathematics in LaTeX
    standing: Standing
    place: Place | None = None  # None where it is inferred from no one place


_KINDS = {"scalar": "number", "size": "number", "column": "vector", "row": "vector", "matrix": "matrix"}
_TOPICS = {Quality.CONSTANT: "fixed", Quality.FIXED: "fixed", Quality.DEPENDENT: "depends"}


def entries(scope: Scope, name: Name) -> tuple[Entry, ...]:
    """What holds of the name at the scope's place. The first entry gives its kind, where that is known."""
    found = list(_kind(scope, name))[:1]
    if (declaration := scope.declarations.get(name)) and (declaration.rows or declaration.cols):
        found.append(_entry("shape", declared_as(declaration, cited=False), declaration.place, declaration.in_prose))
    found += [_entry("definition", each.text, each.place, False) for each in scope.definitions.get(name, ())]
    found += [
        _of_trait(name, trait)
        for quality, trait in scope.traits.get(name, {}).items()
        if quality not in (Quality.OBSCURE, Quality.WIDE, Quality.MATRIX, Quality.VECTOR, Quality.FUNCTION)
    ]
    found += [_of_assumption(each, name, scope) for each in scope.assumptions if name in scope.names_in(each)]
    return tuple(found)


def _entry(topic: str, text: str, place: Place, in_prose: bool) -> Entry:
    if place.proposed:
        return Entry(topic, text, Standing.PROPOSED, place)
    return Entry(topic, text, Standing.SAID if in_prose and not place.by_directive else Standing.DECLARED, place)


def _kind(scope: Scope, name: Name) -> Iterator[Entry]:
    """The evidence for the name's kind, the best first."""
    if name.font == "density":
        yield Entry("kind", "density", Standing.INFERRED)
    if scope.parameters_of(name):
        yield _entry("kind", "function", scope.definitions[name][0].place, False)
    if declaration := scope.declarations.get(name):
        yield _entry("kind", _kind_declared(declaration), declaration.place, declaration.in_prose)
    for quality in (Quality.FUNCTION, Quality.MATRIX, Quality.VECTOR):
        if trait := scope.trait(name, quality):
            yield _entry("kind", str(quality), trait.place, True)
    if kind := scope.settled.get(Question("kind", name)):
        yield Entry("kind", _KINDS[kind], Standing.INFERRED)


def _kind_declared(declaration: Declaration) -> str:
    if declaration.parameters is not None:
        return "function"
    return ("matrix", "vector", "number")[(declaration.rows, declaration.cols).count(UNIT)]


def _of_trait(name: Name, trait: Trait) -> Entry:
    if trait.quality is Quality.DEPENDENT:
        sources = ", ".join(map(unparse, trait.on)) or "other symbols"
        text = f"{name.latex} {'depends' if trait.is_certain else 'may depend'} on {sources}"
    else:
        text = f"{name.latex} is fixed" if trait.quality is Quality.FIXED else f"{name.latex}: {trait.quality}"
    return _entry(_TOPICS.get(trait.quality, "assumption"), text, trait.place, True)


def _of_assumption(assumption: Assumption, name: Name, scope: Scope) -> Entry:
    content = assumption.content
    if isinstance(content, Statement):
        is_random = content.sign == "sim" and name in scope.survey.names(content.lhs)
    else:
        is_random = content.quality in PROBABILISTIC and any(
            name in scope.survey.names(each) for each in content.subjects
        )
    topic = "random" if is_random else "assumption"
    return _entry(topic, assumption.text, assumption.place, not isinstance(content, Statement))

"""What the notes say that an undefined name depends on, and whether they hold it fixed."""

from collections.abc import Sequence
from dataclasses import replace

from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.names import Name
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.records import Assumption, Place, Statement, Trait
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality, Topic


def held_fixed(scope: Scope, name: Name, *, or_constant: bool = False) -> Trait | None:
    """A name that is only called a constant, as a normalising constant is, still moves with what defines it."""
    return scope.recent_trait(name, Quality.FIXED) or (
        scope.recent_trait(name, Quality.CONSTANT) if or_constant else None
    )


def dependence_on(scope: Scope, name: Name, sources: Sequence[Name]) -> Trait | None:
    """What says that the name depends on one of the sources, directly or through other names. It may name none."""
    first = _dependence(scope, name)
    waiting, seen = [(first, first.is_certain)] if first else [], {name}
    while first and waiting:
        trait, is_certain = waiting.pop()
        reached = scope.closure(frozenset().union(*map(scope.survey.names, trait.on)))
        if not trait.on or any(_is_same(each, source) for each in reached for source in sources):
            return replace(first, is_certain=is_certain and bool(trait.on))
        further = (_dependence(scope, each) for each in sorted(reached - seen))
        waiting += [(each, is_certain and each.is_certain) for each in further if each]
        seen |= reached
    return None


def moves_with(scope: Scope, name: Name, variable: Name) -> Trait | None:
    """As `dependence_on`, and also where the section writes x(t) or dx/dt, or calls the name a normaliser."""
    if held_fixed(scope, name):
        return None
    if said := dependence_on(scope, name, (variable,)):
        return said
    if (said := scope.recent_trait(name, Quality.NORMALISING)) and variable.letter not in customs.POINT:
        return replace(said, is_certain=False)
    is_linked = (name, variable) in scope.survey.links_in(scope.place.section) or _goes_along(scope, name, variable)
    if is_linked and not held_fixed(scope, name, or_constant=True):
        return Trait(Quality.DEPENDENT, Place(), (s.Symbol(variable.letter),), is_certain=False)
    return None


def tying(scope: Scope, name: Name, variable: Name, is_total: bool) -> Assumption | None:
    """A recent equation that gives u in terms of x or, for a total derivative by x, holds both."""
    if variable.letter not in customs.ABSCISSA or name.letter not in customs.POINT or held_fixed(scope, name):
        return None
    return next(
        (
            each
            for each in scope.assumptions
            if isinstance(said := each.content, Statement)
            and said.sign == "="
            and not (each.place.by_directive or each.shapes_only or scope.is_stale(each.place))
            and {name, variable} <= scope.names_in(each)
            and (is_total or said.lhs == s.Symbol(name.letter))
        ),
        None,
    )


def _goes_along(scope: Scope, name: Name, variable: Name) -> bool:
    """As a name does with x that is called a function and has no argument, and y does in implicit differentiation."""
    if variable.letter not in customs.ABSCISSA or variable.is_bold or variable.arity:
        return False
    is_implicit = Topic.TOTAL_DERIVATIVE in scope.place.topics and name.letter in customs.POINT
    return is_implicit or scope.recent_trait(name, Quality.FUNCTION) is not None


def _dependence(scope: Scope, name: Name) -> Trait | None:
    """What was said further back in the section is no longer certain."""
    if recent := scope.recent_trait(name, Quality.DEPENDENT):
        return recent
    old = scope.trait(name, Quality.DEPENDENT)
    return replace(old, is_certain=False) if old and old.on and old.place.section == scope.place.section else None


def _is_same(one: Name, other: Name) -> bool:
    """Whether they name one thing, or one is a part of the other."""
    return one.whole.plain == other.whole.plain or (one.stem == other.stem and one.arity != other.arity)


def doubt_constant(reader: Reader, name: Name, moving: Sequence[Name]) -> None:
    """Note that a name is held constant while others move, although free words describe it and none calls it so."""
    said, label = reader.scope.recent_trait(name, Quality.DESCRIBED), name.latex
    named = [each for node in (said.on if said else ()) for each in reader.scope.survey.names(node)]
    is_apart = bool(named) and not any(_is_same(each, other) for each in named for other in moving)
    if said and not (is_apart or held_fixed(reader.scope, name, or_constant=True) or reader.progress.strict):
        only_if = f"{label} is a constant, and what the words say of it{said.place} was not understood"
        reader.weaken(only_if, Loss.DESCRIPTION, symbol=label, place=said.place, directive=f"fixed {label}")
        why = f"{label} may be no constant, as the words on it{said.place} were not understood"
        reader.doubt(why, Gap.DEPENDENCE, Gravity.GRAVE, symbol=label, directive=f"fixed {label}")

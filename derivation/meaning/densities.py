"""The name under which a density such as p(y | x) is defined, and which definition a written density means."""

from derivation.meaning import customs
from derivation.meaning.context import Draft, Reader
from derivation.meaning.definitions import definition_of, expand
from derivation.meaning.indices import integer
from derivation.meaning.names import Mention, Name, is_numeral, letter_of
from derivation.meaning.records import Definition
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_CONDITIONING = frozenset(("|", "||", ";"))
_INDEXED = r"_\cdot"


def is_density(scope: Scope, name: Name, fence: s.Fence) -> bool:
    """A density is named by its arguments too: p(x) and p(y) are two functions."""
    if scope.parameters_of(name):
        return False
    if name.letter in customs.DENSITY and "||" in fence.separators:
        return True
    relations = (item for item in fence.items if isinstance(item, s.Relation))
    if "|" in fence.separators or any(not isinstance(each.sides[0], s.Empty) for each in relations):
        return True
    is_bold = name.is_bold and (name.letter != "P" or "factor" in scope.survey.uses[name])
    if is_bold or scope.is_bound(name) or "array" in scope.survey.uses[name]:
        return False
    named = [scope.survey.mention(item) for item in fence.items if not _is_list(item)]
    if name.letter == "Q":
        return len(named) == 1 and named[0] is not None and named[0].name.letter in customs.LATENT
    if name.letter == "pi":  # a policy
        return (name.sub.lstrip("\\") in customs.INDEXING_PARAMETER or _is_prior(scope, name, fence)) and all(named)
    is_of_events = name.letter not in ("p", "q") and all(map(_may_be_event, fence.items))
    is_cell = len(fence.items) == 2 and all(map(is_numeral, fence.items))  # of a table
    return name.letter in customs.DENSITY and (all(named) or is_of_events or is_cell)


def is_of_variables(scope: Scope, name: Name, fence: s.Fence) -> bool:
    """Whether it is the likes of H(X) or I(X; Y), whose value says nothing of H(Y)."""
    is_measure = name.letter in customs.INFORMATION and name.is_bare and not (name.font or name.arity)
    named = [scope.survey.mention(item) for item in fence.items]
    are_random = all(each and each.name.letter in customs.RANDOM_VARIABLE and not each.name.font for each in named)
    return is_measure and are_random and not any("array" in scope.survey.uses[each.name] for each in named if each)


def _is_prior(scope: Scope, name: Name, fence: s.Fence) -> bool:
    """Whether it is the pi(theta) or the pi(theta | x) of Bayesian notes, which is their p."""
    first = scope.survey.mention(fence.items[0]) if name == Name("pi") and fence.items else None
    return first is not None and first.name.letter in customs.HYPERPARAMETER and not first.name.is_capital


def law_letter(scope: Scope, name: Name, fence: s.Fence) -> Name:
    return Name("p") if _is_prior(scope, name, fence) else name


def _may_be_event(item: s.Node) -> bool:
    """A union or an intersection, or capitals that no sign joins, as in P(A B)."""
    if isinstance(item, s.Label):
        return item.mark in ("+", "-")
    if isinstance(item, s.Infix):
        return not {"cap", "cup", "setminus", "wedge", "vee"}.isdisjoint(item.operators)
    letters = [each.letter for each in s.walk(item) if isinstance(each, s.Symbol) and each.letter != "c"]
    return (
        not isinstance(item, s.Sum) and all(each.isupper() and each not in "PT" for each in letters) and bool(letters)
    )


def _is_list(item: s.Node) -> bool:
    return isinstance(item, s.Dots) or (isinstance(item, s.Script) and isinstance(item.sub, s.Relation))


def _named(letter: str, subjects: list[str], conditions: list[str], arity: int) -> Name:
    """The name keeps what the density is of as its subscript, and its conditions in place of accents."""
    given = rf" \mid {','.join(conditions)}" if conditions else ""
    own = f"{letter}({','.join(subjects)}"
    return Name(f"{own}{given})", "density", tuple(conditions), own, arity=arity)


def _pieces(scope: Scope, fence: s.Fence) -> tuple[list[str], list[str], list[s.Node]]:
    """The subjects and the conditions, with a dot for each index, and those indices."""
    parts: list[list[str]] = [[], []]
    indices: list[s.Node] = []
    for at, item in enumerate(fence.items):
        spelt = []
        for side in item.sides if isinstance(item, s.Relation) and item.signs == ("=",) else (item,):
            named = scope.survey.mention(side)
            if letter_of(side) in scope.survey.indices or (isinstance(side, s.Number) and side is not item):
                spelt.append(r"\cdot")
                indices.append(side)
            elif named and not named.powers and ":" not in named.name.sub:
                spelt.append(named.name.plain.latex + (_INDEXED if named.indices else ""))
                indices += named.indices
            else:
                spelt.append(unparse(side))
        parts[not _CONDITIONING.isdisjoint(fence.separators[:at])].append("=".join(spelt))
    return *parts, indices  # type: ignore[return-value]


def density(scope: Scope, head: Mention, fence: s.Fence) -> Mention:
    """The density as a name, whose indices are those of its arguments."""
    subjects, conditions, indices = _pieces(scope, fence)
    indices = [*head.indices, *indices]
    return Mention(
        _named(law_letter(scope, head.name, fence).latex, subjects, conditions, len(indices)), tuple(indices)
    )


@remembered
def _synonyms(scope: Scope, name: Name) -> list[Name]:
    """The defined densities that are this one, or differ only by conditions that stand in their formula anyway."""
    found = [name] * (name in scope.definitions)
    for other, (definition, *_) in scope.definitions.items():
        if other.font == "density" and (other.arity, other.sub) == (name.arity, name.sub) and other != name:
            held = {each.plain.latex for each in scope.closure(scope.survey.names(definition.body))}
            extra = {each.removesuffix(_INDEXED).removesuffix("^2") for each in {*name.accents} - {*other.accents}}
            dropped = {each.removesuffix(_INDEXED) for each in {*other.accents} - {*name.accents}}
            found += [other] * (extra <= held and not any(_has_density(each, scope) for each in dropped))
    return found


def _has_density(variable: str, scope: Scope) -> bool:
    """An event, or a condition that has a density of its own, is not left out for brevity: p(x) is not p(x | z)."""
    is_event = any(sign in variable for sign in ("<", ">", r"\le", r"\ge"))
    return is_event or any(each.font == "density" and each.sub.endswith(f"({variable}") for each in scope.definitions)


def _general(scope: Scope, head: Mention, fence: s.Fence) -> Name:
    """p(y | x), for p(y_i | x_i)."""
    subjects, conditions = ([each.replace(_INDEXED, "") for each in part] for part in _pieces(scope, fence)[:2])
    return _named(law_letter(scope, head.name, fence).latex, subjects, conditions, 0)


@remembered
def is_defined(scope: Scope, head: Mention, fence: s.Fence) -> bool:
    return bool(_synonyms(scope, density(scope, head, fence).name) or _synonyms(scope, _general(scope, head, fence)))


def definition_for(scope: Scope, head: Mention, fence: s.Fence) -> Definition | None:
    return next((scope.definitions[name][0] for name in _synonyms(scope, density(scope, head, fence).name)), None)


def defined(reader: Reader, head: Mention, fence: s.Fence) -> Draft | None:
    named = density(reader.scope, head, fence)
    is_summed = any(Name(letter_of(index) or "") in reader.arguments for index in named.indices)  # and so no index
    for name in () if is_summed else _synonyms(reader.scope, named.name):
        indices = tuple(integer(reader, index) for index in named.indices)
        if definition := definition_of(reader, name, indices):
            if name != named.name:
                reader.doubt(f"{named.name.latex} may not be {name.latex}")
            return expand(reader, definition, indices)
    return _of_members(reader, head, fence)


def _of_members(reader: Reader, head: Mention, fence: s.Fence) -> Draft | None:
    """p(y_i | x_i), by the definition of p(y | x)."""
    scope = reader.scope
    members = [(named, item) for item in fence.items if (named := scope.survey.mention(item)) and named.indices]
    if not members or density(scope, head, fence).name.arity != sum(len(named.indices) for named, _ in members):
        return None
    for general in _synonyms(scope, _general(scope, head, fence)):
        if definition := definition_of(reader, general, ()):
            held = scope.closure(scope.survey.names(definition.body))
            held |= scope.survey.names(definition.head) if definition.head else frozenset()
            if all(named.name.whole in held and named.name not in held for named, _ in members):
                return expand(reader, definition, (), {named.name.whole: reader.read(item) for named, item in members})
    return None

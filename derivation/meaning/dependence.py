"""Derivatives of names that the notes never define, such as a loss J that is only said to depend on a layer.

Where a step differentiates such a name by two things, of which one is made from the other, the name is an unknown
function of the outer one, so that the chain rule can be judged. Otherwise each derivative is a symbol of its own.
A name inside what is differentiated is a constant, unless the step or the notes show that it depends on the variable.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

import sympy

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.records import Trait
from derivation.meaning.scope import Scope
from derivation.meaning.sources import doubt_constant, held_fixed, moves_with, tying
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality
from derivation.terms import Node, Proposition, Term

N = TypeVar("N", bound=Node)
_Binders = Mapping[sympy.Symbol, t.Binder]
_Variables = dict[Term, Term]  # a variable of differentiation, and the argument that it stands for


def core(term: Term) -> Term:
    while isinstance(term, t.Slice | t.Transpose):
        term = term.operand
    return term


def occurs(variable: t.Var | t.Named, term: Term) -> bool:
    return any(type(part) is type(variable) and part.name == variable.name for part in t.subterms(term))


def with_dependence(reader: Reader, propositions: Sequence[Proposition]) -> list[Proposition]:
    """The goal and its facts, with a meaning for each such derivative."""
    goal, found = propositions[0], dict[t.Var, _Variables]()
    if t.holds_any(goal, t.Derivative) and _has_total_and_partial(reader.progress.sides):
        reader.weaken("a total derivative is the partial one", Loss.NOTATION)
    if family := _chained_family(goal):
        raise Unreadable(f"it is not followed how distant members of {family} depend on each other")
    for name, variable, argument in (each for proposition in propositions for each in _unknown(proposition)):
        if not _is_constant(reader, name, goal):
            found.setdefault(name, {})[variable] = argument
    moving = [each for each in _held(goal) if _moves(reader, *each[:2], found, is_differentiated=each[3])]
    for name, variable, argument, _ in moving:
        found.setdefault(name, {})[variable] = argument
    if not found:
        return list(propositions)
    models = _models(found, is_needed=bool(moving))
    for name, model in models.items():
        reader.remark(f"{name.name} is read as an unknown function of {_listed(model)}")
    for name, variable, *_ in moving if not models else ():
        reader.weaken(f"{name.name} does not depend on {variable.name}", Loss.DEPENDENCE, symbol=name.name)
    if models and _has_other_path(goal, reader.scope):
        reader.weaken("the other path from its variable, which the notes show, is left out", Loss.DEPENDENCE)
    if reader.progress.strict and not models:
        label = next(iter(found)).name
        why = f"nothing says what {label} depends on"
        reader.doubt(why, Gap.DEPENDENCE, Gravity.GRAVE, symbol=label, directive=f"let {label} = ...")
    unknown = {name.name for name in found}
    return [_as_symbols(_put(proposition, models), unknown) for proposition in propositions]


def _chained_family(goal: Proposition) -> str | None:
    """The x of dx_t/dx_m dx_m/dx_k, or of dx_t/dx_k over many steps of a recurrence. Its members are not free."""
    pairs = [(core(each.operand), core(each.variable)) for each, _ in _derivatives(goal)]
    for of, by in pairs:
        if isinstance(of, t.Named) and getattr(by, "name", "") == of.name and of.name in t.unknown_names(of):
            distances = (a - b for a, b in zip(of.indices, by.indices, strict=False))
            if not all(each.is_Integer for each in distances):
                return of.name
    links = [(of, by) for of, by in pairs if isinstance(of, t.Var) and isinstance(by, t.Var) and of.name == by.name]
    return next((by.name for of, by in links for other, _ in links if by == other != of), None)


def _has_total_and_partial(sides: Iterable[s.Node]) -> bool:
    """Whether they write both dF/dx and ∂F/∂x, for the same name F."""
    found: dict[s.Node, set[tuple[s.Node, s.Node]]] = {s.Symbol("d"): set(), s.Operator("partial"): set()}
    for node in (node for side in sides for node in s.walk(side)):
        match node:
            case s.Fraction(s.Juxtaposition((head, s.Symbol() as of)), s.Juxtaposition((_, by))):
                found.get(s.Symbol("d") if getattr(head, "letter", "") == "d" else head, set()).add((of, by))
    return bool(set.intersection(*found.values()))


def _is_constant(reader: Reader, variable: t.Var, goal: Proposition) -> bool:
    """Whether the notes hold it fixed or, in a claim, its derivative is all that is said to be zero."""
    name = reader.progress.names.get(variable.name)
    if name is not None and held_fixed(reader.scope, name, or_constant=True):
        return not reader.scope.recent_trait(name, Quality.DEPENDENT)
    if not reader.progress.strict or (name is not None and reader.scope.recent_trait(name, Quality.DEPENDENT)):
        return False
    while isinstance(goal, t.ForAll):
        goal = goal.body
    return isinstance(goal, t.Relation) and _is_unknown(goal.lhs) and not t.variables(goal.rhs)


def _derivatives(root: Node) -> Iterator[tuple[t.Derivative, _Binders]]:
    """Parents first, each once for the binders round it, however many definitions share it."""
    seen: set[tuple[Node, ...]] = set()
    waiting: list[tuple[Node, _Binders]] = [(root, {})]
    while waiting:
        node, binders = waiting.pop()
        if (key := (node, *binders.values())) not in seen and t.holds_any(node, t.Derivative):
            seen.add(key)
            if isinstance(node, t.Derivative):
                yield node, binders
            inner = {**binders, node.index: node} if isinstance(node, t.Binder) else binders
            waiting += [(child, inner) for child in t.children(node)[::-1]]


def _held(root: Node) -> Iterator[tuple[t.Var, Term, Term, bool]]:
    """As `_unknown`, each other variable in what is differentiated, and whether it is differentiated in there too."""
    for node, binders in _derivatives(root):
        if not _is_unknown(node) and isinstance(by := core(node.variable), t.Var | t.Named):
            inner = {core(part.operand) for part in t.subterms(node.operand) if _is_unknown(part)}
            for each in t.variables(node.operand):
                if each.name != by.name and not occurs(each, by):
                    yield each, by, _gathered(by, binders), each in inner


def _moves(
    reader: Reader, held: t.Var, by: Term, found: Mapping[t.Var, _Variables], *, is_differentiated: bool
) -> bool:
    """Whether the step or the notes say that it depends on the variable. If they only suggest so, none passes."""
    name, variable = (reader.progress.names.get(each.name) for each in (held, by))
    link = moves_with(reader.scope, name, variable) if name and variable else None
    is_shown = any(each.name == held.name and any(other.name == by.name for other in found[each]) for each in found)
    if is_shown or (is_differentiated and held in found) or (link and link.is_certain):
        if not (link and link.place.by_directive):
            why = f"nothing says how {held.name} depends on {by.name}"
            reader.doubt(why, Gap.DEPENDENCE, symbol=held.name, directive=f"let {held.name} = ...")
        return True
    if name and not link and _is_paired(reader, name, by, found):
        only_if = f"{held.name} does not depend on {by.name}, as its neighbour does"
        reader.weaken(only_if, Loss.DEPENDENCE, symbol=held.name, directive=f"fixed {held.name}")
    if name and variable and not link and _is_made_of(reader, held, by):
        reader.weaken(f"{held.name} is not made of {by.name}", Loss.DEPENDENCE, symbol=held.name)
    if name and variable and not link and (tie := tying(reader.scope, name, variable, _is_total(reader))):
        link = Trait(Quality.DEPENDENT, tie.place, is_certain=False)
    if link:
        only_if = f"{held.name} does not depend on {by.name}, as the notes suggest that it does{link.place}"
        reader.weaken(only_if, Loss.DEPENDENCE, symbol=held.name, place=link.place, directive=f"fixed {held.name}")
        why = f"{held.name} may depend on {by.name}{link.place}"
        reader.doubt(why, Gap.MEANING, Gravity.GRAVE, symbol=held.name, directive=f"let {held.name} = ...")
    elif name and variable:
        doubt_constant(reader, name, (variable,))
    return False


def _is_made_of(reader: Reader, held: t.Var, by: Term) -> bool:
    """As the vector x is of the number x_1, and the mean with a bar is of x_i."""
    whole, part = (reader.progress.names[each.name] for each in (held, by))
    if whole.arity or not part.arity or whole.letter != part.letter:
        return False
    is_entry = whole.plain == part.whole.plain and by.shape == t.SCALAR != held.shape
    return is_entry or (whole.accents == ("bar",) and not part.accents)


def _is_total(reader: Reader) -> bool:
    """Whether the step writes its derivatives with a straight d."""
    return any(name.letter == "d" for name in reader.progress.written)


def _is_paired(reader: Reader, name: Name, by: Term, found: Mapping[t.Var, _Variables]) -> bool:
    """As v is in d(u v)/dx = v du/dx."""
    names = reader.progress.names
    others = [names[each.name] for each in found if by in found[each] and each.name in names]
    is_paired = any(name.letter in row and other.letter in row for row in customs.PAIRED for other in others)
    return is_paired and not held_fixed(reader.scope, name, or_constant=True)


def _has_other_path(goal: Proposition, scope: Scope) -> bool:
    """Whether a recent definition that the step does not use is made from a variable that it differentiates by."""
    variables = [variable for _, variable, _ in _unknown(goal)]
    inner = {each.name for each in variables if isinstance(each, t.Var | t.Named) and _is_inner(each, variables)}
    used = {part.name for part in t.subterms(goal) if isinstance(part, t.Var | t.Named)}
    stems = {name.stem for name in scope.definitions if name.latex in used}
    return any(
        name.stem not in stems
        and not scope.is_stale(definition.place)
        and not any(
            isinstance(node, s.Operator) and node.name in ("partial", "nabla") for node in s.walk(definition.body)
        )
        and any(each.latex in inner for each in scope.survey.names(definition.body))
        for name, (definition, *_) in scope.definitions.items()
    )


def _listed(model: Term) -> str:
    assert isinstance(model, t.Named)
    assert isinstance(model.body, t.Opaque)
    named = (next(part for part in t.subterms(each) if hasattr(part, "name")) for each in model.body.arguments)
    return ", ".join(dict.fromkeys(each.name for each in named))


def _is_unknown(node: Node) -> bool:
    if not isinstance(node, t.Derivative):
        return False
    of, by = core(node.operand), core(node.variable)
    return isinstance(of, t.Var) and isinstance(by, t.Var | t.Named) and not occurs(by, of)


def _unknown(root: Node) -> Iterator[tuple[t.Var, Term, Term]]:
    """Each undefined name that is differentiated, with the variable, and that variable as an argument."""
    for node, binders in _derivatives(root):
        if _is_unknown(node):
            of, by = core(node.operand), core(node.variable)
            assert isinstance(of, t.Var)
            yield of, by, _gathered(by, binders)


def _gathered(member: Term, binders: _Binders) -> Term:
    """All of the family, where the last index runs through a sum or numbers scalars. Else the one member."""
    binder = binders.get(member.indices[-1]) if getattr(member, "indices", ()) else None
    if binder is None or member.shape.cols != 1 or not (isinstance(binder, t.Sum) or member.shape == t.SCALAR):
        return member
    return t.Columns(member, binder.index, binder.low, binder.high)


def _models(found: dict[t.Var, _Variables], *, is_needed: bool) -> dict[Term, Term]:
    """Each name as a function of those of its variables that no other is made from. None, if no chain needs that."""
    if len({name.name for name in found}) < len(found):
        return {}  # several members of one family
    sources = {name: [other for other in found if _holds(found[name], other)] for name in found}
    try:
        order = list(TopologicalSorter(sources).static_order())
    except CycleError:
        return {}
    models: dict[Term, Term] = {}
    is_chain = is_needed
    for name in order:
        variables = {_put(variable, models): _put(argument, models) for variable, argument in found[name].items()}
        outer = {each.name: variables[each] for each in variables if not _is_inner(each, variables)}
        is_chain |= any(_is_inner(each, variables) for each in variables)
        if not outer or len(outer) < sum(not _is_inner(each, variables) for each in variables):
            return {}
        function = t.Opaque(name.name, *name.shape, list(outer.values()), name.indices)
        models[name] = t.Named(name.name, function, name.indices)
    return models if is_chain else {}


def _holds(variables: _Variables, name: t.Var) -> bool:
    return any(occurs(name, variable) for variable in variables)


def _is_inner(variable: Term, variables: Iterable[Term]) -> bool:
    assert isinstance(variable, t.Var | t.Named)
    return any(isinstance(other, t.Named) and occurs(variable, other.body) for other in variables)


def _put(node: N, models: Mapping[Term, Term]) -> N:
    return t.substitute(node, models) if models else node


def _as_symbols(node: N, names: set[str]) -> N:
    """With a symbol for each derivative that is still unknown, so that the algebra round it is judged."""

    def named(each: t.Derivative) -> Term:
        return symbol(core(each.operand).name, each) if _is_unknown(each) and core(each.operand).name in names else each

    changed: N = t.rewriting(t.Derivative, named)(node)
    return changed


def symbol(label: str, derivative: t.Derivative) -> t.Var:
    position = [*_position(derivative.operand), *_position(derivative.variable)]
    name = rf"\frac{{\partial {label}}}{{\partial {core(derivative.variable).name}}}"
    return t.Var(name, *derivative.shape, position)


def _position(term: Term) -> list[t.Index]:
    if isinstance(term, t.Slice):
        return [*_position(term.operand), term.top, term.left]
    return list(term.indices) if isinstance(term, t.Var | t.Named) else []

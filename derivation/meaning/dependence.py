"""Derivatives of names that the notes never define, such as a loss J that is only said to depend on a layer.

Where a step differentiates such a name by two things, of which one is made from the other, the name is an unknown
function of the outer one, so that the chain rule can be judged. Otherwise each derivative is a symbol of its own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

import sympy

from derivation import terms as t
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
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


def with_dependence(propositions: Sequence[Proposition]) -> tuple[list[Proposition], list[str]]:
    """The propositions with a meaning for each such derivative, and in words the dependence that was taken."""
    found: dict[t.Var, _Variables] = {}
    for name, variable, argument in (each for proposition in propositions for each in _unknown(proposition, {})):
        found.setdefault(name, {})[variable] = argument
    if not found:
        return list(propositions), []
    models = _models(found)
    remarks = [f"{name.name} is read as an unknown function of {_listed(model)}" for name, model in models.items()]
    return [_as_symbols(_put(proposition, models)) for proposition in propositions], list(dict.fromkeys(remarks))


def has_other_path(goal: Proposition, scope: Scope) -> bool:
    """Whether a recent definition that the step does not use is made from a variable that it differentiates by."""
    variables = [variable for _, variable, _ in _unknown(goal, {})]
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


def _unknown(node: Node, binders: _Binders) -> Iterator[tuple[t.Var, Term, Term]]:
    """Each undefined name that is differentiated, with the variable, and that variable as an argument."""
    if isinstance(node, t.Derivative) and _is_unknown(node):
        of, by = core(node.operand), core(node.variable)
        assert isinstance(of, t.Var)
        yield of, by, _gathered(by, binders)
    if any(map(_is_unknown, t.subterms(node))):
        inner = {**binders, node.index: node} if isinstance(node, t.Binder) else binders
        for child in t.children(node):
            yield from _unknown(child, inner)


def _gathered(member: Term, binders: _Binders) -> Term:
    """All of the family, where the last index runs through a sum or numbers scalars. Else the one member."""
    binder = binders.get(member.indices[-1]) if getattr(member, "indices", ()) else None
    if binder is None or member.shape.cols != 1 or not (isinstance(binder, t.Sum) or member.shape == t.SCALAR):
        return member
    return t.Columns(member, binder.index, binder.low, binder.high)


def _models(found: dict[t.Var, _Variables]) -> dict[Term, Term]:
    """Each name as a function of those of its variables that no other is made from. None, if there is no chain."""
    if len({name.name for name in found}) < len(found):
        return {}  # several members of one family
    sources = {name: [other for other in found if _holds(found[name], other)] for name in found}
    try:
        order = list(TopologicalSorter(sources).static_order())
    except CycleError:
        return {}
    models: dict[Term, Term] = {}
    is_chain = False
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


def _as_symbols(node: N) -> N:
    """With a symbol for each derivative that is still unknown, so that the algebra round it is judged."""
    if isinstance(node, t.Derivative) and _is_unknown(node):
        return symbol(core(node.operand).name, node)
    return t.rebuild(node, _as_symbols) if any(map(_is_unknown, t.subterms(node))) else node


def symbol(label: str, derivative: t.Derivative) -> t.Var:
    position = [*_position(derivative.operand), *_position(derivative.variable)]
    name = rf"\frac{{\partial {label}}}{{\partial {core(derivative.variable).name}}}"
    return t.Var(name, *derivative.shape, position)


def _position(term: Term) -> list[t.Index]:
    if isinstance(term, t.Slice):
        return [*_position(term.operand), term.top, term.left]
    return list(term.indices) if isinstance(term, t.Var | t.Named) else []

"""Sides that are optimisation problems."""

from collections.abc import Callable
from dataclasses import replace

from derivation import terms as t
from derivation.meaning import customs, operations, symbols
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name, items_of, joined, letter_of, letters_in, subscripts
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.sums import operator_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE

_EXTREMES = (s.Word("max"), s.Word("min"))
_KINDS = ("min", "max", "argmin", "argmax")


def split_optimum(node: s.Node) -> tuple[s.Node, s.Node] | None:
    """The head, such as `argmin_x`, and the objective, which is all the rest of the side."""
    if isinstance(node, s.Sum | s.Infix):
        parts = node.terms if isinstance(node, s.Sum) else node.operands
        if isinstance(node, s.Sum) and node.signs[0] != "+":
            return None
        if indices_under(items_of(parts[0])[0], node):
            return None
        if operator_of(parts[0]) in _KINDS and isinstance(node, s.Sum) and len(parts) > 1:
            return parts[0], s.Sum(parts[1:], node.signs[1:], span=node.span)
        if found := split_optimum(parts[0]):
            key = "terms" if isinstance(node, s.Sum) else "operands"
            return found[0], replace(node, **{key: (found[1], *parts[1:])})  # type: ignore[arg-type]
        return None
    head, *rest = items_of(node)
    if operator_of(head) not in _KINDS or not rest or indices_under(head, node):
        return None
    is_function = isinstance(head, s.Word) and isinstance(rest[0], s.Fence) and len(rest[0].items) > 1
    return None if is_function else (head, joined(tuple(rest)))


def indices_under(head: s.Node, body: s.Node) -> list[tuple[str, s.Node | None, s.Node | None]]:
    """The indices of a max or a min over the members of a family, each with its first and last value if written."""
    if not (isinstance(head, s.Script) and head.base in _EXTREMES and head.sub):
        return []
    ranges: list[tuple[s.Node, s.Node | None, s.Node | None]]
    match head.sub:
        case s.Relation((low, counted, high), ("<=", "<=")):
            ranges = [(counted, low, high)]
        case s.Sequence((s.Relation((counted, low), ("=",)), *_, s.Dots(), high)):
            ranges = [(counted, low, high)]
        case s.Relation((counted, s.Fence("{", _, (low, *_, s.Dots(), high))), ("in",)):
            ranges = [(counted, low, high)]
        case s.Relation((counted, s.Fence("[", _, (high,))), ("in",)):
            ranges = [(counted, None, high)]
        case s.Relation((counted, low), ("=",)) if head.sup:
            ranges = [(counted, low, head.sup)]
        case sub:
            ranges = [(part, None, None) for part in subscripts(sub)]
    scripts = [each.sub for each in s.walk(body) if isinstance(each, s.Script) and each.sub and not operator_of(each)]
    written = {letter for sub in scripts for letter in letters_in(sub)}
    found = [(letter_of(counted) or "", low, high) for counted, low, high in ranges]
    are_indices = all(
        letter in written and (letter in customs.CASE_INDEX or letter in customs.USUAL_INDEX) for letter, _, _ in found
    )
    return found if are_indices else []


def unknowns_of(head: s.Node) -> tuple[list[s.Node], list[s.Relation]]:
    """What stands under the head: the variables, and the constraints."""
    while isinstance(head, s.Script) and head.sub is None:
        head = head.base
    if not (isinstance(head, s.Script) and head.sub):
        raise Unreadable("an optimum does not name its variable", r"write the variable, as in \min_x", head.span)
    variables, constraints = [], []
    for item in head.sub.items if isinstance(head.sub, s.Sequence | s.Fence) else (head.sub,):
        if not isinstance(item, s.Relation):
            variables.append(item)
        elif item.signs == ("in",) and _is_whole_space(item.sides[1]):
            variables.append(item.sides[0])
        else:
            constraints.append(item)
    return variables, constraints


def like_problems(reader: Reader, lhs: s.Node, rhs: s.Node) -> tuple[s.Node, s.Node] | None:
    """The objectives of two problems with one head that names no array in them. They agree if the objectives do."""
    left, right = split_optimum(lhs), split_optimum(rhs)
    if not (left and right and left[0] == right[0]):
        return None
    head = left[0]
    if isinstance(head, s.Script) and head.sub:
        unknowns, survey = unknowns_of(head)[0], reader.scope.survey
        held = {name.stem for name in reader.scope.closure(survey.names(left[1]) | survey.names(right[1]))}
        if all(_is_array(reader, node) and held & {name.stem for name in survey.names(node)} for node in unknowns):
            return None
    gravity = Gravity.GRAVE if str(operator_of(head)).startswith("arg") else Gravity.MODERATE  # unlike ones may agree
    reader.doubt("only the objectives of these problems are compared", gravity=gravity)
    return left[1], right[1]


def _is_array(reader: Reader, node: s.Node) -> bool:
    """Whether it is a name, and no index."""
    survey = reader.scope.survey
    named = survey.mention(node)
    if named is None or named.powers:
        return False
    name = named.name
    return bool(name.letter not in survey.indices - survey.sizes or name.font or name.twin in reader.progress.present)


def _is_whole_space(node: s.Node) -> bool:
    base = node.base if isinstance(node, s.Script) and node.sub is None else node
    return isinstance(base, s.Symbol) and base.letter == "R"


def constrained(reader: Reader, constraints: list[s.Relation], objective: s.Node) -> list[s.Node]:
    """Where only a constraint is written, the variable is its first symbol that the objective holds too."""
    survey = reader.scope.survey
    held = {name.stem for name in survey.names(objective)}
    letters = (node for each in constraints for node in s.walk(each) if isinstance(node, s.Symbol))
    found = [node for node in letters if (named := survey.mention(node)) and named.name.stem in held]
    return [*sorted(found, key=lambda node: node.letter[0].isupper())[:1]]


def shadowing(reader: Reader, nodes: list[s.Node]) -> tuple[Reader, list[Draft]]:
    """The variables of a problem are its own, whatever the notes have defined by those names."""
    own: dict[Name, Draft] = {}
    drafts = []
    for node in nodes:
        named = reader.scope.survey.mention(node)
        if named is None or not _is_array(reader, node):
            raise Unreadable(f"an optimum over {unparse(node)} is not supported", at=node.span)
        name = symbols.canonical(reader, named.name)
        if name in reader.scope.definitions and not named.indices:
            own[name] = symbols.variable(reader, name, ())
        drafts.append(own.get(name) or reader.read(node))
    return replace(reader, arguments={**reader.arguments, **own}), drafts


def optimum(
    reader: Reader, kind: str, objective: Draft, variables: list[Draft], constraints: list[Callable[[], t.Proposition]]
) -> Draft:
    operations.as_scalar(reader, objective, "an objective")
    if any(variable.number is not None for variable in variables):
        raise reader.mismatch("cannot optimise over a number", *variables, doubtful=True)

    def build() -> t.Term:
        conditions = [constraint() for constraint in constraints]
        unknowns = [each.term for each in variables]
        if not unknowns or not all(isinstance(unknown, t.Var) for unknown in unknowns):
            raise Unreadable("an optimum over parts of an array is not supported")
        if not set(unknowns) & set(t.variables(objective.term)):
            if kind.startswith("arg") or not t.variables(objective.term):
                raise Unreadable("nothing says how the objective depends on its variable")
            reader.doubt("nothing says how the objective depends on its variable", Gap.DEPENDENCE)
            return objective.term
        return t.Optimum(kind, objective.term, unknowns, conditions)

    if not kind.startswith("arg"):
        return Draft(ONE, ONE, build)
    if not variables:
        raise Unreadable("an optimum does not name its variable", r"write the variable, as in \min_x")
    return Draft(variables[0].rows, variables[0].cols, build)

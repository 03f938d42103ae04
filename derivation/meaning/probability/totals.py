"""Sums and integrals over all the values of a variable."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from derivation import terms as t
from derivation.meaning import customs, operations, symbols
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Mismatch, Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.kinds import shape_of
from derivation.meaning.names import Name, is_numeral, letters_in
from derivation.meaning.probability.arguments import as_run, slot_of, with_definitions
from derivation.meaning.probability.domains import is_everywhere
from derivation.meaning.probability.state import Slot
from derivation.meaning.reasons import Gap, Gravity
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE

Body = Callable[[Reader], Draft]


def bound_draft(reader: Reader, name: Name, rows: object, cols: object) -> Draft:
    """A variable whose name has more braces round it than any that is bound further out."""
    depths, size = reader.progress.probability.depths, reader.sizes.value
    depth = 1 + max((depths.get(each, 0) for each in reader.arguments.values()), default=0)
    draft = Draft(rows, cols, lambda: t.Var("{" * depth + name.latex + "}" * depth, size(rows), size(cols)))
    depths[draft] = depth
    return draft


def _bind(reader: Reader, node: s.Node, kind: str | None) -> tuple[Reader, Slot]:
    if as_run(node):
        slot = slot_of(reader, node)
        if slot.name in reader.scope.definitions:
            raise Unreadable("a sum over a list of names that have definitions is not supported", at=node.span)
        return reader, slot
    named = reader.scope.survey.mention(node)
    if named is None or named.powers:
        raise Unreadable(f"{unparse(node)} is not understood as a variable that runs", at=node.span)
    name, indices = named.name, tuple(integer(reader, index) for index in named.indices)
    if indices:  # it stays a member of its family, since a list such as z_{1:t} may hold it too
        draft, keys = symbols.variable(reader, name, indices), [name.member(named.indices)]
    else:
        is_random = name.letter in customs.RANDOM_VARIABLE and not (name.font or reader.scope.is_bound(name))
        like = name.stem if is_random and "array" not in reader.scope.survey.uses[name] else name
        draft, keys = bound_draft(reader, name, *(shape_of(reader, like, (), like) or (ONE, ONE))), [name]
        alike = [name.twin, name.stem] if is_random else [name.twin]  # under Z ~ q, a z stands for Z too
        is_value = name.capital.letter in customs.RANDOM_VARIABLE and kind is None  # and under q(z), a Z for z
        alike += [name.capital] * (is_value and not is_random and "array" not in reader.scope.survey.uses[name.capital])
        keys += [
            each for each in alike if not (reader.scope.is_bound(each) or (each == like and each in reader.arguments))
        ]
    outer = {letter: index for letter, index in reader.indices.items() if Name(letter) != name}
    inner = replace(reader, indices=outer, arguments={**reader.arguments, **dict.fromkeys(keys, draft)})
    return inner, Slot(name, indices, lambda: draft.term)


def binding(reader: Reader, nodes: Sequence[s.Node], kind: str | None) -> tuple[Reader, list[Slot]]:
    """The reader for what stands under a sum over these variables, and their slots."""
    slots = []
    for node in nodes:
        values = None
        if isinstance(node, s.Relation):
            values, node = _numbers_in(node.sides[-1]), node.sides[0]
        reader, slot = _bind(reader, node, kind)
        slot.is_bound, slot.kind = True, kind
        if values:
            slot.listed = _terms_of([reader.read(each) for each in values])
        slots.append(slot)
    reader.progress.probability.bound += slots
    return reader, slots


def _terms_of(drafts: list[Draft]) -> Callable[[], list[t.Term]]:
    return lambda: [each.term for each in drafts]


def _numbers_in(node: s.Node) -> Sequence[s.Node]:
    is_listed = isinstance(node, s.Fence) and node.open == "{" and not has_dots(node.items)
    return node.items if isinstance(node, s.Fence) and is_listed and all(map(is_numeral, node.items)) else ()


def hidden_parts(reader: Reader, slots: Sequence[Slot], operand: s.Node) -> list[Name]:
    """The names that may be parts of a variable without showing it, as z_i is of z, and s_t of a trajectory."""
    names = frozenset().union(*map(reader.scope.survey.names, with_definitions(reader.scope, [operand])))
    wholes = {slot.base for slot in slots if not slot.indices}
    has_path = any(slot.name.letter in customs.TRAJECTORY for slot in slots)
    return sorted(name for name in names if name.arity and (has_path or name.stem.letter in wholes))


def total(reader: Reader, nodes: Sequence[s.Node], kind: str, body: Body, operand: s.Node) -> Draft:
    inner, slots = binding(reader, nodes, kind)
    for name in hidden_parts(reader, slots, operand)[:1]:
        reader.doubt(f"it is not said how {name.latex} depends on what is summed over", Gap.DEPENDENCE, Gravity.GRAVE)
        if name.plain not in {slot.name.plain for slot in reader.progress.probability.bound}:
            reader.remark(f"{name.latex} with indices is read as free of what is summed over")
    try:
        value = body(inner)
    except Mismatch as fault:
        fault.is_doubtful |= any(not (slot.name.is_bold or reader.scope.is_bound(slot.name)) for slot in slots)
        raise
    part = reader.progress.probability.part
    return Draft(value.rows, value.cols, lambda: t.Total(value.term, list(map(part, slots))))


def over_region(reader: Reader, head: s.Node, variable: s.Node, body: Body, operand: s.Node) -> Draft:
    """An integral of an unknown function, or over a region, which counts as an unknown factor of the integrand."""
    ends = [end for end in (head.sub, head.sup) if end] if isinstance(head, s.Script) else []
    if len(ends) == 2 and any(letter != "infty" for end in ends for letter in letters_in(end)):
        raise Unreadable("an integral with limits that may vary is not supported here", at=head.span)
    sets = (end.sides[-1] if isinstance(end, s.Relation) and end.signs == ("in",) else end for end in ends)
    region = ", ".join(unparse(each) for each in sets if each != variable)
    may_be_whole = region.startswith((r"\mathbb{R}", r"-\infty"))
    is_whole = not region or (may_be_whole and is_everywhere(reader, head, variable, operand))
    indices = [reader.indices[letter] for end in ends for letter in letters_in(end) if letter in reader.indices]
    if not is_whole:
        reader.doubt(f"nothing is known of the region {region}", Gap.OPERATOR, Gravity.GRAVE)

    def restricted(inner: Reader) -> Draft:
        point = inner.read(variable)
        inside = scalar(lambda: t.Opaque(rf"\mathbb{{1}}_{{{region}}}", 1, 1, [point.term], indices))
        return operations.multiplied(inner, [inside, body(inner)])

    return total(reader, [variable], t.CONTINUOUS, body if is_whole else restricted, operand)

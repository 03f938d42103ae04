"""The arguments of a density, as slots: x, X = x, y = 1, x_{1:t} or x_1, ..., x_n."""

from collections.abc import Callable, Sequence

import sympy

from derivation import terms as t
from derivation.meaning import symbols
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.ellipsis import Run, contract
from derivation.meaning.faults import Misreading, Unreadable
from derivation.meaning.indices import integer, is_summed, new_range
from derivation.meaning.names import UNIT, Mention, Name, bare, letter_of
from derivation.meaning.probability.state import Slot
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_RUNNING = "j"


def as_run(node: s.Node) -> Run | None:
    """x_{1:t}, x^{(1:t)} or x_{<t}."""
    if isinstance(node, Run) or not isinstance(node, s.Script):
        return node if isinstance(node, Run) else None
    if ends := _ends(node.sub):
        return Run(s.Script(node.base, s.Symbol(_RUNNING), node.sup), _RUNNING, *ends)
    if ends := _ends(node.sup):
        return Run(s.Script(node.base, node.sub, s.Fence("(", ")", (s.Symbol(_RUNNING),))), _RUNNING, *ends)
    return None


def _ends(script: s.Node | None) -> tuple[s.Node, s.Node] | None:
    match script:
        case s.Sequence((low, high), (":",)) | s.Fence("(", ")", (low, high), (":",)):
            return low, high
        case s.Relation((s.Empty(), end), ("<" | "<=" as sign,)):
            return UNIT, end if sign == "<=" else s.Sum((end, UNIT), ("+", "-"))
    return None


def named_in(reader: Reader, node: s.Node) -> Mention | None:
    """The name that an argument is of. A variance such as sigma^2 goes by its letter."""
    node = bare(node.sides[0] if isinstance(node, s.Relation) else node)
    return reader.scope.survey.mention(run.template if (run := as_run(node)) else node)


def slot_value(reader: Reader, node: s.Node) -> Draft:
    """What cannot be read, such as a set of data, still has some value. A capital is a number unless used as more."""
    named, scope = reader.scope.survey.mention(node), reader.scope
    is_open = named and named.name.is_capital and not (named.name.is_bold or scope.is_bound(named.name))
    if named and is_open and scope.survey.uses[named.name].isdisjoint(("array", "square", "measured", "applied")):
        reader.ask("kind", named.name, {"scalar": NATURAL, "column": PLAUSIBLE, "matrix": PLAUSIBLE})
    is_modelled = named and not named.powers and not named.indices and named.name in scope.definitions
    if named and is_modelled and named.name not in reader.arguments and not reader.progress.varies:
        return symbols.variable(reader, named.name, ())  # the y of p(y | w) stays put, although y = X w + e
    try:
        return reader.read(node)
    except Misreading:
        if reader.indices or reader.arguments:
            raise
        return scalar(lambda: t.Var(unparse(node)))


def _summed(reader: Reader, indices: Sequence[t.Index], value: Draft) -> Callable[[], list[t.Term]] | None:
    """All that the value runs through, where its one index is that of a sum."""
    if len(indices) != 1 or not is_summed(reader, indices[0]):
        return None
    found = reader.progress.ranges[indices[0]]
    others = frozenset(reader.progress.ranges) - {found.symbol}

    def listed() -> list[t.Term]:
        if value.term.shape.cols != 1:
            return []
        columns = t.Columns(value.term, found.symbol, found.low, reader.sizes.value(found.high))
        return [columns] if others.isdisjoint(t.free_symbols(columns)) else []

    return listed


def slot_of(reader: Reader, node: s.Node, name: Name | None = None) -> Slot:
    """`name` is that of the quantity, where the argument gives only its value."""
    node = bare(node)
    if run := as_run(node):
        if run.high is None:
            raise Unreadable("nothing says how many variables the dots stand for", at=node.span)
        low, high = (integer(reader, end) for end in (run.low, run.high))
        index = new_range(reader, run.letter, low, high).symbol
        member = slot_of(reader.binding({run.letter: index}), run.template)
        return Slot(member.name, member.indices, member.value, (index, low, high))
    is_equation = isinstance(node, s.Relation) and node.signs == ("=",)
    named, written = named_in(reader, node), node.sides[1] if isinstance(node, s.Relation) and is_equation else node
    if named is None and name is None:
        reader.doubt(f"it is not said which variable takes the value {unparse(node)}", Gap.LAW, Gravity.GRAVE)
        names = sorted(each for each in reader.scope.survey.names(node) if each.font != "word")
        name = names[0] if len(names) == 1 else Name(unparse(node), "word")
    value = slot_value(reader, written)
    indices = tuple(integer(reader, index) for index in named.indices) if named and name is None else ()
    slot = Slot(name or (named.name if named else Name("?")), indices, lambda: value.term, is_equation=is_equation)
    own = reader.scope.survey.mention(written)
    counters = (
        [value.number] if value.number is not None else [integer(reader, i) for i in (own.indices if own else ())]
    )
    if len(counters) == 1 and isinstance(counters[0], sympy.Integer):
        slot.literal = int(counters[0])
    is_still = value.number is not None or not reader.progress.varies  # a derivative would move the list of values
    slot.listed = _summed(reader, counters, value) if is_still else None
    slot.kind = t.DISCRETE if value.number is not None and (is_equation or letter_of(node)) else None
    return slot


def parted(fence: s.Fence) -> tuple[list[s.Node], list[s.Node]]:
    """The subjects of a density, and its conditions."""
    cut = next((at for at, each in enumerate(fence.separators) if each in ("|", "||", ";")), len(fence.items)) + 1
    return contract(fence.items[:cut]), contract(fence.items[cut:])


def variables_in(node: s.Node) -> list[s.Node]:
    """Those of `x`, `x, y`, `(x, y)` or `z_1, ..., z_T`."""
    is_list = isinstance(node, s.Sequence | s.Fence) and set(node.separators) == {","}
    return contract(node.items) if isinstance(node, s.Sequence | s.Fence) and is_list else [bare(node)]


def with_definitions(scope: Scope, nodes: Sequence[s.Node]) -> list[s.Node]:
    """The expressions, and the bodies of the names that they use, other than densities."""
    return list(_with_definitions(scope, tuple(nodes)))


@remembered
def _with_definitions(scope: Scope, nodes: tuple[s.Node, ...]) -> list[s.Node]:
    found = dict.fromkeys(nodes)
    for node in (waiting := list(found)):
        names = (each for name in sorted(scope.survey.names(node)) for each in (name, name.twin))
        bodies = [each.body for name in names for each in scope.definitions.get(name, ()) if each.body not in found]
        found.update(dict.fromkeys(bodies))
        waiting += bodies
    return list(found)

"""Evidence from the same expression on another line: the edit gives what stands there, and the text has another value.

The reviewer says only where to look. Both expressions are the author's, and neither need be a whole side.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from derivation.meaning.names import bare, items_of, joined, rebuilt
from derivation.meaning.records import Statement
from derivation.meaning.sums import operator_of
from derivation.results import Step
from derivation.review.changes import Part, Suspicion, runs_of
from derivation.review.evidence.findings import confirmed, moved
from derivation.review.premises import Setting
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_LEAST_KEPT = 4  # letters and numbers that the text shares with the edit, so that their likeness is no chance
_MOST_RENAMED = 2  # names that the other line spells otherwise
_MOST_COMPARED = 3  # parts that are put before the judges
_SPARE_LETTERS = ("u", "v", "w", "z", "s", "r", "c", "b", "a")
_Renaming = dict[s.Node, s.Node]


def by_likeness(suspicion: Suspicion, setting: Setting) -> Step | str | None:
    others = [
        (line, statement, run)
        for line, statement in suspicion.cited
        for side in statement.sides
        for node in s.walk(side)
        for run in runs_of(node)
    ]
    twins = (
        (part, line, other)
        for part in filter(_is_telling, suspicion.parts)
        for line, statement, other in others
        if _sides_with_the_edit(part, other) and not _are_two_definitions(suspicion, statement)
    )
    if (twin := next(twins, None)) is None:
        return "no used line has the edited expression, with enough of what stands round it" if others else None
    part, line, other = twin
    link, plain = suspicion.place.link, replace(setting, used=())
    for written, edited in _comparisons(part, suspicion):
        text = plain.test(Statement(written, "=", edited))
        if text.passed:
            return f"the text has the same value as `{unparse(other)}`"
        if text.failed and (step := text.finding(link, is_formal=True)):
            said = f"the reviewer takes it for the same expression as {unparse(other)} (line {line})"
            compared = f"the counterexample is to {unparse(written)} = {unparse(edited)}"
            step = replace(moved(step, link), reading=(*step.reading, said, compared))
            return confirmed(step, f"it differs in value from its like on line {line}", None, plain, "they are alike")
    return f"the edit gives `{unparse(other)}`, but the text could not be shown to differ from that"


def _are_two_definitions(suspicion: Suspicion, statement: s.Statement) -> bool:
    """Whether the edit would give one name the whole value of another, though the two are meant to differ."""
    own, name = suspicion.place.link.statement, statement.sides[0]
    edited = (each.edited for each in suspicion.parts if each.written == own.rhs)
    is_whole = any(_match(each, side, {}) for each in edited for side in statement.sides[1:])
    return is_whole and _is_name(own.lhs) and _is_name(name) and _stem(own.lhs) != _stem(name)


def _leaves(node: s.Node) -> Counter[s.Node]:
    return Counter(each for each in s.walk(node) if not s.children(each))


def _is_telling(part: Part) -> bool:
    before, after = _leaves(part.written), _leaves(part.edited)
    kept, items = (before & after).total(), items_of(part.edited)
    if not part.is_whole and (operator_of(items[-1]) or isinstance(items[-1], s.Word)):
        return False  # it ends before the operand
    return kept >= _LEAST_KEPT and 3 * kept >= 2 * max(before.total(), after.total())


def _sides_with_the_edit(part: Part, other: s.Node) -> bool:
    """Whether the other expression is the edited one, and renaming alone does not make it the written one."""
    renaming: _Renaming = {}
    if not _match(part.edited, other, renaming) or len(set(renaming.values())) < len(renaming):
        return False
    renamed = [name for name, there in renaming.items() if _folded(name) != _folded(there)]
    if len(renamed) > _MOST_RENAMED or 2 * len(renamed) >= len(renaming):
        return False
    return not renamed or not _match(part.written, other, {})


def _match(own: s.Node, other: s.Node, renaming: _Renaming) -> bool:
    """Whether two expressions are alike but for their names, which `renaming` gathers."""
    own, other = _unwrapped(own), _unwrapped(other)
    if _is_name(own) and _is_name(other) and not (isinstance(own, s.Script) and isinstance(other, s.Script)):
        return renaming.setdefault(own, other) == other
    if type(own) is not type(other) or _outline(own) != _outline(other):
        return False
    return all(_match(*pair, renaming) for pair in zip(s.children(own), s.children(other), strict=True))


def _unwrapped(node: s.Node) -> s.Node:
    """Without brackets that only group, round or square."""
    node = bare(node)
    return (
        _unwrapped(node.items[0]) if isinstance(node, s.Fence) and node.open == "[" and len(node.items) == 1 else node
    )


def _outline(node: s.Node) -> s.Node:
    return rebuilt(node, lambda _: s.Empty())


def _is_name(node: s.Node) -> bool:
    """A letter, perhaps with an index, a star or the number of an example, and with no power."""
    if isinstance(node, s.Script) and (node.sup in (None, s.Label("*")) or isinstance(node.sup, s.Fence)):
        return isinstance(node.base, s.Symbol)
    return isinstance(node, s.Symbol) and node != s.Symbol("T")


def _stem(name: s.Node) -> s.Node:
    return _folded(name.base if isinstance(name, s.Script) else name)


def _folded(name: s.Node) -> s.Node:
    """Without its font and its case, in which authors are seldom steady."""
    return s.Symbol(name.letter.lower(), "", name.accents) if isinstance(name, s.Symbol) else name


def _comparisons(part: Part, suspicion: Suspicion) -> Iterable[tuple[s.Node, s.Node]]:
    """The part and the next smaller ones, and then each with letters for what the judges may be unable to read."""
    size = len(s.walk(part.edited))
    inside = [each for each in suspicion.parts if 1 < len(s.walk(each.edited)) < size and each.is_whole]
    parts = [each for each in (part, *inside) if not isinstance(each.edited, s.Relation)][:_MOST_COMPARED]
    return dict.fromkeys([*((each.written, each.edited) for each in parts), *map(_with_letters, parts)])


def _with_letters(part: Part) -> tuple[s.Node, s.Node]:
    """The two expressions with a new letter for each largest operand that both have. A call is one operand."""
    before, after = ({run for node in s.walk(each) for run in _operands(node)} for each in (part.written, part.edited))
    letters: _Renaming = {}

    def lettered(node: s.Node) -> s.Node:
        if operator_of(node) or isinstance(node, s.Relation):
            return node
        if node in before & after and s.children(node) and len(letters) < len(_SPARE_LETTERS):
            return letters.setdefault(node, s.Symbol(_SPARE_LETTERS[len(letters)], "sans"))
        operands = _operands(node)
        return joined(tuple(map(lettered, operands))) if len(operands) > 1 else rebuilt(node, lettered)

    return lettered(part.written), lettered(part.edited)


def _operands(node: s.Node) -> list[s.Node]:
    """The factors of a product, where a name and the round brackets after it count as one."""
    found: list[s.Node] = []
    for item in items_of(node):
        is_call = found and _is_name(found[-1]) and isinstance(item, s.Fence) and item.open == "("
        found.append(joined((found.pop(), item)) if is_call else item)
    return found

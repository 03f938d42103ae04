"""What a derivation starts from: its symbols with their shapes and ranges, its definitions and its assumptions."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

import sympy

from derivation import terms as t
from derivation.terms import Fact, Named, Node, Term
from derivation.writing.calculus import phrases
from derivation.writing.calculus.dependence import is_member, whole
from derivation.writing.handout import Assumption, Declaration, Definition, Piece, Problem, Prose, Range, Scope

OBJECTIVE_LETTERS = ("L", "J", "f", "F", "G")
_PLAIN_NAME = re.compile(r"\\?[A-Za-z]+")


def ranges(subject: Node, *context: Node) -> tuple[Range, ...]:
    """The ranges of the subject's free indices, as the sums and the sizes in the context show them."""
    found: dict[sympy.Symbol, Range] = {}
    free = t.free_symbols(subject)
    for part in t.subterms(subject):
        if isinstance(part, t.Slice):
            cuts = ((part.top, part.bottom, part.operand.shape.rows), (part.left, part.right, part.operand.shape.cols))
            found |= {low: Range(low, t.ONE, size) for low, high, size in cuts if low == high and low in free}
        elif isinstance(part, t.Var | Named):
            for place, index in enumerate(part.indices):
                if index in free and (binder := _binder(part, place, (subject, *context))):
                    found.setdefault(index, Range(index, binder.low, binder.high))
    return tuple(span for span in found.values() if span.index not in t.free_symbols(span.high))


def _binder(member: t.Var | Named, place: int, context: tuple[Node, ...]) -> t.Binder | None:
    """A sum that runs over this index of the member's family."""
    for binder in (part for node in context for part in t.subterms(node) if isinstance(part, t.Binder)):
        if any(is_member(part, member) and part.indices[place] == binder.index for part in t.subterms(binder.body)):
            return binder
    return None


def _families(nodes: Iterable[Node], kind: type[t.Var] | type[Named]) -> list[t.Var | Named]:
    """One member of each family, with letters for its indices if any has, and each after those that it holds."""
    chosen: dict[tuple[str, int], t.Var | Named] = {}
    for part in (part for node in nodes for part in _children_first(node) if isinstance(part, kind)):
        key = (part.name, len(part.indices))
        if key not in chosen or (_is_general(part) and not _is_general(chosen[key])):
            chosen[key] = part
    return list(chosen.values())


def _children_first(node: Node) -> list[Node]:
    found: dict[Node, None] = {}

    def visit(part: Node) -> None:
        if part not in found:
            for child in t.children(part):
                visit(child)
            found[part] = None

    visit(node)
    return list(found)


def _is_general(member: t.Var | Named) -> bool:
    arguments = member.arguments if isinstance(member, Named) else ()
    return all(index.is_Symbol for index in member.indices) and all(isinstance(a, t.Var) for a in arguments)


def setting(
    subjects: tuple[Node, ...], facts: tuple[Fact, ...], defined_later: Term | None = None
) -> tuple[Piece, ...]:
    nodes = (*subjects, *(fact.proposition for fact in facts))
    variables = sorted(_families(nodes, t.Var), key=lambda variable: len(variable.indices))
    over = tuple({span.index: span for variable in variables for span in ranges(variable, *nodes)}.values())
    pieces: list[Piece] = [Prose(phrases.GIVEN), Declaration(tuple(variables), over)] if variables else []
    if names := [name for name in _families(nodes, Named) if name != defined_later]:
        pieces += [Prose(phrases.DEFINE), *(Definition(name, ranges(name, *nodes)) for name in names)]
    if facts:
        pieces += [Prose(phrases.ASSUME), *(Assumption(fact.proposition) for fact in facts)]
    return tuple(pieces)


def displayed(problem: t.Optimum) -> tuple[Piece, ...]:
    """Families of constraints get a line each."""
    if not any(isinstance(each, t.ForAll) for each in problem.constraints):
        return (Problem(problem),)
    lines = Scope(tuple(map(Assumption, problem.constraints)))
    return Problem(t.Optimum(*problem.args[:3], ())), Prose(phrases.SUBJECT_TO), lines


class Letters:
    """Hands out names that nothing else in a derivation has."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        nodes = tuple(nodes)
        kinds = t.Var | Named | t.Opaque | t.Activation
        self._taken = {part.name for node in nodes for part in t.subterms(node) if isinstance(part, kinds)}
        self._taken |= {symbol.name for node in nodes for symbol in node.atoms(sympy.Symbol)}

    def fresh(self, *wishes: str) -> str:
        name = next(name for name in _variants(wishes) if name not in self._taken)
        self._taken.add(name)
        return name

    def numbered(self, letter: str) -> str:
        return self.fresh(next(name for name in _variants((letter,)) if name != letter and name not in self._taken))

    def hat(self, unknown: Term, value: Term) -> Named:
        """A name for the best value of the unknown."""
        if isinstance(unknown, t.Slice) and unknown.shape == t.SCALAR and unknown.operand.shape.cols == 1:
            return self.hat(t.Var(whole(unknown).name, 1, 1, (unknown.top,)), value)
        if not isinstance(unknown, t.Var | Named) or not _PLAIN_NAME.fullmatch(unknown.name):
            stem = unknown.name if isinstance(unknown, t.Var | Named) and "^" not in unknown.name else "u"
            wishes: tuple[str, ...] = (f"{stem}^*",)
        else:
            wishes = tuple(rf"\{accent}{{{unknown.name}}}" for accent in ("hat", "tilde", "check"))
        indices = unknown.indices if isinstance(unknown, t.Var | Named) else [r.index for r in ranges(unknown)]
        return Named(self.fresh(*wishes), value, tuple(indices))


def _variants(wishes: tuple[str, ...]) -> Iterator[str]:
    yield from wishes
    yield from (f"{wishes[0]}_{{{number}}}" for number in count(1))

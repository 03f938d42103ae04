"""What a derivation starts from: its symbols with their shapes and ranges, its definitions and its assumptions."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

import sympy

from derivation import terms as t
from derivation.terms import Fact, Named, Node, Term
from derivation.terms.typeset.indicators import is_indicator
from derivation.writing.calculus import phrases
from derivation.writing.calculus.dependence import is_member, whole
from derivation.writing.handout import Assumption, Chain, Declaration, Definition, Piece, Problem, Prose, Range, Scope

N = TypeVar("N", bound=Node)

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
    functions = dict.fromkeys(part for node in nodes for part in t.subterms(node) if isinstance(part, t.Opaque))
    declared = (*(each for each in variables if not is_indicator(each)), *(f for f in functions if f.shape != t.SCALAR))
    pieces: list[Piece] = [Prose(phrases.GIVEN), Declaration(declared, over)] if declared else []
    if names := [name for name in _families(nodes, Named) if name != defined_later]:
        pieces += [Prose(phrases.DEFINE), *(Definition(name, ranges(name, *nodes)) for name in names)]
    silent = of_indicators(nodes)
    if said := [fact for fact in facts if fact not in silent]:
        pieces += [Prose(phrases.ASSUME), *(Assumption(fact.proposition) for fact in said)]
    return (*pieces, *(Assumption(fact.proposition, shown=False) for fact in facts if fact in silent))


def of_indicators(nodes: tuple[Node, ...]) -> tuple[Fact, ...]:
    """That the weight which stands for a condition, such as membership of a cluster, is not negative."""
    facts = []
    for weight in filter(is_indicator, _families(nodes, t.Var)):
        said: t.Proposition = t.Relation(">=", weight, t.Constant(0))
        for span in reversed(ranges(weight, *nodes)):
            said = t.ForAll(said, span.index, span.low, span.high)
        facts.append(Fact(said))
    return tuple(facts)


def with_numbered_points(term: Term) -> Term:
    r"""With a sum over the points x of a set as one over the data x_i that lie in it."""
    for total in (part for part in t.subterms(term) if isinstance(part, t.Sum)):
        weight = total.body.factors[0] if isinstance(total.body, t.Mul) else total.body
        if is_indicator(weight) and (letter := re.match(r"\[\\operatorname\{(\w)\} \\in", weight.name)):
            renamed = weight.name.replace(letter[0], rf"[{letter[1]}_{{\cdot}} \in")
            points = (each for each in t.variables(total) if each.name == rf"{{{letter[1]}}}_{{\ast}}")
            values = {each: t.Var(letter[1], *each.shape, each.indices) for each in points}
            values[weight] = t.Var(renamed, 1, 1, (total.index, *weight.indices[:-1]))
            index = t.fresh_index(sympy.Symbol("i"), t.free_symbols(total))
            body = t.reindex(t.substitute(total.body, values), {total.index: index})
            return with_numbered_points(_replaced(term, total, t.Sum(body, index, total.low, total.high)))
    return term


def _replaced(node: N, old: Node, new: Node) -> N:
    return new if node == old else t.rebuild(node, lambda child: _replaced(child, old, new))


def with_legend(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """With a sentence on each notation that the user did not write, after the first display that has it."""
    pending, told = dict(_LEGENDS), list[Piece]()
    for piece in pieces:
        parts = [part for link in piece.links for part in t.subterms(link.term)] if isinstance(piece, Chain) else []
        told += [piece, *(Prose(pending.pop(shows)) for shows in list(pending) if any(map(shows, parts)))]
    return tuple(told)


def _is_unit_vector(part: Node) -> bool:
    return isinstance(part, t.Slice) and isinstance(part.operand, t.Identity)


def _is_step(part: Node) -> bool:
    match part:
        case t.Apply("sign", (t.Apply("relu"),)):
            return True
    return False


_LEGENDS = {_is_unit_vector: phrases.UNIT_VECTORS, _is_step: phrases.STEP}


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

"""Each use of a letter in an expression: where it stands, and whether an operator binds it."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from derivation.meaning.names import items_of, letter_of, letters_in
from derivation.meaning.sums import bound_letters, operator_of
from derivation.syntax.latex import syntax as s

_BINDING_WORDS = frozenset(("min", "max", "argmin", "argmax", "sup", "inf", "lim", "limsup", "liminf", "plim"))
_DERIVATIVES = ("nabla", "partial")


class Place(Enum):
    OPERAND = auto()
    SUBSCRIPT = auto()  # or a superscript in brackets
    SUPERSCRIPT = auto()
    LIMIT = auto()  # over or under a big operator


class Use(NamedTuple):
    symbol: s.Symbol
    letter: str  # with its primes
    node: s.Node  # the symbol with its scripts
    place: Place
    owner: s.Node | None  # the Script in whose script it stands
    binders: tuple[s.Script, ...]  # the operators that reach over it, outermost first
    side: s.Node

    @property
    def binder(self) -> s.Script | None:
        return next((each for each in reversed(self.binders) if self.letter in letters_under(each)), None)

    @property
    def is_free(self) -> bool:
        return self.binder is None

    @property
    def sums(self) -> list[s.Script]:
        return [each for each in self.binders if is_sum(each)]


def uses_in(side: s.Node) -> list[Use]:
    found: list[Use] = []

    def visit(node: s.Node, place: Place, owner: s.Node | None, binders: tuple[s.Script, ...]) -> tuple[s.Script, ...]:
        """Gives the operators that reach on to what follows the node."""
        match node:
            case s.Symbol():
                found.append(Use(node, node.letter, node, place, owner, binders, side))
            case s.Script() if is_binder(node):
                binders = (*binders, node)
                for part in s.children(node):
                    is_body = part is node.base
                    visit(part, place if is_body else Place.LIMIT, owner if is_body else node, binders)
                return binders[:-1] if isinstance(node.base, s.Fence) else binders
            case s.Script():
                base, scripts = _unstacked(node)
                if isinstance(base, s.Symbol):
                    marks = (_primes(items_of(script)[0]) for _, script in scripts)
                    found.append(Use(base, base.letter + "".join(marks), node, place, owner, binders, side))
                else:
                    visit(base, place, owner, binders)
                for own, script in scripts:
                    visit(script, own if place in (Place.OPERAND, Place.SUPERSCRIPT) else place, node, binders)
            case s.Juxtaposition(parts) | s.Infix(parts) | s.Sum(parts):
                reaching = binders
                for part in parts:
                    if isinstance(node, s.Sum) and _binds_again(part, reaching[len(binders) :]):
                        reaching = binders
                    reaching = visit(part, place, owner, reaching)
                return reaching
            case s.Group(body) | s.Brace(body):
                return visit(body, place, owner, binders)
            case _:
                for child in s.children(node):
                    visit(child, place, owner, binders)
        return binders

    visit(side, Place.OPERAND, None, ())
    return found


def is_binder(node: s.Node) -> bool:
    r"""Whether its subscript names a variable of its own, as in `\sum_i`, `\max_w` and `\{x_i\}_{i=1}^n`."""
    if not isinstance(node, s.Script) or node.sub is None:
        return False
    match node.base:
        case s.Operator(name):
            return name not in _DERIVATIVES
        case s.Word(text) if text in _BINDING_WORDS:
            return True
        case s.Fence("{" | "(" | "[") | s.Symbol("E", _):
            return isinstance(node.sub, s.Relation) or getattr(node.base, "open", "") == "{"
    return False


def is_sum(node: s.Node) -> bool:
    """Or a product."""
    return isinstance(node, s.Script) and node.sub is not None and operator_of(node) in ("sum", "prod")


def index_of(head: s.Node) -> s.Symbol | None:
    r"""The i of `\sum_i`, `\sum_{i \in B}` or `\prod_{i=1}^n`."""
    if not (isinstance(head, s.Script) and is_sum(head)) or len(bound_letters(head)) != 1:
        return None
    is_range = isinstance(head.sub, s.Relation) and head.sub.signs in (("=",), ("!=",), ("in",))
    index = head.sub.sides[0] if isinstance(head.sub, s.Relation) and is_range else head.sub
    return index if isinstance(index, s.Symbol) and letter_of(index) else None


@lru_cache(maxsize=1024)
def letters_under(binder: s.Script) -> set[str]:
    """The letters that it binds, in whatever font."""
    if is_sum(binder) and (letters := bound_letters(binder)):
        return letters
    variable = binder.sub.sides[0] if isinstance(binder.sub, s.Relation) else binder.sub or s.Empty()
    return {*letters_in(variable), *(each.letter for each in s.walk(variable) if isinstance(each, s.Symbol))}


def _primes(node: s.Node) -> str:
    return node.mark if isinstance(node, s.Label) and node.mark.startswith("'") else ""


def _unstacked(node: s.Node) -> tuple[s.Node, list[tuple[Place, s.Node]]]:
    """The base under all scripts, and those scripts."""
    if isinstance(node, s.Group):
        return _unstacked(node.body)
    if not isinstance(node, s.Script):
        return node, []
    base, scripts = _unstacked(node.base)
    if node.sub is not None:
        scripts.append((Place.SUBSCRIPT, node.sub))
    if node.sup is not None:
        is_number = isinstance(first := items_of(node.sup)[0], s.Fence) and len(s.walk(first)) <= 4
        scripts.append((Place.SUBSCRIPT if is_number else Place.SUPERSCRIPT, node.sup))
    return base, scripts


def _binds_again(term: s.Node, binders: tuple[s.Script, ...]) -> bool:
    """Authors leave out the brackets round the terms of a sum, but a second sum over the same index ends the first."""
    heads = (each for each in s.walk(term) if isinstance(each, s.Script) and is_sum(each)) if binders else ()
    return any(letters_under(head) & letters_under(earlier) for head in heads for earlier in binders)

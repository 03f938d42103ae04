"""Names: which scripts are part of one, which are its indices, and which act on it."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from derivation.copying import replace
from derivation.meaning import customs
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

TRANSPOSE, PRIME = s.Symbol("T"), s.Label("'")
ZERO, UNIT, TWO = (s.Number(Fraction(value)) for value in range(3))
MINUS_ONE = s.Sum((UNIT,), ("-",))
SLOT = "#"  # stands for an index in a subscript that also holds a label
MOMENT_WORDS = ("var", "cov", "sd", "corr", "cor")
UPPER_INDEX = "(#)"
CONSTANTS = frozenset(("const", "const.", "constant", "constants", "cst", "cte", "常数", "常量"))
_WORDS = frozenset(
    ("new", "old", "opt", "next", "prev", "true", "init", "ridge", "OLS", "MLE", "MAP")
)  # as superscripts
_BLOCK = re.compile("[UVWXYZ]{2}")  # as a superscript, which block of an inverse
_BEST = re.compile(r"(?:text|mathrm|operatorname)?(?:MLE?|MAP|[OW]?LS|opt|lin|ridge|reg|best)", re.IGNORECASE)


if TYPE_CHECKING:
    _derived = property
else:

    def _derived(method):
        """A property that is worked out once for each name: a search asks for these very often."""
        return property(lru_cache(maxsize=8192)(method))


class Name(NamedTuple):
    """A symbol with its labels, and the number of indices that it takes: x, x_i and x_ij are three names."""

    letter: str
    font: str = ""  # as in syntax.Symbol, or "word", or "density" where the letter is all of p(x | y)
    accents: tuple[str, ...] = ()
    sub: str = ""
    sup: str = ""
    arity: int = 0

    @property
    def symbol(self) -> s.Node:
        """Its letter or word, without scripts."""
        return s.Word(self.letter) if self.font == "word" else s.Symbol(self.letter, self.font, self.accents)

    @_derived
    def latex(self) -> str:
        """Without its indices."""
        if self.font == "density":
            return self.letter
        sub, sup = self.sub.replace(SLOT, r"\cdot"), self.sup.replace(UPPER_INDEX, "")
        primes = sup if sup and not sup.strip("'") else ""
        return unparse(self.symbol) + primes + (f"_{{{sub}}}" if sub else "") + (f"^{{{sup}}}" if sup != primes else "")

    @property
    def is_bold(self) -> bool:
        return self.font == "bold"

    @_derived
    def is_capital(self) -> bool:
        return self.font not in ("word", "density") and self.letter[0].isupper()

    @property
    def is_bare(self) -> bool:
        """Whether it has no accent and no label."""
        return not (self.accents or self.sub or self.sup)

    @_derived
    def twin(self) -> "Name":
        """The same name in the other weight, which authors often take for the same thing."""
        return self._replace(font={"": "bold", "bold": ""}.get(self.font, self.font))

    @_derived
    def plain(self) -> "Name":
        return self.twin if self.is_bold else self

    @_derived
    def whole(self) -> "Name":
        """The name without indices: x for x_i."""
        return self._replace(sup=self.sup.replace(UPPER_INDEX, ""), arity=0)

    @_derived
    def relatives(self) -> tuple["Name", ...]:
        """Itself, and the whole that it is a part of, in either weight."""
        return tuple(dict.fromkeys((self, self.twin, self.whole, self.whole.twin)))

    @_derived
    def capital(self) -> "Name":
        return self._replace(letter=self.letter[0].upper() + self.letter[1:])

    @_derived
    def unmarked(self) -> "Name":
        """What a hat, a star or a word such as ML marks a best value of."""
        is_starred = self.sub == "*" and self.letter in customs.ESTIMATED
        sub = "" if is_starred or _BEST.fullmatch("".join(filter(str.isalpha, self.sub))) else self.sub
        accents = tuple(accent for accent in self.accents if accent != "hat")
        return self._replace(accents=accents, sub=sub, sup=self.sup.replace("*", ""))

    def member(self, indices: tuple[object, ...]) -> "Name":
        """The name of one member, such as x_1, which may be declared apart from its family."""
        return _member(self, indices) if indices else self

    @_derived
    def stem(self) -> "Name":
        """What x_i, x_ij, X and their bold forms have in common."""
        return self.whole.plain._replace(letter=self.letter.lower())


EULER_AND_PI = frozenset((Name("e"), Name("pi")))


@lru_cache(maxsize=8192)
def _member(name: Name, indices: tuple[object, ...]) -> Name:
    spelt = (unparse(index) if isinstance(index, s.Node) else str(index) for index in indices)
    return name._replace(sub=name.sub + ",".join(spelt))


class Mention(NamedTuple):
    """A name as a formula uses it."""

    name: Name
    indices: tuple[s.Node, ...] = ()
    powers: tuple[s.Node, ...] = ()  # the superscripts that act on it, innermost first


IsIndex = Callable[[str, Name], bool]


class Habits(Protocol):
    """What a document shows about its scripts."""

    primes_transpose: bool

    def is_index(self, letter: str, name: Name) -> bool: ...

    def is_numbered_above(self, name: Name) -> bool:
        """As w is, where there is a w^1 or a w^{t+1}."""

    def is_always_squared(self, name: Name) -> bool:
        """As S is, where S^2 is given a formula and S never stands alone."""

    def has_minus(self, name: Name) -> bool:
        """As P has, where there is a P^-."""


def bare(node: s.Node) -> s.Node:
    """Without braces or round brackets."""
    while isinstance(node, s.Group) or (isinstance(node, s.Fence) and node.open == "(" and len(node.items) == 1):
        node = node.body if isinstance(node, s.Group) else node.items[0]
    return node


def angled(node: s.Node) -> s.Node | None:
    """The one thing between angle brackets, which stand for its mean."""
    return node.items[0] if isinstance(node, s.Fence) and node.open == "<" and len(node.items) == 1 else None


def unsigned(node: s.Node) -> s.Node:
    return node.terms[0] if isinstance(node, s.Sum) and len(node.terms) == 1 else node


def is_numeral(node: s.Node) -> bool:
    """Whether it is a number, with or without a sign."""
    return isinstance(unsigned(node), s.Number)


def is_unit(node: s.Node) -> bool:
    """Whether it is a 1, an I or a delta, with which an indicator is written."""
    is_letter = isinstance(node, s.Symbol) and node.letter in ("I", "delta") and not node.accents
    return is_letter or (isinstance(node, s.Number) and node.value == 1)


def items_of(node: s.Node) -> tuple[s.Node, ...]:
    return node.items if isinstance(node, s.Juxtaposition) else (node,)


def joined(items: tuple[s.Node, ...]) -> s.Node:
    return items[0] if len(items) == 1 else s.Juxtaposition(items, span=s.Span(items[0].span.start, items[-1].span.end))


def as_relation(statement: s.Statement) -> s.Relation:
    return s.Relation(statement.sides, tuple([sign.name for sign in statement.signs]), span=statement.span)


def without_superscript(script: s.Script) -> s.Node:
    return script.base if script.sub is None else s.Script(script.base, script.sub, span=script.span)


def rebuilt(node: s.Node, change: Callable[[s.Node], s.Node]) -> s.Node:
    """The node with `change` applied to each of its children."""

    def visit(value: object) -> object:
        if isinstance(value, s.Node):
            return change(value)
        return tuple(map(visit, value)) if type(value) is tuple else value

    return replace(node, **{key: visit(value) for key, value in vars(node).items()})  # type: ignore[arg-type]


def unbolded(node: s.Node) -> s.Node:
    return replace(node, font="") if isinstance(node, s.Symbol) and node.font == "bold" else rebuilt(node, unbolded)


def subscripts(sub: s.Node) -> tuple[s.Node, ...]:
    """The separate parts of a subscript: `ij`, `i,j`, `i1` and `12` have two each."""
    match sub:
        case s.Sequence(items, separators) if ":" not in separators:
            return tuple(items)
        case s.Juxtaposition(items):
            return tuple(map(bare, items))
        case s.Number(value) if value.denominator == 1 and 10 < value < 100 and value % 10:
            return tuple(s.Number(type(value)(digit), span=sub.span) for digit in divmod(int(value), 10))
        case s.Group(body):
            return subscripts(body)
    return (sub,)


def letter_of(node: s.Node) -> str | None:
    """The spelling of a letter that could be an index or a size: `k`, or `k'`."""
    if type(node) is s.Symbol:
        return node.letter if node.font in ("", "roman") and not node.accents else None
    match node:
        case s.Script(s.Symbol(letter, "", ()), None, s.Label("'" | "''" as primes)):
            return f"{letter}{primes}"
    return None


def letters_in(node: s.Node) -> list[str]:
    if letter := letter_of(node):
        return [letter]
    return [letter for child in s.children(node) for letter in letters_in(child)]


def mention(node: s.Node, habits: Habits) -> Mention | None:
    """The node as a name with indices and powers, if it is one."""
    match node:
        case s.Symbol(letter, font, accents):
            font = "bold" if "vec" in accents else "" if font == "roman" else font
            return Mention(Name(letter, font, tuple(accent for accent in accents if accent != "vec")))
        case s.Word(text):
            return Mention(Name(text, "word"))
        case s.Script(base, sub, sup):
            found = mention(base.body if isinstance(base, s.Group) else base, habits)
            if found is None or (sub is not None and found.powers):
                return None
            if sup is not None:
                found = _with_superscript(found, sup, habits)
            return found if sub is None else _with_subscript(found, sub, habits.is_index)
    return None


def _with_subscript(found: Mention, sub: s.Node, is_index: IsIndex) -> Mention:
    if isinstance(sub, s.Infix) and sub.operators == ("times",):
        return found  # a reminder of the shape
    name, parts = found.name, subscripts(sub)
    indexing = [_is_index(part, name, is_index) for part in parts]
    separators = sub.separators if isinstance(sub, s.Sequence) and len(parts) > 1 else ("",) * (len(parts) - 1)
    if isinstance(sub, s.Juxtaposition) and len(parts) > 2 and not all(indexing):
        indexing = [False] * len(parts)  # a word typed as letters
    elif len(parts) == 2 and any(indexing) and "|" not in separators:
        indexing = [
            flag or (letter_of(part) or "x")[0] in customs.SECOND_INDEX
            for flag, part in zip(indexing, parts, strict=True)
        ]
    indices = tuple(part for part, flag in zip(parts, indexing, strict=True) if flag)
    if all(indexing) and "|" not in separators:
        label = ""
    elif indices:
        pieces = [SLOT if flag else unparse(part) for part, flag in zip(parts, indexing, strict=True)]
        label = " ".join(piece + separator for piece, separator in zip(pieces, (*separators, ""), strict=True))
    else:
        label = sub.text if isinstance(sub, s.Word) and len(sub.text) == 1 else unparse(sub)
    named = name._replace(sub=name.sub + label, arity=name.arity + len(indices))
    return Mention(named, found.indices + indices, found.powers)


def _with_superscript(found: Mention, sup: s.Node, habits: Habits) -> Mention:
    name, indices, powers = found
    parts = _superscripts(sup, name, habits.has_minus(name))
    while parts and not powers:
        head = parts[0]
        is_bracketed = isinstance(head, s.Fence) and head.open in "([<" and name.letter != "e"
        is_last = parts[1:] in ([], [TRANSPOSE])
        if isinstance(head, s.Label) and not _is_operation(head, name, habits.primes_transpose):
            name = name._replace(sup=name.sup + (head.mark if head.mark.startswith("'") else unparse(head)))
        elif head == TWO and not name.sup and habits.is_always_squared(name):
            name = name._replace(sup="2")
        elif isinstance(head, s.Word) or (is_bracketed and (_is_a_word(bare(head)) or _is_a_half_step(bare(head)))):
            name = name._replace(sup=name.sup + unparse(head))
        elif is_bracketed and isinstance(head, s.Fence) and _numbers_it(head, name):
            name, indices = name._replace(sup=name.sup + UPPER_INDEX, arity=name.arity + 1), (head.items[0], *indices)
        elif is_last and (_is_example_number(head, name) or (habits.is_numbered_above(name) and _counts(head, name))):
            name, indices = name._replace(sup=name.sup + UPPER_INDEX, arity=name.arity + 1), (head, *indices)
        else:
            break
        parts.pop(0)
    return Mention(name, indices, (*powers, joined(tuple(parts))) if parts else powers)


def _superscripts(sup: s.Node, base: Name, has_minus: bool) -> list[s.Node]:
    """Those of x^{(i)^T}, x^{new} and, where a minus is a label, x^{-T}."""
    if isinstance(sup, s.Script) and sup.sub is None and sup.sup == TRANSPOSE:
        return [*items_of(sup.base), TRANSPOSE]
    if has_minus and sup == s.Sum((TRANSPOSE,), ("-",)):
        return [s.Label("-"), TRANSPOSE]
    word = "".join(letter_of(item) or "?" for item in items_of(sup))
    return [s.Word(word)] if word in _WORDS or (base.is_capital and _BLOCK.fullmatch(word)) else list(items_of(sup))


def _is_a_word(node: s.Node) -> bool:
    return isinstance(node, s.Word) or (len(items_of(node)) > 2 and all(map(letter_of, items_of(node))))


def _is_a_half_step(node: s.Node) -> bool:
    """Whether it is the likes of t + 1/2, which numbers an iterate between two others."""
    match node:
        case s.Sum((time, s.Fraction() | s.Infix() as half)):
            return letter_of(time) in customs.TIME and s.children(half) == (UNIT, TWO)
    return False


def _is_operation(label: s.Label, name: Name, primes_transpose: bool) -> bool:
    if label.mark == "'":
        return primes_transpose and name.letter not in customs.PRIMED_FUNCTION
    return label.mark in ("dagger", "!") or (label.mark == "+" and name.is_capital)


def _numbers_it(fence: s.Fence, name: Name) -> bool:
    return len(fence.items) == 1 and _is_index(fence.items[0], name, lambda letter, _: len(letter) < 4)


def _counts(node: s.Node, name: Name) -> bool:
    return node != TRANSPOSE and _is_index(node, name, lambda letter, _: letter.islower())


def _is_example_number(node: s.Node, name: Name) -> bool:
    letters = letters_in(node)
    is_shifted = isinstance(node, s.Sum) and len(node.terms) == 2 and len(letters) == 1 and letters[0] in customs.LAYER
    return name.letter != "e" and (is_shifted or letter_of(node) in customs.UPPER_INDEX)


def _is_index(node: s.Node, name: Name, is_index: IsIndex) -> bool:
    match node:
        case s.Number(value):
            return bool(value.denominator == 1)
        case s.Sum(terms):
            return len(terms) > 1 and all(isinstance(term, s.Number) or letter_of(term) for term in terms)
    letter = letter_of(node)
    return letter is not None and is_index(letter, name)


MEASURING = {"||": Name("norm", "word"), "<": Name("inner product", "word")}
"""By their opening brackets, the signs that notes may give a meaning of their own."""
